#pragma once

#include "core/cgt/operators.hpp"

namespace gamesweep::sums {

// What a live part holds for the mover besides its temperature. Weights are those of the part less
// its mean. An atomic weight is a game, so its mean stands for it; with none, it counts as 0.
struct Stakes {
  Dyadic incentive;  // The greatest mean of one.
  Dyadic atomic_weight;
  Dyadic atomic_temperature;  // That of the weight, and at least 0.
  Dyadic atomic_incentive;    // The most that a move adds to the weight.
};

Stakes stakes_of(cgt::Operators& operators, cgt::Game part, Side mover);

}  // namespace gamesweep::sums
