#pragma once

#include <algorithm>

#include "core/games/bridge/sure_tricks.hpp"

// Guesses at which card is best. They only order moves. The weights were fitted to random deals,
// for the fewest nodes.
namespace gamesweep::games::bridge {

// The trick so far, as the player to move sees it.
struct Outlook {
  const Holdings& held;
  Suit trump;
  Seat mover;
  unsigned turn;  // From 0, for the leader.
  Suit led = 0;
  Card winning = 0;
  bool partner_is_winning = false;

  [[nodiscard]] const auto& own() const { return held[mover]; }
  [[nodiscard]] const auto& left() const { return held[seat_after(mover)]; }
  [[nodiscard]] const auto& partner() const { return held[seat_after(mover, 2)]; }
  [[nodiscard]] const auto& right() const { return held[seat_after(mover, 3)]; }
};

// What leading a suit is worth, with its highest card and with a small one.
struct LeadMerits {
  int high = 0;
  int low = 0;
};

inline LeadMerits lead_merits(const Outlook& view, Suit suit) {
  const Holding own = view.own()[suit];
  const Holding left = view.left()[suit];
  const Holding partner = view.partner()[suit];
  const Holding right = view.right()[suit];
  const auto ruffs = [&](const auto& hand) { return hand[suit] == 0 && hand[view.trump] != 0; };
  const Holding all = own | left | partner | right;
  const Holding first = top_of(all);
  const Holding second = top_of(all ^ first);
  const Holding third = top_of(all ^ first ^ second);
  const auto choices = [](Holding held) { return held == 0 ? 4 : length_of(held); };

  int merit = -8 * (choices(left) + choices(right)) + (suit == view.trump ? -10 : 0);
  if (ruffs(view.left())) merit -= ruffs(view.partner()) ? 44 : 26;
  if (ruffs(view.right())) merit -= 45;
  if (ruffs(view.partner())) merit += 30;
  if (length_of((own | partner) & (first | second | third)) >= 2) merit += 5;
  if ((left & first) != 0 && (partner & second) != 0 && partner != second) merit += 25;
  if ((partner & first) != 0 && (left & second) != 0 && ((own | partner) & third) != 0) merit += 1;
  if ((right & second) != 0 && right != second && (partner & first) == 0) merit -= 8;
  if ((right & first) != 0 && right != first && ((own | partner) & second) != 0) merit -= 15;
  if (length_of(own) == 1 && view.own()[view.trump] != 0 && suit != view.trump) merit += 10;
  if ((own & first) != 0)
    return {merit + 13, merit + (above(partner, left | right) != 0 ? 27 : -22)};
  if ((partner & first) != 0) return {merit + 5, merit + 25};
  return {merit + ((own & second) != 0 && ((own | partner) & third) != 0 ? 10 : 2), merit};
}

// Whether a hand that is yet to play could take the trick from this card.
inline bool can_beat(const Outlook& view, const std::array<Holding, kSuits + 1>& hand, Card card) {
  const Suit suit = hand[view.led] != 0 ? view.led : view.trump;
  if (suit == suit_of(card)) return hand[suit] >> rank_of(card) != 0;
  return suit == view.trump && hand[suit] != 0;
}

// For any card but the lead.
inline int play_merit(const Outlook& view, Card card) {
  const Suit suit = suit_of(card);
  const int rank = static_cast<int>(rank_of(card));
  const bool takes_over = beats(card, view.winning, view.trump);
  const auto holds = [&](Card winning) {
    return view.turn == 3 || !can_beat(view, view.left(), winning);
  };
  bool is_ours_anyway = view.partner_is_winning && holds(view.winning);
  if (view.turn == 1 && can_beat(view, view.partner(), view.winning)) {
    const Suit used = view.partner()[view.led] != 0 ? view.led : view.trump;
    is_ours_anyway =
        holds(card_of(used, static_cast<unsigned>(std::bit_width(view.partner()[used])) - 1));
  }
  if (suit == view.led) {
    if (is_ours_anyway || !takes_over) return -rank;
    if (holds(card)) return (view.turn == 1 ? 25 : 30) - rank;
    if (view.partner_is_winning) return -5 - rank;
    return 10 - (view.turn == 2 ? 0 : rank);
  }
  if (suit == view.trump) {
    if (is_ours_anyway || !takes_over) return -40 - rank;
    return (holds(card) ? 60 : 22) - rank;
  }
  const Holding own = view.own()[suit];
  const Holding rivals = view.left()[suit] | view.right()[suit];
  const bool bares_an_honour =
      length_of(own) == length_of(above(rivals, own)) + 1 && rivals > own && length_of(own) > 1;
  return 3 * length_of(own) - rank - (bares_an_honour ? 22 : 0) - ((1U << rank) > rivals ? 15 : 0) -
         ((own & ((1U << rank) - 1)) != 0 ? 20 : 0);
}

// A card to try, for itself and the higher ones of its hand that touch it.
struct Choice {
  Card card;
  Holding touching;  // With itself.
  int merit;
};

struct Choices {
  std::array<Choice, kRanks> items;
  std::size_t size = 0;

  void insert(Choice choice) {
    std::size_t place = size++;
    for (; place > 0 && items[place - 1].merit < choice.merit; --place)
      items[place] = items[place - 1];
    items[place] = choice;
  }
};

// The mover's legal cards, likeliest best first. `in_play` has those on the table too, and
// `favoured` is a lead that has worked elsewhere.
inline void list_choices(const Outlook& view, Cards in_play, Cards favoured, Choices& choices) {
  const bool must_follow = view.turn > 0 && view.own()[view.led] != 0;
  for (Suit suit = must_follow ? view.led : 0; suit < (must_follow ? view.led + 1 : kSuits);
       ++suit) {
    const Holding own = view.own()[suit];
    if (own == 0) continue;
    const LeadMerits lead = view.turn == 0 ? lead_merits(view, suit) : LeadMerits();
    const Holding others = holding(in_play, suit) ^ own;
    for (Holding rest = own; rest != 0;) {
      const Holding lowest = bottom_of(rest);
      const Holding touching = rest & (bottom_of(others & -lowest) - 1);
      const Card card = card_of(suit, static_cast<unsigned>(std::countr_zero(lowest)));
      int merit = 0;
      if (view.turn > 0) {
        merit = play_merit(view, card);
      } else if (rest == touching) {
        merit = rest == own ? std::max(lead.high, lead.low) : lead.high;
      } else {
        merit = rest == own ? lead.low : lead.low - 20;
      }
      if (view.turn == 0 && touching != lowest) merit -= 7;
      if ((in_suit(touching, suit) & favoured) != 0) merit += 28;
      choices.insert({card, touching, merit});
      rest ^= touching;
    }
  }
}

}  // namespace gamesweep::games::bridge
