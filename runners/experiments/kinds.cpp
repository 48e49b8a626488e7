#include "runners/experiments/kinds.hpp"

#include <array>

namespace gamesweep {

// Each is defined in the file of its kind.
std::unique_ptr<Experiment> make_sums();

std::span<const ExperimentKind> experiment_kinds() {
  static constexpr auto kKinds = std::to_array<ExperimentKind>({
      {"sums", "Plays rules such as hottest-first on sums of games, and measures what they cost",
       make_sums},
  });
  return kKinds;
}

}  // namespace gamesweep
