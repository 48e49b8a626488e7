#include "runners/engine/scheduler.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>

#include "runners/engine/row_codec.hpp"
#include "runners/engine/stopwatch.hpp"
#include "runners/engine/tiers/tier_folder.hpp"

namespace gamesweep {
namespace {

// No more than the main thread's usual stack, or TBB takes that to be half spent, and never lets it
// steal work.
constexpr std::size_t kStackBytes = std::size_t{8} << 20;
// Rows go to the journal in records of about this size, so a shard's memory does not grow with
// them.
constexpr std::size_t kRecordBytes = std::size_t{1} << 19;

class RunningShard final : public ShardContext {
 public:
  RunningShard(const PlannedExperiment& planned, ShardId id, double share_of_work,
               MemoryBudget& memory, const Inventory& inventory, Journal& journal,
               Activity& activity)
      : shard_(planned.plan.shards[id.shard]),
        id_(id),
        share_of_work_(share_of_work),
        rows_(planned.tables, kJournalRows),
        needs_(inventory.backlog(id.experiment).pieces_of(id.shard)),
        memory_(memory),
        inventory_(inventory),
        journal_(journal),
        activity_(activity) {
    if (inventory.backlog(id.experiment).has_whole_shard(id.shard)) return;
    journal_.add_points(id_, needs_);
    ++records_;
  }

  void emit_for(Tag tag, std::size_t table, const Row& row) override {
    if (!needs(tag.point)) return;
    rows_.add(tag, table, row);
    if (rows_.bytes() >= kRecordBytes) flush(RecordKind::rows);
  }
  [[nodiscard]] bool needs(std::size_t point) const override { return needs_.at(point); }
  [[nodiscard]] bool is_recut() const override { return inventory_.is_recut(id_); }
  MemoryBudget& memory() override { return memory_; }
  [[nodiscard]] double share_of_work() const override { return share_of_work_; }
  [[nodiscard]] double seconds() const override { return clock_.seconds(); }

  void for_each(std::size_t count, const std::function<void(std::size_t)>& task) override {
    if (shard_.exclusive && count > 1) {
      tbb::parallel_for(
          tbb::blocked_range<std::size_t>(0, count),
          [&](const auto& range) { task(range.begin()); }, tbb::simple_partitioner());
    } else {
      ShardContext::for_each(count, task);
    }
  }

  [[nodiscard]] std::size_t threads() const override {
    return shard_.exclusive ? static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()) : 1;
  }

  void post(std::string_view message) override { journal_.add_post(id_, message); }
  void read_posts(const PostVisitor& visit) override {
    inventory_.read_posts(id_, visit);
    bookmarks_.clear();
    read_new_posts(visit);
  }
  void read_new_posts(const PostVisitor& visit) override {
    journal_.read_new_posts(id_, bookmarks_, visit);
  }

  // Unasked, only a shard that has the machine to itself has a table worth keeping.
  std::unique_ptr<Shelf> open_shelf(const ShelfRequest& request) override {
    if (request.folder.empty() && !shard_.exclusive) return nullptr;
    ShelfRequest placed = request;
    if (placed.folder.empty()) placed.folder = journal_.folder().tiers_path();
    return open_tier_folder(placed, &activity_);
  }
  bool restore(std::uint32_t step, std::span<std::byte> bytes) override {
    return inventory_.restore_step(id_, step, bytes);
  }

  void report(double fraction) override {
    const auto done = std::min(
        shard_.work, static_cast<std::uint64_t>(fraction * static_cast<double>(shard_.work)));
    if (done > reported_) activity_.work_done += done - std::exchange(reported_, done);
  }

  void count_nodes(std::uint64_t nodes) override { activity_.nodes += nodes; }
  void remark(const void* speaker, const std::string& text) override {
    activity_.remark(speaker, text);
  }

  void withdraw() { activity_.work_done -= std::exchange(reported_, 0); }

  void finish() {
    flush(is_recut() ? RecordKind::last_recut_rows : RecordKind::last_rows);
    activity_.work_done += shard_.work - reported_;
  }

 private:
  void flush(RecordKind kind) { journal_.add_rows(id_, records_++, kind, seconds(), rows_.take()); }

  const Shard& shard_;
  ShardId id_;
  double share_of_work_;
  RowEncoder rows_;
  std::vector<bool> needs_;
  MemoryBudget& memory_;
  const Inventory& inventory_;
  Journal& journal_;
  Activity& activity_;
  Journal::Bookmarks bookmarks_;
  Stopwatch clock_;
  std::uint32_t records_ = 0;
  std::uint64_t reported_ = 0;
};

class Scheduler {
 public:
  Scheduler(Job& job, const Resources& resources, const Inventory& inventory, Journal& journal,
            Activity& activity)
      : job_(job),
        threads_(resources.threads),
        memory_(resources.table_memory(job.held_bytes)),
        inventory_(inventory),
        journal_(journal),
        activity_(activity),
        unstarted_(job.experiments.size()),
        shares_of_work_(job.experiments.size()) {}
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  // No experiment may hold a lease on the budget after it is gone.
  ~Scheduler() { release_all(); }

