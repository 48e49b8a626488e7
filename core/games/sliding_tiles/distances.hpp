#pragma once

#include "core/games/sliding_tiles/tiles.hpp"
#include "core/util/workspace.hpp"

namespace gamesweep::games::tiles {

// The moves from every solvable board to the goal, by retrograde analysis.
class Distances {
 public:
  // One byte each. Throws InputError when there are too many.
  static std::uint64_t count(const Frame& frame);
  // Numbers the solvable boards by the blank's cell, and then by the order of the tiles.
  static Board board_at(const Frame& frame, std::uint64_t rank);

  Distances(const Frame& frame, Workspace& workspace);

  [[nodiscard]] std::int32_t at(std::uint64_t rank) const { return moves_[rank]; }
  [[nodiscard]] std::int32_t of(Board solvable) const { return at(rank_of(solvable)); }

 private:
  [[nodiscard]] std::uint64_t rank_of(Board board) const;

  unsigned cells_;
  std::vector<std::uint8_t> moves_;
};

}  // namespace gamesweep::games::tiles
