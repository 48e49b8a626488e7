#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "core/memory/budgeted_map.hpp"
#include "core/ruleset/values.hpp"
#include "core/solvers/search/tally.hpp"

namespace gamesweep::search {

// Plain minimax. Given a budget to remember values in, it is the top-down memoised search, and
// later calls reuse what earlier ones found.
template <Playable G>
class Minimax {
  using Score = typename G::Score;
  using Position = typename G::Position;

 public:
  explicit Minimax(const G& game, MemoryBudget* memo = nullptr) : game_(game) {
    if (memo != nullptr) known_.emplace(*memo);
  }

  // The best move is the first best in the natural order.
  Result solve(const Position& root, std::uint64_t node_budget = UINT64_MAX) {
    Tally unheard;
    return solve(root, node_budget, unheard);
  }

  Result solve(const Position& root, std::uint64_t node_budget, Tally& tally) {
    Pacer pacer(node_budget, tally);
    if (tally.wants_visits()) tally.visits.emplace_back();
    effort_ = {};
    depth_ = 0;
    std::optional<Score> value = enter(root);
    if (value) return {value, std::nullopt, effort_};
    while (true) {
      Frame& frame = frames_[depth_ - 1];
      if (value) {
        const Score worth = move_value<G>(frame.gain, frame.again, *value);
        if (worth > frame.best) frame.best_index = frame.next - 1;
        frame.best = std::max(frame.best, worth);
        if (depth_ == 1) tally.at_least(frame.best);
      }
      if (frame.next < frame.moves.size()) {
        if (pacer.is_due(effort_.nodes)) [[unlikely]] {
          if (!pacer.goes_on(effort_.nodes)) return {.effort = effort_};
          if (tally.wants_visits()) tally.visits.push_back(next_path());
        }
        const auto step = game_.play(frame.position, frame.moves[frame.next++]);
        frame.gain = step.gain;
        frame.again = step.again;
        value = enter(step.next);
        continue;
      }
      value = frame.best;
      if (known_) (*known_)[game_.key(frame.position)] = frame.best;
      if (--depth_ == 0) return {value, static_cast<std::uint32_t>(frame.best_index), effort_};
    }
  }

 private:
  struct Frame {
    Position position{};
    typename G::Moves moves;
    std::size_t next = 0;
    std::size_t best_index = 0;
    Score best = 0;
    Score gain = 0;
    bool again = false;
  };

  [[nodiscard]] Path next_path() const {
    Path path;
    for (std::size_t ply = 0; ply < depth_; ++ply) {
      path.push_back(static_cast<std::uint32_t>(frames_[ply].next - (ply + 1 < depth_ ? 1 : 0)));
    }
    return path;
  }

  // The value, if it needs no search. Otherwise the position goes on the stack.
  std::optional<Score> enter(const Position& position) {
    ++effort_.nodes;
    effort_.plies = std::max(effort_.plies, depth_);
    if (known_ && depth_ > 0) {
      const auto known = known_->find(game_.key(position));
      if (known != known_->end()) return known->second;
    }
    if (depth_ == frames_.size()) frames_.emplace_back();
    Frame& frame = frames_[depth_];
    game_.moves(position, frame.moves);
    if (frame.moves.empty()) {
      ++effort_.leaves;
      return final_value(game_, position);
    }
    frame.position = position;
    frame.next = 0;
    frame.best = std::numeric_limits<Score>::min();
    ++depth_;
    return std::nullopt;
  }

  const G& game_;
  std::optional<BudgetedMap<typename G::Key, Score>> known_;
  std::vector<Frame> frames_;
  std::size_t depth_ = 0;
  Effort effort_;
};

}  // namespace gamesweep::search
