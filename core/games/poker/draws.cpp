#include "core/games/poker/draws.hpp"

#include <bit>
#include <numeric>

#include "core/numbers/subsets.hpp"

namespace gamesweep::poker {
namespace {

constexpr Hold kAll = kHolds - 1;

// The number of each hold's set: smaller sets first, and then by rank.
std::array<std::size_t, kHolds> numbers_of_sets(const Hand& hand) {
  std::array<std::size_t, kHolds> numbers{};
  for (Hold hold = 1; hold < kAll; ++hold) {
    const auto top = static_cast<unsigned>(std::bit_width(hold)) - 1;
    const int size = subsets::size_of(std::uint64_t{hold});
    numbers[hold] = numbers[hold ^ 1U << top] + subsets::choose(kPack, size - 1) +
                    subsets::choose(hand[top], size);
  }
  return numbers;
}

}  // namespace

std::int64_t weight_of_draw(Hold hold) {
  const int drawn = static_cast<int>(kHandSize) - subsets::size_of(std::uint64_t{hold});
  return kScale /
         static_cast<std::int64_t>(subsets::choose(kPack - static_cast<int>(kHandSize), drawn));
}

std::int64_t worth_of(const Outcomes& outcomes, Hold hold, const PayTable& table) {
  return weight_of_draw(hold) *
         std::inner_product(outcomes.begin(), outcomes.end(), table.pays.begin(), std::int64_t{0});
}

Draws::Draws(bool fills_table) : by_set_(kSets) {
  if (!fills_table) return;
  for_each_hand({}, 0, [&](const Hand& hand) {
    const Category category = category_of(hand);
    const auto numbers = numbers_of_sets(hand);
    for (Hold hold = 0; hold < kAll; ++hold) ++by_set_[numbers[hold]][category];
  });
  sets_counted_ = kSets;
}

std::array<Outcomes, kHolds> Draws::of(const Hand& hand) {
  std::array<Outcomes, kHolds> outcomes{};
  outcomes[kAll][category_of(hand)] = 1;
  const auto numbers = numbers_of_sets(hand);
  for (Hold hold = 0; hold < kAll; ++hold) {
    Outcomes& counts = by_set_[numbers[hold]];
    if (sets_counted_ < kSets && counts == Outcomes()) {
      for_each_hand(hand, hold, [&](const Hand& whole) { ++counts[category_of(whole)]; });
      ++sets_counted_;
    }
    outcomes[hold] = counts;
  }
  for (Hold card = 1; card < kHolds; card *= 2) {
    for (Hold hold = 0; hold < kHolds; ++hold) {
      if ((hold & card) != 0) continue;
      for (std::size_t i = 0; i < kCategories; ++i) outcomes[hold][i] -= outcomes[hold | card][i];
    }
  }
  return outcomes;
}

}  // namespace gamesweep::poker
