#pragma once

#include <algorithm>

#include "core/sums/packed/hottest_parts.hpp"
#include "core/sums/packed/sliced/block.hpp"

namespace gamesweep::sums::sliced {

// Picks the slots in which the opponent's moves are tried. Against `hottest` it defers and leaves
// out moves as HottestTurns does, but by bounds in bytes, each rounded to the side of caution.
template <std::size_t Size>
class Replies {
 public:
  // `hottest` is null for the other strategies.
  Replies(const Followers& followers, const RuleGroup& rules, const HottestParts* hottest,
          Side mover)
      : defers_(hottest != nullptr) {
    for (FollowerId id = 1; id < followers.size(); ++id) {
      while (rounded_down(followers[id].moves[other(mover)][0].gain) == UINT8_MAX) ++dropped_bits_;
    }
    first_tried_.set(0, 1);
    for (FollowerId id = 1; id < followers.size(); ++id) {
      const bool twin_serves =
          rules.reordering().either_twin_serves(id, followers[id].moves[other(mover)]);
      twin_serves_.set(id, twin_serves ? UINT8_MAX : 0);
      first_tried_.set(id, defers_ ? followers[id].first_as_hot : 1);
      if (!defers_) continue;
      const std::vector<HottestDanger>& dangers = hottest->dangers[mover];
      const Move& chosen = followers[id].chosen[mover][0];
      threats_.set(id, rounded_up(dangers[id].threat));
      risks_.set(id, rounded_up(dangers[id].risk));
      is_calm_.set(id, dangers[id].is_calm ? UINT8_MAX : 0);
      gains_.set(id, rounded_down(chosen.gain));
      later_threats_.set(id, rounded_up(dangers[chosen.next].threat));
    }
  }

  [[nodiscard]] bool defers() const { return defers_; }

  // A score in the units of the bounds. Both stop at 0 and at 255.
  [[nodiscard]] std::uint8_t rounded_down(Score score) const {
    return static_cast<std::uint8_t>(std::clamp<Score>(score >> dropped_bits_, 0, UINT8_MAX));
  }
  [[nodiscard]] std::uint8_t rounded_up(Score score) const {
    return rounded_down(score + (Score{1} << dropped_bits_) - 1);
  }

  GAMESWEEP_AVX2_INLINE void pick_first(const Block& block, BySlot& picked) const {
    const Bytes least = first_tried_[block.hottest()];
    for (std::size_t slot = 0; slot < block.slots(); ++slot)
      picked[slot] = at_least(block[slot], least) & ~is_needless(block, slot);
  }

  // The greatest score so far is at most `above` less `below`, or else `above` is 255.
  GAMESWEEP_AVX2_INLINE void pick_deferred(const Block& block, Bytes above, Bytes below,
                                           BySlot& picked) const {
    Bytes top{};
    Bytes second{};
    Bytes risk = above;
    for (std::size_t slot = 0; slot < block.slots(); ++slot) {
      second = greater(second, lesser(top, block[slot]));
      top = greater(top, block[slot]);
      risk = capped_sum(risk, risks_[block[slot]]);
    }
    const Bytes least = first_tried_[top];
    const Bytes lead = excess_over(gains_[top], greater(threats_[second], later_threats_[top])) &
                       ~at_least(second, least);
    for (std::size_t slot = 0; slot < block.slots(); ++slot) {
      const Bytes id = block[slot];
      // A sum that was capped must count as too great.
      const Bytes harmless = lesser(capped_sum(below, lead & is_calm_[id]), all(UINT8_MAX - 1));
      picked[slot] = ~(at_least(harmless, capped_sum(threats_[id], risk)) | at_least(id, least) |
                       equal(id, Bytes{}) | is_needless(block, slot));
    }
  }

 private:
  [[nodiscard]] GAMESWEEP_AVX2_INLINE Bytes is_needless(const Block& block,
                                                        std::size_t slot) const {
    return slot == 0 ? Bytes{} : equal(block[slot], block[slot - 1]) & twin_serves_[block[slot]];
  }

  bool defers_;
  unsigned dropped_bits_ = 0;
  ByteTable<Size> first_tried_;  // The least id that is not deferred, by the hottest part.
  ByteTable<Size> twin_serves_;
  ByteTable<Size> threats_;
  ByteTable<Size> risks_;
  ByteTable<Size> is_calm_;
  ByteTable<Size> gains_;          // By the mover's move.
  ByteTable<Size> later_threats_;  // After it.
};

}  // namespace gamesweep::sums::sliced
