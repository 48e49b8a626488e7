#pragma once

#include "core/games/connect_four/connect_four.hpp"
#include "core/games/connect_four/evaluation.hpp"
#include "core/games/connect_four/features.hpp"
#include "core/games/connect_four/space.hpp"
#include "core/games/connect_four/test_sets.hpp"
#include "core/ruleset/listing.hpp"

namespace gamesweep::listings {

struct ConnectFour {
  using Game = Classes<games::ConnectFour<std::uint64_t>, games::ConnectFour<Uint128>>;
  static constexpr std::string_view kName = "connect-four";
  static constexpr std::string_view kRules =
      "The players take turns to drop a stone into a column. The first with four in a straight "
      "line wins, and a full board is a draw";
  static constexpr std::string_view kPositionForm =
      "The columns played, from 1: `4453`, or `4,10,3` past nine columns. A space and a score may "
      "follow, as in Pascal Pons' test sets, and the score is checked; `4 5` alone is two moves. "
      "Or a grid, rows from the top, with x moving first: `....|....|.o..|.xx.`";
  static void adapt(ListFormat& format) { games::read_connect_four_scores(format); }
};

}  // namespace gamesweep::listings
