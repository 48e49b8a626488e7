#pragma once

#include <unordered_map>
#include <vector>

#include "core/cgt/game_store.hpp"

namespace gamesweep::cgt {

// What one side gets by moving first, in its own favour, as the tax on each move rises from 0.
// Each segment is level or falls at slope 1, and the last has no end.
struct Wall {
  struct Segment {
    Dyadic from;
    Dyadic value;
    bool falling = false;
  };
  std::vector<Segment> segments;

  [[nodiscard]] Segment starting_at(const Dyadic& tax) const;
  [[nodiscard]] Dyadic at(const Dyadic& tax) const { return starting_at(tax).value; }
  // Segments must come in order. One that only continues the last is dropped.
  void extend(const Segment& segment);
};

struct Thermograph {
  BySide<Wall> walls;
  // An integer has -1, an odd m/2^k has -1/2^k, and a number plus an infinitesimal has 0.
  Dyadic temperature;
  Dyadic mean;
};

// Thermographs of the games in one store, each computed once.
class Thermographs {
 public:
  explicit Thermographs(GameStore& store) : store_(store) {}

  const Thermograph& of(Game game);
  // `tax` must be above -1.
  Game cool(Game game, const Dyadic& tax);

 private:
  Thermograph compute(Game game);
  Game cool(Game game, const Dyadic& tax, std::unordered_map<Game, Game>& cooled);

  GameStore& store_;
  std::unordered_map<Game, Thermograph> known_;
};

}  // namespace gamesweep::cgt
