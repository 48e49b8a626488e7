#pragma once

#include <concepts>

#include "core/solvers/algorithms/algorithm.hpp"

namespace gamesweep::partizan {
class AlternatingGame;
struct Turn;
}  // namespace gamesweep::partizan

namespace gamesweep::algorithms {

// Reads the outcome off the canonical forms, which give no distance. A node is a distinct region.
struct Canonical {
  static constexpr std::string_view kName = "canonical";
  static constexpr Extent kExtent = Extent::whole_tree;
  static constexpr bool kTakesCycles = false;
  static constexpr Switches kSwitches{};

  template <class G>
  static constexpr bool kSolves = std::same_as<G, partizan::AlternatingGame>;
  static constexpr std::string_view kRefusal =
      "'canonical' can solve only a partizan game, such as domineering";

  static Footprint footprint(const Method& /*method*/) { return {.grows = true}; }
  static Solution solve(const partizan::AlternatingGame& game, const partizan::Turn& root,
                        const Method& method, const Errand& errand);
};

}  // namespace gamesweep::algorithms
