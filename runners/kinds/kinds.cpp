#include "runners/kinds/kinds.hpp"

#include <vector>

// Declares and calls a function that the kind's folder defines, so that a kind is one line here.
#define KIND(make)                \
  [] {                            \
    extern ExperimentKind make(); \
    return make();                \
  }()

namespace gamesweep {

std::span<const ExperimentKind> experiment_kinds() {
  // clang-format off
  static const std::vector<ExperimentKind> kKinds{
      KIND(make_sums_kind),
      KIND(make_tournament_kind),
      KIND(make_hunt_kind),
      KIND(make_solve_kind),
      KIND(make_census_kind),
      KIND(make_strategy_kind),
      KIND(make_temperatures_kind),
      KIND(make_heaps_kind),
      KIND(make_lookahead_kind),
      KIND(make_learn_kind),
      KIND(make_puzzle_kind),
      KIND(make_retro_kind),
      KIND(make_chance_kind),
      KIND(make_recurrence_kind),
      KIND(make_mastermind_kind),
  };
  // clang-format on
  return kKinds;
}

}  // namespace gamesweep

#undef KIND
