#include "runners/driver/planning/sampling.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>
#include <vector>

namespace gamesweep::driver {
namespace {

// Lends a context to one shard of a sample, whose progress is a part of the sample's.
class SampledShard final : public ShardContext {
 public:
  SampledShard(ShardContext& sample, const Shard& shard, std::vector<bool> needs, double done,
               double total)
      : sample_(sample), shard_(shard), needs_(std::move(needs)), done_(done), total_(total) {}

  void emit_for(Tag tag, std::size_t table, const Row& row) override {
    if (needs(tag.point)) sample_.emit_for(tag, table, row);
  }
  [[nodiscard]] bool needs(std::size_t point) const override { return needs_.at(point); }
  MemoryBudget& memory() override { return sample_.memory(); }
  [[nodiscard]] double share_of_work() const override { return sample_.share_of_work(); }
  [[nodiscard]] double seconds() const override { return sample_.seconds(); }
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task) override {
    shard_.exclusive ? sample_.for_each(count, task) : ShardContext::for_each(count, task);
  }
  std::unique_ptr<Shelf> open_shelf(const ShelfRequest& request) override {
    return sample_.open_shelf(request);
  }
  void report(double fraction) override {
    sample_.report((done_ + fraction * static_cast<double>(shard_.work)) / total_);
  }

 private:
  ShardContext& sample_;
  const Shard& shard_;
  std::vector<bool> needs_;
  double done_;
  double total_;
};

// The two ends first, since a sweep is often hardest at one, and then ever finer steps between.
std::vector<std::size_t> spread_out(const std::vector<std::size_t>& shards) {
  std::vector<std::size_t> order{shards.back()};
  const std::size_t rest = shards.size() - 1;
  if (rest > 0) order.push_back(shards.front());
  for (std::size_t step = std::bit_floor(rest); step > 0; step /= 2) {
    for (std::size_t at = step; at < rest; at += 2 * step) order.push_back(shards[at]);
  }
  return order;
}

Forecast sample_sort(const PlannedExperiment& planned, const Backlog& left,
                     const std::vector<std::size_t>& shards, Trial& trial, double seconds) {
  const Plan& plan = planned.plan;
  double total = 0;
  std::uint64_t needed = 0;
  for (const std::size_t index : shards) {
    total += static_cast<double>(plan.shards[index].work);
    needed = std::max(needed, plan.shards[index].bytes);
  }
  const Timing timing = trial.run(seconds, [&](ShardContext& sample) {
    double done = 0;
    for (const std::size_t index : spread_out(shards)) {
      SampledShard context(sample, plan.shards[index], left.pieces_of(index), done, total);
      planned.experiment->run_shard(index, context);
      context.report(1);
      done += static_cast<double>(plan.shards[index].work);
    }
  });
  if (timing.is_finished()) return timing.spent;
  Forecast whole = timing.spent;
  if (timing.is_steady()) whole = timing.reported.repeated(1 / timing.fraction);
  whole.knows_time = timing.is_steady();
  whole.bytes = std::max(whole.bytes, static_cast<double>(needed));
  whole.knows_memory = !plan.memory_grows;
  return whole;
}

}  // namespace

Forecast sample_shards(const PlannedExperiment& planned, const Backlog& left, Trial& trial) {
  std::map<std::uint8_t, std::vector<std::size_t>> by_sort;
  for (std::size_t index = 0; index < planned.plan.shards.size(); ++index) {
    if (left.has_shard(index)) by_sort[planned.plan.shards[index].sort].push_back(index);
  }
  Forecast whole = Forecast::of_nothing();
  for (auto sorts_left = static_cast<double>(by_sort.size());
       const auto& [sort, shards] : by_sort) {
    whole += sample_sort(planned, left, shards, trial, trial.seconds_left() / sorts_left--);
  }
  return whole;
}

}  // namespace gamesweep::driver
