#include "runners/model/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace gamesweep {
namespace {

int binary_places(double number) {
  int places = 0;
  while (std::ldexp(number, places) != std::floor(std::ldexp(number, places))) ++places;
  return places;
}

const std::string& text_of(const Column& column, const Cell& cell) {
  if (column.labels.empty()) return std::get<std::string>(cell);
  return column.labels.at(static_cast<std::size_t>(std::get<std::int64_t>(cell)));
}

std::optional<Cell> unpublished(const Column& column, const Cell& cell) {
  if (!column.labels.empty()) {
    const auto label = std::ranges::find(column.labels, std::get<std::string>(cell));
    if (label == column.labels.end()) return std::nullopt;
    return label - column.labels.begin();
  }
  if (column.type != ColumnType::score || std::isnan(std::get<double>(cell))) return cell;
  const double number = std::get<double>(cell);
  const int places = binary_places(number);
  if (places > Dyadic::kMaxBits || std::abs(number) > std::ldexp(1, Dyadic::kMaxBits)) {
    return std::nullopt;
  }
  return Dyadic::fraction(static_cast<Int128>(std::ldexp(number, places)), places);
}

}  // namespace

bool have_same_columns(const TableSchema& a, const TableSchema& b) {
  return std::ranges::equal(a.columns, b.columns, [](const Column& one, const Column& other) {
    return one.name == other.name && one.type == other.type;
  });
}

bool lacks_only_new_columns(const TableSchema& stored, const TableSchema& schema) {
  TableSchema older = schema;
  return std::erase_if(older.columns, [](const Column& each) { return each.repeats != 0; }) > 0 &&
         have_same_columns(stored, older);
}

Row with_new_columns(const TableSchema& schema, const Row& stored) {
  Row row;
  auto next = stored.begin();
  for (const Column& column : schema.columns) {
    row.push_back(column.repeats != 0 ? row.end()[-column.repeats] : *next++);
  }
  return row;
}

TableSchema published(const TableSchema& schema) {
  TableSchema result = schema;
  std::erase_if(result.columns, [](const Column& column) { return column.hidden; });
  for (Column& column : result.columns) column.labels.clear();
  return result;
}

void publish(const TableSchema& schema, const Row& row, Row& into) {
  into.resize(row.size());
  std::size_t shown = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Column& column = schema.columns[i];
    if (column.hidden) continue;
    Cell& cell = into[shown++];
    if (const auto* score = std::get_if<Dyadic>(&row[i])) {
      cell = score->exact_double();
    } else if (column.type == ColumnType::text) {
      cell = text_of(column, row[i]);
    } else if (const auto* integer = std::get_if<std::int64_t>(&row[i])) {
      cell = *integer;
    } else {
      cell = row[i];
    }
  }
  into.resize(shown);
}

bool unpublish(const TableSchema& schema, const Row& row, Row& into) {
  into.resize(schema.columns.size());
  std::size_t shown = 0;
  for (std::size_t i = 0; i < into.size(); ++i) {
    const Column& column = schema.columns[i];
    std::optional<Cell> cell = column.hidden ? Cell() : unpublished(column, row[shown++]);
    if (!cell) return false;
    into[i] = std::move(*cell);
  }
  return true;
}

std::size_t text_width(const Column& column, const Cell& cell) {
  return column.type == ColumnType::text ? text_of(column, cell).size() : 0;
}

void widen(std::vector<std::size_t>& widths, const TableSchema& schema, const Row& row) {
  widths.resize(row.size());
  for (std::size_t i = 0; i < row.size(); ++i) {
    widths[i] = std::max(widths[i], text_width(schema.columns[i], row[i]));
  }
}

std::string cell_text(ColumnType type, const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
    if (type == ColumnType::boolean) return *integer != 0 ? "true" : "false";
    return std::to_string(*integer);
  }
  const double number = std::get<double>(cell);
  if (std::isnan(number)) return "NaN";
  if (type != ColumnType::score || !std::isfinite(number)) return fmt::format("{}", number);
  // A dyadic with k binary places has exactly k decimal ones.
  return fmt::format("{:.{}f}", number, binary_places(number));
}

const char* name_of(ColumnType type) {
  constexpr std::array kNames{"integer", "score", "real", "text", "boolean"};
  return kNames.at(static_cast<std::size_t>(type));
}

}  // namespace gamesweep
