#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

// Five cards of one pack, and what Jacks or Better makes of them.
namespace gamesweep::poker {

inline constexpr int kPack = 52;
inline constexpr std::size_t kHandSize = 5;
inline constexpr int kTen = 8;
inline constexpr int kJack = 9;

using Card = std::uint8_t;                 // Four times its rank, from the two, and its suit.
using Hand = std::array<Card, kHandSize>;  // In rising order.
using Hold = unsigned;                     // A bit for each card of a hand that is kept.

inline constexpr Hold kHolds = 1 << kHandSize;

constexpr int rank_of(Card card) { return card / 4; }
constexpr int suit_of(Card card) { return card % 4; }

enum Category : std::uint8_t {
  kRoyalFlush,
  kStraightFlush,
  kFourOfAKind,
  kFullHouse,
  kFlush,
  kStraight,
  kThreeOfAKind,
  kTwoPair,
  kHighPair,
  kNothing,
};
inline constexpr std::size_t kCategories = kNothing + 1;
inline constexpr std::array<std::string_view, kCategories> kCategoryNames{
    "royal flush", "straight flush",  "four of a kind", "full house",      "flush",
    "straight",    "three of a kind", "two pair",       "jacks or better", "nothing"};

// The cards may be in any order.
Category category_of(const Hand& hand);

// How many hands differ from it only by a renaming of the suits; or 0, unless it is the one that
// stands for them.
int class_size(const Hand& hand);

// "As Kd 10h 2c 2s", with or without spaces. Throws InputError.
Hand parse_hand(std::string_view text);
// From the highest down; "none" for no card.
std::string hold_text(const Hand& hand, Hold hold);

struct PayTable {
  std::array<std::int64_t, kCategories> pays{800, 50, 25, 9, 6, 4, 3, 2, 1, 0};

  // "8/5" changes what the full house and the flush pay. Nine numbers give them all.
  static PayTable parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

}  // namespace gamesweep::poker
