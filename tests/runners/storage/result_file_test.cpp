#include "runners/storage/result_file.hpp"

#include <gtest/gtest.h>

#include <map>

#include "runners/storage/table_limits.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep {
namespace {

using enum ColumnType;

// HDF5's own filters read what ours wrote, and test its checksums.
void expect_read_back(std::int64_t rows, std::size_t text_bytes, std::size_t threads) {
  const testing_support::ScratchFolder folder;
  const std::filesystem::path path = folder / "file";
  const TableSchema schema{
      .name = "t",
      .columns = {{"i", integer}, {"s", score}, {"r", real}, {"t", text}, {"b", boolean}}};
  const auto row_at = [&](std::int64_t i) {
    return Row{-i, static_cast<double>(i) / 8, 1.0 / static_cast<double>(i + 3),
               std::string(static_cast<std::size_t>(i) * 31 % (text_bytes + 1), 'x'), i % 2};
  };
  const auto fill = [&](TableSink& sink) {
    sink.begin_table("ü x", schema, static_cast<std::uint64_t>(rows), {0, 0, 0, text_bytes, 0});
    for (std::int64_t i = 0; i < rows; ++i) sink.write(row_at(i));
    sink.end_table();
  };
  write_result(path, {"9.9", "config"}, fill, threads);
  const ResultReader reader(path);
  EXPECT_EQ(reader.header().config, "config");
  const StoredTable& table = reader.tables().at(0);
  EXPECT_EQ(table.name, "ü x/t");
  EXPECT_TRUE(table.schema.columns[1].type == score && table.schema.columns[2].type == real);
  std::int64_t next = 0;
  reader.for_each_row(table, [&](const Row& row) { ASSERT_TRUE(row == row_at(next++)); });
  EXPECT_EQ(next, rows);
}

TEST(ResultFile, ReadsBackChunksOfAnyShapeOnAnyThreads) {
  for (const std::size_t threads : {1U, 2U, 64U}) {
    for (const std::int64_t rows : {1, 15, 16, 17, 8'192, 70'000})
      expect_read_back(rows, 7, threads);
    expect_read_back(9'000, 4, threads);
    expect_read_back(9, 300'000, threads);
  }
}

// A table with a column of each type, and a first column whose name has `letters`.
TableSchema named_at_length(std::size_t letters, std::size_t text_bytes) {
  return {.name = "t",
          .columns = {{std::string(letters, 'n'), score},
                      {"i", integer},
                      {"r", real},
                      {"b", boolean},
                      {.name = "t", .type = text, .labels = {std::string(text_bytes, 'x')}}}};
}

TEST(ResultFile, ForeseesToTheByteWhatHdf5CannotDescribe) {
  const testing_support::ScratchFolder folder;
  // The wider a row, the more bytes each column's offset takes.
  const std::map<std::size_t, std::size_t> most_letters{
      {1, 65'420}, {300, 65'415}, {70'000, 65'410}};
  for (const auto& row : most_letters) {
    const auto write = [&](const TableSchema& schema) {
      const std::filesystem::path path = folder / "file";
      std::filesystem::remove(path);
      write_result(path, {}, [&](TableSink& sink) {
        sink.begin_table("x", schema, 0, {0, 0, 0, 0, row.first});
        sink.end_table();
      });
      return ResultReader(path).tables().at(0).schema.columns.at(0).name;
    };
    const TableSchema widest = named_at_length(row.second, row.first);
    EXPECT_NO_THROW(check_storable("x", widest));
    EXPECT_EQ(write(widest).size(), row.second);
    const TableSchema wider = named_at_length(row.second + 1, row.first);
    EXPECT_TRUE(testing_support::refuses([&] { check_storable("x", wider); }, "65,536 bytes"));
    EXPECT_THROW(write(wider), ResourceError);
  }
}

}  // namespace
}  // namespace gamesweep
