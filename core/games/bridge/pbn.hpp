#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/games/bridge/deal.hpp"
#include "core/options/entries.hpp"

// Deals as Portable Bridge Notation has them: "N:AK.2.. Q3..4. .AK.2 2..A.3" gives the hands
// clockwise from North, each as spades, hearts, diamonds and clubs.
namespace gamesweep::games::bridge {

inline constexpr std::string_view kSeatLetters = "NESW";

// "SA"
std::string card_text(Card card);

// After the deal may come a leader, in place of the usual one, and the cards of the trick so far.
// Throws InputError with the rule that the text breaks.
Position parse_position(std::string_view text, Seat usual_leader);
std::string position_text(const Position& position, Seat usual_leader);

// Those of the Deal tags in the text of a file, if it has any.
std::optional<Entries> deals_in(std::string_view text, const std::string& file);

}  // namespace gamesweep::games::bridge
