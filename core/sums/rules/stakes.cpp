#include "core/sums/rules/stakes.hpp"

#include <algorithm>

namespace gamesweep::sums {

Stakes stakes_of(cgt::Operators& operators, cgt::Game part, Side mover) {
  cgt::GameStore& store = operators.store();
  const auto mean_of = [&](cgt::Game game) {
    return in_favour_of(mover, operators.thermograph(game).mean);
  };
  const cgt::Game centred = store.add(part, store.number(-operators.thermograph(part).mean));
  const std::vector<cgt::Game>& options = store.options(centred, mover);
  Stakes stakes{.incentive = mean_of(std::ranges::max(options, {}, mean_of))};
  const std::optional<cgt::Game> weight = operators.atomic_weight(centred);
  if (!weight) return stakes;
  stakes.atomic_weight = mean_of(*weight);
  stakes.atomic_temperature = std::max(operators.thermograph(*weight).temperature, Dyadic(0));
  std::optional<Dyadic> best;
  for (const cgt::Game option : options) {
    if (const auto left = operators.atomic_weight(option))
      best = std::max(best, std::optional(mean_of(*left)));
  }
  if (best) stakes.atomic_incentive = *best - stakes.atomic_weight;
  return stakes;
}

}  // namespace gamesweep::sums
