#pragma once

#include <algorithm>
#include <span>
#include <type_traits>

#include "core/base/shared_cache.hpp"
#include "core/sums/lanes.hpp"
#include "core/sums/packed_board.hpp"

namespace gamesweep::sums {

// One thread finding stops of sums, by null-window search. Three theorems do the pruning:
//   - the player to move gets at least the mean, and at most the mean plus the top temperature;
//   - of the plain switches, only the hottest is worth a move;
//   - two equal plain switches cancel.
// Slot order cannot matter here, so boards are kept hottest first.
template <class Bits, class Scores>
class OptimalPlay {
  using Stored = std::conditional_t<std::is_same_v<Scores, NarrowScores>, std::int32_t, Score>;
  struct Range {
    Stored low;
    Stored high;
  };

 public:
  using Packing = BoardPacking<Bits>;
  using Cache = SharedCache<Packing::kWords, Range>;

  OptimalPlay(const Followers& followers, Cache& cache)
      : followers_(followers), cache_(cache), packing_(slot_bits_for(followers)) {}

  [[nodiscard]] Bits pack(std::span<const FollowerId> live_parts) const {
    Bits board = 0;
    for (const FollowerId id : live_parts) board = with(board, id);
    return board;
  }

  // What `mover` gets by moving first. `achieved` is a score that some way of playing secures.
  Score play(const Bits& board, Side mover, Score achieved) {
    const Score stride = followers_.stride();
    Score low = achieved;
    Score high = top_temperature(board);
    // The achieved score is usually the best, so ask that first; then halve the gap.
    for (Score target = low + stride; target <= high;
         target = low + std::max<Score>((high - low) / stride / 2, 1) * stride) {
      const Score bound = search(board, mover, target);
      if (bound >= target) {
        low += (bound - low + stride - 1) / stride * stride;
      } else {
        high = bound;
      }
    }
    return low;
  }

  // Starts from the best score, at or below the mean, that differs by whole strides from a real
  // one.
  Score play(const Bits& board, Side mover) {
    Score left_stops = 0;
    for (Bits rest = board; rest != 0; rest = packing_.rest(rest)) {
      left_stops += followers_[packing_.first(rest)].wall(Side::left, 0);
    }
    const Score offset = in_favour_of(mover, left_stops) % followers_.stride();
    return play(board, mover, offset > 0 ? offset - followers_.stride() : offset);
  }

 private:
  [[nodiscard]] Score top_temperature(const Bits& board) const {
    return std::max<Score>(followers_[packing_.first(board)].temperature, 0);
  }

  [[nodiscard]] Bits with(const Bits& board, FollowerId id) const {
    unsigned slot = 0;
    Bits rest = board;
    for (; packing_.first(rest) > id; rest = packing_.rest(rest)) ++slot;
    const bool cancels = packing_.first(rest) == id && followers_[id].is_plain_switch;
    return cancels ? packing_.replace(board, slot, 0) : packing_.insert(board, slot, id);
  }

  // Returns a lower bound of at least `target`, or else an upper bound below it. `target` must be
  // a score that the board could end on, give or take a multiple of the stride.
  Score search(const Bits& board, Side side, Score target) {
    if (target <= 0) return 0;
    const Score ceiling = top_temperature(board);
    if (target > ceiling) return ceiling;

    const auto key = Packing::key(board, 1, static_cast<std::uint64_t>(side));
    Range known{};
    if (!cache_.find(key, known)) known = {0, static_cast<Stored>(ceiling)};
    if (known.low >= target) return known.low;
    if (known.high < target) return known.high;
    const Score bound = try_moves(board, side, target);
    (bound >= target ? known.low : known.high) = static_cast<Stored>(bound);
    cache_.store(key, known);
    return bound;
  }

  Score try_moves(const Bits& board, Side side, Score target) {
    Score best = 0;
    bool switch_tried = false;
    FollowerId previous = 0;
    unsigned slot = 0;
    for (Bits rest = board; rest != 0; rest = packing_.rest(rest), ++slot) {
      const FollowerId id = packing_.first(rest);
      const Follower& part = followers_[id];
      if (id == previous || (part.is_plain_switch && switch_tried)) continue;
      previous = id;
      switch_tried = switch_tried || part.is_plain_switch;
      for (const Move& move : part.moves[side]) {
        if (move.gain < target) {
          best = std::max(best, move.gain);
          break;  // The later moves gain less still.
        }
        Bits next = packing_.replace(board, slot, 0);
        if (move.next != 0) next = with(next, move.next);
        const Score refutation = move.gain - target + followers_.stride();
        const Score reply = search(next, other(side), refutation);
        // A reply that misses its target misses it by a whole stride.
        if (reply < refutation) return std::max(move.gain - reply, target);
        best = std::max(best, move.gain - reply);
      }
    }
    return best;
  }

  const Followers& followers_;
  typename Cache::Handle cache_;
  Packing packing_;
};

}  // namespace gamesweep::sums
