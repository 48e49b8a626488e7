#pragma once

#include <cstddef>
#include <vector>

#include "runners/driver/observer.hpp"
#include "runners/engine/machine.hpp"
#include "runners/engine/reuse/inventory.hpp"

namespace gamesweep::driver {

// Some shards of a job, parted into those that are finished and those that must run.
class Workload {
 public:
  Workload(const Inventory& inventory, const std::vector<ShardId>& shards);

  [[nodiscard]] const std::vector<ShardId>& pending() const { return pending_; }
  [[nodiscard]] const Progress& start() const { return start_; }
  // Says what is reused, and what will run.
  void announce(const Resources& resources, Observer& observer) const;

 private:
  std::size_t shards_;
  std::vector<ShardId> pending_;
  std::size_t begun_ = 0;
  Progress start_;
};

}  // namespace gamesweep::driver
