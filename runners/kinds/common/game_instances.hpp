#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/catalog/arena.hpp"
#include "core/catalog/catalog.hpp"
#include "runners/kinds/common/script_key.hpp"
#include "runners/model/experiment.hpp"
#include "runners/model/sweep.hpp"

namespace gamesweep {

// A cell for each parameter. Their columns are added to `columns`, if given. Lists are written as
// text, or else left out.
Row cells_of_params(const OptionSet& params, std::vector<Column>* columns, bool with_lists);

// The keys `game`, `params`, `position` and `positions`, which every kind that plays a game has.
class GameInstances {
 public:
  static constexpr std::size_t kMaxPositions = 1'000'000;

  static constexpr std::size_t kMaxRowsInMemory = 4'000'000;

  // One point of the parameter grid.
  struct Instance {
    Row params;
    std::unique_ptr<Arena> arena;
    std::size_t first_case = 0;
    std::unique_ptr<GameParams> to_widen;  // For a game whose positions decide its width.
    Identity identity;
  };
  // One position of one instance. Cases are numbered in the order of the tables.
  struct Case {
    const Instance& instance;
    std::size_t position;
  };

  void declare(OptionSet& options);
  void declare_misere(OptionSet& options);
  [[nodiscard]] bool has_misere() const { return std::ranges::count(misere_, true) > 0; }
  // `rows_each` is how many rows the merge must hold in memory for each position.
  void prepare(const OptionSet& options, Inputs& inputs, std::size_t rows_each = 0);

  [[nodiscard]] const GameEntry& game() const { return *game_; }
  [[nodiscard]] bool is_script() const { return script_.has_value(); }
  [[nodiscard]] const std::vector<Instance>& instances() const { return instances_; }
  [[nodiscard]] std::size_t case_count() const { return case_count_; }
  [[nodiscard]] bool uses_start() const { return texts_.empty(); }
  [[nodiscard]] Case at(std::size_t number) const;
  // Of the game or its script, the parameters with their files, and the position as written.
  [[nodiscard]] Identity identity(const Case& which) const;
  // Of some positions of one instance, in order.
  [[nodiscard]] Identity identity(const Instance& instance,
                                  const std::vector<std::size_t>& positions) const;
  // "holes = 2, seeds = 1, position = 1 1 0 / 1 1 0"
  [[nodiscard]] std::string name(const Case& which) const;
  // The axis "case", whose indices `at` takes. Each value is a game, its parameters and a position.
  [[nodiscard]] SweepAxis case_axis() const;
  // Where the position was written, or else where the parameters were.
  [[nodiscard]] Place place_of(std::size_t position) const;
  // "kalah with holes = 2, seeds = 1"
  [[nodiscard]] std::string description(const Instance& instance) const;
  [[nodiscard]] std::string summary() const;

  // Refuses a game that is too large to search to the end. `advice` says what to give instead.
  void require_searchable(bool prunes, std::string_view advice) const;

  // A column for each parameter, then `rest`.
  [[nodiscard]] std::vector<Column> columns(const std::vector<Column>& rest) const;
  static Column position_column();
  // That column, and `id` if any position has one; and their cells.
  [[nodiscard]] std::vector<Column> position_columns() const;
  [[nodiscard]] Row position_cells(const Case& which, const std::string& text = "") const;
  // Whether the statement of any position passes the test.
  [[nodiscard]] bool any_statement(bool (*test)(const Statement&)) const;
  // The bytes of the positions' texts, over all cases.
  [[nodiscard]] std::uint64_t text_bytes() const { return text_bytes_; }

 private:
  ParamGrids grids() const;
  void add_instance(const Value& point, Inputs& inputs, DistinctPoints& distinct);
  std::unique_ptr<GameParams> params_at(const Value& point, Inputs& inputs,
                                        OptionSet& options) const;
  void check_size(std::size_t cases) const;
  void read_positions(const OptionSet& options, Inputs& inputs, const Value& first_point);
  ListFormat format_of_files(Inputs& inputs, const Value& point) const;
  void take_implied_params(Inputs& inputs);
  void add_positions(Instance& instance, Inputs& inputs);

  std::string name_;
  ScriptKey script_key_;
  Value params_;
  Value position_;
  Value positions_;
  std::vector<bool> misere_;  // A column only when it is given.
  Place misere_place_;

  std::optional<GameEntry> script_;
  const GameEntry* game_ = nullptr;
  Identity game_identity_;
  Place params_place_;
  std::vector<Column> columns_;
  std::vector<Instance> instances_;
  Entries texts_;
  Value implied_params_;
  bool all_reachable_ = false;
  bool has_ids_ = false;
  std::uint64_t text_bytes_ = 0;
  std::size_t case_count_ = 0;
  std::size_t rows_each_ = 0;
};

}  // namespace gamesweep
