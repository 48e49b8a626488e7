#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/games/othello/board.hpp"

// What makes a search of Othello fast: the order of moves, discs that are safe for good, and a
// search of the last moves with no table.
namespace gamesweep::games::othello {

inline constexpr int kEmptiesNearEnd = 9;

// What these need to know of a board.
struct Shape {
  Shape(int width, int height, bool empties_go_to_winner);

  Cells board = 0;
  Cells corners;
  std::array<Cells, 4> quadrants{};
  std::array<Cells, 4> line_ends{};  // By axis.
  int cells;
  bool empties_to_winner;
};

// The most that the mover can end ahead by.
int most_margin(const Shape& shape, Cells mover, Cells other);

// Sorts cells on which the mover can play, the likeliest best first.
void order_moves(const Shape& shape, Cells mover, Cells other, std::span<std::uint8_t> moves);

// Fail-soft alpha-beta, to the end. It adds the positions below this one to `nodes`.
int search_to_end(const Shape& shape, Cells mover, Cells other, int alpha, int beta,
                  std::uint64_t& nodes);

}  // namespace gamesweep::games::othello
