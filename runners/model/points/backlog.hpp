#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runners/model/experiment.hpp"

namespace gamesweep {

// What is left to compute of one experiment. The work of one shard on one point is a piece.
class Backlog {
 public:
  // Shards in a row that work on the same points.
  struct Group {
    std::size_t first_shard = 0;
    std::size_t first_point = 0;
    std::size_t first_piece = 0;
    std::uint32_t shards = 0;
    std::uint32_t points = 0;
  };

  // At first, all of it.
  explicit Backlog(const Plan& plan);

  [[nodiscard]] std::size_t shard_count() const { return left_.size(); }
  [[nodiscard]] std::size_t point_count() const;
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  [[nodiscard]] const Group& group_of_shard(std::size_t shard) const;
  [[nodiscard]] const Group& group_of_point(std::size_t point) const;

  [[nodiscard]] bool is_empty() const;
  [[nodiscard]] bool has_shard(std::size_t shard) const { return left_[shard] > 0; }
  [[nodiscard]] bool has_whole_shard(std::size_t shard) const;
  // Whether any of its pieces is left.
  [[nodiscard]] bool has_point(std::size_t point) const;
  [[nodiscard]] bool has_piece(std::size_t point, std::size_t piece) const;
  [[nodiscard]] std::size_t points_left() const;
  // For each of the shard's points, whether that piece is left.
  [[nodiscard]] std::vector<bool> pieces_of(std::size_t shard) const;

  // `piece` counts the point's shards from 0. Returns whether it was left until now.
  bool strike(std::size_t point, std::size_t piece);
  void strike_shard(std::size_t shard);

 private:
  std::vector<Group> groups_;
  std::vector<bool> is_left_;        // By shard, then by point.
  std::vector<std::uint32_t> left_;  // Pieces, by shard.
};

}  // namespace gamesweep
