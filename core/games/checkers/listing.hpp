#pragma once

#include "core/games/checkers/checkers.hpp"
#include "core/games/checkers/evaluation.hpp"
#include "core/games/checkers/features.hpp"
#include "core/games/checkers/pdn.hpp"
#include "core/options/list_format.hpp"
#include "core/ruleset/listing.hpp"

namespace gamesweep::listings {

struct Checkers {
  using Game = Classes<games::Checkers>;
  static constexpr std::string_view kName = "checkers";
  static constexpr std::string_view kRules =
      "English draughts. Black moves first. Captures are compulsory and go on while the piece can "
      "jump, but any route may be chosen. Crowning ends a move. Whoever cannot move loses, and "
      "endless play draws: there is no forty-move rule. Retrograde analysis solves endings of up "
      "to eight pieces, as memory allows";
  static constexpr std::string_view kPositionForm =
      "The FEN of Portable Draughts Notation, with squares 1 to 32 and K for a king: "
      "`B:W21-32:B1-12`, `W:WK4,28:BK11,19`. Or the moves played: `11-15 22-18 15x22`. A capture "
      "is written with every landing. A game in PDN, with its tags, stands for its last position";
  static void adapt(ListFormat& format) {
    format.braces_span_lines = true;
    format.tidy = games::checkers::join_pdn_games;
  }
};

}  // namespace gamesweep::listings
