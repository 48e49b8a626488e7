#include "runners/engine/share.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/numbers/checked.hpp"
#include "core/util/text.hpp"

namespace gamesweep {

// Shards go round the tasks in turn, which spreads costly stretches over them all. Where neighbours
// share work, a task takes two runs of them instead, one from each end, as costs drift along a
// sweep. Where an experiment has fewer joint shards than there are tasks, several tasks take each.
std::vector<DealtShard> deal_shards(const Job& job, std::size_t tasks, const ShardTest& is_kept) {
  std::vector<DealtShard> dealt;
  for (std::uint32_t experiment = 0; experiment < job.experiments.size(); ++experiment) {
    const Plan& plan = job.experiments[experiment].plan;
    std::vector<std::size_t> shards;
    std::uint64_t total = 0;
    for (std::size_t shard = 0; shard < plan.shards.size(); ++shard) {
      if (is_kept && is_kept({experiment, shard})) continue;
      shards.push_back(shard);
      total += plan.shards[shard].work;
    }
    const std::size_t runs = 2 * tasks;
    const bool in_runs = plan.neighbours_share_work && shards.size() > runs && total > 0;
    const auto joint = static_cast<std::size_t>(std::ranges::count_if(
        shards, [&](std::size_t shard) { return plan.shards[shard].is_joint; }));
    std::uint64_t done = 0;
    std::size_t joint_dealt = 0;
    for (const std::size_t shard : shards) {
      if (plan.shards[shard].is_joint && joint < tasks) {
        for (std::size_t task = joint_dealt++; task < tasks; task += joint) {
          dealt.push_back({{experiment, shard}, task});
        }
        continue;
      }
      std::size_t task = dealt.size() % tasks;
      if (in_runs) {
        const auto run = static_cast<std::size_t>(Uint128{done} * runs / total);
        task = std::min(run, runs - 1 - run);
      }
      dealt.push_back({{experiment, shard}, task});
      done += plan.shards[shard].work;
    }
  }
  return dealt;
}

std::vector<ShardId> shards_in(const Job& job, Share share, const ShardTest& is_kept) {
  std::vector<ShardId> shards;
  for (const auto& [id, task] : deal_shards(job, share.count, is_kept)) {
    if (task == share.index) shards.push_back(id);
  }
  return shards;
}

std::vector<std::size_t> unfinished_tasks(const std::vector<DealtShard>& dealt,
                                          const ShardTest& is_finished) {
  std::set<std::size_t> unfinished;
  for (const auto& [id, task] : dealt) {
    if (!is_finished(id)) unfinished.insert(task);
  }
  return {unfinished.begin(), unfinished.end()};
}

std::string task_list(const std::vector<std::size_t>& tasks) {
  std::vector<std::string> runs;
  for (auto first = tasks.begin(); first != tasks.end();) {
    auto last = std::adjacent_find(first, tasks.end(),
                                   [](std::size_t a, std::size_t b) { return b != a + 1; });
    if (last == tasks.end()) --last;
    runs.push_back(first == last ? std::to_string(*first) : fmt::format("{}-{}", *first, *last));
    first = last + 1;
  }
  return joined(runs, ",");
}

}  // namespace gamesweep
