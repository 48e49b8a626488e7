#include "core/games/bridge/pbn.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep::games::bridge {
namespace {

constexpr std::string_view kSuitLetters = "SHDC";
constexpr std::string_view kRankLetters = "23456789TJQKA";
constexpr std::array kSeatNames{"North", "East", "South", "West"};

std::optional<unsigned> place_in(std::string_view letters, char letter) {
  const std::size_t place = lower_case(letters).find(lower_case({&letter, 1}));
  return place == std::string::npos ? std::nullopt : std::optional(static_cast<unsigned>(place));
}

// A ten may be written as 10. `seen` gains the cards.
Cards read_holding(std::string_view ranks, Suit suit, Cards& seen) {
  Cards cards = 0;
  while (!ranks.empty() && ranks != "-") {
    const bool is_ten = ranks.starts_with("10");
    const std::optional<unsigned> rank = place_in(kRankLetters, is_ten ? 'T' : ranks[0]);
    if (!rank) {
      throw InputError("a rank is one of AKQJT98765432, and " + in_quotes(ranks) +
                       " starts with none");
    }
    const Card card = card_of(suit, *rank);
    if ((seen & only(card)) != 0) throw InputError("the card " + card_text(card) + " occurs twice");
    seen |= only(card);
    cards |= only(card);
    ranks.remove_prefix(is_ten ? 2 : 1);
  }
  return cards;
}

Cards read_hand(std::string_view text, Cards& seen) {
  std::vector<std::string_view> suits = split(text, '.');
  if (suits.size() == kSuits + 1 && suits.back().empty()) suits.pop_back();
  if (suits.size() != kSuits) {
    throw InputError("the hand " + in_quotes(text) + " must have four suits, split by three dots");
  }
  Cards hand = 0;
  for (Suit suit = 0; suit < kSuits; ++suit) hand |= read_holding(suits[suit], suit, seen);
  return hand;
}

void read_trick(std::span<const std::string_view> words, Cards seen, Position& position) {
  const std::optional<Seat> leader =
      words[0].size() == 1 ? place_in(kSeatLetters, words[0][0]) : std::nullopt;
  if (!leader || words.size() > kSeats) {
    throw InputError(
        "after the four hands may come only a leader and up to three cards, as in 'W SA S2'");
  }
  position.leader = static_cast<std::uint8_t>(*leader);
  for (const std::string_view word : words.subspan(1)) {
    const std::optional<Suit> suit = place_in(kSuitLetters, word[0]);
    const Cards card = suit ? read_holding(word.substr(1), *suit, seen) : 0;
    if (!std::has_single_bit(card))
      throw InputError(in_quotes(word) + " is not a card, such as SA");
    const Suit led = suit_of(position.trick[0]);
    if (position.played > 0 && suit != led && holding(position.hands[position.mover()], led) != 0) {
      throw InputError(fmt::format("{} must follow suit, and cannot play {}",
                                   kSeatNames.at(position.mover()), word));
    }
    position.trick.at(position.played++) = static_cast<Card>(std::countr_zero(card));
  }
}

void require_equal_hands(const Position& position) {
  const auto dealt = [&](unsigned turn) {
    const int held = std::popcount(position.hands[seat_after(position.leader, turn)]);
    return static_cast<std::uint64_t>(held) + (turn < position.played ? 1 : 0);
  };
  for (unsigned turn = 1; turn < kSeats; ++turn) {
    if (dealt(turn) == dealt(0)) continue;
    throw InputError(fmt::format("the hands must be equal, but {} has {} and {} has {}",
                                 kSeatNames.at(position.leader), counted(dealt(0), "card"),
                                 kSeatNames.at(seat_after(position.leader, turn)), dealt(turn)));
  }
}

// Adds the deal of a Deal tag. `text` starts after the bracket.
std::string_view after_tag(std::string_view text, int line, Entries& deals) {
  const std::vector<std::string_view> parts = split(text, '"');
  if (parts.size() < 3) return {};
  if (same_name(parts[0], "deal") && !parts[1].empty()) {
    const bool repeats = parts[1] == "#" && !deals.empty();
    deals.add(std::string(repeats ? deals.text(deals.size() - 1) : parts[1]), line);
  }
  return text.substr(parts[0].size() + parts[1].size() + 2);
}

}  // namespace

std::string card_text(Card card) {
  return {kSuitLetters[suit_of(card)], kRankLetters[rank_of(card)]};
}

Position parse_position(std::string_view text, Seat usual_leader) {
  text = trimmed(text);
  const std::optional<Seat> first =
      text.find(':') == 1 ? place_in(kSeatLetters, text[0]) : std::nullopt;
  if (!first)
    throw InputError("a deal starts with the seat of its first hand: 'N:', 'E:', 'S:' or 'W:'");
  const std::vector<std::string_view> words = split_words(text.substr(2));
  if (words.size() < kSeats)
    throw InputError("a deal has four hands, and this has " + with_commas(words.size()));
  Position position{.leader = static_cast<std::uint8_t>(usual_leader)};
  Cards seen = 0;
  for (unsigned turn = 0; turn < kSeats; ++turn)
    position.hands[seat_after(*first, turn)] = read_hand(words[turn], seen);
  if (words.size() > kSeats) read_trick(std::span(words).subspan(kSeats), seen, position);
  require_equal_hands(position);
  return position;
}

std::string position_text(const Position& position, Seat usual_leader) {
  std::vector<std::string> words;
  for (const Cards hand : position.hands) {
    std::vector<std::string> suits(kSuits);
    for (unsigned card = 64; card-- > 0;) {
      if ((hand >> card & 1) != 0) suits[card / 16] += kRankLetters[card % 16];
    }
    words.push_back(joined(suits, "."));
  }
  if (position.played > 0 || position.leader != usual_leader)
    words.emplace_back(1, kSeatLetters[position.leader]);
  for (unsigned turn = 0; turn < position.played; ++turn)
    words.push_back(card_text(position.trick[turn]));
  return "N:" + joined(words, " ");
}

// A comment runs from a brace to its partner, or from ;, # or a first % to the end of its line. A
// deal of "#" repeats the one before.
std::optional<Entries> deals_in(std::string_view text, const std::string& file) {
  Entries deals(file);
  int comment_start = 0;
  for (int line = 0; std::string_view rest : split(text, '\n')) {
    ++line;
    if (comment_start == 0 && trimmed(rest).starts_with('%')) continue;
    while (!rest.empty()) {
      const char next = rest[0];
      rest.remove_prefix(1);
      if (comment_start != 0) {
        comment_start = next == '}' ? 0 : comment_start;
      } else if (next == '{') {
        comment_start = line;
      } else if (next == ';' || next == '#') {
        break;
      } else if (next == '[') {
        rest = after_tag(rest, line, deals);
      }
    }
  }
  if (deals.empty()) return std::nullopt;
  if (comment_start != 0) throw InputError({file, comment_start}, "this comment is never closed");
  return deals;
}

}  // namespace gamesweep::games::bridge
