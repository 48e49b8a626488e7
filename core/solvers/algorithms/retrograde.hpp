#pragma once

#include "core/solvers/algorithms/algorithm.hpp"
#include "core/solvers/retrograde/retrograde.hpp"

namespace gamesweep::algorithms {

// It has no `solve`, since one table answers many positions: see core/catalog/tables.hpp.
struct Retrograde {
  static constexpr std::string_view kName = "retrograde";
  static constexpr Extent kExtent = Extent::table;
  static constexpr bool kTakesCycles = true;
  static constexpr Switches kSwitches{};

  template <class G>
  static constexpr bool kSolves = Indexed<G>;
  static constexpr std::string_view kRefusal =
      "retrograde cannot solve {game}: this game has no dense index of its positions";
};

template <Indexed G>
struct EndgameOf final : Endgame {
  EndgameOf(const G& game, const typename G::Position& root, Workspace& workspace)
      : table(game, {&root, 1}, workspace) {
    table.read_ahead(workspace);
  }

  retrograde::Retrograde<G> table;
};

}  // namespace gamesweep::algorithms
