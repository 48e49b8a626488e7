#include "core/games/heaps/period.hpp"

#include <algorithm>

namespace gamesweep::heaps {

// The Z algorithm, run from the end, finds how far back the values agree under each shift.
std::optional<Period> proved_period(const Rules& rules, std::span<const NimValue> values) {
  if (rules.needs_unequal) return std::nullopt;
  const std::size_t count = values.size();
  const auto back = values.rbegin();
  const std::size_t taken = std::max<std::size_t>(rules.most_taken(), 1);
  std::vector<std::uint32_t> matches(count);
  for (std::size_t shift = 1, from = 0, to = 0; shift < count; ++shift) {
    std::size_t match = shift < to ? std::min<std::size_t>(to - shift, matches[shift - from]) : 0;
    const auto at = [&](std::size_t place) { return back[static_cast<std::ptrdiff_t>(place)]; };
    while (shift + match < count && at(match) == at(shift + match)) ++match;
    matches[shift] = static_cast<std::uint32_t>(match);
    if (shift + match > to) {
      from = shift;
      to = shift + match;
    }
    const std::size_t start = count - shift - match;
    const std::size_t first = std::max<std::size_t>(start, 1);
    const std::size_t end = rules.leaving_two.empty() ? first + taken : 2 * first + shift + taken;
    if (end + shift <= count) return Period{shift, start, end + shift - 1};
  }
  return std::nullopt;
}

}  // namespace gamesweep::heaps
