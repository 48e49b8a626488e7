#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <queue>
#include <vector>

#include "core/memory/budgeted_map.hpp"

// Shortest paths to a goal, for one player. Every move costs 1.
namespace gamesweep::puzzle {

using State = std::uint64_t;
// From the start to a goal, both included. It is empty if there is none.
using Path = std::vector<State>;

template <class M>
concept Maze = requires(M maze, State state, std::vector<State>& list) {
  { maze.is_goal(state) } -> std::same_as<bool>;
  { maze.estimate(state) } -> std::same_as<std::int32_t>;
  maze.append_successors(state, list);
  // Whether about so many more steps show that the start leads to no goal.
  { maze.proves_hopeless(std::uint64_t{}) } -> std::same_as<bool>;
};

// Counts a search's work, and stops it at its budget.
class Effort {
 public:
  struct Spent {};

  // `tell` hears of the nodes now and then.
  explicit Effort(std::uint64_t budget = UINT64_MAX, std::function<void(std::uint64_t)> tell = {})
      : budget_(budget), tell_(std::move(tell)) {}

  // For a position that is about to be expanded. Throws Spent.
  void expand(std::size_t successors) {
    if (successors > budget_ - nodes_) throw Spent();
    nodes_ += successors;
    if (++expanded_ % kBetweenReports == 0 && tell_) tell_(nodes_ - std::exchange(told_, nodes_));
  }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

 private:
  static constexpr std::uint64_t kBetweenReports = 1 << 14;

  std::uint64_t budget_;
  std::function<void(std::uint64_t)> tell_;
  std::uint64_t nodes_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t told_ = 0;
};

// Appends the successors but for the way back, and counts them.
template <Maze M>
void expand(M& maze, State state, State parent, std::vector<State>& list, Effort& effort) {
  const auto first = std::ssize(list);
  maze.append_successors(state, list);
  list.erase(std::remove(list.begin() + first, list.end(), parent), list.end());
  effort.expand(list.size() - static_cast<std::size_t>(first));
}

struct Visit {
  State parent;  // The start is its own.
  std::int32_t depth;
};
using Visits = BudgetedMap<std::array<State, 1>, Visit>;

inline Path path_to(State state, const Visits& visits) {
  Path path{state};
  while (visits.at(std::array{path.back()}).depth > 0) {
    path.push_back(visits.at(std::array{path.back()}).parent);
  }
  std::ranges::reverse(path);
  return path;
}

template <class T>
auto leased_vector(MemoryBudget& memory) {
  return std::vector<T, LeasingAllocator<T>>(
      LeasingAllocator<T>(std::make_shared<LeasedArrays>(memory)));
}

// It stops as soon as it generates a goal.
template <Maze M>
Path breadth_first(M& maze, State start, MemoryBudget& memory, Effort& effort) {
  if (maze.is_goal(start)) return {start};
  Visits visits(memory);
  visits.insert({std::array{start}, {start, 0}});
  auto queue = leased_vector<State>(memory);
  queue.push_back(start);
  std::vector<State> successors;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const State state = queue[next];
    const Visit visit = visits.at(std::array{state});
    successors.clear();
    expand(maze, state, visit.parent, successors, effort);
    for (const State successor : successors) {
      if (!visits.insert({std::array{successor}, {state, visit.depth + 1}}).second) continue;
      if (maze.is_goal(successor)) return path_to(successor, visits);
      queue.push_back(successor);
    }
  }
  return {};
}

// Hart, Nilsson and Raphael (1968). Among equals it takes the deepest, and then the newest. It
// reopens a position that it reaches by a shorter way, so the heuristic need not be consistent.
template <Maze M>
Path a_star(M& maze, State start, MemoryBudget& memory, Effort& effort) {
  struct Open {
    std::int32_t promise;  // The least total, negated.
    std::int32_t depth;
    std::uint64_t arrival;
    State state;

    auto operator<=>(const Open&) const = default;
  };
  Visits visits(memory);
  visits.insert({std::array{start}, {start, 0}});
  std::priority_queue open(std::less<>{}, leased_vector<Open>(memory));
  std::uint64_t arrivals = 0;
  open.push({-maze.estimate(start), 0, arrivals, start});
  std::vector<State> successors;
  while (!open.empty()) {
    const Open best = open.top();
    open.pop();
    const Visit visit = visits.at(std::array{best.state});
    if (visit.depth < best.depth) continue;
    if (maze.is_goal(best.state)) return path_to(best.state, visits);
    successors.clear();
    expand(maze, best.state, visit.parent, successors, effort);
    const Visit onward{best.state, best.depth + 1};
    for (const State successor : successors) {
      auto [found, is_new] = visits.insert({std::array{successor}, onward});
      if (!is_new && found->second.depth <= onward.depth) continue;
      found.value() = onward;
      open.push({-onward.depth - maze.estimate(successor), onward.depth, ++arrivals, successor});
    }
  }
  return {};
}

// Korf (1985). It holds only the line that it is on, and the moves yet to try beside it.
template <Maze M>
Path ida_star(M& maze, State start, Effort& effort) {
  constexpr std::int32_t kNone = std::numeric_limits<std::int32_t>::max();
  for (std::int32_t bound = maze.estimate(start);;) {
    std::int32_t next_bound = kNone;
    Path line;
    std::vector<State> untried{start};
    std::vector<std::size_t>
        marks;  // For each of the line, where its successors start in `untried`.
    while (!untried.empty()) {
      for (; !marks.empty() && marks.back() == untried.size(); marks.pop_back()) line.pop_back();
      const State state = untried.back();
      untried.pop_back();
      const std::int32_t total = static_cast<std::int32_t>(line.size()) + maze.estimate(state);
      if (total > bound) {
        next_bound = std::min(next_bound, total);
        continue;
      }
      const State parent = line.empty() ? start : line.back();
      line.push_back(state);
      if (maze.is_goal(state)) return line;
      marks.push_back(untried.size());
      expand(maze, state, parent, untried, effort);
      std::reverse(untried.begin() + static_cast<std::ptrdiff_t>(marks.back()), untried.end());
    }
    if (next_bound == kNone || maze.proves_hopeless(effort.expanded())) return {};
    bound = next_bound;
  }
}

inline constexpr std::int32_t kUnsolvable = -1;

// Follows a table of distances, by the first move that comes nearer.
template <Maze M, class Distance>
Path descend(M& maze, State start, const Distance& distance, Effort& effort) {
  if (distance(start) == kUnsolvable) return {};
  Path path{start};
  std::vector<State> successors;
  for (std::int32_t left = distance(start); left > 0; --left) {
    successors.clear();
    expand(maze, path.back(), path[path.size() > 1 ? path.size() - 2 : 0], successors, effort);
    path.push_back(*std::ranges::find(successors, left - 1, distance));
  }
  return path;
}

}  // namespace gamesweep::puzzle
