#include "runners/kinds/sums/forecast.hpp"

#include <algorithm>
#include <vector>

#include "core/numbers/multiset.hpp"
#include "runners/kinds/sums/rows.hpp"
#include "runners/kinds/sums/solvers.hpp"
#include "runners/model/ladder.hpp"

namespace gamesweep::sums_kind {
namespace {

constexpr std::size_t kMostPoolsToClimb = 8;

// What is left of one pool's sweep, for one cast.
struct PoolSweep {
  Cast cast;
  std::vector<Batch> wholes;
  std::vector<double> shares;  // Of each one's shards.
};

// The sweep that `whole` would be with other parts.
Batch with_parts(Batch whole, std::size_t parts) {
  const std::uint64_t all = count_multisets(whole.source->members(), parts).value_or(kMaxWork);
  if (!whole.sample_seed || all <= whole.boards) {
    whole.boards = all;
    whole.sample_seed.reset();
  }
  whole.parts = parts;
  return whole;
}

// Smaller boards may go to the other solver, and so tell nothing of its time.
bool takes_line_solver(Batch whole, const Cast& cast) {
  choose_solver(whole, cast.work());
  return whole.is_searched_by_line;
}

void play_whole(const Report& report, const Cast& cast, const Batch& whole, ShardContext& context) {
  std::vector<Batch> batches;
  Plan unused;
  plan_batches(whole, cast.work(), report.keeps_lines(), 1, batches, unused);
  const auto solver = solver_for(batches[0], cast.work(), 2 * whole.boards, context.memory());
  const auto worker = solver->worker();
  for (const Batch& batch : batches) {
    play_batch(report, cast, batch, *worker, context);
    context.report(static_cast<double>(batch.first + batch.boards) /
                   static_cast<double>(whole.boards));
  }
}

}  // namespace

std::optional<Forecast> forecast_by_parts(const Report& report, const Backlog& left, Trial& trial) {
  std::vector<PoolSweep> by_pool;
  for (std::size_t number = 0; const Backlog::Group& group : left.groups()) {
    const Batch& whole = report.boards.wholes()[number++];
    std::size_t shards = 0;
    for (std::size_t i = 0; i < group.shards; ++i) {
      shards += left.has_shard(group.first_shard + i) ? 1U : 0U;
    }
    if (shards == 0) continue;
    const Cast cast = SumsPoints(report).cast_for(
        [&](std::size_t point) { return left.has_point(group.first_point + point); });
    if (takes_line_solver(whole, cast)) return std::nullopt;
    if (by_pool.empty() || by_pool.back().wholes[0].source != whole.source ||
        by_pool.back().cast.numbers != cast.numbers) {
      by_pool.push_back({cast});
    }
    by_pool.back().wholes.push_back(whole);
    by_pool.back().shares.push_back(static_cast<double>(shards) / group.shards);
    if (whole.source->is_named_board || whole.source->fresh || by_pool.size() > kMostPoolsToClimb)
      return std::nullopt;
  }
  Forecast total = Forecast::of_nothing();
  for (auto pools_left = static_cast<double>(by_pool.size()); const PoolSweep& sweep : by_pool) {
    const Batch& largest = *std::ranges::max_element(sweep.wholes, {}, &Batch::parts);
    const Ladder ladder(
        trial, trial.seconds_left() / pools_left--,
        {largest.parts,
         [&](std::size_t parts) { return static_cast<double>(with_parts(largest, parts).boards); },
         [&](std::size_t parts, ShardContext& context) {
           play_whole(report, sweep.cast, with_parts(largest, parts), context);
         }});
    for (std::size_t i = 0; i < sweep.wholes.size(); ++i) {
      total += ladder.at(sweep.wholes[i].parts).repeated(sweep.shares[i]);
    }
  }
  return total;
}

}  // namespace gamesweep::sums_kind
