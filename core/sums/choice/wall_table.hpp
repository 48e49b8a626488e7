#pragma once

#include <optional>
#include <vector>

#include "core/sums/choice/lanes.hpp"
#include "core/sums/followers/follower_views.hpp"

namespace gamesweep::sums {

// Zero, and those at which some wall bends, in rising order.
std::vector<Score> bending_taxes(const Followers& followers);

// Does the work of Thermostrat::apply, by trying at once every tax at which any wall bends.
class WallTable {
 public:
  // Empty where there are too many such taxes, or scores do not fit a lane.
  static std::optional<WallTable> of(const Followers& followers);

  void name_candidates(const Followers& followers, const Turn& turn, Named& named) const;

 private:
  // One follower under kLanes taxes.
  struct Walls {
    Lanes theirs;
    Lanes width;
  };

  std::vector<Score> taxes_;          // From 0 up, in whole blocks of kLanes.
  BySide<std::vector<Walls>> walls_;  // By mover, block and follower.
};

}  // namespace gamesweep::sums
