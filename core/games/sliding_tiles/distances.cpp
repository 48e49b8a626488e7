#include "core/games/sliding_tiles/distances.hpp"

#include <fmt/format.h>

#include <atomic>

#include "core/numbers/subsets.hpp"
#include "core/util/error.hpp"

namespace gamesweep::games::tiles {

std::uint64_t Distances::count(const Frame& frame) {
  constexpr unsigned kMostInATable = 12;
  if (frame.cells() > kMostInATable) {
    throw InputError(fmt::format("a table of every board has a limit of {} cells, and this has {}",
                                 kMostInATable, frame.cells()));
  }
  std::uint64_t boards = 1;
  for (unsigned factor = 3; factor <= frame.cells(); ++factor) boards *= factor;
  return boards;
}

// Lehmer's code, without the last two tiles: only one of their orders is solvable.
std::uint64_t Distances::rank_of(Board board) const {
  std::uint64_t rank = blank_of(board);
  unsigned unused = (1U << cells_) - 2;
  for (unsigned left = cells_ - 1; left > 2; board >>= 4) {
    const unsigned bit = 1U << tile_at(board, 0);
    if (bit == 1) continue;
    rank =
        rank * left-- + static_cast<unsigned>(subsets::size_of(std::uint64_t{unused & (bit - 1)}));
    unused ^= bit;
  }
  return rank;
}

Board Distances::board_at(const Frame& frame, std::uint64_t rank) {
  std::array<unsigned, kMostCells> digits{};  // By the tiles that are left.
  auto rest = static_cast<std::uint32_t>(rank);
  for (unsigned left = 3; left < frame.cells(); rest /= left++) digits[left] = rest % left;
  Board unused = frame.goal() >> 4;
  Board board = 0;
  for (unsigned cell = 0, left = frame.cells() - 1; cell < frame.cells(); ++cell) {
    if (cell == rest) continue;
    const unsigned digit = digits[left--];
    board |= placed(tile_at(unused, digit), cell);
    const Board below = placed(1, digit) - 1;
    unused = (unused & below) | (unused >> 4 & ~below);
  }
  return frame.made_solvable(board);
}

Distances::Distances(const Frame& frame, Workspace& workspace) : cells_(frame.cells()) {
  constexpr std::uint8_t kUnreached = UINT8_MAX;
  constexpr std::size_t kStretch = 1 << 16;
  moves_.assign(count(frame), kUnreached);
  moves_[rank_of(frame.goal())] = 0;
  const auto slot = [&](std::uint64_t rank) { return std::atomic_ref(moves_[rank]); };
  std::atomic<std::uint64_t> done = 0;
  for (std::uint8_t level = 0; done < moves_.size(); ++level) {
    workspace.for_each(moves_.size() / kStretch + 1, [&](std::size_t stretch) {
      std::vector<std::uint64_t> reached;
      const std::size_t end = std::min(moves_.size(), (stretch + 1) * kStretch);
      std::uint64_t found = 0;
      for (std::size_t rank = stretch * kStretch; rank < end; ++rank) {
        if (slot(rank).load(std::memory_order_relaxed) != level) continue;
        ++found;
        frame.for_each_successor(board_at(frame, rank),
                                 [&](Board next) { reached.push_back(rank_of(next)); });
      }
      for (const std::uint64_t rank : reached) {
        if (slot(rank).load(std::memory_order_relaxed) != kUnreached) continue;
        slot(rank).store(static_cast<std::uint8_t>(level + 1), std::memory_order_relaxed);
      }
      done += found;
    });
    workspace.report(static_cast<double>(done) / static_cast<double>(moves_.size()));
  }
}

}  // namespace gamesweep::games::tiles
