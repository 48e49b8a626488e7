#pragma once

#include <vector>

#include "core/sums/choice/rule_group.hpp"
#include "core/sums/packed/sliced/block.hpp"

namespace gamesweep::sums::sliced {

// A bit for each rule in whose lane `mask` is not zero.
inline std::uint8_t rules_in(Lanes mask) {
  unsigned rules = 0;
  for (std::size_t lane = 0; lane < kLanes; ++lane) rules |= mask[lane] != 0 ? 1U << lane : 0;
  return static_cast<std::uint8_t>(rules);
}

// Does the work of TieSettler for one mover, with a bit of each byte for each rule. Ranks must be
// fixed. They are compared a binary digit at a time, from the highest.
template <std::size_t Size>
class TieBreaker {
 public:
  TieBreaker(const Followers& followers, const RuleGroup& rules, Side mover)
      : searching_(rules_in(rules.searching())) {
    const std::span<const Ranks> ranks = rules.fixed_ranks(mover);
    Lanes highest{};
    for (FollowerId id = 1; id < followers.size(); ++id)
      highest |= ranks[id][false] | ranks[id][true];
    for (std::int16_t bit = 1 << 14; bit > 0; bit >>= 1) {
      if (rules_in(highest & bit) == 0) continue;
      Digit& digit = digits_.emplace_back();
      for (FollowerId id = 1; id < followers.size(); ++id) {
        digit.elsewhere.set(id, rules_in(ranks[id][false] & bit));
        digit.local.set(id, rules_in(ranks[id][true] & bit));
      }
    }
  }

  // Turns the masks of the named slots into the rules that play in each.
  GAMESWEEP_AVX2_INLINE void settle(const Block& block, BySlot& rules) const {
    const Bytes local_part = block.local_part();
    for (const Digit& digit : digits_) {
      const Bytes local = digit.local[local_part];
      BySlot ones;
      Bytes any_one{};
      for (std::size_t slot = 0; slot < block.slots(); ++slot) {
        ones[slot] =
            rules[slot] & either(block.is_local(slot), local, digit.elsewhere[block[slot]]);
        any_one |= ones[slot];
      }
      for (std::size_t slot = 0; slot < block.slots(); ++slot)
        rules[slot] = ones[slot] | (rules[slot] & ~any_one);
    }
    // A rule that searches cannot depend on slot order, so one of equal parts serves it for all.
    Bytes undecided = ~rules[0];
    for (std::size_t slot = 1; slot < block.slots(); ++slot) {
      Bytes served{};
      if (searching_ != 0) {
#pragma GCC unroll 1
        for (std::size_t earlier = 0; earlier < slot; ++earlier)
          served |= rules[earlier] & equal(block[earlier], block[slot]);
      }
      rules[slot] &= undecided | (searching_ & ~served);
      undecided &= ~rules[slot];
    }
  }

 private:
  // The rules under which it is 1, by whether the opponent just moved in the follower.
  struct Digit {
    ByteTable<Size> elsewhere;
    ByteTable<Size> local;
  };

  std::uint8_t searching_;
  std::vector<Digit> digits_;
};

}  // namespace gamesweep::sums::sliced
