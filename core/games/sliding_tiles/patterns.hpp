#pragma once

#include <algorithm>

#include "core/games/sliding_tiles/tiles.hpp"
#include "core/util/workspace.hpp"

namespace gamesweep::games::tiles {

// Additive pattern tables, after Korf and Felner (2002). The tiles are split into groups. A group's
// table has the fewest moves of its own tiles that bring them home, when all others slide for free.
// No move counts in two groups, so their sum never overestimates.
class Patterns {
 public:
  static std::uint64_t bytes_to_build(const Frame& frame);

  Patterns(const Frame& frame, Workspace& workspace);

  // On a square board, the greater of the sums for the board and for its reflection.
  [[nodiscard]] std::int32_t estimate(Board board) const {
    std::uint64_t places = 0;
    std::uint64_t reflected = 0;
    for (unsigned cell = 0; cell < cells_; ++cell) {
      places |= place_[cell][tile_at(board, cell)];
      reflected |= reflected_place_[cell][tile_at(board, cell)];
    }
    return std::max(sum_for(places), sum_for(reflected));
  }

 private:
  // An index has the cell of each of the group's tiles, in four bits.
  using Table = std::vector<std::uint8_t>;

  // `places` has the index into each table, the first lowest.
  [[nodiscard]] std::int32_t sum_for(std::uint64_t places) const {
    std::int32_t sum = 0;
    for (const Table& table : tables_) {
      sum += table[places & (table.size() - 1)];
      places >>= std::countr_zero(table.size());
    }
    return sum;
  }

  unsigned cells_;
  std::vector<Table> tables_;
  // By cell and tile, what it adds to `places`.
  std::array<std::array<std::uint64_t, kMostCells>, kMostCells> place_{};
  std::array<std::array<std::uint64_t, kMostCells>, kMostCells> reflected_place_{};
};

}  // namespace gamesweep::games::tiles
