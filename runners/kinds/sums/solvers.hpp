#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/sums/packed/solver.hpp"
#include "runners/kinds/sums/boards.hpp"

namespace gamesweep::sums_kind {

// The solver that the batch was planned for. `lines` and `share` are as Solver::make takes them.
std::unique_ptr<sums::Solver> solver_for(const Batch& batch, const SolverWork& work,
                                         std::uint64_t lines, MemoryBudget& memory,
                                         double share = 1);

// Lends shards their workers. Shards run in order, so the solver of one pool and list of rules at a
// time is kept; threads that are still on the one before hold it. Thread-safe.
class Solvers {
 public:
  void with_worker(const Batch& batch, const SolverWork& work, ShardContext& context,
                   const std::function<void(sums::Solver::Worker&)>& use);
  void release() {
    const std::scoped_lock lock(mutex_);
    current_.reset();
  }

 private:
  struct Shared {
    const Source* source = nullptr;
    bool searches_by_line = false;
    std::vector<std::string> rules;
    std::unique_ptr<sums::Solver> solver;
    std::vector<std::unique_ptr<sums::Solver::Worker>> idle;
  };

  std::mutex mutex_;
  std::shared_ptr<Shared> current_;
};

}  // namespace gamesweep::sums_kind
