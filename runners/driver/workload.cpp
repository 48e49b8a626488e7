#include "runners/driver/workload.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "core/util/text.hpp"

namespace gamesweep::driver {
namespace {

std::string unit_of(const Job& job) {
  for (const PlannedExperiment& planned : job.experiments) {
    if (planned.plan.unit != job.experiments[0].plan.unit) return "item";
  }
  return job.experiments[0].plan.unit;
}

}  // namespace

Workload::Workload(const Inventory& inventory, const std::vector<ShardId>& shards)
    : shards_(shards.size()), start_{unit_of(inventory.job())} {
  const Job& job = inventory.job();
  for (const ShardId id : shards) {
    const std::uint64_t work = job.experiments[id.experiment].plan.shards[id.shard].work;
    start_.total += work;
    if (inventory.is_finished(id)) {
      start_.reused += work;
    } else {
      pending_.push_back(id);
      begun_ += inventory.is_begun(id) ? 1U : 0U;
    }
  }
}

void Workload::announce(const Resources& resources, Observer& observer) const {
  if (pending_.size() < shards_ || begun_ > 0) {
    observer.inform(fmt::format(
        "Resuming: reused {} of {} ({} of {}){}", with_commas(shards_ - pending_.size()),
        counted(shards_, "shard"), with_commas(start_.reused), counted(start_.total, start_.unit),
        begun_ > 0 ? ", and part of " + with_commas(begun_) + " more" : ""));
  }
  if (!pending_.empty()) {
    observer.inform(
        fmt::format("Running {} in {} on {}", counted(start_.total - start_.reused, start_.unit),
                    counted(pending_.size(), "shard"), counted(resources.threads, "thread")));
  }
}

}  // namespace gamesweep::driver
