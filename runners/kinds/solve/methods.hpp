#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/solvers/algorithms/algorithm.hpp"
#include "runners/kinds/common/game_instances.hpp"

namespace gamesweep::solve_kind {

// A rough guess at retrograde analysis on one thread.
inline constexpr double kSecondsPerSlot = 200e-9;

// The ways in which kind = "solve" solves each position: every algorithm that was named, with every
// combination of its own switches.
class Methods {
 public:
  Methods();

  void declare(OptionSet& options);
  // At least as many as `prepare` will make, once the keys are read.
  [[nodiscard]] std::size_t most(const OptionSet& options) const;
  // Refuses an algorithm that cannot solve the game.
  void prepare(const OptionSet& options, const GameInstances& games, Inputs& inputs);

  [[nodiscard]] const std::vector<Method>& all() const { return methods_; }
  [[nodiscard]] const Method& operator[](std::size_t method) const { return methods_[method]; }
  [[nodiscard]] Identity identity(std::size_t method) const;
  [[nodiscard]] Details details() const { return details_; }
  [[nodiscard]] bool has_counters() const;
  [[nodiscard]] bool has_parallel() const;
  // Whether a search may end with only bounds.
  [[nodiscard]] bool may_fall_short() const;
  [[nodiscard]] bool has_budget() const { return node_budget_.has_value(); }

  // Headlines leave out the switches that do not vary.
  [[nodiscard]] std::vector<Column> columns() const;
  [[nodiscard]] const Row& cells(std::size_t method) const { return cells_[method]; }

 private:
  struct Key {
    const Switch* declared;
    std::vector<std::int64_t> values;
    bool is_column;
  };

  [[nodiscard]] Key& key_of(const Switch& declared);
  void add_each_tuning(const Method& plain, const OptionSet& options);
  // Whether a key of alpha-beta is given.
  [[nodiscard]] bool is_tuned(const OptionSet& options) const;
  void warn_of_idle_switches(const OptionSet& options, const GameInstances& games,
                             Inputs& inputs) const;
  [[nodiscard]] Row cells_of(const Method& method) const;

  std::vector<std::string> names_;
  std::vector<search::Goal> goals_{search::Goal::distance};
  std::vector<Key> keys_;
  std::optional<std::int64_t> node_budget_;
  std::optional<bool> each_move_;
  std::optional<bool> keep_line_;
  std::optional<bool> trace_;
  std::optional<bool> counters_;

  Details details_;
  bool has_depth_param_ = false;
  std::vector<Method> methods_;
  Rows cells_;
};

// The names of the algorithms that pass a test, as "a or b".
std::string algorithms_where(const std::function<bool(const Algorithm&)>& test);

bool is_parallel(const Method& method);

}  // namespace gamesweep::solve_kind
