#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/memory/paged_bytes.hpp"
#include "core/memory/prefetch.hpp"
#include "core/ruleset/space.hpp"
#include "core/ruleset/values.hpp"
#include "core/util/workspace.hpp"

namespace gamesweep::retrograde {

// What a slot holds. Values follow these two, ordered 0, -1, 1, -2, 2 and so on. A win or a
// loss counts as one more than its distance; under LastMoverWins, those that cannot be are skipped.
using Code = std::uint64_t;
inline constexpr Code kEmpty = 0;
inline constexpr Code kUnsolved = 1;
inline constexpr Code kDrawn = 2;

template <class G>
constexpr Code encode(std::int64_t value) {
  if (LastMoverWins<G> && value != 0) return kDrawn + 1 + static_cast<Code>(distance_of(value));
  if (!G::kScoring && value != 0) value = sign_of(value) * (distance_of(value) + 1);
  return kDrawn + static_cast<Code>(value < 0 ? -2 * value - 1 : 2 * value);
}

template <class G>
constexpr typename G::Score decode(Code code) {
  const auto size = static_cast<std::int64_t>((code - 1) / 2);
  const std::int64_t distance = LastMoverWins<G> ? static_cast<std::int64_t>(code) - 3 : size - 1;
  const std::int64_t worth = G::kScoring || size == 0 ? size : kWinNow - distance;
  return static_cast<typename G::Score>(code % 2 == 0 ? worth : -worth);
}

// The slots that hold one code.
struct CodeCount {
  std::uint64_t slots = 0;
  std::uint64_t first_index = UINT64_MAX;
};

using Histogram = std::map<Code, CodeCount>;

// A code for every slot of every tier, in as few bytes as the values need. Threads may read and
// write different or the same slots at once.
class ValueTable {
 public:
  // `prefetch` may be given a slot this far past the end, and readers may read so many bytes past.
  static constexpr std::uint64_t kLookAhead = 64;

  static unsigned slot_bytes_for(const Tier& tier, std::int64_t value_limit);

  // `shelf` may be null.
  ValueTable(const std::vector<Tier>& tiers, std::int64_t value_limit, Shelf* shelf = nullptr);

  [[nodiscard]] Code get(Slot slot) const {
    const unsigned width = tiers_[slot.tier].slot_bytes;
    if (width == 1) return cell<std::uint8_t>(slot).load(std::memory_order_relaxed);
    if (width == 2) return cell<std::uint16_t>(slot).load(std::memory_order_relaxed);
    if (width == 4) return cell<std::uint32_t>(slot).load(std::memory_order_relaxed);
    return cell<std::uint64_t>(slot).load(std::memory_order_relaxed);
  }

  // Throws InputError on a code that does not fit.
  void set(Slot slot, Code code) {
    const unsigned width = tiers_[slot.tier].slot_bytes;
    if (width == 1) {
      store<std::uint8_t>(slot, code);
    } else if (width == 2) {
      store<std::uint16_t>(slot, code);
    } else if (width == 4) {
      store<std::uint32_t>(slot, code);
    } else {
      store<std::uint64_t>(slot, code);
    }
  }

  void prefetch(Slot slot) const {
    prefetch_line(tiers_[slot.tier].start + slot.index * tiers_[slot.tier].slot_bytes);
  }

  // Whoever uses these bytes must do as PagedBytes says.
  [[nodiscard]] std::span<std::byte> bytes_of(std::uint32_t tier) const {
    return {tiers_[tier].start, tiers_[tier].size * tiers_[tier].slot_bytes};
  }
  [[nodiscard]] PagedBytes& pages() { return pages_; }

  // Counts the codes in slots `first` to `last` - 1 of a tier, apart from kEmpty.
  [[nodiscard]] Histogram histogram(std::uint32_t tier, std::uint64_t first, std::uint64_t last,
                                    Workspace& workspace) const;

 private:
  struct Stretch {
    std::byte* start = nullptr;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    unsigned slot_bytes = 0;
  };

  static std::vector<Stretch> laid_out(const std::vector<Tier>& tiers, std::int64_t value_limit);

  template <class Cell>
  [[nodiscard]] std::atomic_ref<Cell> cell(Slot slot) const {
    std::byte* const address = tiers_[slot.tier].start + slot.index * sizeof(Cell);
    pages_.touch(address);
    return std::atomic_ref(*reinterpret_cast<Cell*>(address));
  }
  template <class Cell>
  void store(Slot slot, Code code) {
    if (static_cast<Cell>(code) != code) refuse_code(sizeof(Cell));
    cell<Cell>(slot).store(static_cast<Cell>(code), std::memory_order_relaxed);
  }
  [[noreturn]] static void refuse_code(std::size_t slot_bytes);

  std::vector<Stretch> tiers_;  // And then an empty one, at the end of the bytes.
  PagedBytes pages_;
};

// Splits 0..size-1 into stretches, and calls `visit(first, last)` on each, in parallel.
void for_each_stretch(Workspace& workspace, std::uint64_t size, std::uint64_t stretch,
                      const std::function<void(std::uint64_t, std::uint64_t)>& visit);

}  // namespace gamesweep::retrograde
