#pragma once

#include <span>

#include "core/games/heaps/rules.hpp"

namespace gamesweep::heaps {

// By trying every move. `values` are those of the smaller heaps.
std::uint32_t plain_next_value(const Rules& rules, std::span<const NimValue> values);

// The same, by the sparse-space method of Winning Ways, chapter 4.
//
// A heap is common if its value has an odd number of the bits of some mask, and else it is rare. A
// split into two common heaps gives a rare value, so the few splits that leave a rare heap give all
// the common values that can be reached. Of the other splits, only enough need be tried to find
// each rare value below the least common one that is missing. Any mask gives the right values.
class SparseSpace {
 public:
  explicit SparseSpace(const Rules& rules) : rules_(rules) {}

  // From call to call, `values` may only grow.
  std::uint32_t next_value(std::span<const NimValue> values);

 private:
  void take_note_of(std::span<const NimValue> values);
  void choose_mask(std::span<const NimValue> values);
  [[nodiscard]] bool is_common(std::uint32_t value, std::size_t heap) const;

  const Rules& rules_;
  std::size_t noted_ = 1;
  std::size_t next_choice_ = 256;
  std::uint32_t bound_ = 1;  // A power of two above every value.
  bool is_sparse_ = false;
  // Bit 0 stands for whether a split of the heap leaves an odd number of counters.
  std::uint32_t mask_ = 0;
  std::vector<std::uint32_t> rare_heaps_;
  std::vector<NimValue> rare_values_;
  std::vector<std::uint8_t> is_reached_;
};

}  // namespace gamesweep::heaps
