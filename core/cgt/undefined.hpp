#pragma once

#include "core/util/error.hpp"

namespace gamesweep::cgt {

// A game has no such value, as a hot one has no atomic weight.
class Undefined : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace gamesweep::cgt
