#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/options/options.hpp"
#include "core/solvers/puzzle/searches.hpp"
#include "core/util/workspace.hpp"

namespace gamesweep::script {
class Script;
}  // namespace gamesweep::script

// Puzzles for one player, as the runner knows them. Positions are texts.
namespace gamesweep::puzzle {

enum class Algorithm : std::uint8_t { breadth_first, a_star, ida_star, retrograde };
inline constexpr std::array kAlgorithms{
    Term{"breadth-first", "Tries every line of one length before any longer one"},
    Term{"a-star", "Expands the position whose moves so far and estimate have the least sum"},
    Term{"ida-star", "Searches depth first under a rising bound on that sum, in almost no memory"},
    Term{"retrograde", "Fills a table of every position, backwards from the goal"}};

struct Method {
  Algorithm algorithm = Algorithm::breadth_first;
  std::size_t heuristic = 0;  // Among the puzzle's, of which the first is always 0.

  [[nodiscard]] bool is_informed() const {
    return algorithm == Algorithm::a_star || algorithm == Algorithm::ida_star;
  }
};

struct Answer {
  bool is_solvable = false;
  std::vector<std::string> moves;
  std::vector<std::int32_t> estimates;  // Of each position on the way, the first and last too.
};

// A puzzle with the tables that some methods need. Many threads may ask at once.
class Solver {
 public:
  // Takes a position's distance, or kUnsolvable; the estimates of it; and a way to write it.
  using Visitor = std::function<void(std::int32_t, std::span<const std::int32_t>,
                                     const std::function<std::string()>&)>;

  virtual ~Solver() = default;

  // Throws Effort::Spent.
  [[nodiscard]] virtual Answer solve(const std::string& position, const Method& method,
                                     MemoryBudget& memory, Effort& effort) const = 0;
  // Each position of the retrograde table, in a fixed order.
  virtual void survey(std::span<const std::size_t> heuristics, const Visitor& visit) const = 0;
};

// What a Solver is made for.
struct Needs {
  std::vector<std::size_t> heuristics;
  bool has_table = false;
};

// With fixed parameters. Any function may throw InputError.
class Puzzle {
 public:
  virtual ~Puzzle() = default;

  // As this puzzle writes it.
  [[nodiscard]] virtual std::string position(std::string_view text) const = 0;
  [[nodiscard]] virtual std::string start(std::uint64_t seed, std::uint64_t number) const = 0;
  [[nodiscard]] virtual std::vector<std::string> reachable(std::size_t most) const = 0;
  // Whether it is plain, with no search, that the goal cannot be reached.
  [[nodiscard]] virtual bool is_hopeless(std::string_view /*position*/) const { return false; }
  // What a solver holds, as far as that can be known.
  [[nodiscard]] virtual std::uint64_t bytes(const Needs& needs) const = 0;
  // The puzzle must outlive it.
  [[nodiscard]] virtual std::unique_ptr<const Solver> solver(const Needs& needs,
                                                             std::span<const std::string> positions,
                                                             Workspace& workspace) const = 0;
};

class PuzzleParams {
 public:
  virtual ~PuzzleParams() = default;

  virtual void declare(OptionSet& options) = 0;
  // `first` is the first position given, if any. Parameters that were left out may follow from it.
  [[nodiscard]] virtual std::unique_ptr<const Puzzle> make(const OptionSet& options,
                                                           std::string_view first) = 0;
};

struct Entry {
  std::string_view name;
  std::string_view rules;
  std::string_view position_form;
  std::span<const Term> heuristics;  // The last is the default.
  Algorithm usual_algorithm;
  bool has_random_starts = false;
  std::function<std::unique_ptr<PuzzleParams>()> params;
};

Entry sliding_tiles_entry();
// The entry refers to `name`. Throws InputError unless the script is a puzzle.
Entry script_entry(std::string_view name, const std::shared_ptr<const script::Script>& script);

// Runs a method. `distance` reads the retrograde table, and `name` writes a move between states.
template <Maze M, class Distance, class Name>
Answer answer(M& maze, State start, Algorithm algorithm, MemoryBudget& memory, Effort& effort,
              const Distance& distance, const Name& name) {
  Path path;
  switch (algorithm) {
    case Algorithm::breadth_first:
      path = breadth_first(maze, start, memory, effort);
      break;
    case Algorithm::a_star:
      path = a_star(maze, start, memory, effort);
      break;
    case Algorithm::ida_star:
      path = ida_star(maze, start, effort);
      break;
    case Algorithm::retrograde:
      path = descend(maze, start, distance, effort);
      break;
  }
  Answer found{.is_solvable = !path.empty(), .estimates = {maze.estimate(start)}};
  for (std::size_t step = 1; step < path.size(); ++step) {
    found.moves.push_back(name(path[step - 1], path[step]));
    found.estimates.push_back(maze.estimate(path[step]));
  }
  return found;
}

}  // namespace gamesweep::puzzle
