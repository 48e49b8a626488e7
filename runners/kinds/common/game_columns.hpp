#pragma once

#include <string>
#include <vector>

#include "core/catalog/formulas.hpp"
#include "runners/model/experiment.hpp"

namespace gamesweep {

// The key `columns`, which adds facts and formulas to a table of games.
class GameColumns {
 public:
  void declare(OptionSet& options, const std::string& tables) {
    options.add(
        "columns", all_, GameColumn::codec(),
        "More columns for " + tables +
            R"x(, as ["atomic_weight"] or { cooled = "G.Cool(1)" }; see `describe operators`)x");
  }

  // `table` has them among its columns.
  void refuse_repeats(const OptionSet& options, const TableSchema& table) const {
    for (const GameColumn& own : all_) {
      if (std::ranges::count(table.columns, own.name, &Column::name) <= 1) continue;
      throw InputError(
          options["columns"].place,
          "the table " + in_quotes(table.name) + " already has a column " + in_quotes(own.name));
    }
  }

  [[nodiscard]] const std::vector<GameColumn>& all() const { return all_; }

  [[nodiscard]] std::vector<Column> columns() const {
    std::vector<Column> columns;
    columns.reserve(all_.size());
    for (const GameColumn& own : all_) {
      columns.push_back({own.name, is_integer(own) ? ColumnType::integer : ColumnType::text,
                         own.fact != nullptr ? std::string(own.fact->help) : own.definition()});
    }
    return columns;
  }

  // From a text for each.
  [[nodiscard]] Row cells(const std::vector<std::string>& texts) const {
    Row row;
    for (std::size_t i = 0; i < all_.size(); ++i)
      row.push_back(is_integer(all_[i]) ? Cell(parse_integer(texts[i]).value()) : Cell(texts[i]));
    return row;
  }

  // `plain` itself, if there are none.
  [[nodiscard]] Identity added_to(Identity plain) const {
    for (const GameColumn& own : all_) plain = identify(plain, own.definition());
    return plain;
  }

 private:
  static bool is_integer(const GameColumn& column) {
    return column.fact != nullptr && column.fact->is_integer;
  }

  std::vector<GameColumn> all_;
};

}  // namespace gamesweep
