#pragma once

#include <algorithm>
#include <vector>

#include "core/sums/followers/followers.hpp"

namespace gamesweep::sums {

// Each follower's walls when the tax is another's temperature, from a table if that is small.
class TaxedWalls {
 public:
  explicit TaxedWalls(const Followers& followers)
      : followers_(followers), taxes_(followers.size()) {
    for (FollowerId id = 1; id < followers.size(); ++id) {
      const auto row = static_cast<std::size_t>(followers[id].level) + 1;
      taxes_[id] = {followers[id].temperature, row * followers.size()};
    }
    const std::size_t cells = (followers.level_count() + 1) * followers.size();
    if (cells > kMostCells || followers.reach() > INT32_MAX) return;
    table_.resize(cells);
    for (FollowerId by = 0; by < followers.size(); ++by) {
      for (FollowerId id = 1; by == followers[by].first_as_hot && id < followers.size(); ++id) {
        for (const Side side : kSides) {
          table_[taxes_[by].row + id][side] =
              static_cast<std::int32_t>(followers[id].wall(side, tax(by)));
        }
      }
    }
  }

  // A number's is 0.
  [[nodiscard]] Score tax(FollowerId by) const { return taxes_[by].amount; }
  [[nodiscard]] Score wall(FollowerId id, Side side, FollowerId by) const {
    return table_.empty() ? followers_[id].wall(side, tax(by)) : table_[taxes_[by].row + id][side];
  }

 private:
  static constexpr std::size_t kMostCells = 1 << 16;

  struct Tax {
    Score amount = 0;
    std::size_t row = 0;  // Where it starts in the table.
  };

  const Followers& followers_;
  std::vector<Tax> taxes_;
  std::vector<BySide<std::int32_t>> table_;
};

}  // namespace gamesweep::sums
