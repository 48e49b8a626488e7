#pragma once

#include "core/solvers/algorithms/algorithm.hpp"

namespace gamesweep::algorithms {

// Bridge's own search, in which one table entry serves every deal that differs only in small cards.
struct PartitionSearch {
  static constexpr std::string_view kName = "partition-search";
  static constexpr Extent kExtent = Extent::pruned_tree;
  static constexpr bool kTakesCycles = false;
  static constexpr Switches kSwitches{};

  template <class G>
  static constexpr bool kSolves = requires { &G::search_partitions; };
  static constexpr std::string_view kRefusal = "partition-search can solve only the game 'bridge'";

  template <Ruleset G>
  static Footprint footprint(const Method& /*method*/) {
    return {.other = G::kPartitionBytes};
  }

  template <Ruleset G>
  static Solution solve(const G& game, const typename G::Position& root, const Method& method,
                        const Errand& errand) {
    search::Tally& tally = errand.occasion.tally;
    search::Pacer pacer(method.node_budget, tally);
    const auto margin = [&](int tricks) { return 2 * tricks - game.horizon(root); };
    const auto played = game.search_partitions(root, [&](const auto& so_far) {
      tally.at_least(margin(so_far.least));
      tally.at_most(margin(so_far.most));
      return pacer.goes_on(so_far.nodes) ? std::max(pacer.next(), so_far.nodes + 1) : 0;
    });
    search::Result result{.effort = {played.nodes}};
    if (played.card) result.best_move = search::natural_index(game, root, *played.card);
    if (played.card || game.horizon(root) == 0) result.value = margin(played.least);
    return solution_of(game, root, result);
  }
};

}  // namespace gamesweep::algorithms
