#pragma once

#include <array>

#include "core/solvers/algorithms/search_switches.hpp"
#include "core/solvers/search/proof_number.hpp"

namespace gamesweep::algorithms {

// Finds who wins, and gives no distance.
struct ProofNumber {
  static constexpr std::string_view kName = "proof-number";
  static constexpr Extent kExtent = Extent::pruned_tree;
  static constexpr bool kTakesCycles = false;
  static constexpr std::array kSwitches{&kTable, &kOrdering, &kGameBounds, &kSymmetry};
  static constexpr bool kWantsCounters = true;
  static constexpr bool kNeedsWinners = true;

  template <class G>
  static constexpr bool kSolves = !G::kScoring;
  static constexpr std::string_view kRefusal =
      "proof-number finds who wins, but the value of {game} is a margin; use alpha-beta, pvs or "
      "mtdf";

  template <Ruleset G>
  static Footprint footprint(const Method& method) {
    return {.table = search_settings(method).table * search::ProofNumber<G>::kEntryBytes};
  }

  template <Ruleset G>
  static Solution solve(const G& game, const typename G::Position& root, const Method& method,
                        const Errand& errand) {
    search::ProofNumber search(game, search_settings(method), errand.means.table,
                               errand.occasion.tally);
    Solution solution = solution_of(game, root, search.solve(root));
    if (solution.verdict) solution.verdict->distance = Verdict::kNotAsked;
    return solution;
  }
};

}  // namespace gamesweep::algorithms
