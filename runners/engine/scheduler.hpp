#pragma once

#include <vector>

#include "runners/engine/activity.hpp"
#include "runners/engine/journal.hpp"
#include "runners/engine/machine.hpp"
#include "runners/engine/reuse/inventory.hpp"
#include "runners/model/job.hpp"

namespace gamesweep {

// Runs what the inventory lacks of the shards, and puts each in the journal as it ends. One that
// runs out of memory beside others is tried again alone. After any other failure no new shard
// starts, and the error of the earliest shard that failed is thrown.
void run_shards(Job& job, const std::vector<ShardId>& shards, const Resources& resources,
                const Inventory& inventory, Journal& journal, Activity& activity);

}  // namespace gamesweep
