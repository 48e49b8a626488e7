#include "core/games/othello/ending.hpp"

#include <algorithm>
#include <bit>

#include "core/games/othello/lanes.hpp"
#include "core/util/dispatch.hpp"

// NOLINTBEGIN(readability-suspicious-call-argument): the sides swap at each turn.
namespace gamesweep::games::othello {
namespace {

constexpr int kNoMargin = -1'000'000;
// With no more empty cells, sorting the moves costs more than it saves.
constexpr int kEmptiesUnsorted = 5;

[[gnu::always_inline]] inline int count(Cells cells) { return __builtin_popcountll(cells); }

[[gnu::always_inline]] inline int final_margin(const Shape& shape, Cells mover, Cells other) {
  const int margin = count(mover) - count(other);
  if (!shape.empties_to_winner || margin == 0) return margin;
  const int empties = shape.cells - count(mover | other);
  return margin > 0 ? margin + empties : margin - empties;
}

// Whoever plays in a region with an odd number of empty cells tends to have its last move.
[[gnu::always_inline]] inline Cells in_odd_quadrants(const Shape& shape, Cells empty) {
  Cells odd = 0;
  for (const Cells quadrant : shape.quadrants) {
    odd |= quadrant & -static_cast<Cells>(count(empty & quadrant) & 1);
  }
  return odd;
}

[[gnu::always_inline]] inline int weighted_moves(const Shape& shape, Cells mover, Cells other) {
  const Cells moves = lanes::closers(mover, other) & shape.board & ~(mover | other);
  return count(moves) + count(moves & shape.corners);
}

[[gnu::always_inline]] inline int with_one_empty(const Shape& shape, Cells mover, Cells other,
                                                 std::uint64_t& nodes) {
  const int cell = std::countr_zero(shape.board ^ mover ^ other);
  const int margin = 2 * count(mover) - (shape.cells - 1);
  ++nodes;
  if (const Cells flipped = lanes::flips(cell, mover, other))
    return margin + 2 * count(flipped) + 1;
  if (const Cells flipped = lanes::flips(cell, other, mover))
    return margin - 2 * count(flipped) - 1;
  return final_margin(shape, mover, other);
}

// Tries each empty cell, those of odd quadrants first.
GAMESWEEP_ALSO_FOR_AVX2 int search_unsorted(const Shape& shape, Cells mover, Cells other, int alpha,
                                            int beta, std::uint64_t& nodes, bool has_passed) {
  const Cells empty = shape.board ^ mover ^ other;
  const bool is_last_but_one = count(empty) == 2;
  const Cells odd = is_last_but_one ? empty : in_odd_quadrants(shape, empty);
  const Cells playable = empty & lanes::neighbours(other);
  int best = kNoMargin;
  for (Cells rest : {playable & odd, playable & ~odd}) {
    for (; rest != 0; rest &= rest - 1) {
      const Cells flipped = lanes::flips(std::countr_zero(rest), mover, other);
      if (flipped == 0) continue;
      ++nodes;
      const Cells grown = mover | flipped | (rest & -rest);
      best =
          std::max(best, is_last_but_one ? -with_one_empty(shape, other ^ flipped, grown, nodes)
                                         : -search_unsorted(shape, other ^ flipped, grown, -beta,
                                                            -std::max(alpha, best), nodes, false));
      if (best >= beta) return best;
    }
  }
  if (best != kNoMargin) return best;
  if (has_passed) return final_margin(shape, mover, other);
  return -search_unsorted(shape, other, mover, -beta, -alpha, nodes, true);
}

// Tries first the moves that leave the fewest replies.
GAMESWEEP_ALSO_FOR_AVX2 int search_sorted(const Shape& shape, Cells mover, Cells other, int alpha,
                                          int beta, std::uint64_t& nodes) {
  const Cells empty = shape.board ^ mover ^ other;
  if (shape.cells - 2 * count(other) <= alpha - 6) {
    const int most = shape.cells - 2 * count(lanes::stable(other, empty, shape.line_ends));
    if (most <= alpha) return most;
  }
  if (count(empty) <= kEmptiesUnsorted) {
    return search_unsorted(shape, mover, other, alpha, beta, nodes, false);
  }
  Cells moves = lanes::closers(mover, other) & empty;
  if (moves == 0) {
    if ((lanes::closers(other, mover) & empty) == 0) return final_margin(shape, mover, other);
    return -search_sorted(shape, other, mover, -beta, -alpha, nodes);
  }
  const Cells odd = in_odd_quadrants(shape, empty);
  constexpr int kPlaces = 16;
  static_assert(kEmptiesNearEnd <= kPlaces);
  std::array<Cells, kPlaces> grown;
  std::array<int, kPlaces> ranks;  // A drawback, and then the place in `grown`.
  std::size_t size = 0;
  for (; moves != 0; moves &= moves - 1, ++size) {
    const Cells disc = moves & -moves;
    grown[size] = mover | disc | lanes::flips(std::countr_zero(moves), mover, other);
    const int drawback = 4 * weighted_moves(shape, other & ~grown[size], grown[size]) +
                         ((disc & odd) == 0 ? 2 : 0) + ((disc & shape.corners) == 0 ? 3 : 0);
    ranks[size] = drawback * kPlaces + static_cast<int>(size);
  }
  int best = kNoMargin;
  for (; size > 0 && best < beta; --size) {
    int* const least = std::min_element(ranks.data(), ranks.data() + size);
    const Cells after = grown[static_cast<std::size_t>(*least % kPlaces)];
    *least = ranks[size - 1];
    ++nodes;
    best = std::max(
        best, -search_sorted(shape, other & ~after, after, -beta, -std::max(alpha, best), nodes));
  }
  return best;
}

// A guess for one player: room to move now and later, corners, and safe discs.
[[gnu::always_inline]] inline int prospects(const Shape& shape, Cells own, Cells other) {
  const Cells empty = shape.board ^ own ^ other;
  const Cells open_corners = empty & shape.corners;
  const Cells by_corners = lanes::neighbours(open_corners) & own;
  const int safe =
      (own & shape.corners) == 0 ? 0 : count(lanes::stable(own, empty, shape.line_ends));
  return 16 * weighted_moves(shape, own, other) + 4 * count(lanes::neighbours(other) & empty) +
         24 * count(own & shape.corners) + 8 * safe - 6 * count(by_corners) -
         14 * count(by_corners & ~shape.line_ends[1]);
}

// A short search by those guesses.
GAMESWEEP_ALSO_FOR_AVX2 int glance(const Shape& shape, Cells mover, Cells other, int plies,
                                   int alpha, int beta) {
  if (plies == 0) return prospects(shape, mover, other) - prospects(shape, other, mover);
  Cells moves = lanes::closers(mover, other) & (shape.board ^ mover ^ other);
  if (moves == 0) return -glance(shape, other, mover, plies - 1, -beta, -alpha);
  int best = kNoMargin;
  for (; moves != 0 && best < beta; moves &= moves - 1) {
    const Cells after =
        mover | (moves & -moves) | lanes::flips(std::countr_zero(moves), mover, other);
    best = std::max(
        best, -glance(shape, other & ~after, after, plies - 1, -beta, -std::max(alpha, best)));
  }
  return best;
}

// Few replies make a move quick to prove, and a glance tells whether it will hold. The larger the
// tree below, the longer a glance it repays.
GAMESWEEP_ALSO_FOR_AVX2 int drawback_of(const Shape& shape, Cells mover, Cells other, int cell) {
  const Cells after = mover | Cells{1} << cell | lanes::flips(cell, mover, other);
  const int plies = std::clamp((shape.cells - count(mover | other) - 12) / 3, 0, 5);
  return 16 * weighted_moves(shape, other & ~after, after) +
         glance(shape, other & ~after, after, plies, kNoMargin, -kNoMargin);
}

GAMESWEEP_ALSO_FOR_AVX2 int stable_count(const Shape& shape, Cells discs, Cells empty) {
  return count(lanes::stable(discs, empty, shape.line_ends));
}

}  // namespace

Shape::Shape(int width, int height, bool empties_go_to_winner)
    : corners((1 | cell_at(width - 1, 0)) * (1 | cell_at(0, height - 1))),
      cells(width * height),
      empties_to_winner(empties_go_to_winner) {
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const Cells cell = cell_at(column, row);
      board |= cell;
      quadrants[(2 * column < width ? 0U : 1U) + (2 * row < height ? 0U : 2U)] |= cell;
      if (column == 0 || column == width - 1) line_ends[0] |= cell;
      if (row == 0 || row == height - 1) line_ends[2] |= cell;
    }
  }
  line_ends[1] = line_ends[3] = line_ends[0] | line_ends[2];
}

int most_margin(const Shape& shape, Cells mover, Cells other) {
  if ((other & shape.corners) == 0) return shape.cells;
  return shape.cells - 2 * stable_count(shape, other, shape.board ^ mover ^ other);
}

void order_moves(const Shape& shape, Cells mover, Cells other, std::span<std::uint8_t> moves) {
  std::array<int, 64> ranks;
  for (const std::uint8_t cell : moves)
    ranks[cell] = drawback_of(shape, mover, other, cell) * 64 + cell;
  std::ranges::sort(moves, {}, [&](std::uint8_t cell) { return ranks[cell]; });
}

int search_to_end(const Shape& shape, Cells mover, Cells other, int alpha, int beta,
                  std::uint64_t& nodes) {
  return search_sorted(shape, mover, other, alpha, beta, nodes);
}

}  // namespace gamesweep::games::othello
// NOLINTEND(readability-suspicious-call-argument)
