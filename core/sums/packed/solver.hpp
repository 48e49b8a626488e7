#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/memory/budget.hpp"
#include "core/sums/followers/followers.hpp"
#include "core/sums/rules/rule.hpp"

namespace gamesweep::sums {

// What was proved of a line before a budget ran out.
struct ProvedScores {
  ScoreRange optimal;
  std::vector<ScoreRange> by_rule;
};

// One line's scores, in the mover's favour and measured from the board's mean.
struct LineScores {
  Score optimal = 0;
  std::vector<Score> by_rule;
  std::shared_ptr<const ProvedScores> unsolved;  // If it is set, the others mean nothing.
};

struct PastPositionLimit {};

// Solves boards of one set of followers. All its threads share the sub-boards already solved.
class Solver {
 public:
  // One thread's way in. It must not outlive the solver.
  class Worker {
   public:
    virtual ~Worker() = default;
    // `parts` are those of several boards, each of `slots` in slot order. They may include numbers.
    // `as_swept` has the same boards with their parts in any order, but best with the one last that
    // changes most often. Many boards at a time are fastest. A result lasts until the next call.
    virtual std::span<const BySide<LineScores>> solve_boards(
        std::span<const FollowerId> parts, std::size_t slots,
        std::span<const FollowerId> as_swept) = 0;
    std::span<const BySide<LineScores>> solve_boards(std::span<const FollowerId> parts,
                                                     std::size_t slots) {
      return solve_boards(parts, slots, parts);
    }
    const BySide<LineScores>& solve(std::span<const FollowerId> parts) {
      return solve_boards(parts, parts.size())[0];
    }
    virtual const LineScores& solve(std::span<const FollowerId> parts, Side mover) = 0;
    // For replaying a line: what `side` gets under best play by moving first, and what `mover`
    // gets by one rule when the opponent moves first, after a position with this ambient. That is
    // 0 for a strategy that reads none.
    virtual Score stop(std::span<const FollowerId> parts, Side side) = 0;
    virtual Score await_reply(std::size_t rule, std::span<const FollowerId> parts, Side mover,
                              std::int32_t ambient) = 0;
    // This can be far quicker than finding the stop.
    virtual bool stop_reaches(std::span<const FollowerId> parts, Side side, Score target) {
      return stop(parts, side) >= target;
    }
    // Sub-boards played out under a rule so far, which depends on what the caches held.
    [[nodiscard]] virtual std::uint64_t positions_solved() const = 0;
    // Past this many for one group of rules, `solve` throws PastPositionLimit.
    virtual void limit_positions(std::uint64_t most) = 0;
  };

  // Picks the narrowest packing that fits. `rules` must not be empty; `followers` and `memory`
  // must outlive the solver. `expected_lines` are those of the whole sweep, and `share` is how much
  // of its sub-boards will be met. They size the caches, which grow if they are too low.
  static std::unique_ptr<Solver> make(const Followers& followers, std::span<const Rule> rules,
                                      std::uint64_t expected_lines, MemoryBudget& memory,
                                      double share = 1);

  // About what a worker needs beside the caches. It is large only where a part has hundreds of
  // options that are equally good, as a large nimber has.
  static std::uint64_t worker_bytes(const Followers& followers);

  virtual ~Solver() = default;
  virtual std::unique_ptr<Worker> worker() = 0;
};

}  // namespace gamesweep::sums
