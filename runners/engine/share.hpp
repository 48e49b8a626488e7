#pragma once

#include <cstddef>
#include <string>

namespace gamesweep {

// One task of a cluster job, which users call a shard. Task I of N takes every Nth of the job's
// shards from the Ith on, so that costly stretches are spread over all the tasks.
struct Share {
  static constexpr std::size_t kMaxTasks = 100'000;

  std::size_t index = 0;
  std::size_t count = 1;

  static std::size_t task_of(std::size_t shard_number, std::size_t count) {
    return shard_number % count;
  }
  [[nodiscard]] std::string name() const {
    return std::to_string(index) + "-of-" + std::to_string(count) + "-";
  }
};

}  // namespace gamesweep
