#pragma once

#include <array>
#include <cstring>

#include "core/games/othello/board.hpp"

// What board.hpp does, and more, on all four axes at once. Vectors never cross a call, whose
// convention would depend on the processor.
namespace gamesweep::games::othello::lanes {

using Lanes [[gnu::vector_size(32)]] = Cells;
using ByAxis = std::array<Cells, 4>;

inline constexpr Lanes kSteps{1, 7, 8, 9};
inline constexpr Lanes kInner{kInnerColumns, kInnerColumns, ~Cells{0}, kInnerColumns};

// By cell: the cells past it on each axis, towards higher ones and towards lower.
inline constexpr auto kRays = [] {
  constexpr std::array<std::array<int, 2>, 4> kWays{{{1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
  std::array<std::array<ByAxis, 2>, 64> rays{};
  const auto is_on_board = [](int line) { return line >= 0 && line < kMaxSide; };
  for (std::size_t cell = 0; cell < rays.size(); ++cell) {
    for (std::size_t way = 0; way < 2 * kWays.size(); ++way) {
      const int sign = way < kWays.size() ? 1 : -1;
      const auto [across, down] = kWays[way % 4];
      int column = static_cast<int>(cell) % kMaxSide + sign * across;
      int row = static_cast<int>(cell) / kMaxSide + sign * down;
      for (; is_on_board(column) && is_on_board(row); column += sign * across, row += sign * down) {
        rays[cell][way / 4][way % 4] |= cell_at(column, row);
      }
    }
  }
  return rays;
}();

[[gnu::always_inline]] inline Cells any_lane(const Lanes& lanes) {
  const auto halves = __builtin_shufflevector(lanes, lanes, 0, 1) |  //
                      __builtin_shufflevector(lanes, lanes, 2, 3);
  return halves[0] | halves[1];
}

[[gnu::always_inline]] inline Cells closers(Cells mover, Cells other) {
  const Lanes through = kInner & other;
  const Lanes from = Lanes{} | mover;
  const Lanes pairs = through & through << kSteps;
  Lanes up = through & from << kSteps;
  Lanes down = through & from >> kSteps;
  up |= through & up << kSteps;
  down |= through & down >> kSteps;
  for (int twice = 0; twice < 2; ++twice) {
    up |= pairs & up << 2 * kSteps;
    down |= pairs >> kSteps & down >> 2 * kSteps;
  }
  return any_lane(up << kSteps | down >> kSteps);
}

[[gnu::always_inline]] inline Cells flips(int cell, Cells mover, Cells other) {
  Lanes above;
  Lanes below;
  std::memcpy(&above, kRays[static_cast<std::size_t>(cell)].data(), sizeof above);
  std::memcpy(&below, &kRays[static_cast<std::size_t>(cell)][1], sizeof below);
  // Upward, a run ends at the lowest cell that is not the other's.
  const Lanes ends = above & ~other;
  const Lanes closed = ends & -ends & mover;
  const Lanes up = above & (closed - 1) & ~__builtin_convertvector(closed == 0, Lanes);
  // Downward, the highest such cell shades all that lie past it.
  Lanes shade = below & ~other;
  shade |= shade >> kSteps;
  shade |= shade >> 2 * kSteps;
  shade |= shade >> 4 * kSteps;
  const Lanes is_open = __builtin_convertvector((below & mover & ~(shade >> kSteps)) == 0, Lanes);
  return any_lane(up | (below & ~shade & ~is_open));
}

// The cells beside any of `cells`, and perhaps some of those.
[[gnu::always_inline]] inline Cells neighbours(Cells cells) {
  const Cells row = cells | (cells << 1 & ~kColumnA) | (cells & ~kColumnA) >> 1;
  return row | row << kMaxSide | row >> kMaxSide;
}

// Some of the `discs` that can never be flipped: on every axis each lies on a full line, at an end
// of its line, or beside another such. `ends` are the cells at an end of a line, by axis.
[[gnu::always_inline]] inline Cells stable(Cells discs, Cells empty, const ByAxis& ends) {
  constexpr Lanes kEnteredUp{~kColumnA, ~(kColumnA << 7), ~Cells{0}, ~kColumnA};
  constexpr Lanes kEnteredDown{~(kColumnA << 7), ~kColumnA, ~Cells{0}, ~(kColumnA << 7)};
  Lanes up = Lanes{} | empty;
  Lanes down = up;
  Lanes up_room = kEnteredUp;
  Lanes down_room = kEnteredDown;
  for (Cells stride = 1; stride <= 4; stride *= 2) {
    up |= up_room & up << stride * kSteps;
    down |= down_room & down >> stride * kSteps;
    up_room &= up_room << stride * kSteps;
    down_room &= down_room >> stride * kSteps;
  }
  Lanes safe;
  std::memcpy(&safe, ends.data(), sizeof safe);
  safe |= ~(up | down);
  for (Cells found = 0;;) {
    const Lanes held = Lanes{} | found;
    const Cells more = discs & ~any_lane(~(safe | held << kSteps | held >> kSteps));
    if (more == found) return found;
    found = more;
  }
}

}  // namespace gamesweep::games::othello::lanes
