#pragma once

#include "core/games/tree/tree.hpp"
#include "core/ruleset/listing.hpp"

namespace gamesweep::listings {

struct Tree {
  using Game = Classes<games::Tree>;
  static constexpr std::string_view kName = "tree";
  static constexpr std::string_view kRules =
      "A tree written out as in a textbook. Max moves first, and wants a high leaf; Min wants a "
      "low "
      "one. Searches are the textbook's unless their switches are given, and list the nodes that "
      "they enter";
  static constexpr std::string_view kPositionForm =
      "Nested lists of integers, as one text: `[[3,12,8],[2,4,6]]`. With `min:` before it, Min "
      "moves "
      "first, and the value is in Min's favour. A move is a place in its list, from 1";
  static constexpr auto kSwitchesOff =
      std::to_array<std::string_view>({"table", "ordering", "null_window", "symmetry"});
  static constexpr bool kIsTraced = true;
};

}  // namespace gamesweep::listings
