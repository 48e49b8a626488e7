// kind = "sums": plans the boards of each pool, and plays them on shared solvers.
#include <algorithm>
#include <functional>

#include "runners/kinds/common/gathered_rows.hpp"
#include "runners/kinds/common/rule_keys.hpp"
#include "runners/kinds/sums/forecast.hpp"
#include "runners/kinds/sums/fresh_boards.hpp"
#include "runners/kinds/sums/rows.hpp"
#include "runners/kinds/sums/solvers.hpp"

namespace gamesweep {
namespace {

using sums_kind::Batch;

constexpr std::size_t kMaxRules = 1000;

class SumsExperiment final : public Experiment {
 public:
  void declare(OptionSet& options) override {
    using namespace codec;
    report_.boards.declare_boards(options);
    options.add("rule", report_.rules, sweep(rule_keys_.rule()),
                "A strategy, then tie-breaks, joined by +");
    report_.boards.declare_variants(options, "For `samples` and shuffled slots; 1 by default",
                                    "The level of the intervals in `means`");
    options.add("node_budget", report_.node_budget, optional(integer(1, INT64_MAX)),
                "Stops the search for each score of a line after this many nodes, and reports "
                "proved bounds in `unsolved`");
    options.add("bounds", report_.bounds, list(rule_keys_.bound()),
                "Bounds on a line's cost, to be tested");
    options.add("group_by", report_.group_by,
                list(choice<sums::Feature>(names_of(sums::kFeatures))),
                "Features of the board that split the table `costs`");
    options.add("keep_lines", report_.keep_lines,
                choice<sums_kind::KeepLines>({"none", "costly", "all"}),
                "Which lines go in the table `lines`");
    options.add(
        "find_mistakes", report_.find_mistakes, boolean(),
        "Whether to replay each costly line, to find the turn on which the rule first goes wrong");
    options.add(
        "outcomes", report_.outcomes, optional(boolean()),
        "Whether to count the lines in which a rule loses the last move that best play would get");
    options.add("witnesses", report_.witnesses, integer(0, 1000),
                "How many lines past a bound to keep, for each pool, parts, rule and bound");
  }

  void before_reading(Inputs& inputs) override { rule_keys_.bind(inputs); }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    if (report_.rules.size() <= kMaxRules && report_.bounds.size() <= kMaxRules) report_.line_up();
    if (report_.lineup.rules.empty() || report_.lineup.rules.size() > kMaxRules) {
      throw InputError("too many rules or bounds: the limit is 1,000 of each");
    }
    if (report_.has_outcomes() && report_.node_budget) {
      throw InputError(options["outcomes"].place,
                       "'outcomes' searches each line in full, so it cannot go with 'node_budget'");
    }
    Plan plan{.memory_grows = report_.has_outcomes()};
    report_.boards.prepare(options, inputs, report_.reserved_names(), plan,
                           std::bind_front(&sums_kind::Report::add_source, &report_));
    const std::vector<std::string>& pools = report_.boards.pool_names();
    if (pools.size() > 1 && std::ranges::count(pools, "all") > 0 && report_.has_recovered()) {
      throw InputError(options["pool"].place,
                       "'all' names the total in the table `recovered`; rename the pool");
    }
    for (const Batch& whole : report_.boards.wholes()) {
      sums_kind::plan_batches(whole, report_.work(), report_.keeps_lines(), points_.in_a_shard(),
                              batches_, plan);
    }
    if (report_.keep_lines == sums_kind::KeepLines::all &&
        plan.work() * report_.rules.size() > kMaxRows) {
      throw InputError(options["keep_lines"].place,
                       "too many lines to keep: the limit is " + counted(kMaxRows, "row"));
    }
    plan.details.push_back(counted(report_.rules.size(), "rule") + " on each line");
    plan.merge_bytes = report_.merge_bytes();
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override { return report_.tables(); }

  void run_shard(std::size_t shard, ShardContext& context) override {
    Batch batch = batches_[shard];
    batch.goes_by_temperature &= context.is_recut();
    const auto needs = [&](std::size_t point) { return context.needs(point); };
    const sums_kind::Cast cast = points_.cast_for(needs);
    if (batch.source->fresh) {
      GatheredRows rows(context, tables());
      std::uint64_t done = 0;
      sums_kind::for_each_fresh_board(batch, [&](Batch board) {
        sums_kind::choose_solver(board, cast.work());
        play(cast, board, rows);
        context.report(static_cast<double>(++done) / static_cast<double>(batch.boards));
      });
      rows.flush();
    } else {
      play(cast, batch, context);
    }
    const Row timing =
        extended(batch.key(), {context.seconds() / static_cast<double>(cast.numbers.size())});
    for (const std::size_t rule : cast.numbers) {
      if (const auto point = points_.first_needed(rule, needs)) {
        context.emit_for({*point}, sums_kind::kTimings, timing);
      }
    }
  }

  [[nodiscard]] const Points* points() const override { return &points_; }
  // Version 2 widened the intervals of `means`, which did not cover at their level.
  [[nodiscard]] AnswersVersion answers() const override {
    return {.now = 2, .of_tables = report_.boards.has_samples() ? 2 : 1};
  }

  std::optional<Forecast> forecast(Trial& trial, const Backlog& left) override {
    return sums_kind::forecast_by_parts(report_, left, trial);
  }

  void release_memory() override { solvers_.release(); }
  void finish(std::vector<Rows>& tables) const override { report_.derive_tables(tables); }

 private:
  void play(const sums_kind::Cast& cast, const Batch& batch, ShardContext& context) {
    solvers_.with_worker(batch, cast.work(), context, [&](sums::Solver::Worker& worker) {
      sums_kind::play_batch(report_, cast, batch, worker, context);
    });
  }

  RuleKeys rule_keys_;
  sums_kind::Report report_;
  sums_kind::SumsPoints points_{report_};
  std::vector<Batch> batches_;
  sums_kind::Solvers solvers_;
};

}  // namespace

ExperimentKind make_sums_kind() {
  return {"sums", "Plays rules such as hottest-first on sums of games, and measures what they cost",
          make_experiment<SumsExperiment>};
}

}  // namespace gamesweep
