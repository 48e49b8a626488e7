#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/catalog/arena.hpp"
#include "core/catalog/entry.hpp"
#include "runners/experiment/experiment.hpp"

namespace gamesweep {

// The keys `game`, `params`, `position` and `positions`, which every kind that plays a game has.
class GameInstances {
 public:
  static constexpr std::size_t kMaxPositions = 1'000'000;

  // One point of the parameter grid.
  struct Instance {
    Row params;
    std::unique_ptr<Arena> arena;
    std::size_t first_case = 0;
  };
  // One position of one instance. Cases are numbered in the order of the tables.
  struct Case {
    const Instance& instance;
    std::size_t position;
  };

  void declare(OptionSet& options);
  void prepare(const OptionSet& options, Inputs& inputs);

  [[nodiscard]] const GameEntry& game() const { return *game_; }
  [[nodiscard]] const std::vector<Instance>& instances() const { return instances_; }
  [[nodiscard]] std::size_t case_count() const { return case_count_; }
  [[nodiscard]] Case at(std::size_t number) const;
  // Where the position was written, or else where the parameters were.
  [[nodiscard]] const Place& place_of(std::size_t position) const;
  // "kalah with holes = 2, seeds = 1"
  [[nodiscard]] std::string description(const Instance& instance) const;
  [[nodiscard]] std::string summary() const;

  // A column for each parameter, then `rest`.
  [[nodiscard]] std::vector<Column> columns(const std::vector<Column>& rest) const;
  [[nodiscard]] std::size_t param_count() const { return columns_.size(); }
  static Column position_column();

 private:
  std::vector<Value> grid_points() const;
  void add_instance(const Value& point, Inputs& inputs, Value& resolved,
                    std::set<std::string>& seen);
  void read_positions(const OptionSet& options, Inputs& inputs);
  void add_positions(Instance& instance);

  std::string name_;
  Value params_;
  Value position_;
  Value positions_;

  const GameEntry* game_ = nullptr;
  Place params_place_;
  std::vector<Column> columns_;
  std::vector<Instance> instances_;
  std::vector<Value> texts_;
  bool all_reachable_ = false;
  std::size_t case_count_ = 0;
};

// `start`, then `rest`.
Row extended(Row start, const Row& rest);

}  // namespace gamesweep
