#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <variant>
#include <vector>

#include "core/numbers/dyadic.hpp"

namespace gamesweep {

enum class ColumnType : std::uint8_t {
  integer,
  score,  // Exact: a Dyadic until it is published as a float64. A missing one is NaN.
  real,   // Ratios, probabilities and times, which are rounded.
  text,
  boolean,  // An integer cell, 0 or 1.
};

// How a column combines when rows with equal keys meet.
enum class Reduce : std::uint8_t { key, sum, max, keep_first };

struct Column {
  std::string name;
  ColumnType type = ColumnType::integer;
  std::string help;
  Reduce reduce = Reduce::keep_first;
  // When given, a text column's cells are indices into this list, and sort in its order.
  std::vector<std::string> labels;
  // Only orders rows or informs Experiment::finish, and is not published.
  bool hidden = false;
  bool in_headline = true;  // False for a setting that this config does not vary.
  // For a column that release 0.1.0 lacked: its rows take the cell so many columns back instead.
  std::uint8_t repeats = 0;
};

// How the shards' rows become a table.
enum class Gather : std::uint8_t {
  stream,  // In shard order. The rows are never all in memory, so `finish` does not see them.
  reduce,  // One row for each distinct key, in key order.
  top,     // For each key, the `top_count` rows that are greatest in the last column.
  // In the order of its first two columns, which are integers that no two rows share. The merge
  // holds the rows packed, and `finish` does not see them.
  sorted,
  derived,  // Experiment::finish makes the rows.
};

// How an update gets a point's rows back from a result.
enum class Keeping : std::uint8_t {
  // From the table, by a note of each row's point. For `reduce` and `top`, from a note of the rows.
  noted,
  remade,     // Points::adopt makes them from the rows of another table.
  looked_up,  // From a `reduce` table that has no key in two points, by Points::point_of.
};

enum class Headline : std::uint8_t { never, when_short, always };

struct TableSchema {
  std::string name;
  std::string help;
  Gather gather = Gather::derived;
  std::vector<Column> columns;
  Headline headline = Headline::never;  // Whether `run` prints it.
  bool written = true;                  // False when this config does not ask for it.
  bool lists_failures = false;          // Any row here makes the run exit 1.
  std::size_t top_count = 0;
  Keeping keeping = Keeping::noted;
  bool was_streamed = false;  // By release 0.1.0, so that it still counts in a journal's layout.

  // Whether its rows are never all unpacked in memory.
  [[nodiscard]] bool is_packed() const {
    return gather == Gather::stream || gather == Gather::sorted;
  }
};

using Cell = std::variant<std::int64_t, Dyadic, double, std::string>;
using Row = std::vector<Cell>;
using Rows = std::vector<Row>;

using RowVisitor = std::function<void(const Row&)>;

// About what the merge holds for a row of a `reduce` table, and of a `sorted` one, text aside.
inline std::uint64_t reduced_row_bytes(const TableSchema& schema) {
  return (schema.columns.size() + 8) * sizeof(Cell);
}
inline std::uint64_t sorted_row_bytes(const TableSchema& schema) {
  return 28 + 3 * schema.columns.size();
}

// The cell of a score or a real that has no value.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

template <class Integer>
Cell integer_cell(Integer value) {
  return static_cast<std::int64_t>(value);
}

// `start`, then `rest`.
template <class Item>
std::vector<Item> extended(std::vector<Item> start,
                           const std::type_identity_t<std::vector<Item>>& rest) {
  start.insert(start.end(), rest.begin(), rest.end());
  return start;
}
inline Row extended(Row start, const Row& rest) { return extended<Cell>(std::move(start), rest); }

// By their names and types.
bool have_same_columns(const TableSchema& a, const TableSchema& b);

// Whether `stored` has the published columns but for those that release 0.1.0 lacked.
bool lacks_only_new_columns(const TableSchema& stored, const TableSchema& schema);
// Gives such a row those columns.
Row with_new_columns(const TableSchema& schema, const Row& stored);

// The schema and rows as users see them: no hidden columns, labels as text, scores as float64.
TableSchema published(const TableSchema& schema);
void publish(const TableSchema& schema, const Row& row, Row& into);
// The reverse, with 0 in each hidden cell. False for a row that `publish` cannot have given.
[[nodiscard]] bool unpublish(const TableSchema& schema, const Row& row, Row& into);
// The bytes of a text cell once published; 0 for any other.
std::size_t text_width(const Column& column, const Cell& cell);
// Raises each column's width to that of the row's cell.
void widen(std::vector<std::size_t>& widths, const TableSchema& schema, const Row& row);

// A published cell, in full: a float64 reads back as the same number.
std::string cell_text(ColumnType type, const Cell& cell);
const char* name_of(ColumnType type);

// Takes published tables, one at a time.
class TableSink {
 public:
  virtual ~TableSink() = default;
  // `widths` has the bytes of the longest text in each column.
  virtual void begin_table(const std::string& group, const TableSchema& schema, std::uint64_t rows,
                           const std::vector<std::size_t>& widths) = 0;
  virtual void write(const Row& row) = 0;
  virtual void end_table() = 0;
};

}  // namespace gamesweep
