#pragma once

#include <algorithm>
#include <vector>

#include "runners/model/experiment.hpp"

namespace gamesweep {

// A stretch of a kind's points, cut into at most about a thousand shards.
class Batches {
 public:
  Batches() = default;
  // Adds the shards to the plan. Each is like `shard`, whose work is that of one point.
  Batches(Plan& plan, std::size_t points, Shard shard = {})
      : first_shard_(plan.shards.size()), points_(points), each_(points / 1024 + 1) {
    const std::uint64_t work = shard.work;
    for (std::size_t first = 0; first < points; first += each_) {
      shard.points = static_cast<std::uint32_t>(std::min(each_, points - first));
      shard.work = work * shard.points;
      plan.shards.push_back(shard);
    }
  }

  // Calls `visit` with each of the shard's points that is needed: its number in the stretch, and
  // where its rows go.
  template <class Visit>
  void run(std::size_t shard, ShardContext& context, const Visit& visit) const {
    const std::size_t first = (shard - first_shard_) * each_;
    const std::size_t count = std::min(each_, points_ - first);
    for (std::size_t own = 0; own < count; ++own) {
      if (context.needs(own)) visit(first + own, context.emitter(own));
      context.report(static_cast<double>(own + 1) / static_cast<double>(count));
    }
  }

  // The share of its shard that is done, when so much of a point is.
  [[nodiscard]] double share_at(std::size_t point, double done) const {
    const std::size_t own = point % each_;
    return (static_cast<double>(own) + done) /
           static_cast<double>(std::min(each_, points_ - (point - own)));
  }

 private:
  std::size_t first_shard_ = 0;
  std::size_t points_ = 0;
  std::size_t each_ = 1;
};

}  // namespace gamesweep
