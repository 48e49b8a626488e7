#pragma once

#include "core/solvers/algorithms/algorithm.hpp"
#include "core/solvers/search/minimax.hpp"

namespace gamesweep::algorithms {

struct Minimax : SolvesAnyGame {
  static constexpr std::string_view kName = "minimax";
  static constexpr Extent kExtent = Extent::whole_tree;
  static constexpr bool kTakesCycles = false;
  static constexpr Switches kSwitches{};

  template <Ruleset G>
  static Solution solve(const G& game, const typename G::Position& root, const Method& method,
                        const Errand& errand) {
    search::Minimax minimax(game);
    return solution_of(game, root, minimax.solve(root, method.node_budget, errand.occasion.tally));
  }
};

// Minimax that remembers every value, unless values depend on the history.
struct Memo : SolvesAnyGame {
  static constexpr std::string_view kName = "memo";
  static constexpr Extent kExtent = Extent::whole_tree;
  static constexpr bool kTakesCycles = false;
  static constexpr Switches kSwitches{};

  static Footprint footprint(const Method& /*method*/) { return {.grows = true}; }

  template <Ruleset G>
  static Solution solve(const G& game, const typename G::Position& root, const Method& method,
                        const Errand& errand) {
    search::Minimax minimax(game, HasHistory<G> ? nullptr : &errand.means.memory);
    return solution_of(game, root, minimax.solve(root, method.node_budget, errand.occasion.tally));
  }
};

}  // namespace gamesweep::algorithms
