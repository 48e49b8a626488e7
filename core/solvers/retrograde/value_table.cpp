#include "core/solvers/retrograde/value_table.hpp"

#include <algorithm>
#include <array>
#include <mutex>

namespace gamesweep::retrograde {

unsigned ValueTable::slot_bytes_for(const Tier& tier, std::int64_t value_limit) {
  const std::int64_t limit = std::max(value_limit, tier.value_limit);
  if (limit <= 125) return 1;
  if (limit <= 32'000) return 2;
  return limit <= 2'000'000'000 ? 4 : 8;
}

std::vector<ValueTable::Stretch> ValueTable::laid_out(const std::vector<Tier>& tiers,
                                                      std::int64_t value_limit) {
  std::vector<Stretch> stretches;
  std::uint64_t end = 0;
  for (const Tier& tier : tiers) {
    const unsigned width = slot_bytes_for(tier, value_limit);
    const std::uint64_t unit = tier.size * width >= Shelf::kBlock ? Shelf::kBlock : sizeof(Code);
    const auto rounded = [unit](std::uint64_t bytes) { return (bytes + unit - 1) / unit * unit; };
    stretches.push_back({nullptr, rounded(end), tier.size, width});
    end = rounded(end) + rounded(tier.size * width);
  }
  stretches.push_back({.offset = end + kLookAhead * sizeof(Code)});
  return stretches;
}

ValueTable::ValueTable(const std::vector<Tier>& tiers, std::int64_t value_limit, Shelf* shelf)
    : tiers_(laid_out(tiers, value_limit)), pages_(tiers_.back().offset, shelf) {
  for (Stretch& tier : tiers_) tier.start = pages_.all().data() + tier.offset;
}

void ValueTable::refuse_code(std::size_t slot_bytes) {
  throw InputError("overflow: a value or distance does not fit this table's " +
                   counted(slot_bytes, "byte") + " a slot");
}

Histogram ValueTable::histogram(std::uint32_t tier, std::uint64_t first, std::uint64_t last,
                                Workspace& workspace) const {
  Histogram total;
  std::mutex mutex;
  for_each_stretch(workspace, last - first, 1 << 18, [&](std::uint64_t from, std::uint64_t to) {
    std::array<CodeCount, 256> small;
    Histogram large;
    for (std::uint64_t index = first + to; index-- > first + from;) {
      const Code code = get({tier, index});
      CodeCount& count = code < small.size() ? small[code] : large[code];
      ++count.slots;
      count.first_index = index;
    }
    for (Code code = kUnsolved; code < small.size(); ++code) {
      if (small[code].slots > 0) large[code] = small[code];
    }
    const std::scoped_lock lock(mutex);
    for (const auto& [code, count] : large) {
      total[code].slots += count.slots;
      total[code].first_index = std::min(total[code].first_index, count.first_index);
    }
  });
  return total;
}

void for_each_stretch(Workspace& workspace, std::uint64_t size, std::uint64_t stretch,
                      const std::function<void(std::uint64_t, std::uint64_t)>& visit) {
  workspace.for_each((size + stretch - 1) / stretch, [&](std::size_t number) {
    visit(number * stretch, std::min(size, (number + 1) * stretch));
  });
}

}  // namespace gamesweep::retrograde
