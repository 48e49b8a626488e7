#pragma once

#include <span>
#include <string_view>

#include "core/cgt/operators.hpp"
#include "core/cgt/undefined.hpp"
#include "core/util/text.hpp"

namespace gamesweep::cgt {

// What the notation can apply to a game, as in {3|1}.Cool(1/2). A new one is one more entry.
struct Method : Term {
  std::size_t arguments;
  // Takes the game, and then those. Throws InputError.
  Game (*apply)(Operators&, Game, std::span<const Game>);
};

std::span<const Method> methods();

}  // namespace gamesweep::cgt
