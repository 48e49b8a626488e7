#include "core/catalog/algorithms.hpp"

#include "core/catalog/catalog.hpp"

namespace gamesweep {
namespace {

template <DescribesItself A>
Algorithm described(std::size_t index) {
  Algorithm algorithm{.index = index,
                      .name = A::kName,
                      .extent = A::kExtent,
                      .takes_cycles = A::kTakesCycles,
                      .switches = A::kSwitches,
                      .refusal = A::kRefusal,
                      .stops_at_endgame = StopsAtEndgame<A>,
                      .plays_rules = PlaysRules<A>,
                      .wants_counters = WantsCounters<A>,
                      .takes_margins = !NeedsWinners<A>};
  if constexpr (PlaysRules<A>) {
    algorithm.names = A::names();
  } else {
    algorithm.names = {std::string(A::kName)};
  }
  return algorithm;
}

template <class... Each>
std::vector<Algorithm> described(algorithms::List<Each...> /*list*/) {
  std::size_t index = 0;
  return {described<Each>(index++)...};
}

}  // namespace

std::span<const Algorithm> algorithm_catalog() {
  static const std::vector<Algorithm> kCatalog = described(algorithms::All());
  return kCatalog;
}

std::string_view usual_algorithm(bool has_cycles) {
  return has_cycles ? algorithms::Retrograde::kName : algorithms::AlphaBeta::kName;
}

}  // namespace gamesweep
