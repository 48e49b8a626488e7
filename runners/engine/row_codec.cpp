#include "runners/engine/row_codec.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <stdexcept>

#include "core/util/varint.hpp"

namespace gamesweep {
namespace {

constexpr int kMissingScore = Dyadic::kMaxBits + 1;  // In place of an exponent.

constexpr const char* kMisfit = "a journal record does not fit this config's tables";

void read_cell(ByteReader& reader, const Column& column, Cell& cell) {
  if (!column.labels.empty()) {
    cell = integer_cell(reader.count(column.labels.size() - 1));
  } else if (column.type == ColumnType::text) {
    cell = std::string(reader.take(reader.count()));
  } else if (column.type == ColumnType::real) {
    cell = std::bit_cast<double>(reader.count());
  } else if (column.type == ColumnType::score) {
    const Int128 numerator = reader.signed_number();
    reader.require(numerator >> Dyadic::kMaxBits >= -1 && numerator <= Int128{1}
                                                                           << Dyadic::kMaxBits);
    const auto exponent = static_cast<int>(reader.count(kMissingScore));
    cell = exponent == kMissingScore ? Cell(std::numeric_limits<double>::quiet_NaN())
                                     : Cell(Dyadic::fraction(numerator, exponent));
  } else {
    cell = integer_cell(reader.signed_number());
  }
}

void read_row(ByteReader& reader, const TableSchema& schema, RowFormat format, Row& into) {
  into.resize(schema.columns.size());
  for (std::size_t i = 0; i < into.size(); ++i) {
    const Column& column = schema.columns[i];
    if (format.holds(column)) {
      read_cell(reader, column, into[i]);
    } else {
      into[i] = into[i - column.repeats];
    }
  }
}

void put_cell(std::string& bytes, const Column& column, const Cell& cell) {
  if (!column.labels.empty()) {
    put_count(bytes, static_cast<std::uint64_t>(std::get<std::int64_t>(cell)));
  } else if (column.type == ColumnType::text) {
    put_count(bytes, std::get<std::string>(cell).size());
    bytes += std::get<std::string>(cell);
  } else if (column.type == ColumnType::real) {
    put_count(bytes, std::bit_cast<std::uint64_t>(std::get<double>(cell)));
  } else if (column.type == ColumnType::score && std::holds_alternative<double>(cell)) {
    put_signed(bytes, 0);
    put_count(bytes, kMissingScore);
  } else if (column.type == ColumnType::score) {
    const auto& score = std::get<Dyadic>(cell);
    // Refuse now what the merge would refuse after all the work.
    if (magnitude(score.numerator()) >> 53 != 0 && column.reduce != Reduce::sum) {
      static_cast<void>(score.exact_double());
    }
    put_signed(bytes, score.numerator());
    put_count(bytes, static_cast<unsigned>(score.exponent()));
  } else {
    put_signed(bytes, std::get<std::int64_t>(cell));
  }
}

}  // namespace

RowEncoder::RowEncoder(const std::vector<TableSchema>& tables)
    : tables_(tables), pending_(tables.size()) {}

void put_row(const TableSchema& schema, const Row& row, std::string& cells) {
  if (row.size() != schema.columns.size()) {
    throw std::logic_error("a row does not fit " + schema.name);
  }
  for (std::size_t i = 0; i < row.size(); ++i) put_cell(cells, schema.columns[i], row[i]);
}

void RowEncoder::add(Tag tag, std::size_t table, const Row& row) {
  const TableSchema& schema = tables_.at(table);
  Pending& pending = pending_[table];
  const std::size_t before = pending.cells.size();
  put_signed(pending.cells, Int128{tag.point} - pending.last.point);
  put_signed(pending.cells, Int128{tag.step} - pending.last.step);
  pending.last = tag;
  put_row(schema, row, pending.cells);
  widen(pending.widths, schema, row);
  ++pending.rows;
  bytes_ += pending.cells.size() - before;
}

std::string RowEncoder::take() {
  std::string bytes;
  for (std::size_t table = 0; table < pending_.size(); ++table) {
    Pending& pending = pending_[table];
    if (pending.rows == 0) continue;
    put_count(bytes, table);
    put_count(bytes, pending.rows);
    for (const std::size_t width : pending.widths) put_count(bytes, width);
    put_count(bytes, pending.cells.size());
    bytes += pending.cells;
    pending = {};
  }
  bytes_ = 0;
  return bytes;
}

std::vector<RowBlock> read_blocks(std::string_view bytes, const std::vector<TableSchema>& tables,
                                  RowFormat format) {
  std::vector<RowBlock> blocks;
  for (ByteReader reader(bytes, kMisfit); !reader.done();) {
    RowBlock& block = blocks.emplace_back();
    block.format = format;
    block.table = reader.count(tables.size() - 1);
    block.rows = reader.count(bytes.size());
    for (const Column& column : tables[block.table].columns) {
      block.widths.push_back(format.holds(column) ? reader.count(UINT32_MAX)
                                                  : block.widths.end()[-column.repeats]);
    }
    block.cells = reader.take(reader.count());
  }
  return blocks;
}

void take_row(const TableSchema& schema, std::string_view& cells, Row& into) {
  ByteReader reader(cells, kMisfit);
  read_row(reader, schema, {}, into);
  cells = reader.rest();
}

void RowBlock::for_each_row(const TableSchema& schema, const TaggedRowVisitor& visit) const {
  ByteReader reader(cells, kMisfit);
  Row row;
  Tag tag;
  for (std::uint64_t done = 0; done < rows; ++done) {
    if (format.has_tags) {
      tag.point += static_cast<std::uint64_t>(reader.signed_number());
      tag.step += static_cast<std::uint64_t>(reader.signed_number());
    }
    read_row(reader, schema, format, row);
    for (std::size_t i = 0; i < row.size(); ++i) {
      reader.require(text_width(schema.columns[i], row[i]) <= widths[i]);
    }
    visit(tag, row);
  }
  reader.require(reader.done());
}

}  // namespace gamesweep
