#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/sums/followers/followers.hpp"

namespace gamesweep::sums {

// What a row of a StopTable holds: Left's stop with each follower, then Right's, a byte each.
// A follower's column comes after those of all that it can reach, and last if no move leads to it.
class StopColumns {
 public:
  using Column = std::int16_t;
  static constexpr std::size_t kCellsAtOnce = 16;
  using Cells = std::uint8_t __attribute__((vector_size(kCellsAtOnce)));

  // For each side, a set of the first 64 columns.
  using Needless = BySide<std::uint64_t>;

  struct ColumnMove {
    Column next;
    std::uint8_t gain;
  };

  // Every gain must fit a byte.
  explicit StopColumns(const Followers& followers);

  // In Cells, of one side's half of a row.
  static std::size_t width_for(const Followers& followers) {
    return (followers.size() + kCellsAtOnce - 1) / kCellsAtOnce;
  }
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t half_of(Side side) const { return side == Side::left ? 0 : width_; }

  [[nodiscard]] std::size_t size() const { return by_id_.size(); }
  [[nodiscard]] Column column_of(FollowerId id) const { return by_id_[id]; }
  [[nodiscard]] bool is_plain_switch(Column column) const {
    return is_plain_switch_[static_cast<std::size_t>(column)] != 0;
  }
  // How many of the last columns no move leads to.
  [[nodiscard]] std::size_t starts() const { return starts_; }
  [[nodiscard]] const std::vector<ColumnMove>& moves(Column column, Side side) const {
    return moves_[static_cast<std::size_t>(column)][side];
  }
  // Those in which no move is better than one in `column`. Their ids are lower, so some move stays.
  [[nodiscard]] const Needless& needless_beside(Column column) const {
    return needless_[static_cast<std::size_t>(column)];
  }

  // Raises each of `best` to what a move gets that gains `gain` and leaves the stop in `replies`.
  [[gnu::always_inline]] static void offer(Cells& best, Cells gain, Cells replies) {
    const Cells net = (gain > replies ? gain : replies) - replies;
    best = best > net ? best : net;
  }
  // Offers every move in a column's own follower.
  void offer_own_moves(Cells* row) const;

 private:
  // Moves from some of one vector's columns to some of another's. The rest gain nothing.
  struct Step {
    Cells gains{};
    Cells next{};
    std::size_t from = 0;
    std::size_t to = 0;
  };

  // `ids` are in the order of the columns.
  void list_moves(const Followers& followers, std::span<const FollowerId> ids,
                  std::span<const std::size_t> depths);
  void compare_moves(const Followers& followers, std::span<const FollowerId> ids);

  std::size_t width_;
  std::vector<Column> by_id_;
  std::vector<std::uint8_t> is_plain_switch_;
  std::size_t starts_ = 0;
  std::vector<BySide<std::vector<ColumnMove>>> moves_;
  std::vector<Needless> needless_;
  std::vector<Step> steps_;  // Each after those that it depends on.
};

}  // namespace gamesweep::sums
