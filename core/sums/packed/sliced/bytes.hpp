#pragma once

#include <immintrin.h>

#include <array>
#include <bit>
#include <cstdint>

#include "core/util/dispatch.hpp"

#define GAMESWEEP_AVX2_INLINE [[gnu::always_inline]] GAMESWEEP_ONLY_FOR_AVX2 inline

// Arithmetic on a block of boards at once: a vector holds one byte for each.
namespace gamesweep::sums::sliced {

inline constexpr std::size_t kBlock = 32;

// As a mask, a byte is 0 or 255.
using Bytes = std::uint8_t __attribute__((vector_size(kBlock)));

GAMESWEEP_AVX2_INLINE Bytes all(std::size_t value) {
  return Bytes{} + static_cast<std::uint8_t>(value);
}
GAMESWEEP_AVX2_INLINE Bytes greater(Bytes a, Bytes b) { return a > b ? a : b; }
GAMESWEEP_AVX2_INLINE Bytes lesser(Bytes a, Bytes b) { return a < b ? a : b; }
GAMESWEEP_AVX2_INLINE Bytes equal(Bytes a, Bytes b) { return Bytes(a == b); }
GAMESWEEP_AVX2_INLINE Bytes at_least(Bytes a, Bytes b) { return Bytes(a >= b); }

GAMESWEEP_AVX2_INLINE Bytes either(Bytes mask, Bytes if_set, Bytes otherwise) {
  return Bytes(_mm256_blendv_epi8(__m256i(otherwise), __m256i(if_set), __m256i(mask)));
}
// These stop at 255 and at 0.
GAMESWEEP_AVX2_INLINE Bytes capped_sum(Bytes a, Bytes b) {
  return Bytes(_mm256_adds_epu8(__m256i(a), __m256i(b)));
}
GAMESWEEP_AVX2_INLINE Bytes excess_over(Bytes a, Bytes b) {
  return Bytes(_mm256_subs_epu8(__m256i(a), __m256i(b)));
}

// A bit for each board whose byte is not zero.
GAMESWEEP_AVX2_INLINE std::uint32_t boards_with(Bytes bytes) {
  return ~static_cast<std::uint32_t>(_mm256_movemask_epi8(__m256i(bytes == 0)));
}

// A byte for each of `Size` followers, or levels. An entry is 0 until it is set.
template <std::size_t Size>
class ByteTable {
  static constexpr std::size_t kRun = 16;  // What one shuffle can choose from.
  static_assert(Size % kRun == 0 && Size <= 128);

 public:
  // Once for each index.
  void set(std::size_t index, std::integral auto value) {
    changes_[index] ^= static_cast<std::uint8_t>(value);
    if (index + kRun < Size) changes_[index + kRun] ^= static_cast<std::uint8_t>(value);
  }

  // A shuffle gives 0 for a negative index, so this gathers the changes up to each index's run.
  GAMESWEEP_AVX2_INLINE Bytes operator[](Bytes index) const {
    Bytes found{};
    for (std::size_t start = 0; start < Size; start += kRun, index -= kRun) {
      const __m128i run = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&changes_[start]));
      found ^= Bytes(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(run), __m256i(index)));
    }
    return found;
  }

 private:
  std::array<std::uint8_t, Size> changes_{};  // From the entry one run before.
};

}  // namespace gamesweep::sums::sliced
