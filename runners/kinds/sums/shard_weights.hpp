#pragma once

#include <span>

#include "runners/kinds/sums/boards.hpp"

namespace gamesweep::sums_kind {

// Sets the weights of the shards that `whole` was cut into. A task of a cluster starts with empty
// caches, so boards with many sub-boards cost it most. Every machine finds the same weights.
// To change them is to deal unfinished jobs anew, whose `merge` may then ask for a share again.
void weigh_shards(const Batch& whole, std::span<Shard> shards);

}  // namespace gamesweep::sums_kind
