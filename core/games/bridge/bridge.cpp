#include "core/games/bridge/bridge.hpp"

#include <span>

#include "core/games/bridge/card_order.hpp"
#include "core/games/bridge/pbn.hpp"
#include "core/util/random.hpp"

namespace gamesweep::games {

using bridge::Card;
using bridge::kSeats;
using bridge::kSuits;
using bridge::Suit;

namespace {

unsigned winning_turn(const bridge::Position& position, Suit trump) {
  unsigned winning = 0;
  for (unsigned turn = 1; turn < position.played; ++turn) {
    if (bridge::beats(position.trick[turn], position.trick[winning], trump)) winning = turn;
  }
  return winning;
}

}  // namespace

void Bridge::Params::declare(OptionSet& options) {
  options.add("trump", trump, codec::choice<Suit>({"S", "H", "D", "C", "NT"}),
              "The trump suit, or none");
  options.add("leader", leader, codec::choice<bridge::Seat>({"N", "E", "S", "W"}),
              "Who leads to the first trick: the player after the declarer");
  options.add("cards", cards, codec::integer(1, bridge::kRanks),
              "The cards in each hand of the random deal that is solved when no position is given");
  options.add("seed", seed, codec::integer(0, INT64_MAX), "Chooses that deal");
}

Bridge::Position Bridge::start() const {
  std::array<Card, std::size_t{kSuits} * bridge::kRanks> pack{};
  for (unsigned i = 0; i < pack.size(); ++i)
    pack[i] = bridge::card_of(i / bridge::kRanks, i % bridge::kRanks);
  Random random(static_cast<std::uint64_t>(params_.seed));
  Position position{.leader = static_cast<std::uint8_t>(params_.leader)};
  for (std::size_t i = 0; i < kSeats * static_cast<std::size_t>(params_.cards); ++i) {
    std::swap(pack[i], pack[i + random.below(pack.size() - i)]);
    position.hands[i % kSeats] |= bridge::only(pack[i]);
  }
  return position;
}

void Bridge::moves(const Position& position, Moves& moves) {
  moves.clear();
  const bridge::Cards hand = position.hands[position.mover()];
  const Suit led = bridge::suit_of(position.trick[0]);
  const bool must_follow = position.played > 0 && bridge::holding(hand, led) != 0;
  for (Suit suit = 0; suit < kSuits; ++suit) {
    bridge::Holding rest = must_follow && suit != led ? 0 : bridge::holding(hand, suit);
    for (; rest != 0; rest ^= bridge::top_of(rest)) {
      moves.push_back(bridge::card_of(suit, static_cast<unsigned>(std::bit_width(rest)) - 1));
    }
  }
}

Step<Bridge::Position> Bridge::play(const Position& position, Move card) const {
  Position next = position;
  next.hands[position.mover()] ^= bridge::only(card);
  if (position.played + 1U < kSeats) {
    next.trick[next.played++] = card;
    return {next};
  }
  unsigned turn = winning_turn(position, params_.trump);
  if (bridge::beats(card, position.trick[turn], params_.trump)) turn = kSeats - 1;
  const bool is_ours = turn % 2 == 1;
  return {{next.hands, {}, 0, static_cast<std::uint8_t>(bridge::seat_after(position.leader, turn))},
          is_ours ? 1 : -1,
          is_ours};
}

// From one deal, the cards that are left tell who holds them.
Bridge::Key Bridge::key(const Position& position) {
  std::uint64_t table = position.leader * kSeats + position.played;
  for (const Card card : position.trick) table = table * 64 + card;
  return {position.in_play(), table};
}

// Each suit's owners end in a 1, which tells its length. No plain key has the lowest bit of the
// upper half of its second word.
Bridge::Key Bridge::symmetric_key(const Position& position) {
  if (position.played > 0) return key(position);
  Key key{position.leader, std::uint64_t{1} << 32};
  for (Suit suit = 0; suit < kSuits; ++suit) {
    const int length = bridge::length_of(bridge::holding(position.in_play(), suit));
    const std::uint64_t owners = bridge::owners_of(position.hands, suit) | 1U << 31 >> 2 * length;
    key[suit / 2] |= owners << 32 * (suit % 2);
  }
  return key;
}

void Bridge::ordered_moves(const Position& position, Moves& moves) const {
  const bridge::Holdings held = bridge::holdings_of(position.hands);
  const unsigned winning = winning_turn(position, params_.trump);
  bridge::Choices choices;
  list_choices(
      {held, params_.trump, position.mover(), position.played, bridge::suit_of(position.trick[0]),
       position.trick[winning], winning + 2 == position.played},
      position.in_play(), 0, choices);
  moves.clear();
  for (const bridge::Choice& choice : std::span(choices.items).first(choices.size))
    moves.push_back(choice.card);
}

Bridge::Position Bridge::parse(std::string_view text) const {
  return bridge::parse_position(text, params_.leader);
}

std::string Bridge::text(const Position& position) const {
  return bridge::position_text(position, params_.leader);
}

std::string Bridge::move_text(const Position& /*position*/, Move card) {
  return bridge::card_text(card);
}

}  // namespace gamesweep::games
