#pragma once

#include <concepts>
#include <string_view>

#include "core/ruleset/ruleset.hpp"

// What a game tells the catalog about itself: one struct, in core/games/NAME/listing.hpp. That file
// also includes the game's optional parts, such as its evaluations, or they are not found.
namespace gamesweep::listings {

// A game's classes, the narrowest first. They share their Params, and the first that `fits` them is
// used.
template <Ruleset First, Ruleset... Wider>
struct Classes {
  using Narrowest = First;
};

// It may add:
//
//   kSwitchesOff          the names of the switches of algorithms that are off unless asked for
//   kUsualAlgorithm       the default of `algorithm`, unless a key of alpha-beta is given
//   kIsTraced             true if `trace` is on unless it is turned off
//   adapt(format)         changes how files of its positions are read: see ListFormat
//   implied_params(text)  a table of the parameters that a position so written takes for granted
template <class L>
concept Listing = requires {
  typename L::Game::Narrowest;
  { L::kName } -> std::convertible_to<std::string_view>;
  // A sentence or two, with no full stop at the end.
  { L::kRules } -> std::convertible_to<std::string_view>;
  // Likewise, with an example.
  { L::kPositionForm } -> std::convertible_to<std::string_view>;
};

// A game whose positions are texts has kMake, which gives its textual::Rules, in place of Game.
template <class L>
concept TextListing = requires { L::kMake(); };

// A partizan game says all that in the traits of its rules.
template <class L>
concept PartizanListing = requires { L::kRules().traits(); };

}  // namespace gamesweep::listings
