// The input serves as a log file, and then, as if its checksum had held, as one record's rows.
#include <fcntl.h>

#include "runners/engine/record_log.hpp"
#include "runners/engine/row_codec.hpp"
#include "tests/fuzz/fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace gamesweep;
  using enum ColumnType;
  const File file(std::filesystem::temp_directory_path() / unique_suffix(), O_RDWR | O_CREAT);
  std::filesystem::remove(file.path());
  file.write_at(0, input);
  for (const Record& record : scan_log(file).records) {
    invariant(record.payload_offset + record.header.payload_bytes <= input.size());
  }

  const std::vector<TableSchema> tables{
      {.name = "a", .columns = {{"i", integer}, {"s", score}, {"r", real}}},
      {.name = "b", .columns = {{"t", text}, {.name = "l", .type = text, .labels = {"x", "yz"}}}}};
  Row visible;
  for (const RowBlock& block :
       read_blocks(input, tables, {input.size() % 2 == 0, true, input.size() % 4 == 0})) {
    const TableSchema& schema = tables[block.table];
    block.for_each_row(schema, [&](Tag /*tag*/, const Row& row) { publish(schema, row, visible); });
  }
}
