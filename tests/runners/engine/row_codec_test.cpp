#include "runners/engine/row_codec.hpp"

#include <gtest/gtest.h>

#include "tests/support/refusal.hpp"

namespace gamesweep {
namespace {

TEST(RowCodec, ReadsBackWhatItWroteAndRefusesWhatIsCutShort) {
  using enum ColumnType;
  using testing_support::refuses;
  const std::vector<TableSchema> tables{
      {.name = "t",
       .columns = {{"i", integer},
                   {"s", score},
                   {"r", real},
                   {"t", text},
                   {.name = "l", .type = text, .labels = {"a", "bcd"}}}}};
  const Rows rows{{INT64_MIN, Dyadic::fraction(-3, 70), 0.1, "é", integer_cell(1)},
                  {INT64_MAX, Dyadic::fraction(Int128{1} << 100, 0), -0.0, "", integer_cell(0)}};
  RowEncoder encoder(tables);
  encoder.add({7, UINT64_MAX}, 0, rows[0]);
  encoder.add({2, 5}, 0, rows[1]);
  const std::string bytes = encoder.take();
  const RowBlock block = read_blocks(bytes, tables).at(0);
  Rows read;
  std::vector<std::uint64_t> tags;
  block.for_each_row(tables[0], [&](Tag tag, const Row& row) {
    read.push_back(row);
    tags.insert(tags.end(), {tag.point, tag.step});
  });
  EXPECT_EQ(tags, (std::vector<std::uint64_t>{7, UINT64_MAX, 2, 5}));
  EXPECT_TRUE(read == rows);
  EXPECT_EQ(block.widths, (std::vector<std::size_t>{0, 0, 0, 2, 3}));
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    EXPECT_TRUE(refuses<ResourceError>([&] { return read_blocks(bytes.substr(0, size), tables); },
                                       "does not fit"));
  }
}

TEST(RowCodec, AJournalWritesARepeatedTextOnceInEachBlock) {
  const std::vector<TableSchema> tables{
      {.name = "t", .columns = {{"a", ColumnType::text}, {"b", ColumnType::text}}}};
  const std::string word(100, 'x');
  const Rows rows{{"", word}, {"", word}, {word, word}, {word, ""}, {"", ""}};
  RowEncoder encoder(tables, kJournalRows);
  for (int block = 0; block < 2; ++block) {
    for (const Row& row : rows) encoder.add({}, 0, row);
    const std::string bytes = encoder.take();
    EXPECT_LT(bytes.size(), 3 * word.size());
    Rows read;
    read_blocks(bytes, tables, kJournalRows)
        .at(0)
        .for_each_row(tables[0], [&](Tag /*tag*/, const Row& row) { read.push_back(row); });
    EXPECT_TRUE(read == rows);
  }
}

}  // namespace
}  // namespace gamesweep
