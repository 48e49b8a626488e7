#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "runners/model/job.hpp"

namespace gamesweep {

struct ShardId {
  std::uint32_t experiment = 0;
  std::uint64_t shard = 0;

  auto operator<=>(const ShardId&) const = default;
};

// One task of a cluster job, which users call a shard.
struct Share {
  static constexpr std::size_t kMaxTasks = 100'000;

  std::size_t index = 0;
  std::size_t count = 1;

  [[nodiscard]] std::string name() const {
    return std::to_string(index) + "-of-" + std::to_string(count) + "-";
  }
};

struct DealtShard {
  ShardId id;
  std::size_t task = 0;
};

using ShardTest = std::function<bool(ShardId)>;

// Every process of a job must agree on this.
struct Dealing {
  ShardTest is_kept;                     // Such shards are dealt to none.
  bool was_begun_in_old_format = false;  // Its tasks must then finish what they were dealt.
};

// Every shard of the job in order, with the one of `tasks` that runs it; a joint one may come
// several times.
std::vector<DealtShard> deal_shards(const Job& job, std::size_t tasks, const Dealing& dealing = {});

std::vector<ShardId> shards_in(const Job& job, Share share, const Dealing& dealing = {});

// Those of `tasks` that have an unfinished shard, in order.
std::vector<std::size_t> unfinished_tasks(const std::vector<DealtShard>& dealt,
                                          const ShardTest& is_finished);

// "0,2-5", as sbatch takes it.
std::string task_list(const std::vector<std::size_t>& tasks);

}  // namespace gamesweep
