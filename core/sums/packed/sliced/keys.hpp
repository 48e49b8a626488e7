#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "core/sums/choice/rule_group.hpp"
#include "core/sums/packed/packed_board.hpp"
#include "core/sums/packed/rule_play.hpp"
#include "core/sums/packed/sliced/block.hpp"

namespace gamesweep::sums::sliced {

// Gives one key to all the positions that a Reordering's swaps connect. A part's *depth* is the
// length of the longest chain of earlier parts, each blocking the next, that ends at it. No swap
// changes that, and parts of one depth commute, so the key lists them by depth and then by id.
template <std::size_t Size>
class Keys {
 public:
  Keys(const Followers& followers, const RuleGroup& rules)
      : packing_(slot_bits_for(followers)),
        tag_bits_(tag_bits_for(followers, rules.strategy())),
        slots_(followers.most_parts()) {
    for (FollowerId id = 1; id < followers.size(); ++id) {
      levels_.set(id, followers[id].level);
      const auto [any, blocking] = rules.reordering().ties_of(id);
      has_many_ties_ |= any > UINT8_MAX;
      for (std::size_t i = 0; i < 2; ++i) {
        any_ties_[i].set(id, (any | any >> 16) >> 8 * i);
        blocking_ties_[i].set(id, (blocking | blocking >> 16) >> 8 * i);
      }
    }
  }

  // Writes kBlock keys. They are packed as Answers' positions are.
  GAMESWEEP_ONLY_FOR_AVX2 void write(const Block& block, Side mover, std::uint64_t* keys) const {
    Sorted sorted;
    has_many_ties_ ? sort<2>(block, sorted) : sort<1>(block, sorted);
    Bytes ambient{};
    if (tag_bits_ > 1) ambient = lesser(block.ambient(), levels_[block.hottest()]);
    const Bytes tag = (ambient + ambient) | all(static_cast<std::size_t>(mover));

    std::array<Words, kBlock / 4> packed{};
    for (std::size_t slot = 0; slot < slots_; ++slot)
      append(packed, sorted[slot].ids(), packing_.slot_bits());
    append(packed, tag, tag_bits_);
    std::memcpy(keys, packed.data(), sizeof(packed));
  }

  [[nodiscard]] bool is_empty(std::uint64_t key) const { return key >> tag_bits_ == 0; }

  void unpack(std::uint64_t key, Position& position) const {
    position.ambient = static_cast<std::uint8_t>((key & ((1U << tag_bits_) - 1)) >> 1);
    unpack_board(key >> tag_bits_, position);
  }
  void unpack_board(std::uint64_t board, Position& position) const {
    const BoardPacking<std::uint64_t> packing = packing_;
    for (std::size_t slot = slots_; slot-- > 0; board = packing.rest(board))
      position.parts[slot] = static_cast<std::uint8_t>(packing.first(board));
  }

 private:
  using Words = std::uint64_t __attribute__((vector_size(kBlock)));

  using Pairs = std::uint16_t __attribute__((vector_size(kBlock)));

  // A depth and an id for each board, as one number. That takes two vectors.
  struct alignas(Bytes) Place {
    Pairs low;
    Pairs high;

    [[nodiscard]] GAMESWEEP_AVX2_INLINE Bytes ids() const {
      return Bytes(_mm256_packus_epi16(__m256i(low & UINT8_MAX), __m256i(high & UINT8_MAX)));
    }
  };
  using Sorted = std::array<Place, Position::kMostSlots>;

  template <std::size_t TieBytes>
  GAMESWEEP_AVX2_INLINE void sort(const Block& block, Sorted& sorted) const {
    struct alignas(Bytes) Earlier {
      Bytes id;
      Bytes next_depth;
      std::array<Bytes, TieBytes> any_ties;
      std::array<Bytes, TieBytes> blocking_ties;
    };
    std::array<Earlier, Position::kMostSlots> earlier;
    for (std::size_t slot = 0; slot < slots_; ++slot) {
      Earlier part;
      part.id = block[slot];
      for (std::size_t i = 0; i < TieBytes; ++i) {
        part.any_ties[i] = any_ties_[i][part.id];
        part.blocking_ties[i] = blocking_ties_[i][part.id];
      }
      Bytes depth{};
#pragma GCC unroll 1
      for (const Earlier& other : std::span(earlier.data(), slot)) {
        Bytes ties{};
        for (std::size_t i = 0; i < TieBytes; ++i) {
          ties |= (part.any_ties[i] & other.blocking_ties[i]) |
                  (part.blocking_ties[i] & other.any_ties[i]);
        }
        const Bytes commutes = equal(ties, Bytes{}) | equal(part.id, other.id);
        depth = greater(depth, other.next_depth & ~commutes);
      }
      part.next_depth = depth + 1;
      earlier[slot] = part;
      insert(sorted, slot, part.id, depth);
    }
  }

  GAMESWEEP_AVX2_INLINE static void put_in_order(Pairs& first, Pairs& second) {
    const Pairs a = first;
    const Pairs b = second;
    first = a < b ? a : b;
    second = a > b ? a : b;
  }

  GAMESWEEP_AVX2_INLINE static void insert(Sorted& sorted, std::size_t count, Bytes id,
                                           Bytes depth) {
    auto low = Pairs(_mm256_unpacklo_epi8(__m256i(id), __m256i(depth)));
    auto high = Pairs(_mm256_unpackhi_epi8(__m256i(id), __m256i(depth)));
#pragma GCC unroll 1
    for (Place& place : std::span(sorted.data(), count)) {
      put_in_order(place.low, low);
      put_in_order(place.high, high);
    }
    sorted[count].low = low;
    sorted[count].high = high;
  }

  GAMESWEEP_AVX2_INLINE static void append(std::array<Words, kBlock / 4>& packed, Bytes field,
                                           unsigned bits) {
    const auto fours = std::bit_cast<std::array<int, kBlock / 4>>(field);
    for (std::size_t i = 0; i < packed.size(); ++i)
      packed[i] = packed[i] << bits | Words(_mm256_cvtepu8_epi64(_mm_cvtsi32_si128(fours[i])));
  }

  BoardPacking<std::uint64_t> packing_;
  unsigned tag_bits_;
  std::size_t slots_;
  ByteTable<Size> levels_;
  // Ties past the sixteenth share bits with the first, which only forgoes some swaps.
  bool has_many_ties_ = false;
  std::array<ByteTable<Size>, 2> any_ties_;
  std::array<ByteTable<Size>, 2> blocking_ties_;
};

}  // namespace gamesweep::sums::sliced
