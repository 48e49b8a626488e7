#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "runners/model/points/points.hpp"
#include "runners/model/table.hpp"

// The rows of a shard as bytes. This is part of the journal's format: see docs/formats.md.
namespace gamesweep {

using TaggedRowVisitor = std::function<void(Tag, const Row&)>;

// What notes, and journals of earlier formats, lack.
struct RowFormat {
  bool has_tags = true;  // Without them, every row is taken to be the first point's.
  bool has_new_columns = true;
  // A text's length is then written plus 1, and 0 stands for the text of the row before.
  bool marks_repeats = false;

  [[nodiscard]] bool holds(const Column& column) const {
    return has_new_columns || column.repeats == 0;
  }
};

inline constexpr RowFormat kJournalRows{.marks_repeats = true};

class RowEncoder {
 public:
  explicit RowEncoder(const std::vector<TableSchema>& tables, RowFormat format = {});

  // Refuses a score that could not be published.
  void add(Tag tag, std::size_t table, const Row& row);
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  // One block for each table that has rows. Leaves the encoder empty.
  std::string take();

 private:
  struct Pending {
    std::uint64_t rows = 0;
    std::vector<std::size_t> widths;
    std::string cells;
    Tag last;
    std::vector<std::string> last_texts;  // By column.
  };

  const std::vector<TableSchema>& tables_;
  RowFormat format_;
  std::vector<Pending> pending_;
  std::size_t bytes_ = 0;
};

// Some rows of one table. It points into the bytes that it was read from.
struct RowBlock {
  std::size_t table = 0;
  std::uint64_t rows = 0;
  std::vector<std::size_t> widths;  // Of the longest text in each column.
  std::string_view cells;
  RowFormat format;

  void for_each_row(const TableSchema& schema, const TaggedRowVisitor& visit) const;
};

// Appends a row's cells, with no tag.
void put_row(const TableSchema& schema, const Row& row, std::string& cells);
// Reads the row at the start of `cells`, and takes it off.
void take_row(const TableSchema& schema, std::string_view& cells, Row& into);

// These, `for_each_row` and `take_row` throw ResourceError on bytes that no encoder wrote.
std::vector<RowBlock> read_blocks(std::string_view bytes, const std::vector<TableSchema>& tables,
                                  RowFormat format = {});

}  // namespace gamesweep
