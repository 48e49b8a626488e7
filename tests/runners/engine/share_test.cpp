#include "runners/engine/share.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace gamesweep {
namespace {

void add_experiment(Job& job, std::size_t shards, bool neighbours_share_work) {
  Plan& plan = job.experiments.emplace_back().plan;
  plan.shards.resize(shards);
  plan.neighbours_share_work = neighbours_share_work;
}

std::vector<std::size_t> tasks_of(const Job& job, std::size_t count, const Dealing& dealing = {}) {
  std::vector<std::size_t> tasks;
  for (const DealtShard& shard : deal_shards(job, count, dealing)) tasks.push_back(shard.task);
  return tasks;
}

TEST(Shares, TakeShardsInTurnAcrossExperiments) {
  Job job;
  add_experiment(job, 4, false);
  add_experiment(job, 3, true);
  EXPECT_EQ(tasks_of(job, 3), (std::vector<std::size_t>{0, 1, 2, 0, 1, 2, 0}));
}

TEST(Shares, TakeRunsOfEqualWeightWhereNeighboursShareWork) {
  Job job;
  add_experiment(job, 9, true);
  EXPECT_EQ(tasks_of(job, 3), (std::vector<std::size_t>{0, 0, 0, 1, 1, 1, 2, 2, 2}));
  job.experiments[0].plan.shards[8].weight = 4;
  EXPECT_EQ(tasks_of(job, 3), (std::vector<std::size_t>{0, 0, 0, 0, 1, 1, 1, 1, 2}));
}

TEST(Shares, OfAnOldJournalStillTakeARunFromEachEnd) {
  const Dealing old{.was_begun_in_old_format = true};
  Job job;
  add_experiment(job, 12, true);
  job.experiments[0].plan.shards[8].weight = 4;
  EXPECT_EQ(tasks_of(job, 3, old), (std::vector<std::size_t>{0, 0, 1, 1, 2, 2, 2, 2, 1, 1, 0, 0}));
  job.experiments[0].plan.shards[0].work = 7;
  EXPECT_EQ(tasks_of(job, 3, old), (std::vector<std::size_t>{0, 2, 2, 2, 2, 2, 1, 1, 1, 0, 0, 0}));
}

TEST(Shares, HoldEveryShardOnce) {
  Job job;
  add_experiment(job, 41, true);
  add_experiment(job, 5, false);
  for (std::size_t count = 1; count < 60; ++count) {
    std::vector<ShardId> all;
    for (std::size_t index = 0; index < count; ++index) {
      for (const ShardId id : shards_in(job, {index, count})) all.push_back(id);
    }
    std::sort(all.begin(), all.end());
    EXPECT_EQ(all, shards_in(job, {})) << count << " tasks";
    EXPECT_EQ(all.size(), 46);
  }
}

TEST(Shares, AreListedInRuns) { EXPECT_EQ(task_list({0, 2, 3, 4, 7, 8}), "0,2-4,7-8"); }

}  // namespace
}  // namespace gamesweep
