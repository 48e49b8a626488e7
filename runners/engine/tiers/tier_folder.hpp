#pragma once

#include <memory>

#include "runners/engine/activity.hpp"
#include "runners/model/experiment.hpp"

namespace gamesweep {

// A shelf whose tiers are the files of a folder, which any number of processes may share. With no
// `activity` to tell what it does, it only reads.
std::unique_ptr<Shelf> open_tier_folder(const ShelfRequest& request, Activity* activity);

}  // namespace gamesweep
