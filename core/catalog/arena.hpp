#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/solvers/algorithms/algorithm.hpp"

namespace gamesweep {

class Counts;
class Strategies;
class Tables;
namespace lookahead {
class Searches;
}  // namespace lookahead

// A game with fixed parameters, and its chosen positions. Positions are added on one thread; the
// const functions may then be called from many. Calls are virtual for each position, and never for
// each node.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  virtual ~Arena() = default;

  [[nodiscard]] virtual bool has_cycles() const = 0;
  [[nodiscard]] virtual bool has_start() const = 0;
  [[nodiscard]] virtual bool is_scoring() const = 0;

  // Throws InputError when the game is too large for any search to the end, with or without
  // pruning, to finish. Most games cannot tell.
  virtual void require_searchable(bool prunes) const = 0;

  // These throw InputError with the rule or the limit that is broken.
  virtual void add_position(std::string_view text) = 0;
  virtual void add_start() = 0;
  // The start and all that it leads to, nearest first.
  virtual void add_reachable(std::size_t most) = 0;

  [[nodiscard]] virtual std::size_t position_count() const = 0;
  [[nodiscard]] virtual const std::string& position_text(std::size_t position) const = 0;
  // What was written beside the position, and the result in that, if any.
  [[nodiscard]] virtual const Statement& statement(std::size_t position) const = 0;
  [[nodiscard]] virtual std::optional<Verdict> claim(std::size_t position) const = 0;
  // The parts on the board, or 0 for a game that has none.
  [[nodiscard]] virtual std::size_t parts(std::size_t position) const = 0;

  // Each legal move, and the text of the position after it.
  [[nodiscard]] virtual std::vector<std::pair<std::string, std::string>> successors(
      std::size_t position) const = 0;

  // For any algorithm that solves the game one position at a time.
  [[nodiscard]] virtual Solution solve(std::size_t position, const Method& method,
                                       const Means& means) const = 0;
  [[nodiscard]] virtual Footprint footprint(const Method& method) const = 0;

  // The other families of solvers. Each throws InputError if the game lacks what it needs.
  [[nodiscard]] virtual Tables& tables() = 0;
  [[nodiscard]] virtual const Tables& tables() const = 0;
  [[nodiscard]] virtual const Counts& counts() const = 0;
  [[nodiscard]] virtual const Strategies& strategies() const = 0;
  [[nodiscard]] virtual const lookahead::Searches& lookahead() const = 0;
};

}  // namespace gamesweep
