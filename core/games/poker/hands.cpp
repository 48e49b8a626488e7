#include "core/games/poker/hands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep::poker {
namespace {

constexpr std::string_view kRankLetters = "23456789TJQKA";
constexpr std::string_view kSuitLetters = "cdhs";
constexpr std::array<std::string_view, 4> kSuitSigns{"♣", "♦", "♥", "♠"};
constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::string_view kEmojiStyle = "\uFE0F";

// Commas may group thousands only where something else splits the numbers.
std::string with_spaces_between_numbers(std::string text) {
  const bool commas_split =
      text.find(", ") != std::string::npos || text.find_first_of("/- ") == std::string::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool follows_digit = at > 0 && is_digit(text[at - 1]);
    const bool is_in_number = !commas_split && follows_digit && at + 3 < text.size() &&
                              std::ranges::all_of(text.substr(at + 1, 3), is_digit);
    if (text[at] == ',' && is_in_number) text.erase(at, 1);
    if (text[at] == '/' || text[at] == ',' || (text[at] == '-' && follows_digit)) text[at] = ' ';
  }
  return text;
}

Card take_card(std::string_view& rest) {
  const std::string_view whole = rest;
  const bool is_ten = rest.starts_with("10");
  const std::size_t rank = lower_case(kRankLetters).find(is_ten ? 't' : rest[0]);
  rest.remove_prefix(is_ten ? 2 : 1);
  for (std::size_t suit = 0; suit < kSuitSigns.size() && rank != std::string::npos; ++suit) {
    for (const std::string_view sign : {kSuitLetters.substr(suit, 1), kSuitSigns[suit]}) {
      if (!rest.starts_with(sign)) continue;
      rest.remove_prefix(sign.size());
      return static_cast<Card>(4 * rank + suit);
    }
  }
  throw InputError("a card is a rank and then a suit, such as As or Td, and " + in_quotes(whole) +
                   " starts with none");
}

}  // namespace

Category category_of(const Hand& hand) {
  constexpr unsigned kWheel = 0b1'0000'0000'1111;
  unsigned ranks = 0;
  unsigned paired = 0;
  unsigned tripled = 0;
  unsigned suits = 0;
  for (const Card card : hand) {
    const unsigned rank = 1U << rank_of(card);
    tripled |= paired & rank;
    paired |= ranks & rank;
    ranks |= rank;
    suits |= 1U << suit_of(card);
  }
  if (paired != 0) {
    const bool has_two_pairs = !std::has_single_bit(paired);
    if (tripled == 0 && !has_two_pairs) return paired >> kJack != 0 ? kHighPair : kNothing;
    if (tripled == 0) return kTwoPair;
    if (has_two_pairs) return kFullHouse;
    return std::has_single_bit(ranks ^ paired) ? kFourOfAKind : kThreeOfAKind;
  }
  const bool is_straight = ranks >> std::countr_zero(ranks) == 0b11111 || ranks == kWheel;
  if (!std::has_single_bit(suits)) return is_straight ? kStraight : kNothing;
  if (!is_straight) return kFlush;
  return std::countr_zero(ranks) == kTen ? kRoyalFlush : kStraightFlush;
}

int class_size(const Hand& hand) {
  std::array<unsigned, 4> by_suit{};
  for (const Card card : hand)
    by_suit[static_cast<std::size_t>(suit_of(card))] |= 1U << rank_of(card);
  if (!std::ranges::is_sorted(by_suit)) return 0;
  int size = 24;
  for (std::size_t suit = 1, alike = 1; suit < by_suit.size(); ++suit) {
    alike = by_suit[suit] == by_suit[suit - 1] ? alike + 1 : 1;
    size /= static_cast<int>(alike);
  }
  return size;
}

Hand parse_hand(std::string_view text) {
  std::string letters = lower_case(text);
  std::erase_if(letters, [](char c) { return is_space(c) || c == ','; });
  for (const std::string_view unseen : {kNoBreakSpace, kEmojiStyle}) {
    for (std::size_t at = 0; (at = letters.find(unseen, at)) != std::string::npos;)
      letters.erase(at, unseen.size());
  }
  std::vector<Card> cards;
  for (std::string_view rest = letters; !rest.empty();) cards.push_back(take_card(rest));
  if (cards.size() != kHandSize)
    throw InputError("a hand has 5 cards, and this has " + with_commas(cards.size()));
  Hand hand;
  std::ranges::partial_sort_copy(cards, hand);
  if (std::ranges::adjacent_find(hand) != hand.end()) throw InputError("it has one card twice");
  return hand;
}

std::string hold_text(const Hand& hand, Hold hold) {
  std::vector<std::string> cards;
  for (std::size_t i = kHandSize; i-- > 0;) {
    if ((hold >> i & 1) != 0)
      cards.push_back({kRankLetters[hand[i] / 4U], kSuitLetters[hand[i] % 4U]});
  }
  return cards.empty() ? "none" : joined(cards, " ");
}

PayTable PayTable::parse(std::string_view text) {
  constexpr std::int64_t kMostPay = 1'000'000;
  std::string numbers = lower_case(text);
  for (const std::string_view name : {"jacks or better", "jacks-or-better"}) {
    if (const std::size_t at = numbers.find(name); at != std::string::npos)
      numbers.erase(at, name.size() + (numbers[at + name.size()] == '-' ? 1 : 0));
  }
  numbers = with_spaces_between_numbers(std::string(trimmed(numbers)));
  const std::vector<std::string_view> words = split_words(numbers);
  PayTable table;
  const std::size_t first = words.size() == 2 ? kFullHouse : kRoyalFlush;
  bool is_sound =
      !trimmed(text).empty() && (words.empty() || words.size() == 2 || words.size() == kNothing);
  for (std::size_t i = 0; is_sound && i < words.size(); ++i) {
    table.pays[first + i] = parse_integer(words[i]).value_or(kMostPay + 1);
    is_sound = table.pays[first + i] >= 0 && table.pays[first + i] <= kMostPay;
  }
  if (is_sound) return table;
  throw InputError("the pay table " + in_quotes(text) +
                   " must be a name such as '9/6', for the full house and the flush, or nine whole "
                   "numbers from 0 to 1,000,000, from the royal flush down");
}

std::string PayTable::text() const {
  PayTable named;
  named.pays[kFullHouse] = pays[kFullHouse];
  named.pays[kFlush] = pays[kFlush];
  if (named.pays == pays) return fmt::format("{}/{}", pays[kFullHouse], pays[kFlush]);
  return fmt::to_string(fmt::join(std::span(pays).first(kNothing), " "));
}

}  // namespace gamesweep::poker
