#pragma once

#include <array>
#include <cstdint>

#include "core/sums/packed/sliced/bytes.hpp"

namespace gamesweep::sums::sliced {

// A position: a byte for the follower in each slot, among which numbers may stand, and two more.
struct alignas(16) Position {
  static constexpr std::size_t kMostSlots = 14;
  static constexpr std::uint8_t kNone = UINT8_MAX;

  std::array<std::uint8_t, kMostSlots> parts{};
  std::uint8_t last_slot = kNone;  // Where the opponent just moved.
  std::uint8_t ambient = kNone;    // A level.
};

// For each slot, a byte for each board.
struct alignas(Bytes) BySlot {
  Bytes& operator[](std::size_t slot) { return slots[slot]; }
  const Bytes& operator[](std::size_t slot) const { return slots[slot]; }

  std::array<Bytes, sizeof(Position)> slots;
};

// The positions of kBlock items in a row, turned so that a vector holds one field of them all.
class Block {
 public:
  template <class Item>
  GAMESWEEP_AVX2_INLINE Block(const Item* items, std::size_t slots) : slots_(slots) {
    constexpr std::size_t kRows = sizeof(Position);
    BySlot rows;
#pragma GCC unroll 16
    for (std::size_t row = 0; row < kRows; ++row) {
      rows[row] = Bytes(_mm256_set_m128i(std::bit_cast<__m128i>(items[row + kRows].position),
                                         std::bit_cast<__m128i>(items[row].position)));
    }
    // Four perfect shuffles transpose each half.
    fields_ = shuffled(shuffled(shuffled(shuffled(rows))));
  }

  [[nodiscard]] std::size_t slots() const { return slots_; }
  const Bytes& operator[](std::size_t slot) const { return fields_[slot]; }
  [[nodiscard]] const Bytes& last_slot() const { return fields_[offsetof(Position, last_slot)]; }
  [[nodiscard]] const Bytes& ambient() const { return fields_[offsetof(Position, ambient)]; }

  // The greatest id, or 0 if no part is live.
  [[nodiscard]] GAMESWEEP_AVX2_INLINE Bytes hottest() const {
    Bytes top{};
    for (std::size_t slot = 0; slot < slots_; ++slot) top = greater(top, fields_[slot]);
    return top;
  }
  [[nodiscard]] GAMESWEEP_AVX2_INLINE Bytes is_local(std::size_t slot) const {
    return equal(last_slot(), all(slot));
  }
  // The part where the opponent just moved, or 0.
  [[nodiscard]] GAMESWEEP_AVX2_INLINE Bytes local_part() const {
    Bytes part{};
    for (std::size_t slot = 0; slot < slots_; ++slot) part |= fields_[slot] & is_local(slot);
    return part;
  }

 private:
  GAMESWEEP_AVX2_INLINE static BySlot shuffled(const BySlot& rows) {
    constexpr std::size_t kHalf = sizeof(Position) / 2;
    BySlot result;
#pragma GCC unroll 8
    for (std::size_t row = 0; row < kHalf; ++row) {
      const auto upper = __m256i(rows[row]);
      const auto lower = __m256i(rows[row + kHalf]);
      result[2 * row] = Bytes(_mm256_unpacklo_epi8(upper, lower));
      result[2 * row + 1] = Bytes(_mm256_unpackhi_epi8(upper, lower));
    }
    return result;
  }

  BySlot fields_;
  std::size_t slots_;
};

}  // namespace gamesweep::sums::sliced
