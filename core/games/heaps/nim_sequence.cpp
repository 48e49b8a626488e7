#include "core/games/heaps/nim_sequence.hpp"

#include <algorithm>
#include <bit>

#include "core/util/dispatch.hpp"

namespace gamesweep::heaps {
namespace {

// Calls `visit` with the value after each move that leaves no more than one heap.
template <class Visit>
void for_each_unsplit(const Rules& rules, std::span<const NimValue> values, const Visit& visit) {
  if (std::ranges::binary_search(rules.leaving_none, values.size())) visit(NimValue{0});
  for (const std::uint32_t taken : rules.leaving_one) {
    if (taken >= values.size()) break;
    visit(values[values.size() - taken]);
  }
}

// The ways to split so many counters: the smaller heap has from 1 to that many.
std::size_t splits_of(const Rules& rules, std::size_t counters) {
  return (counters - (rules.needs_unequal ? 1 : 0)) / 2;
}

// Whether a split gives the value, with a smaller heap from `first` to `last`.
GAMESWEEP_ALSO_FOR_AVX2 bool any_split_gives(const NimValue* values, std::size_t counters,
                                             std::size_t first, std::size_t last, NimValue value) {
  constexpr std::size_t kBlock = 256;
  const auto distance = [&](std::size_t smaller) {
    return static_cast<NimValue>(values[smaller] ^ values[counters - smaller] ^ value);
  };
  for (; first + kBlock <= last; first += kBlock) {
    NimValue least = 1;
    for (std::size_t step = 0; step < kBlock; ++step)
      least = std::min(least, distance(first + step));
    if (least == 0) return true;
  }
  NimValue least = 1;
  for (; first <= last; ++first) least = std::min(least, distance(first));
  return least == 0;
}

}  // namespace

std::uint32_t plain_next_value(const Rules& rules, std::span<const NimValue> values) {
  std::vector<std::uint8_t> is_reached(2);
  const auto reach = [&](std::size_t value) {
    if (value + 1 >= is_reached.size()) is_reached.resize(2 * value + 2);
    is_reached[value] = 1;
  };
  for_each_unsplit(rules, values, reach);
  for (const std::size_t taken : rules.leaving_two) {
    for (std::size_t smaller = 1; taken + 2 * smaller <= values.size(); ++smaller) {
      const std::size_t larger = values.size() - taken - smaller;
      if (smaller != larger || !rules.needs_unequal) reach(values[smaller] ^ values[larger]);
    }
  }
  return static_cast<std::uint32_t>(std::ranges::find(is_reached, 0) - is_reached.begin());
}

bool SparseSpace::is_common(std::uint32_t value, std::size_t heap) const {
  const auto is_odd = static_cast<std::uint32_t>((heap + rules_.leaving_two[0]) & 1);
  return __builtin_parity((value << 1 | is_odd) & mask_) == 1;
}

// The Walsh-Hadamard transform of the counts gives the rare heaps of every mask at once.
void SparseSpace::choose_mask(std::span<const NimValue> values) {
  constexpr std::size_t kSplitsInAVector = 16;
  const std::uint32_t first = rules_.leaving_two[0];
  std::vector<std::int64_t> excess(2 * std::size_t{bound_});  // Of rare heaps over common ones.
  for (std::size_t heap = 1; heap < values.size(); ++heap)
    ++excess[std::size_t{values[heap]} << 1 | ((heap + first) & 1)];
  for (std::size_t bit = 1; bit < excess.size(); bit *= 2) {
    for (std::size_t mask = 0; mask < excess.size(); ++mask) {
      if ((mask & bit) != 0) continue;
      excess[mask] += excess[mask | bit];
      excess[mask | bit] = excess[mask] - 2 * excess[mask | bit];
    }
  }
  const bool keeps_parity = std::ranges::all_of(
      rules_.leaving_two, [&](std::uint32_t taken) { return (taken - first) % 2 == 0; });
  mask_ = 0;
  for (std::uint32_t mask = 0; mask < excess.size(); mask += keeps_parity ? 1 : 2) {
    if (excess[mask] < excess[mask_]) mask_ = mask;
  }
  is_sparse_ = static_cast<std::size_t>(excess[0] + excess[mask_]) / 2 <
               values.size() / (2 * kSplitsInAVector);
  rare_heaps_.clear();
  rare_values_.clear();
  noted_ = 1;
}

void SparseSpace::take_note_of(std::span<const NimValue> values) {
  for (const NimValue value : values.subspan(std::min(noted_, values.size())))
    bound_ = std::max(bound_, std::bit_ceil(value + 1U));
  if (values.size() >= next_choice_ && !rules_.leaving_two.empty()) {
    choose_mask(values);
    next_choice_ = values.size() + values.size() / 4;
  }
  for (; noted_ < values.size(); ++noted_) {
    if (!is_sparse_ || is_common(values[noted_], noted_)) continue;
    rare_heaps_.push_back(static_cast<std::uint32_t>(noted_));
    rare_values_.push_back(values[noted_]);
  }
}

std::uint32_t SparseSpace::next_value(std::span<const NimValue> values) {
  take_note_of(values);
  is_reached_.assign(bound_, 0);
  // Plain pointers, since a store to a byte could otherwise change any member.
  std::uint8_t* const is_reached = is_reached_.data();
  const NimValue* const value_of = values.data();
  const std::size_t heap = values.size();
  const std::span rare_heaps(rare_heaps_);
  const NimValue* const rare_values = rare_values_.data();
  // These few give most values, and leave the rest to be sought one by one.
  const std::size_t tried = 2 * std::size_t{bound_};
  const auto splitting =
      std::span(rules_.leaving_two.begin(), std::ranges::lower_bound(rules_.leaving_two, heap));

  for_each_unsplit(rules_, values, [&](NimValue value) { is_reached[value] = 1; });
  for (const std::size_t taken : splitting) {
    const std::size_t counters = heap - taken;
    const std::size_t last = std::min(tried, splits_of(rules_, counters));
    for (std::size_t smaller = 1; smaller <= last; ++smaller)
      is_reached[value_of[smaller] ^ value_of[counters - smaller]] = 1;
    const std::size_t barred = rules_.needs_unequal && counters % 2 == 0 ? counters / 2 : 0;
    for (std::size_t rare = 0; rare < rare_heaps.size() && rare_heaps[rare] < counters; ++rare) {
      if (rare_heaps[rare] != barred)
        is_reached[rare_values[rare] ^ value_of[counters - rare_heaps[rare]]] = 1;
    }
  }
  for (std::uint32_t value = 0; value < bound_; ++value) {
    if (is_reached[value] != 0) continue;
    const auto reaches_it = [&](std::size_t taken) {
      return any_split_gives(value_of, heap - taken, tried + 1, splits_of(rules_, heap - taken),
                             static_cast<NimValue>(value));
    };
    if ((is_sparse_ && is_common(value, heap)) || std::ranges::none_of(splitting, reaches_it))
      return value;
  }
  return bound_;
}

}  // namespace gamesweep::heaps
