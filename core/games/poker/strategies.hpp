#pragma once

#include <array>

#include "core/games/poker/hands.hpp"
#include "core/util/text.hpp"

namespace gamesweep::poker {

// Each of the last three is the one before with more rules. Among holds of one rule, it takes the
// one with the highest cards.
inline constexpr std::array kStrategies{
    Term{"stand-pat", "Keep all five cards"}, Term{"draw-five", "Keep none"},
    Term{"paying-cards", "Keep the cards of a combination that pays, or else none"},
    Term{"pairs-and-honours",
         "Keep those; or else a low pair; or else up to two cards from the jack up"},
    Term{
        "simple",
        "As pairs-and-honours, but keep four to a royal flush before anything less than a straight "
        "flush; three to a royal flush, or else four to a flush, before a low pair; and four in a "
        "row "
        "that are open at both ends, or else two suited honours, after it"}};

Hold hold_of(std::size_t strategy, const Hand& hand);

}  // namespace gamesweep::poker
