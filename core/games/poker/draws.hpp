#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/games/poker/hands.hpp"

namespace gamesweep::poker {

// The ways to end in each category.
using Outcomes = std::array<std::int32_t, kCategories>;

// Every number of draws divides it, so chances that are scaled by it are whole.
inline constexpr std::int64_t kScale = 7'669'695;

// What one of a hold's draws counts for, in that scale.
std::int64_t weight_of_draw(Hold hold);
// The mean pay, in that scale.
std::int64_t worth_of(const Outcomes& outcomes, Hold hold, const PayTable& table);

// Calls `visit` with every hand that has the cards of `given` that `hold` keeps.
template <class Visit>
void for_each_hand(const Hand& given, Hold hold, const Visit& visit) {
  Hand hand{};
  std::size_t size = 0;
  std::uint64_t taken = 0;
  for (std::size_t i = 0; i < kHandSize; ++i) {
    if ((hold >> i & 1) == 0) continue;
    hand[size++] = given[i];
    taken |= std::uint64_t{1} << given[i];
  }
  const auto fill = [&](const auto& again, std::size_t place, int least) -> void {
    if (place == kHandSize) {
      visit(hand);
      return;
    }
    for (int card = least; card < kPack; ++card) {
      hand[place] = static_cast<Card>(card);
      if ((taken >> card & 1) == 0) again(again, place + 1, card + 1);
    }
  };
  fill(fill, size, 0);
}

// For each set of up to four cards, how the hands that have it end. By inclusion and exclusion,
// that tells what any hold draws, given that no discard comes back.
class Draws {
 public:
  static constexpr std::size_t kSets = 294'204;

  // Counts every set at once, from the final hands back; or else each when it is first needed.
  explicit Draws(bool fills_table);

  // By hold.
  std::array<Outcomes, kHolds> of(const Hand& hand);
  [[nodiscard]] std::uint64_t sets_counted() const { return sets_counted_; }

 private:
  std::vector<Outcomes> by_set_;
  std::uint64_t sets_counted_ = 0;
};

}  // namespace gamesweep::poker