  void run(const std::vector<ShardId>& shards) {
    std::vector<ShardId> exclusive;
    for (const ShardId id : shards) {
      const Shard& shard = shard_of(id);
      (shard.exclusive ? exclusive : ordinary_).push_back(id);
      unstarted_[id.experiment] += shard.exclusive ? 0 : 1;
      shares_of_work_[id.experiment] += static_cast<double>(shard.work);
    }
    for (std::size_t i = 0; i < shares_of_work_.size(); ++i) {
      shares_of_work_[i] /= std::max(1.0, static_cast<double>(job_.experiments[i].plan.work()));
    }
    run_alone(exclusive);
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, threads_), [&](const auto& /*range*/) { work(); },
        tbb::simple_partitioner());
    if (failure_) std::rethrow_exception(failure_);
    release_all();
    std::ranges::sort(crowded_out_);
    for (const ShardId id : crowded_out_) run_alone({id});
  }

 private:
  [[nodiscard]] const Shard& shard_of(ShardId id) const {
    return job_.experiments[id.experiment].plan.shards[id.shard];
  }

  void release_all() const {
    for (const PlannedExperiment& planned : job_.experiments) planned.experiment->release_memory();
  }

  void run_one(ShardId id) {
    const PlannedExperiment& planned = job_.experiments[id.experiment];
    RunningShard shard(planned, id, shares_of_work_[id.experiment], memory_, inventory_, journal_,
                       activity_);
    try {
      at_place(planned.place, [&] { planned.experiment->run_shard(id.shard, shard); });
    } catch (const OutOfMemory& error) {
      if (const auto* part = dynamic_cast<const PartlyDone*>(&error)) {
        part->table->experiment = planned.name;
      }
      shard.withdraw();
      throw;
    }
    shard.finish();
  }

  void run_alone(const std::vector<ShardId>& shards) {
    for (std::size_t i = 0; i < shards.size(); ++i) {
      const MemoryLease seat(memory_, 0, shard_of(shards[i]).bytes);
      run_one(shards[i]);
      if (i + 1 == shards.size() || shards[i + 1].experiment != shards[i].experiment) {
        job_.experiments[shards[i].experiment].experiment->release_memory();
      }
    }
  }

  // Whether it may start beside those that are running.
  [[nodiscard]] bool fits(ShardId id) const {
    // A small shard need not wait, or caches that have filled the budget would hold up every one.
    constexpr std::uint64_t kWithinOverhead = std::uint64_t{1} << 20;
    return shard_of(id).bytes <= std::max(memory_.available(), kWithinOverhead) &&
           (running_ + 1) * job_.experiments[id.experiment].plan.room_for_each <= memory_.total();
  }

  // One thread's part. Shards start in order, since neighbours share what the caches hold.
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      has_room_.wait(lock, [&] {
        return failure_ || next_ == ordinary_.size() || running_ == 0 || fits(ordinary_[next_]);
      });
      if (failure_ || next_ == ordinary_.size()) return;
      const ShardId id = ordinary_[next_++];
      --unstarted_[id.experiment];
      ++running_;
      {
        const MemoryLease seat(memory_, 0, shard_of(id).bytes);
        lock.unlock();
        run_guarded(id);
        if (unstarted_[id.experiment] == 0)
          job_.experiments[id.experiment].experiment->release_memory();
        lock.lock();
      }
      --running_;
      has_room_.notify_all();
    }
  }

  // Left to TBB, an exception would be an arbitrary one of those thrown.
  void run_guarded(ShardId id) {
    const auto fail = [&] {
      if (failure_ && failed_shard_ < id) return;
      failure_ = std::current_exception();
      failed_shard_ = id;
    };
    try {
      run_one(id);
    } catch (const OutOfMemory&) {
      const std::scoped_lock lock(mutex_);
      threads_ > 1 && ordinary_.size() > 1 ? crowded_out_.push_back(id) : fail();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      fail();
    }
  }

  Job& job_;
  std::size_t threads_;
  MemoryBudget memory_;
  const Inventory& inventory_;
  Journal& journal_;
  Activity& activity_;
  std::vector<std::atomic<std::size_t>> unstarted_;  // Ordinary shards, by experiment.
  std::vector<double> shares_of_work_;
  std::vector<ShardId> ordinary_;

  std::mutex mutex_;  // For all below.
  std::condition_variable has_room_;
  std::size_t next_ = 0;
  std::size_t running_ = 0;
  std::vector<ShardId> crowded_out_;
  std::exception_ptr failure_;
  ShardId failed_shard_;
};

}  // namespace

void run_shards(Job& job, const std::vector<ShardId>& shards, const Resources& resources,
                const Inventory& inventory, Journal& journal, Activity& activity) {
  // More threads than cores need both the control and the arena.
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    resources.threads);
  const tbb::global_control stacks(tbb::global_control::thread_stack_size, kStackBytes);
  tbb::task_arena arena(static_cast<int>(resources.threads));
  arena.execute([&] { Scheduler(job, resources, inventory, journal, activity).run(shards); });
}

}  // namespace gamesweep
