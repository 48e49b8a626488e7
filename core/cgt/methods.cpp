#include "core/cgt/methods.hpp"

#include <array>

namespace gamesweep::cgt {

std::span<const Method> methods() {
  using Given = std::span<const Game>;
  static constexpr auto kMethods = std::to_array<Method>({
      {{"Cool", "(t): with a tax of t on each move; t is a number above -1"},
       1,
       [](Operators& on, Game game, Given given) { return on.cool(game, given[0]); }},
      {{"Freeze", "Cooled by its own temperature"},
       0,
       [](Operators& on, Game game, Given /*none*/) { return on.freeze(game); }},
      {{"Heat", "(T): each move earns the game T, until a number is reached"},
       1,
       [](Operators& on, Game game, Given given) { return on.heat(game, given[0]); }},
      {{"Overheat",
        "(S, T): each move earns T, until an integer is reached, which counts copies of S"},
       2,
       [](Operators& on, Game game, Given given) { return on.overheat(game, given[0], given[1]); }},
      {{"NortonProduct", "(U): so many copies of U"},
       1,
       [](Operators& on, Game game, Given given) { return on.norton_product(game, given[0]); }},
      {{"AtomicWeight",
        "The ups that it is worth beside a remote star; refused if there is no such game"},
       0,
       [](Operators& on, Game game, Given /*none*/) {
         if (const std::optional<Game> weight = on.atomic_weight(game)) return *weight;
         throw Undefined(
             "the game has no atomic weight: it does not play as any multiple of up does");
       }},
      {{"ReducedCanonicalForm", "The simplest game that differs from it by an infinitesimal"},
       0,
       [](Operators& on, Game game, Given /*none*/) { return on.reduced(game); }},
      {{"Mean", "Its mean value"},
       0,
       [](Operators& on, Game game, Given /*none*/) {
         return on.store().number(on.thermograph(game).mean);
       }},
      {{"Temperature", "Its temperature"},
       0,
       [](Operators& on, Game game, Given /*none*/) {
         return on.store().number(on.thermograph(game).temperature);
       }},
      {{"LeftStop", "The number that best play reaches when Left starts"},
       0,
       [](Operators& on, Game game, Given /*none*/) {
         return on.store().number(on.store().stop(game, Side::left));
       }},
      {{"RightStop", "The same when Right starts"},
       0,
       [](Operators& on, Game game, Given /*none*/) {
         return on.store().number(on.store().stop(game, Side::right));
       }},
      {{"Birthday", "The longest run of moves in its canonical form"},
       0,
       [](Operators& on, Game game, Given /*none*/) {
         return on.store().number(on.birthday(game));
       }},
      {{"CanonicalForm", "The game itself"},
       0,
       [](Operators& /*on*/, Game game, Given /*none*/) { return game; }},
  });
  return kMethods;
}

}  // namespace gamesweep::cgt
