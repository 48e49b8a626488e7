#include "core/games/sliding_tiles/patterns.hpp"

#include <utility>

namespace gamesweep::games::tiles {
namespace {

using Group = std::vector<unsigned>;

// Tiles that stand together get in each other's way most.
std::vector<Group> groups_of(const Frame& frame) {
  if (frame.cells() == 16 && frame.is_square()) {
    return {{4, 5, 8, 9, 12, 13}, {6, 7, 10, 11, 14, 15}, {1, 2, 3}};
  }
  constexpr unsigned kMostTiles = 5;
  const unsigned tiles = frame.cells() - 1;
  const unsigned height = frame.cells() / frame.width();
  std::vector<Group> groups((tiles + kMostTiles - 1) / kMostTiles);
  for (unsigned turn = 1; turn <= tiles; ++turn) {
    const unsigned by_column = turn % height * frame.width() + turn / height;
    groups[(turn - 1) * groups.size() / tiles].push_back(frame.width() > height ? by_column : turn);
  }
  return groups;
}

std::size_t slots_of(const Group& group) { return std::size_t{1} << (4 * group.size()); }

// Backwards from the goal, a level at a time. A state is where the group's tiles stand, and the
// room between them that the blank is in.
class GroupSolver {
 public:
  GroupSolver(const Frame& frame, const Group& group)
      : frame_(frame),
        tiles_(static_cast<unsigned>(group.size())),
        seen_(slots_of(group)),
        moves_(slots_of(group)) {
    for (unsigned cell = 0; cell < frame.cells(); ++cell) {
      if (cell % frame.width() != 0) not_first_ |= 1U << cell;
    }
    State goal;
    unsigned taken = 0;
    for (unsigned tile = 0; tile < tiles_; ++tile) {
      goal.index |= group[tile] << (4 * tile);
      taken |= 1U << group[tile];
    }
    reach(goal.index, taken, 0);
  }

  std::vector<std::uint8_t> solve() && {
    while (!next_.empty()) {
      ++level_;
      for (const State& state : std::exchange(next_, {})) slide_from(state);
    }
    return std::move(moves_);
  }

 private:
  struct State {
    std::uint32_t index = 0;
    std::uint16_t room = 0;
    std::uint16_t taken = 0;
  };

  void slide_from(const State& state) {
    for (unsigned tile = 0; tile < tiles_; ++tile) {
      const unsigned from = tile_at(state.index, tile);
      for (unsigned rest = frame_.neighbours(from) & state.room; rest != 0; rest &= rest - 1) {
        const auto to = static_cast<unsigned>(std::countr_zero(rest));
        reach(state.index ^ (from ^ to) << (4 * tile), state.taken ^ 1U << from ^ 1U << to, from);
      }
    }
  }

  void reach(std::uint32_t index, unsigned taken, unsigned blank) {
    if ((seen_[index] >> blank & 1) != 0) return;
    const unsigned free = ~taken & ((1U << frame_.cells()) - 1);
    unsigned room = 1U << blank;
    for (unsigned before = 0; room != before;) {
      before = room;
      room |= free & (room << frame_.width() | room >> frame_.width() | (room << 1 & not_first_) |
                      (room & not_first_) >> 1);
    }
    if (seen_[index] == 0) moves_[index] = level_;
    seen_[index] |= static_cast<std::uint16_t>(room);
    next_.push_back({index, static_cast<std::uint16_t>(room), static_cast<std::uint16_t>(taken)});
  }

  const Frame& frame_;
  unsigned tiles_;
  unsigned not_first_ = 0;           // The cells outside the first column.
  std::vector<std::uint16_t> seen_;  // The cells that the blank has been in.
  std::vector<std::uint8_t> moves_;
  std::vector<State> next_;
  std::uint8_t level_ = 0;
};

}  // namespace

std::uint64_t Patterns::bytes_to_build(const Frame& frame) {
  constexpr std::uint64_t kBytesASlot = 5;  // With two levels of states.
  std::uint64_t slots = 0;
  for (const Group& group : groups_of(frame)) slots += slots_of(group);
  return slots * kBytesASlot;
}

Patterns::Patterns(const Frame& frame, Workspace& workspace) : cells_(frame.cells()) {
  const std::vector<Group> groups = groups_of(frame);
  tables_.resize(groups.size());
  workspace.for_each(groups.size(), [&](std::size_t group) {
    tables_[group] = GroupSolver(frame, groups[group]).solve();
  });
  const auto mirrored = [&](unsigned cell) {
    return frame.is_square() ? cell % frame.width() * frame.width() + cell / frame.width() : cell;
  };
  unsigned position = 0;
  for (const Group& group : groups) {
    for (const unsigned tile : group) {
      for (unsigned cell = 0; cell < cells_; ++cell) {
        // NOLINTNEXTLINE(readability-suspicious-call-argument): this board lists cells by tile.
        place_[cell][tile] = placed(cell, position);
        reflected_place_[mirrored(cell)][mirrored(tile)] = place_[cell][tile];
      }
      ++position;
    }
  }
}

}  // namespace gamesweep::games::tiles
