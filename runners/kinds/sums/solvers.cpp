#include "runners/kinds/sums/solvers.hpp"

#include <cmath>

#include "core/sums/lines/line_solver.hpp"

namespace gamesweep::sums_kind {

std::unique_ptr<sums::Solver> solver_for(const Batch& batch, const SolverWork& work,
                                         std::uint64_t lines, MemoryBudget& memory, double share) {
  const sums::Followers& followers = batch.source->followers;
  return batch.is_searched_by_line
             ? sums::make_line_solver(followers, work.rules, memory, work.node_budget)
             : sums::Solver::make(followers, work.rules, lines, memory, share);
}

void Solvers::with_worker(const Batch& batch, const SolverWork& work, ShardContext& context,
                          const std::function<void(sums::Solver::Worker&)>& use) {
  const Source& source = *batch.source;
  const auto new_solver = [&] {
    // Part of a sweep meets more than its share of the sub-boards.
    const double share = std::pow(context.share_of_work(), batch.goes_by_temperature ? 0.95 : 0.7);
    return solver_for(batch, work, source.lines, context.memory(), share);
  };
  if (source.is_named_board) {
    use(*new_solver()->worker());
    return;
  }
  const std::vector<std::string> rules =
      sums::texts_of<sums::Rule>({work.rules.begin(), work.rules.end()});
  std::unique_lock lock(mutex_);
  if (!current_ || current_->source != &source ||
      current_->searches_by_line != batch.is_searched_by_line || current_->rules != rules) {
    current_.reset();
    current_ = std::make_shared<Shared>(
        Shared{&source, batch.is_searched_by_line, rules, new_solver(), {}});
  }
  const std::shared_ptr<Shared> shared = current_;
  if (shared->idle.empty()) shared->idle.push_back(shared->solver->worker());
  std::unique_ptr<sums::Solver::Worker> worker = std::move(shared->idle.back());
  shared->idle.pop_back();
  lock.unlock();
  use(*worker);
  lock.lock();
  shared->idle.push_back(std::move(worker));
}

}  // namespace gamesweep::sums_kind
