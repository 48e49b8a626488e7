#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/solvers/algorithms/algorithm.hpp"
#include "core/util/workspace.hpp"

namespace gamesweep {

// One retrograde table, and the positions that it answers. It is the first one's space.
struct TablePlan {
  std::vector<std::size_t> positions;
  std::uint64_t slots = 0;
  std::uint64_t bytes = 0;
  bool is_sized = true;  // False when only solving it tells its size. It then leases as it grows.
  // False when it holds only what its positions reach, so that each of them changes it.
  bool fills_space = false;
};

// A tier, or a named stretch of one.
struct TableSection {
  struct Count {
    Verdict verdict;
    std::uint64_t positions = 0;
    std::string example;
  };

  std::string name;
  std::uint64_t slots = 0;
  std::vector<Count> counts;
};

struct SolvedTable {
  std::vector<Solution> solutions;  // For the plan's positions.
  // Stated best moves that give up a win or a draw, each after the index of its position.
  std::vector<std::pair<std::size_t, std::string>> wrong_moves;
  std::string class_example;  // For a game with no start, the position that was answered.
};

// Sees a solved table in the order of solving. Either function may be empty.
struct TableVisitor {
  std::function<void(TableSection)> section;
  // Takes a section's name, a position and its verdict.
  std::function<void(const std::string&, const std::string&, const Verdict&)> slot;
  bool wants_examples = false;
  Details details;  // Of each solution.
};

// Retrograde analysis of an arena's positions.
class Tables {
 public:
  virtual ~Tables() = default;

  // The slots and bytes of the position's own table. Throws InputError when it can have none.
  [[nodiscard]] virtual TablePlan plan(std::size_t position) const = 0;
  // For a table that is not sized: whether a short trial reaches all of it.
  [[nodiscard]] virtual bool proves_small() const { return false; }
  // Tells which other positions that table holds.
  [[nodiscard]] virtual std::function<bool(std::size_t)> contains(std::size_t position) const = 0;
  [[nodiscard]] virtual SolvedTable solve(const TablePlan& plan, Workspace& workspace,
                                          const TableVisitor& visitor) const = 0;

  // Chooses the position whose table `solve_endgame` solves, and gives that table's slots and
  // bytes. Throws InputError as Arena::add_position and `plan` do.
  virtual TablePlan set_endgame(std::string_view text) = 0;
  // The arena must outlive it.
  [[nodiscard]] virtual std::unique_ptr<const Endgame> solve_endgame(
      Workspace& workspace) const = 0;
};

}  // namespace gamesweep
