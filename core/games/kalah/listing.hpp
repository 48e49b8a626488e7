#pragma once

#include "core/games/kalah/evaluation.hpp"
#include "core/games/kalah/features.hpp"
#include "core/games/kalah/kalah.hpp"
#include "core/ruleset/listing.hpp"

namespace gamesweep::listings {

struct Kalah {
  using Game = Classes<games::Kalah<1>, games::Kalah<2>>;
  static constexpr std::string_view kName = "kalah";
  static constexpr std::string_view kRules =
      "Sow the seeds of one of your holes into the holes that follow and your store. A last seed "
      "in your store moves again; in an empty hole of yours, it is banked with those opposite. "
      "When either side is empty, the seeds left go to their side's owner";
  static constexpr std::string_view kPositionForm =
      "The mover's holes in sowing order and store, then the opponent's: `4 4 4 0 / 4 4 4 0`. It "
      "may have fewer seeds than the start, but not more. A move is a hole, from 1";
};

}  // namespace gamesweep::listings
