#include "runners/engine/scheduler.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "tests/support/scratch_folder.hpp"

namespace gamesweep {
namespace {

constexpr std::uint64_t kMiB = std::uint64_t{1} << 20;

class Scripted final : public Experiment {
 public:
  explicit Scripted(std::function<void(ShardContext&)> script) : script_(std::move(script)) {}

  void declare(OptionSet& /*options*/) override {}
  Plan prepare(const OptionSet& /*options*/, Inputs& /*inputs*/) override { return {}; }
  [[nodiscard]] std::vector<TableSchema> tables() const override { return {}; }
  void run_shard(std::size_t /*shard*/, ShardContext& context) override { script_(context); }

 private:
  std::function<void(ShardContext&)> script_;
};

// Lets two shards wait for each other. It gives up only so that a failure is not a hang.
class Meeting {
 public:
  bool attend() {
    std::unique_lock lock(mutex_);
    ++arrived_;
    changed_.notify_all();
    return changed_.wait_for(lock, std::chrono::seconds(60), [&] { return arrived_ >= 2; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int arrived_ = 0;
};

class SchedulerTest : public testing::Test {
 protected:
  void add(std::size_t shards, std::uint64_t bytes, std::function<void(ShardContext&)> script) {
    PlannedExperiment& planned = job_.experiments.emplace_back();
    planned.experiment = std::make_unique<Scripted>(std::move(script));
    planned.plan.shards.assign(shards, {.bytes = bytes});
  }

  // On two threads, with 100 MiB for tables. Returns the work done.
  std::uint64_t run() {
    const testing_support::ScratchFolder scratch;
    const JournalFolder folder(scratch.path() / "a.h5", JournalFolder::Access::exclusive);
    Journal journal(folder, job_, {});
    journal.open_for_writing({});
    Activity activity;
    run_shards(job_, shards_in(job_, {}), {2, 120 * kMiB}, Inventory(job_, {}), journal, activity);
    return activity.work_done;
  }

 private:
  Job job_;
};

TEST_F(SchedulerTest, AHungryExperimentLeavesTheOthersEveryThread) {
  add(20, 60 * kMiB,
      [](ShardContext& context) { EXPECT_EQ(context.memory().available(), 40 * kMiB); });
  add(1, 100 * kMiB, [](ShardContext& /*context*/) {});
  Meeting meeting;
  add(2, 10 * kMiB, [&](ShardContext& /*context*/) { EXPECT_TRUE(meeting.attend()); });
  EXPECT_EQ(run(), 23);
}

TEST_F(SchedulerTest, AShardThatIsCrowdedOutRunsAgainAlone) {
  Meeting before;
  Meeting after;
  std::atomic<int> tries = 0;
  add(2, 0, [&](ShardContext& context) {
    ++tries;
    context.report(1);
    before.attend();
    MemoryLease lease(context.memory(), 0, 0);
    const bool fits = lease.raise_to(70 * kMiB);
    after.attend();
    if (!fits) throw OutOfMemory("crowded");
  });
  EXPECT_EQ(run(), 2);
  EXPECT_GE(tries, 3);
}

TEST_F(SchedulerTest, AShardThatDoesNotFitAloneFails) {
  add(2, 0, [](ShardContext& /*context*/) { throw OutOfMemory("too large"); });
  EXPECT_THROW(run(), OutOfMemory);
}

}  // namespace
}  // namespace gamesweep
