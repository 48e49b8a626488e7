#pragma once

#include <array>

#include "core/solvers/algorithms/retrograde.hpp"
#include "core/solvers/algorithms/search_switches.hpp"
#include "core/solvers/search/deepening.hpp"
#include "core/solvers/search/solve.hpp"

namespace gamesweep::algorithms {

// What the three forms of alpha-beta share.
struct Pruning : SolvesAnyGame {
  static constexpr Extent kExtent = Extent::pruned_tree;
  static constexpr bool kTakesCycles = false;
  static constexpr bool kStopsAtEndgame = true;

  template <Ruleset G>
  static Footprint footprint(const Method& method) {
    const std::uint64_t entries = search_settings(method).table;
    if constexpr (search::Deepens<G>) {
      return {.table = entries * search::Deepening<G>::kEntryBytes};
    } else {
      return {.table = entries * search::TableFor<G>::kEntryBytes};
    }
  }

 protected:
  template <Ruleset G>
  static Solution solve_with(const G& game, const typename G::Position& root,
                             search::Settings settings, const Errand& errand) {
    const Means& means = errand.means;
    if constexpr (search::Deepens<G>) {
      if (settings.game_bounds && settings.approach == search::Approach::bisect &&
          !settings.depth) {
        search::Deepening deepening(game, settings, means.table, errand.occasion.tally);
        return solution_of(game, root, deepening.solve(root));
      }
    }
    if constexpr (HasHistory<G>) settings.table = 0;
    return solution_of(game, root,
                       search::solve(game, root, settings, means.table, errand.occasion,
                                     table_in<G>(means.endgame)));
  }

 private:
  template <Ruleset G>
  static auto* table_in([[maybe_unused]] const Endgame* endgame) {
    if constexpr (Indexed<G>) {
      return endgame == nullptr ? nullptr : &static_cast<const EndgameOf<G>*>(endgame)->table;
    } else if constexpr (requires { typename G::Endgame; }) {
      return static_cast<const typename G::Endgame*>(endgame);
    } else {
      return static_cast<const search::NoEndgame*>(nullptr);
    }
  }
};

struct AlphaBeta : Pruning {
  static constexpr std::string_view kName = "alpha-beta";
  static constexpr std::array kSwitches{&kTable,    &kOrdering, &kGameBounds, &kNullWindow,
                                        &kSymmetry, &kWindow,   &kParallel,   &kDepth};

  template <Ruleset G>
  static Solution solve(const G& game, const typename G::Position& root, const Method& method,
                        const Errand& errand) {
    return solve_with(game, root, search_settings(method, errand.plies), errand);
  }
};

template <search::Approach kApproach>
struct PruningBy : Pruning {
  static constexpr bool kWantsCounters = true;

  template <Ruleset G>
  static Solution solve(const G& game, const typename G::Position& root, const Method& method,
                        const Errand& errand) {
    search::Settings settings = search_settings(method, errand.plies);
    settings.approach = kApproach;
    return solve_with(game, root, settings, errand);
  }
};

// Principal variation search (Marsland and Campbell 1982), also known as NegaScout.
struct Pvs : PruningBy<search::Approach::scouts> {
  static constexpr std::string_view kName = "pvs";
  static constexpr std::array kSwitches{&kTable,  &kOrdering, &kGameBounds, &kSymmetry,
                                        &kWindow, &kParallel, &kDepth};
};

// MTD(f) (Plaat, Schaeffer, Pijls and de Bruin 1996). Its first guess is that play ends level.
struct Mtdf : PruningBy<search::Approach::follow> {
  static constexpr std::string_view kName = "mtdf";
  static constexpr std::array kSwitches{&kTable,    &kOrdering, &kGameBounds,
                                        &kSymmetry, &kParallel, &kDepth};
};

}  // namespace gamesweep::algorithms
