#include "core/numbers/multiset.hpp"

#include <algorithm>

#include "core/numbers/checked.hpp"

namespace gamesweep {

std::optional<std::uint64_t> count_multisets(std::size_t kinds, std::size_t size) {
  if (kinds == 0) return size == 0 ? 1 : 0;
  Uint128 count = 1;
  for (std::size_t taken = 1; taken <= size; ++taken) {
    count = count * (kinds - 1 + taken) / taken;
    if ((count >> 63) != 0) return std::nullopt;
  }
  return static_cast<std::uint64_t>(count);
}

std::vector<std::size_t> nth_multiset(std::size_t kinds, std::size_t size, std::uint64_t rank) {
  std::vector<std::size_t> items;
  for (std::size_t item = 0; items.size() < size;) {
    const std::uint64_t starting_here =
        count_multisets(kinds - item, size - items.size() - 1).value_or(UINT64_MAX);
    if (rank < starting_here) {
      items.push_back(item);
    } else {
      rank -= starting_here;
      ++item;
    }
  }
  return items;
}

// Counts those that come later, by the first place in which they differ.
std::uint64_t rank_of_multiset(std::size_t kinds, std::span<const std::size_t> items) {
  std::uint64_t rank = count_multisets(kinds, items.size()).value() - 1;
  for (std::size_t place = 0; place < items.size(); ++place)
    rank -= count_multisets(kinds - 1 - items[place], items.size() - place).value();
  return rank;
}

bool next_multiset(std::size_t kinds, std::vector<std::size_t>& items) {
  const auto last_to_grow = std::find_if(items.rbegin(), items.rend(),
                                         [&](std::size_t item) { return item + 1 < kinds; });
  if (last_to_grow == items.rend()) return false;
  std::fill(items.rbegin(), last_to_grow + 1, *last_to_grow + 1);
  return true;
}

}  // namespace gamesweep
