#include "runners/engine/row_codec.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/util/varint.hpp"

namespace gamesweep {
namespace {

constexpr int kMissingScore = Dyadic::kMaxBits + 1;  // In place of an exponent.

constexpr const char* kMisfit = "a journal record does not fit this config's tables";

void read_text(ByteReader& reader, RowFormat format, Cell& cell) {
  const std::uint64_t length = reader.count();
  if (format.marks_repeats && length == 0) {
    reader.require(std::holds_alternative<std::string>(cell));
    return;
  }
  if (!std::holds_alternative<std::string>(cell)) cell = std::string();
  std::get<std::string>(cell) = reader.take(length - (format.marks_repeats ? 1 : 0));
}

// `cell` comes as that of the row before.
[[gnu::always_inline]] inline void read_cell(ByteReader& reader, const Column& column,
                                             RowFormat format, Cell& cell) {
  if (!column.labels.empty()) {
    cell = static_cast<std::int64_t>(reader.count(column.labels.size() - 1));
  } else if (column.type == ColumnType::text) {
    read_text(reader, format, cell);
  } else if (column.type == ColumnType::real) {
    cell = std::bit_cast<double>(reader.count());
  } else if (column.type == ColumnType::score) {
    const Int128 numerator = reader.signed_number();
    reader.require(numerator >> Dyadic::kMaxBits >= -1 && numerator <= Int128{1}
                                                                           << Dyadic::kMaxBits);
    const auto exponent = static_cast<int>(reader.count(kMissingScore));
    if (exponent == kMissingScore) {
      cell = kMissing;
    } else {
      cell = Dyadic::fraction(numerator, exponent);
    }
  } else {
    cell = static_cast<std::int64_t>(reader.signed_number());
  }
}

void read_row(ByteReader& reader, const TableSchema& schema, RowFormat format, Row& into) {
  into.resize(schema.columns.size());
  for (std::size_t i = 0; i < into.size(); ++i) {
    const Column& column = schema.columns[i];
    if (format.holds(column)) {
      read_cell(reader, column, format, into[i]);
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

void require_fit(const TableSchema& schema, const Row& row) {
  if (row.size() != schema.columns.size()) {
    throw std::logic_error("a row does not fit " + schema.name);
  }
}

}  // namespace

RowEncoder::RowEncoder(const std::vector<TableSchema>& tables, RowFormat format)
    : tables_(tables), format_(format), pending_(tables.size()) {}

void put_row(const TableSchema& schema, const Row& row, std::string& cells) {
  require_fit(schema, row);
  for (std::size_t i = 0; i < row.size(); ++i) put_cell(cells, schema.columns[i], row[i]);
}

void RowEncoder::add(Tag tag, std::size_t table, const Row& row) {
  const TableSchema& schema = tables_.at(table);
  Pending& pending = pending_[table];
  const std::size_t before = pending.cells.size();
  put_signed(pending.cells, Int128{tag.point} - pending.last.point);
  put_signed(pending.cells, Int128{tag.step} - pending.last.step);
  pending.last = tag;
  require_fit(schema, row);
  pending.last_texts.resize(row.size());
  for (std::size_t i = 0; i < row.size(); ++i) {
    const auto* text = format_.marks_repeats ? std::get_if<std::string>(&row[i]) : nullptr;
    if (text == nullptr) {
      put_cell(pending.cells, schema.columns[i], row[i]);
    } else if (pending.rows > 0 && *text == pending.last_texts[i]) {
      put_count(pending.cells, 0);
    } else {
      put_count(pending.cells, text->size() + 1);
      pending.cells += pending.last_texts[i] = *text;
    }
  }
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
    pending = {.cells = std::move(pending.cells)};
    pending.cells.clear();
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
