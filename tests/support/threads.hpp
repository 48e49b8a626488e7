#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "core/util/workspace.hpp"

namespace gamesweep::testing_support {

// Plain threads, which take the tasks last first.
class Threads : public Workspace {
 public:
  explicit Threads(std::size_t count) : count_(count) {}

  void for_each(std::size_t count, const std::function<void(std::size_t)>& task) override {
    std::atomic<std::size_t> taken = 0;
    std::vector<std::jthread> threads;
    while (threads.size() < std::min(count, count_)) {
      threads.emplace_back([&] {
        for (std::size_t next = taken++; next < count; next = taken++) task(count - 1 - next);
      });
    }
  }
  [[nodiscard]] std::size_t threads() const override { return count_; }

 private:
  std::size_t count_;
};

}  // namespace gamesweep::testing_support
