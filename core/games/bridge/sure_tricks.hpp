#pragma once

#include <algorithm>
#include <array>

#include "core/games/bridge/deal.hpp"

// Tricks that a side is sure of at the start of a trick. Each count comes with the cards whose
// ranks it rests on: it holds wherever every hand has the same lengths, and those cards and all
// higher ones lie as they do.
namespace gamesweep::games::bridge {

struct SureTricks {
  int count = 0;
  Cards ranks = 0;
};

// The highest `count` cards.
constexpr Holding top_cards(Holding held, int count) {
  while (length_of(held) > count) held &= held - 1;
  return held;
}

// By seat, then by suit; nobody has any of kNoTrumps.
using Holdings = std::array<std::array<Holding, kSuits + 1>, kSeats>;

inline Holdings holdings_of(const std::array<Cards, kSeats>& hands) {
  Holdings held{};
  for (Seat seat = 0; seat < kSeats; ++seat) {
    for (Suit suit = 0; suit < kSuits; ++suit) held[seat][suit] = holding(hands[seat], suit);
  }
  return held;
}

// What a side can cash from the top, until it has `wanted`.
class Cashing {
 public:
  Cashing(const Holdings& held, Suit trump, int wanted)
      : held_(held), trump_(trump), wanted_(wanted) {}

  [[nodiscard]] SureTricks from(Seat leader) const {
    const SureTricks alone = cash(leader, {});
    if (alone.count >= wanted_) return alone;
    const Seat partner = seat_after(leader, 2);
    for (Suit entry = 0; entry < kSuits; ++entry) {
      if (held_[leader][entry] == 0 || winners(partner, entry) == 0 ||
          (entry != trump_ && safe_rounds(leader, entry, 0) == 0)) {
        continue;
      }
      // Before crossing, the leader cashes what costs the partner no discard.
      SureTricks first{0, in_suit(top_of(held_[partner][entry]), entry)};
      for (Suit suit = 0; suit < kSuits; ++suit) {
        if (suit == trump_) continue;
        const int most = std::min({length_of(winners(leader, suit)), length(partner, suit),
                                   safe_rounds(leader, suit, 0)});
        take(leader, suit, most, first);
      }
      return cash(partner, first);
    }
    return alone;
  }

 private:
  [[nodiscard]] int length(Seat seat, Suit suit) const { return length_of(held_[seat][suit]); }

  [[nodiscard]] Holding winners(Seat seat, Suit suit) const {
    return above(held_[seat][suit], held_[seat_after(seat)][suit] |
                                        held_[seat_after(seat, 2)][suit] |
                                        held_[seat_after(seat, 3)][suit]);
  }

  // The rounds of a side suit that no opponent can ruff, once so many of trumps are drawn.
  [[nodiscard]] int safe_rounds(Seat seat, Suit suit, int drawn) const {
    int rounds = kRanks;
    for (const Seat opponent : {seat_after(seat), seat_after(seat, 3)}) {
      if (length(opponent, trump_) > drawn) rounds = std::min(rounds, length(opponent, suit));
    }
    return rounds;
  }

  // Adds up to `most` rounds of the suit, and says how many. Once nobody can follow, any card wins.
  int take(Seat seat, Suit suit, int most, SureTricks& sure) const {
    const Holding tops = winners(seat, suit);
    if (tops == 0) return 0;
    const int followed =
        std::max({length(seat_after(seat), suit), length(seat_after(seat, 2), suit),
                  length(seat_after(seat, 3), suit)});
    const int rounds = std::min({length_of(tops) >= followed ? length(seat, suit) : length_of(tops),
                                 most, std::max(wanted_ - sure.count, 0)});
    sure.count += rounds;
    sure.ranks |= in_suit(top_cards(tops, std::min(rounds, followed)), suit);
    return rounds;
  }

  // Trumps first. A partner who is left with only trumps would have to take the lead away.
  [[nodiscard]] SureTricks cash(Seat seat, SureTricks sure) const {
    const int drawn = take(seat, trump_, kRanks, sure);
    for (Suit suit = 0; suit < kSuits && sure.count < wanted_; ++suit) {
      if (suit != trump_) take(seat, suit, safe_rounds(seat, suit, drawn), sure);
    }
    if (const Seat partner = seat_after(seat, 2); length(partner, trump_) > drawn) {
      int plain = 0;
      for (Suit suit = 0; suit < kSuits; ++suit)
        plain += suit == trump_ ? 0 : length(partner, suit);
      sure.count = std::min(sure.count, drawn + plain);
    }
    return sure;
  }

  const Holdings& held_;
  Suit trump_;
  int wanted_;
};

// What the leader's opponents cannot be kept from taking, up to `wanted`.
inline SureTricks sure_against(const Holdings& held, Seat leader, Suit trump, int wanted) {
  const auto& own = held[leader];
  const auto& left = held[seat_after(leader)];
  const auto& partner = held[seat_after(leader, 2)];
  const auto& right = held[seat_after(leader, 3)];
  const Holding ours = own[trump] | partner[trump];
  if ((ours | left[trump] | right[trump]) == 0) {
    // The next trick is theirs if they have the top of every suit that can be led.
    SureTricks next{1};
    for (Suit suit = 0; suit < kSuits; ++suit) {
      if (own[suit] == 0) continue;
      const Holding tops = above(left[suit] | right[suit], own[suit] | partner[suit]);
      if (tops == 0) return {};
      next.ranks |= in_suit(top_of(tops), suit);
    }
    return next;
  }
  // A hand's trumps win unless higher ones of ours are spent on them, and ours win one trick each.
  for (const Holding hand : {left[trump], right[trump]}) {
    int spent = 0;
    int count = 0;
    for (Holding rest = hand; rest != 0; rest ^= top_of(rest)) {
      if (length_of(above(ours, rest)) > spent) {
        ++spent;
      } else if (++count >= wanted) {
        return {count, ours == 0 ? 0 : in_suit(top_of(rest), trump)};
      }
    }
  }
  return {};
}

}  // namespace gamesweep::games::bridge
