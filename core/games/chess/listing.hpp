#pragma once

#include "core/games/chess/chess.hpp"
#include "core/games/chess/evaluation.hpp"
#include "core/ruleset/listing.hpp"

namespace gamesweep::listings {

struct Chess {
  using Game = Classes<games::Chess>;
  static constexpr std::string_view kName = "chess";
  static constexpr std::string_view kRules =
      "Chess without the fifty-move rule: stalemate and endless play draw. Retrograde analysis "
      "solves endings of up to five men without castling rights, and counts positions up to the "
      "board's symmetry. Distances are in plies. With `material` and no position, it reports "
      "White's longest win. Alpha-beta finds mates in any position, up to a `depth`";
  static constexpr std::string_view kPositionForm =
      "FEN, with or without the two move counters: `8/8/8/8/8/2k5/1R6/K7 w - -`. EPD's operations "
      "may follow, and `bm`, `dm` and perft counts such as `;D1 20` are checked. Moves are "
      "written as in UCI: e2e4, e1g1, e7e8q";
};

}  // namespace gamesweep::listings
