#pragma once

#include <cstdint>
#include <vector>

#include "core/util/text.hpp"

namespace gamesweep::games {

// A game's static evaluations. Its specialisation, in its folder's evaluation.hpp, has:
//
//   kTerms                  their names, the default first
//   (game, index)           a cheap constructor, with an index into kTerms
//   operator()(position)    the score of an unfinished position, for the side to move
//
// In a scoring game the score is a guess at the margin still to come, without what is banked.
template <class G>
class Evaluation;

template <class G>
concept Evaluated = requires { Evaluation<G>::kTerms; };

// What a game's positions can be learned from. Its specialisation, in features.hpp, has:
//
//   kTerms                  their names. Signature tables take them in threes, so related ones
//                           should stand together
//   of(game, position)      their values in an unfinished position, for the side to move
template <class G>
struct Features;

template <class G>
concept Featured = requires { Features<G>::kTerms; };

using FeatureValues = std::vector<std::int32_t>;
inline constexpr std::size_t kMostFeatures = 81;

inline constexpr Term kNoEvaluation{"none", "0, so that only the ends of games guide the search"};

}  // namespace gamesweep::games
