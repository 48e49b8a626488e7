#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/solvers/retrograde/value_table.hpp"
#include "core/util/dispatch.hpp"

// Two ways to read one tier of a ValueTable while other threads write it. They give the same
// answers. Pass them by value, so that they stay in registers.
namespace gamesweep::retrograde {

inline constexpr Code kNoCode = UINT64_MAX;
inline constexpr std::size_t kMostScanned = 1024;

// What a stretch of slots holds.
struct Scan {
  std::array<std::uint64_t, kMostScanned> matches;  // The indices that hold the code sought.
  std::size_t count = 0;
  Code least_later = kNoCode;  // The least code past the one given as reached.

  [[nodiscard]] std::span<const std::uint64_t> found() const { return {matches.data(), count}; }
};

// For slots of any width.
class TierReader {
 public:
  TierReader(ValueTable& table, std::uint32_t tier) : table_(&table), tier_(tier) {}

  [[nodiscard]] Code get(std::uint64_t index) const { return table_->get({tier_, index}); }
  void set(std::uint64_t index, Code code) const { table_->set({tier_, index}, code); }

  // Reads slots `first` to `last` - 1, which are at most kMostScanned.
  [[nodiscard]] Scan scan(std::uint64_t first, std::uint64_t last, Code sought,
                          Code reached) const {
    Scan result;
    for (std::uint64_t index = first; index < last; ++index) {
      const Code held = get(index);
      if (held == sought) result.matches[result.count++] = index;
      result.least_later = std::min(result.least_later, held > reached ? held : kNoCode);
    }
    return result;
  }

 private:
  ValueTable* table_;
  std::uint32_t tier_;
};

// For slots of one byte, of which it scans many at once.
class ByteTierReader {
 public:
  ByteTierReader(const ValueTable& table, std::uint32_t tier)
      : cells_(reinterpret_cast<std::uint8_t*>(table.bytes_of(tier).data())) {}

  [[nodiscard]] Code get(std::uint64_t index) const {
    return std::atomic_ref(cells_[index]).load(std::memory_order_relaxed);
  }

  // The code must fit.
  void set(std::uint64_t index, Code code) const {
    std::atomic_ref(cells_[index])
        .store(static_cast<std::uint8_t>(code), std::memory_order_relaxed);
  }

  // `sought` must not be kEmpty, and `first` must be a multiple of 8.
  [[nodiscard]] GAMESWEEP_ALSO_FOR_AVX2 Scan scan(std::uint64_t first, std::uint64_t last,
                                                  Code sought, Code reached) const {
    // The compiler makes vector code of the loops over a copy, as it cannot of atomic reads.
    std::array<std::uint8_t, kMostScanned> bytes;
    const std::size_t size = last - first;
    auto* const words = reinterpret_cast<std::uint64_t*>(cells_ + first);
    for (std::size_t i = 0; i < (size + 7) / 8; ++i) {
      const std::uint64_t word = std::atomic_ref(words[i]).load(std::memory_order_relaxed);
      std::memcpy(&bytes[8 * i], &word, sizeof word);
    }
    std::fill(bytes.begin() + size, bytes.end(), kEmpty);

    Scan result;
    // Codes up to `reached` wrap round, to gaps past those of all later codes.
    std::uint8_t least_gap = UINT8_MAX;
    std::uint8_t any_match = 0;
    for (std::uint8_t& byte : bytes) {
      least_gap = std::min(least_gap, static_cast<std::uint8_t>(byte - reached - 1));
      byte = byte == static_cast<std::uint8_t>(sought) ? 1 : 0;
      any_match |= byte;
    }
    if (const Code least = reached + 1 + least_gap; least <= UINT8_MAX) result.least_later = least;
    for (std::size_t start = 0; any_match != 0 && start < size; start += 64) {
      for (std::uint64_t bits = packed(&bytes[start]); bits != 0; bits &= bits - 1) {
        result.matches[result.count++] =
            first + start + static_cast<unsigned>(std::countr_zero(bits));
      }
    }
    return result;
  }

 private:
  // Makes a bit of each of 64 bytes that are 0 or 1. One multiplication gathers eight.
  static std::uint64_t packed(const std::uint8_t* flags) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    for (unsigned start = 0; start < 64; start += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, flags + start, sizeof eight);
      bits |= eight * 0x0102040810204080 >> 56 << start;
    }
    return bits;
  }

  std::uint8_t* cells_;
};

}  // namespace gamesweep::retrograde
