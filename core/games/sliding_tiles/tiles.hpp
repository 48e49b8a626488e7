#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/util/random.hpp"

// Sliding tiles. A move slides a tile into the blank beside it. At the goal, tile n is in cell n,
// so the blank, 0, is first. A board has four bits for each cell, row by row, the first lowest.
namespace gamesweep::games::tiles {

using Board = std::uint64_t;

inline constexpr unsigned kMostCells = 16;

constexpr unsigned tile_at(Board board, unsigned cell) { return (board >> (4 * cell)) & 15; }
constexpr Board placed(unsigned tile, unsigned cell) { return Board{tile} << (4 * cell); }
constexpr unsigned blank_of(Board board) {
  constexpr Board kOnes = 0x1111111111111111;
  return static_cast<unsigned>(std::countr_zero((board - kOnes) & ~board & (kOnes << 3))) / 4;
}

// A board as it was typed.
struct Written {
  // Rows are split by | or /. With neither, `height` is 1.
  explicit Written(std::string_view text);

  std::vector<unsigned> tiles;
  std::size_t height = 0;
};

class Frame {
 public:
  // Throws InputError past kMostCells.
  Frame(unsigned width, unsigned height);

  [[nodiscard]] unsigned width() const { return width_; }
  [[nodiscard]] unsigned cells() const { return cells_; }
  [[nodiscard]] bool is_square() const { return width_ * width_ == cells_; }
  [[nodiscard]] Board goal() const { return goal_; }
  // As bits.
  [[nodiscard]] unsigned neighbours(unsigned cell) const { return neighbours_[cell]; }

  // By the cell of the tile that slides.
  template <class Visit>
  void for_each_successor(Board board, const Visit& visit) const {
    const unsigned blank = blank_of(board);
    for (unsigned rest = neighbours_[blank]; rest != 0; rest &= rest - 1) {
      const auto cell = static_cast<unsigned>(std::countr_zero(rest));
      const unsigned tile = tile_at(board, cell);
      visit(board - placed(tile, cell) + placed(tile, blank));
    }
  }

  // A move swaps two cells and takes the blank one step, so it keeps the sum of those parities.
  // Half of all boards have the goal's, and each of those can reach it (Johnson and Story 1879).
  [[nodiscard]] bool is_solvable(Board board) const;
  // The same board with its last two tiles swapped if it is not solvable.
  [[nodiscard]] Board made_solvable(Board board) const;
  // Each solvable board is as likely.
  [[nodiscard]] Board random_board(Random random) const;

  [[nodiscard]] std::int32_t misplaced(Board board) const;
  [[nodiscard]] std::int32_t manhattan(Board board) const;

  [[nodiscard]] Board parse(std::string_view text) const;
  [[nodiscard]] std::string text(Board board) const;

 private:
  unsigned width_;
  unsigned cells_;
  Board goal_ = 0;
  std::array<std::uint16_t, kMostCells> neighbours_{};
  std::array<std::array<std::uint8_t, kMostCells>, kMostCells> steps_{};  // Between two cells.
};

}  // namespace gamesweep::games::tiles
