#include "core/sums/choice/wall_table.hpp"

#include <set>

namespace gamesweep::sums {

std::vector<Score> bending_taxes(const Followers& followers) {
  std::set<Score> corners{0};
  for (FollowerId id = 1; id < followers.size(); ++id) {
    for (const Side side : kSides) {
      for (const auto& [from, to] : followers[id].slopes[side]) corners.insert({from, to});
    }
  }
  return {corners.begin(), corners.end()};
}

std::optional<WallTable> WallTable::of(const Followers& followers) {
  constexpr std::size_t kMostTaxes = 16 * kLanes;
  constexpr std::size_t kMostFollowers = 4096;
  if (followers.size() > kMostFollowers || followers.reach() >= NarrowScores::kLimit / 2)
    return std::nullopt;
  WallTable table;
  table.taxes_ = bending_taxes(followers);
  if (table.taxes_.size() > kMostTaxes) return std::nullopt;

  while (table.taxes_.size() % kLanes != 0) table.taxes_.push_back(table.taxes_.back());
  for (const Side mover : kSides) {
    table.walls_[mover].resize(table.taxes_.size() / kLanes * followers.size());
    for (std::size_t index = 0; const Score tax : table.taxes_) {
      for (FollowerId id = 1; id < followers.size(); ++id) {
        Walls& walls = table.walls_[mover][index / kLanes * followers.size() + id];
        const Score theirs = followers[id].wall(other(mover), tax);
        walls.theirs[index % kLanes] = static_cast<std::int16_t>(theirs);
        walls.width[index % kLanes] =
            static_cast<std::int16_t>(theirs + followers[id].wall(mover, tax));
      }
      ++index;
    }
  }
  return table;
}

void WallTable::name_candidates(const Followers& followers, const Turn& turn, Named& named) const {
  constexpr Lanes kFirstBlock{0, 1, 2, 3, 4, 5, 6, 7};
  const Walls* block = walls_[turn.mover].data();
  Lanes best = Lanes{} + INT16_MIN;
  Lanes best_index{};
  Lanes index = kFirstBlock;
  // Once no part has any width, higher taxes do no better.
  for (bool goes_on = true; goes_on; block += followers.size(), index += kLanes) {
    Lanes conceded{};
    Lanes widest{};
    for (const FollowerId id : turn.parts) {
      conceded += block[id].theirs;
      widest = greater(widest, block[id].width);
    }
    const Lanes guarantee = widest - conceded;
    best_index = guarantee > best ? index : best_index;
    best = greater(best, guarantee);
    goes_on = widest[kLanes - 1] != 0;
  }
  const auto most = static_cast<std::int16_t>(NarrowScores{best}.greatest());
  const Lanes contenders = best == most ? -best_index : Lanes{} + INT16_MIN;
  const auto least = static_cast<std::size_t>(-NarrowScores{contenders}.greatest());

  named.tax = taxes_[least];
  block = &walls_[turn.mover][least / kLanes * followers.size()];
  const auto width_of = [&](FollowerId id) { return block[id].width[least % kLanes]; };
  std::int16_t widest = 0;
  for (const FollowerId id : turn.parts) widest = std::max(widest, width_of(id));
  named.those_that(static_cast<unsigned>(turn.parts.size()), [&](unsigned slot) {
    const FollowerId id = turn.parts[slot];
    const bool is_hot_enough = followers.temperature_of(id) >= named.tax;
    return width_of(id) == widest && is_hot_enough;
  });
}

}  // namespace gamesweep::sums
