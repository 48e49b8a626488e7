#pragma once

#include <array>
#include <bit>
#include <cstdint>

// Cards as bits: 16 for each suit, of which the two is the lowest and the ace the thirteenth.
//
//   bits | 63..48 | 47..32   | 31..16 | 15..0
//        | clubs  | diamonds | hearts | spades
namespace gamesweep::games::bridge {

using Cards = std::uint64_t;
using Card = std::uint8_t;  // Its bit.
using Holding = unsigned;   // The cards of one suit.
using Seat = unsigned;      // North, East, South and West, from 0.
using Suit = unsigned;

inline constexpr unsigned kSeats = 4;
inline constexpr unsigned kSuits = 4;
inline constexpr unsigned kRanks = 13;
inline constexpr Suit kNoTrumps = 4;

constexpr Card card_of(Suit suit, unsigned rank) { return static_cast<Card>(16 * suit + rank); }
constexpr Suit suit_of(Card card) { return card / 16U; }
constexpr unsigned rank_of(Card card) { return card % 16U; }
constexpr Cards only(Card card) { return Cards{1} << card; }
// Empty for kNoTrumps.
constexpr Holding holding(Cards cards, Suit suit) {
  return suit < kSuits ? static_cast<Holding>(cards >> 16 * suit) & 0xFFFFU : 0;
}
constexpr Cards in_suit(Holding held, Suit suit) { return Cards{held} << 16 * suit; }
constexpr Seat seat_after(Seat seat, unsigned turns = 1) { return (seat + turns) % kSeats; }

// Each is 0 for an empty holding.
constexpr Holding top_of(Holding held) { return (1U << std::bit_width(held)) >> 1; }
constexpr Holding bottom_of(Holding held) { return held & -held; }

inline constexpr auto kLengths = [] {
  std::array<std::uint8_t, 1 << kRanks> lengths{};
  for (Holding held = 0; held < lengths.size(); ++held) {
    lengths[held] = static_cast<std::uint8_t>(std::popcount(held));
  }
  return lengths;
}();
constexpr int length_of(Holding held) { return kLengths[held]; }

// Those of `held` that are higher than all of `others`.
constexpr Holding above(Holding held, Holding others) {
  return held & ~((1U << std::bit_width(others)) - 1);
}

// Whether `card` would take the trick from `winning`.
constexpr bool beats(Card card, Card winning, Suit trump) {
  return suit_of(card) == suit_of(winning) ? card > winning : suit_of(card) == trump;
}

struct Position {
  std::array<Cards, kSeats> hands{};
  std::array<Card, 3> trick{};  // Those that are not played yet are 0.
  std::uint8_t played = 0;
  std::uint8_t leader = 0;

  [[nodiscard]] Seat mover() const { return seat_after(leader, played); }
  [[nodiscard]] int tricks_left() const { return std::popcount(hands[mover()]); }
  // With those on the table.
  [[nodiscard]] Cards in_play() const {
    Cards all = hands[0] | hands[1] | hands[2] | hands[3];
    for (unsigned turn = 0; turn < played; ++turn) all |= only(trick[turn]);
    return all;
  }
};

// Who holds each card of a suit, from the top down: two bits for each, from the top of the word.
inline std::uint32_t owners_of(const std::array<Cards, kSeats>& hands, Suit suit) {
  const Holding odd = holding(hands[1] | hands[3], suit);
  const Holding late = holding(hands[2] | hands[3], suit);
  std::uint32_t owners = 0;
  for (Holding rest = odd | holding(hands[0] | hands[2], suit); rest != 0; rest &= rest - 1) {
    const Holding card = bottom_of(rest);
    owners = owners >> 2 | ((late & card) != 0 ? 2U << 30 : 0) | ((odd & card) != 0 ? 1U << 30 : 0);
  }
  return owners;
}

}  // namespace gamesweep::games::bridge
