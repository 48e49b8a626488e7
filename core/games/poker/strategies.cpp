#include "core/games/poker/strategies.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace gamesweep::poker {
namespace {

enum Strategy : std::uint8_t { kStandPat, kDrawFive, kPayingCards, kPairsAndHonours, kSimple };
constexpr Hold kWholeHand = kHolds - 1;

// What the rules ask about the cards of a hold.
struct Kept {
  Kept(const Hand& hand, Hold hold) : size(std::popcount(hold)) {
    for (std::size_t i = 0; i < kHandSize; ++i) {
      if ((hold >> i & 1) == 0) continue;
      ranks |= 1U << rank_of(hand[i]);
      suits |= 1U << suit_of(hand[i]);
    }
  }
  [[nodiscard]] int lowest() const { return std::countr_zero(ranks); }
  [[nodiscard]] bool is_suited_from(int rank) const {
    return std::has_single_bit(suits) && lowest() >= rank;
  }

  int size;
  unsigned ranks = 0;
  unsigned suits = 0;
};

template <class Test>
std::optional<Hold> highest(const Hand& hand, int size, const Test& test) {
  for (Hold hold = kWholeHand; hold > 0; --hold) {
    if (std::popcount(hold) == size && test(Kept(hand, hold))) return hold;
  }
  return std::nullopt;
}

Hold cards_of_a_kind(const Hand& hand) {
  Hold hold = 0;
  for (std::size_t i = 1; i < kHandSize; ++i) {
    if (rank_of(hand[i]) == rank_of(hand[i - 1])) hold |= 3U << (i - 1);
  }
  return hold;
}

}  // namespace

Hold hold_of(std::size_t strategy, const Hand& hand) {
  if (strategy < kPayingCards) return strategy == kStandPat ? kWholeHand : 0;
  const auto suited = [&](int size, int least) {
    return strategy == kSimple
               ? highest(hand, size, [&](const Kept& kept) { return kept.is_suited_from(least); })
               : std::nullopt;
  };
  const Category made = category_of(hand);
  if (const auto royal = suited(4, kTen); royal && made > kStraightFlush) return *royal;
  if (made <= kStraight && made != kFourOfAKind) return kWholeHand;
  if (made != kNothing) return cards_of_a_kind(hand);
  if (strategy == kPayingCards) return 0;
  if (const auto royal = suited(3, kTen)) return *royal;
  if (const auto flush = suited(4, 0)) return *flush;
  if (const Hold pair = cards_of_a_kind(hand)) return pair;
  const auto run = highest(hand, 4, [](const Kept& kept) {
    return kept.ranks >> kept.lowest() == 0b1111 && kept.lowest() < kJack;
  });
  if (run && strategy == kSimple) return *run;
  if (const auto honours = suited(2, kJack)) return *honours;
  const auto are_honours = [](const Kept& kept) { return kept.lowest() >= kJack; };
  return highest(hand, 2, are_honours).value_or(highest(hand, 1, are_honours).value_or(0));
}

}  // namespace gamesweep::poker
