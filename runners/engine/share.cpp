#include "runners/engine/share.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/numbers/checked.hpp"
#include "core/util/text.hpp"

namespace gamesweep {

// Shards go round the tasks in turn, which spreads costly stretches over them all. Where neighbours
// share work, each task takes a run of them instead, of equal weight; before journals of format 3,
// a run of equal work from each end. Where an experiment has fewer joint shards than there are
// tasks, several tasks take each.
std::vector<DealtShard> deal_shards(const Job& job, std::size_t tasks, const Dealing& dealing) {
  std::vector<DealtShard> dealt;
  for (std::uint32_t experiment = 0; experiment < job.experiments.size(); ++experiment) {
    const Plan& plan = job.experiments[experiment].plan;
    std::vector<std::size_t> shards;
    const auto load_of = [&](const Shard& shard) {
      return Uint128{shard.work} * (dealing.was_begun_in_old_format ? 1 : shard.weight);
    };
    Uint128 total = 0;
    for (std::size_t shard = 0; shard < plan.shards.size(); ++shard) {
      if (dealing.is_kept && dealing.is_kept({experiment, shard})) continue;
      shards.push_back(shard);
      total += load_of(plan.shards[shard]);
    }
    const std::size_t runs = dealing.was_begun_in_old_format ? 2 * tasks : tasks;
    const bool in_runs = plan.neighbours_share_work && shards.size() > 2 * tasks && total > 0;
    const auto joint = static_cast<std::size_t>(std::ranges::count_if(
        shards, [&](std::size_t shard) { return plan.shards[shard].is_joint; }));
    Uint128 done = 0;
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
        const auto run = static_cast<std::size_t>(done * runs / total);
        task = std::min(run, 2 * tasks - 1 - run);
      }
      dealt.push_back({{experiment, shard}, task});
      done += load_of(plan.shards[shard]);
    }
  }
  return dealt;
}

std::vector<ShardId> shards_in(const Job& job, Share share, const Dealing& dealing) {
  std::vector<ShardId> shards;
  for (const auto& [id, task] : deal_shards(job, share.count, dealing)) {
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
