#include "runners/model/points/backlog.hpp"

#include <algorithm>

namespace gamesweep {
namespace {

std::ptrdiff_t first_piece_of(const Backlog::Group& group, std::size_t shard) {
  return static_cast<std::ptrdiff_t>(group.first_piece +
                                     (shard - group.first_shard) * group.points);
}

std::size_t place_of(const Backlog::Group& group, std::size_t point, std::size_t piece) {
  return group.first_piece + piece * group.points + point - group.first_point;
}

}  // namespace

Backlog::Backlog(const Plan& plan) {
  std::size_t pieces = 0;
  left_.reserve(plan.shards.size());
  for (const Shard& shard : plan.shards) {
    if (!shard.continues) groups_.push_back({left_.size(), point_count(), pieces, 0, shard.points});
    ++groups_.back().shards;
    left_.push_back(groups_.back().points);
    pieces += left_.back();
  }
  is_left_.assign(pieces, true);
}

std::size_t Backlog::point_count() const {
  return groups_.empty() ? 0 : groups_.back().first_point + groups_.back().points;
}

const Backlog::Group& Backlog::group_of_shard(std::size_t shard) const {
  return std::ranges::upper_bound(groups_, shard, {}, &Group::first_shard)[-1];
}

const Backlog::Group& Backlog::group_of_point(std::size_t point) const {
  return std::ranges::upper_bound(groups_, point, {}, &Group::first_point)[-1];
}

bool Backlog::is_empty() const {
  return std::ranges::all_of(left_, [](std::uint32_t pieces) { return pieces == 0; });
}

bool Backlog::has_whole_shard(std::size_t shard) const {
  return left_[shard] == group_of_shard(shard).points;
}

bool Backlog::has_point(std::size_t point) const {
  const Group& group = group_of_point(point);
  for (std::size_t piece = 0; piece < group.shards; ++piece) {
    if (is_left_[place_of(group, point, piece)]) return true;
  }
  return false;
}

std::size_t Backlog::points_left() const {
  std::size_t left = 0;
  for (std::size_t point = 0; point < point_count(); ++point) left += has_point(point) ? 1U : 0U;
  return left;
}

std::vector<bool> Backlog::pieces_of(std::size_t shard) const {
  const Group& group = group_of_shard(shard);
  const auto first = is_left_.begin() + first_piece_of(group, shard);
  return {first, first + group.points};
}

bool Backlog::has_piece(std::size_t point, std::size_t piece) const {
  const Group& group = group_of_point(point);
  return piece < group.shards && is_left_[place_of(group, point, piece)];
}

bool Backlog::strike(std::size_t point, std::size_t piece) {
  if (!has_piece(point, piece)) return false;
  const Group& group = group_of_point(point);
  is_left_[place_of(group, point, piece)] = false;
  --left_[group.first_shard + piece];
  return true;
}

void Backlog::strike_shard(std::size_t shard) {
  const Group& group = group_of_shard(shard);
  std::fill_n(is_left_.begin() + first_piece_of(group, shard), group.points, false);
  left_[shard] = 0;
}

}  // namespace gamesweep
