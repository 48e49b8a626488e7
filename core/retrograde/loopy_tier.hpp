#pragma once

#include <algorithm>
#include <atomic>
#include <limits>
#include <vector>

#include "core/retrograde/value_table.hpp"

namespace gamesweep::retrograde {

// Solves one tier with cycles, one distance at a time. A position lost in d makes its predecessors
// won in d + 1. A position won in d has its undecided predecessors checked, by their own moves, for
// a loss. What is never decided is drawn. Nothing is stored but the values: a result that comes
// from an earlier tier waits in its slot until its distance is reached.
template <Ruleset G, class Space>
class LoopyTier {
  using Score = typename G::Score;
  using Position = typename G::Position;
  static constexpr std::uint64_t kBlock = 1024;
  static constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

 public:
  LoopyTier(const G& game, const Space& space, ValueTable& table, std::uint32_t tier,
            std::uint64_t size)
      : game_(game),
        space_(space),
        table_(table),
        tier_(tier),
        size_(size),
        due_((size + kBlock - 1) / kBlock) {}

  void solve(Workspace& workspace) {
    workspace.for_each(due_.size(), [&](std::size_t block) {
      due_[block] = kNever;
      for (std::uint64_t index = block * kBlock; index < end_of(block); ++index) seed(index);
    });
    std::vector<std::size_t> blocks;
    while (true) {
      distance_ = kNever;
      for (std::size_t block = 0; block < due_.size(); ++block) {
        const std::int64_t due = due_[block].load(std::memory_order_relaxed);
        if (due < distance_) blocks.clear();
        if (due <= distance_ && due != kNever) blocks.push_back(block);
        distance_ = std::min(distance_, due);
      }
      if (distance_ == kNever) return;
      workspace.for_each(blocks.size(), [&](std::size_t i) { spread_from(blocks[i]); });
    }
  }

 private:
  [[nodiscard]] std::uint64_t end_of(std::size_t block) const {
    return std::min(size_, (block + 1) * kBlock);
  }

  void schedule(std::size_t block, std::int64_t distance) {
    std::int64_t due = due_[block].load(std::memory_order_relaxed);
    while (distance < due && !due_[block].compare_exchange_weak(due, distance)) {
    }
  }

  void decide(std::uint64_t index, Score value) {
    table_.set({tier_, index}, encode<G>(value));
    if (value != 0) schedule(index / kBlock, distance_of(value));
  }

  // Gives a slot what its moves out of the tier already prove. Undecided is stored as drawn.
  void seed(std::uint64_t index) {
    const std::optional<Position> position = space_.position_at({tier_, index});
    if (!position) return;
    typename G::Moves moves;
    game_.moves(*position, moves);
    Score best = moves.empty() ? final_value(game_, *position) : loss_in(0);
    for (const auto& move : moves) {
      const Slot next = space_.locate(game_.play(*position, move).next);
      best = std::max<Score>(
          best, next.tier == tier_ ? 0 : move_value<G>(0, false, decode<G>(table_.get(next))));
    }
    decide(index, best);
  }

  void spread_from(std::size_t block) {
    due_[block] = kNever;
    const Code lost = encode<G>(loss_in(static_cast<std::int32_t>(distance_)));
    const Code won = lost + 1;
    const Code won_next = won + 2;
    Code least_later = UINT64_MAX;
    for (std::uint64_t index = block * kBlock; index < end_of(block); ++index) {
      const Code code = table_.get({tier_, index});
      least_later = std::min(least_later, code > won ? code : UINT64_MAX);
      if (code != lost && code != won) continue;
      space_.predecessors(tier_, *space_.position_at({tier_, index}), [&](std::uint64_t earlier) {
        const Code held = table_.get({tier_, earlier});
        if (code == won) {
          if (held == kDrawn) check_for_loss(earlier, won);
        } else if (held == kDrawn || held > won_next) {
          decide(earlier, decode<G>(won_next));
        }
      });
    }
    if (least_later != UINT64_MAX) schedule(block, distance_of(decode<G>(least_later)));
  }

  // A win in this tier is final only once its distance is reached, since it may yet get shorter.
  void check_for_loss(std::uint64_t index, Code latest_final_win) {
    const Position position = *space_.position_at({tier_, index});
    typename G::Moves moves;
    game_.moves(position, moves);
    Score best = loss_in(0);
    for (const auto& move : moves) {
      const Slot next = space_.locate(game_.play(position, move).next);
      const Code code = table_.get(next);
      if (code == kDrawn || code % 2 == 1 || (next.tier == tier_ && code > latest_final_win)) {
        return;
      }
      best = std::max(best, move_value<G>(0, false, decode<G>(code)));
    }
    decide(index, best);
  }

  const G& game_;
  const Space& space_;
  ValueTable& table_;
  std::uint32_t tier_;
  std::uint64_t size_;
  std::vector<std::atomic<std::int64_t>> due_;  // By block: the least distance yet to spread from.
  std::int64_t distance_ = 0;
};

}  // namespace gamesweep::retrograde
