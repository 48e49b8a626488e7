#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "core/cgt/thermograph.hpp"

namespace gamesweep::cgt {

// Operators on the games of one store, each applied to the canonical form. Definitions and
// theorems are those of Siegel's Combinatorial Game Theory (2013), chapter II.
class Operators {
 public:
  explicit Operators(GameStore& store) : store_(store), graphs_(store) {}

  [[nodiscard]] GameStore& store() const { return store_; }
  const Thermograph& thermograph(Game game) { return graphs_.of(game); }

  // Throws Undefined unless `tax` is a number above -1.
  Game cool(Game game, Game tax);
  // Cooled by its own temperature. An integer stays as it is.
  Game freeze(Game game);
  // Each move earns `bonus`, until a number is reached.
  Game heat(Game game, Game bonus);
  // Likewise until an integer is reached, which then counts copies of `unit`.
  Game overheat(Game game, Game unit, Game bonus);
  Game norton_product(Game game, Game unit);
  // A move in `base` wipes out `branch`.
  Game ordinal_sum(Game base, Game branch);
  // The simplest game that differs from it by an infinitesimal.
  Game reduced(Game game);
  // The W for which it plays as W ups do beside a remote star, if there is one.
  std::optional<Game> atomic_weight(Game game);

  // What the moves of a side, or else of both, gain for their player. Dominated ones are left out.
  std::vector<Game> incentives(Game game, std::optional<Side> only = {});
  std::int64_t birthday(Game game);

 private:
  using Memo = std::unordered_map<Game, Game>;

  // `at_end` gives the result where the recursion stops. Elsewhere each option is changed, and then
  // its player gets each of the `bonuses` in turn.
  template <class End>
  Game rebuild(Game game, const std::vector<Game>& bonuses, const End& at_end, Memo& memo);
  std::optional<Game> copies_if_integer(Game count, Game unit);

  struct Survey {
    bool is_all_small = true;
    std::int64_t remote = 2;  // A nimber past all that it holds.
  };
  Survey survey(Game game);
  Game weight_by_calculus(Game game);
  Game furthest_integer(Side side, const std::vector<Game>& limits);

  GameStore& store_;
  Thermographs graphs_;
  Memo weights_;
  std::unordered_map<Game, Survey> surveys_;
  std::unordered_map<Game, std::int64_t> birthdays_;
};

}  // namespace gamesweep::cgt
