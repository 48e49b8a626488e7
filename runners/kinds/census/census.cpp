// kind = "census": paths and distinct positions, ply by ply; random playouts; legal positions.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runners/kinds/census/playouts.hpp"
#include "runners/kinds/census/stated_counts.hpp"
#include "runners/kinds/common/game_instances.hpp"
#include "runners/model/ladder.hpp"
#include "runners/model/points/backlog.hpp"
#include "runners/model/sweep.hpp"

namespace gamesweep {
namespace {

using census_kind::PlayoutSamples;
using census_kind::StatedCounts;

enum Table : std::uint8_t {
  kPlies,
  kSummary,
  kTimings,
  kPlayouts,
  kPlayoutPlies,
  kLegal,
  kDisagreements
};

Row count_row(const Row& start, std::size_t ply, const search::PlyCount& count) {
  const auto [first, draws, second] = count.results;
  std::int64_t games = 0;
  for (const std::int64_t paths : count.results) search::add_paths(games, paths);
  return extended(start,
                  {integer_cell(ply), count.paths, count.positions, games, first, draws, second});
}

Rows ply_rows(const Row& start, const std::vector<search::PlyCount>& counts) {
  Rows rows;
  for (const search::PlyCount& count : counts) rows.push_back(count_row(start, rows.size(), count));
  return rows;
}

class CensusExperiment final : public Experiment, private Points {
 public:
  void declare(OptionSet& options) override {
    games_.declare(options);
    options.add("depth", depth_, codec::optional(codec::integer(0, 100'000'000)),
                "The last ply to count; without it, the last that a position states a count for, "
                "or else the end of the game");
    options.add("symmetry", symmetries_, codec::sweep(codec::boolean()),
                "Whether symmetric positions count as one");
    options.add("distinct", distinct_, codec::boolean(),
                "Whether to count positions too; paths alone need almost no memory");
    options.add("exact", exact_, codec::optional(codec::boolean()),
                "Whether to count the tree. The default is true, unless `playouts` or `legal` is "
                "given without `depth`");
    samples_.declare(options);
    options.add("legal", legal_, codec::optional(codec::boolean()),
                "Whether to count the legal positions of the whole game; for go");
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    constexpr std::size_t kFew = 64;
    games_.prepare(options, inputs);
    samples_.prepare(options, games_);
    trees_ = Sweep({games_.case_axis(), SweepAxis::of(options["symmetry"])});
    prepared_ = true;
    has_stated_depths_ =
        !games_.any_statement([](const Statement& stated) { return stated.paths.empty(); });
    if (!counts_tree() && !has_other_tasks()) {
      throw InputError(options["exact"].place,
                       "there is nothing to do: give 'playouts' or 'legal'");
    }
    for (const GameInstances::Instance& instance : games_.instances()) check(instance, options);
    if (needs_end()) games_.require_searchable(false, "'depth', or 'playouts'");
    if (depth_ && counts_tree()) check_depth(options["depth"].place, inputs);
    limit_sweep(sample_count(), kMaxSweep, "sample", options["playouts"].place);
    // A few counts each spread over all the threads; many run side by side.
    Plan plan{.unit = "count", .details = {games_.summary()}};
    plan.shards.assign(tree_count(), {.exclusive = tree_count() <= kFew, .sort = kPlies});
    plan.shards.insert(plan.shards.end(), sample_count(),
                       {.exclusive = sample_count() <= kFew, .sort = kPlayouts});
    plan.shards.insert(plan.shards.end(), legal_counters_.size(), {.sort = kLegal});
    plan.memory_grows = (counts_tree() && distinct_) || counts_legal();
    if (sample_count() > 0) plan_playouts(plan, options);
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override {
    using enum ColumnType;
    const std::vector<Column> place = games_.columns(games_.position_columns());
    const std::vector<Column> start =
        extended(place, {{"symmetry", boolean, "Whether symmetric positions count as one"}});
    const auto with = [&](const std::vector<Column>& rest) { return extended(start, rest); };
    const Column first{"first_wins", integer,
                       "Finished games that the player to move at ply 0 won"};
    const Column draws{"draws", integer, "Finished games that were drawn"};
    const Column second{"second_wins", integer, "Finished games that the other player won"};
    std::vector<Column> timings = with({{"seconds", real, "Seconds on the clock"}});
    if (!prepared_ || has_other_tasks()) {
      timings.push_back({"task", text, "exact, playouts or legal. Only with one of the last two"});
    }
    std::vector<TableSchema> tables{
        {"plies", "The game tree, ply by ply", Gather::stream,
         with({{"ply", integer, "Moves from the position; an extra turn or a pass is one"},
               {"paths", integer,
                "Move sequences of this length (perft), with finished games not carried on. "
                "Here and below, -1 stands for a count past 2^63"},
               {"positions", integer, "Distinct positions at this ply; -1 when not counted"},
               {"games", integer, "Paths that finish the game at this ply"},
               first,
               draws,
               second}),
         Headline::when_short},
        {"summary", "The same, added over the plies", Gather::stream,
         with({{"plies", integer, "The last ply counted"},
               {"paths", integer, "Nodes of the game tree, with the root"},
               {"positions", integer,
                "One that occurs at two plies counts twice; -1 when not counted"},
               {"games", integer, "Finished games"},
               first,
               draws,
               second}),
         Headline::always},
        {"timings", "The time of each count", Gather::stream, timings},
        PlayoutSamples::summary_table(place),
        PlayoutSamples::plies_table(place),
        {"legal", "The boards that break no rule. Written with `legal`", Gather::stream,
         games_.columns({{"positions", integer, "How many there are; -1 past 2^63"},
                         {"digits", text, "The same in decimal, at any size"}}),
         Headline::always},
        stated_.table()};
    if (!prepared_) return tables;
    tables[kPlies].written = tables[kSummary].written = counts_tree();
    tables[kPlayouts].written = tables[kPlayoutPlies].written = sample_count() > 0;
    tables[kLegal].written = counts_legal();
    tables[kDisagreements].written = tables[kDisagreements].written && counts_tree();
    return tables;
  }

  void run_shard(std::size_t shard, ShardContext& context) override {
    const Task task = task_at(shard);
    if (task.table == kPlies) {
      count_tree(trees_[shard], SIZE_MAX, context);
    } else if (task.table == kPlayouts) {
      play_out(samples_.sweep()[task.number], context);
    } else {
      count_legal(task.number, context);
    }
    context.emit(kTimings, timing_of(shard, context.seconds()));
  }

  [[nodiscard]] const Points* points() const override { return this; }

  // Each ply multiplies the work by about as much as the one before did.
  std::optional<Forecast> forecast(Trial& trial, const Backlog& left) override {
    if (!counts_tree() || needs_end() || has_other_tasks()) return std::nullopt;
    const auto count_to = [&](std::size_t depth, ShardContext& context) {
      for (std::size_t tree = 0; tree < tree_count(); ++tree) {
        if (left.has_shard(tree)) count_tree(trees_[tree], depth, context);
      }
    };
    std::size_t deepest = 0;
    for (std::size_t tree = 0; tree < tree_count(); ++tree) {
      if (left.has_shard(tree)) deepest = std::max(deepest, depth_for(task_at(tree).which));
    }
    const Timing whole = trial.run(trial.seconds_left() / 5,
                                   [&](ShardContext& context) { count_to(deepest, context); });
    if (whole.is_finished() || deepest == 0) return whole.spent;
    return Ladder(trial, trial.seconds_left(), {deepest, [](std::size_t) { return 1.0; }, count_to})
        .at(deepest);
  }

 private:
  // One shard, which is one point.
  struct Task {
    Table table;  // Its first.
    GameInstances::Case which;
    std::size_t number;  // Among those of its sort.
  };

  [[nodiscard]] Task task_at(std::size_t shard) const {
    if (shard < tree_count()) return {kPlies, games_.at(trees_[shard].index("case")), shard};
    shard -= tree_count();
    if (shard < sample_count()) {
      return {kPlayouts, games_.at(samples_.sweep()[shard].index("case")), shard};
    }
    shard -= sample_count();
    return {kLegal, {games_.instances()[shard], 0}, shard};
  }

  [[nodiscard]] bool has_symmetry(const Task& task) const {
    return task.table == kPlies && trees_[task.number].pick("symmetry", symmetries_);
  }

  [[nodiscard]] Identity identity(std::size_t point) const override {
    const Task task = task_at(point);
    if (task.table == kLegal) return identify(kLegal, task.which.instance.identity);
    const Identity start = games_.identity(task.which);
    if (task.table == kPlies) {
      return identify(kPlies, start, depth_for(task.which), has_symmetry(task), distinct_);
    }
    const auto [playouts, seed, max_plies, draw_rules] =
        samples_.settings(samples_.sweep()[task.number]);
    return identify(kPlayouts, start, playouts, seed, max_plies, draw_rules);
  }

  [[nodiscard]] std::string name(std::size_t point,
                                 const std::vector<TableSchema>& tables) const override {
    const Task task = task_at(point);
    if (task.table == kLegal)
      return listed({key_text(tables[kLegal], key(point, kLegal)), "legal"});
    const std::string start = games_.name(task.which);
    if (task.table == kPlies) return listed({start, has_symmetry(task) ? "symmetry" : ""});
    const search::PlayoutSettings settings = samples_.settings(samples_.sweep()[task.number]);
    return listed(
        {start, fmt::format("playouts = {}, seed = {}", settings.playouts, settings.seed)});
  }

  [[nodiscard]] Row key(std::size_t point, std::size_t table) const override {
    const Task task = task_at(point);
    const Row& params = task.which.instance.params;
    if (table == kLegal) return params;
    return extended(params, task.table == kLegal
                                ? Row(games_.position_columns().size(), std::string())
                                : games_.position_cells(task.which));
  }

  void adopt(const KeptRow& kept, const std::vector<TableSchema>& tables,
             const Emit& emit) const override {
    if (kept.table != kTimings) {
      Points::adopt(kept, tables, emit);
      return;
    }
    const bool names_task = std::holds_alternative<std::string>(kept.row.back());
    emit(kTimings, timing_of(kept.point, std::get<double>(kept.row.end()[names_task ? -2 : -1])));
  }

  [[nodiscard]] bool counts_legal() const { return legal_.value_or(false); }
  [[nodiscard]] bool has_other_tasks() const { return samples_.are_wanted() || counts_legal(); }
  [[nodiscard]] bool counts_tree() const { return exact_.value_or(depth_ || !has_other_tasks()); }
  [[nodiscard]] bool needs_end() const { return counts_tree() && !depth_ && !has_stated_depths_; }
  [[nodiscard]] std::size_t tree_count() const { return counts_tree() ? trees_.size() : 0; }
  [[nodiscard]] std::size_t sample_count() const { return samples_.sweep().size(); }

  void check(const GameInstances::Instance& instance, const OptionSet& options) {
    const Arena& arena = *instance.arena;
    if (games_.uses_start() && !arena.has_start()) {
      throw InputError(options["params"].place,
                       games_.description(instance) + " has no start: give 'position'");
    }
    if (counts_legal()) {
      legal_counters_.push_back(
          at_place(options["legal"].place, [&] { return arena.counts().legal_counter(); }));
    }
    if (needs_end() && arena.has_cycles()) {
      throw InputError(options["game"].place,
                       games_.description(instance) +
                           " has cycles, so its paths never end: give 'depth', or 'playouts'");
    }
  }

  [[nodiscard]] std::size_t depth_for(const GameInstances::Case& which) const {
    return depth_ ? static_cast<std::size_t>(*depth_)
                  : StatedCounts::depth_of(which).value_or(SIZE_MAX);
  }

  // Where every path must be walked, refuses a depth that does not bring the tree within reach.
  void check_depth(const Place& place, Inputs& inputs) const {
    constexpr std::int64_t kAsGoodAsNone = 1000;
    const auto depth = static_cast<std::size_t>(*depth_);
    stated_.warn_of_unchecked(depth, inputs);
    const GameInstances::Instance& last = games_.instances().back();
    if (!last.arena->counts().has_history()) return;
    if (*depth_ >= kAsGoodAsNone)
      games_.require_searchable(false, "a smaller 'depth', or 'playouts'");
    for (const GameInstances::Instance& instance : games_.instances()) {
      const search::PlayoutSettings few{.playouts = 64, .max_plies = depth};
      Workspace one_thread;
      const double digits = instance.arena->counts()
                                .playouts(0, few, one_thread)
                                .node_weights.log10_mean(few.playouts);
      if (digits <= std::log10(static_cast<double>(kMaxWork))) continue;
      throw InputError(
          place, fmt::format("{} has about 10^{:.0f} paths to this depth, and the limit is {}; "
                             "give a smaller 'depth', or 'playouts'",
                             games_.description(instance), digits, with_commas(kMaxWork)));
    }
  }

  void plan_playouts(Plan& plan, const OptionSet& options) const {
    std::uint64_t playouts = 0;
    for (std::size_t sample = 0; sample < sample_count(); ++sample) {
      const std::uint64_t size = samples_.settings(samples_.sweep()[sample]).playouts;
      plan.shards[tree_count() + sample].work = size;
      playouts += size;
    }
    limit_sweep(playouts, kMaxWork, "playout", options["playouts"].place);
    plan.unit = plan.shards.size() == sample_count() ? "playout" : "task";
    if (plan.unit == "task") plan.details.push_back(counted(playouts, "playout") + " among them");
  }

  [[nodiscard]] Row timing_of(std::size_t shard, double seconds) const {
    const Task task = task_at(shard);
    Row row = extended(key(shard, kTimings), {integer_cell(has_symmetry(task)), seconds});
    if (!has_other_tasks()) return row;
    if (task.table == kPlies) return extended(row, {"exact"});
    return extended(row, {task.table == kPlayouts ? "playouts" : "legal"});
  }

  void play_out(const SweepPoint& sample, ShardContext& context) const {
    const auto [instance, position] = games_.at(sample.index("case"));
    const search::PlayoutSettings settings = samples_.settings(sample);
    const search::PlayoutTally tally =
        instance.arena->counts().playouts(position, settings, context);
    const Row start = extended(instance.params, games_.position_cells({instance, position}));
    context.emit(kPlayouts, PlayoutSamples::summary_row(start, settings, tally));
    for (const Row& row : PlayoutSamples::ply_rows(start, settings, tally)) {
      context.emit(kPlayoutPlies, row);
    }
  }

  void count_legal(std::size_t instance, ShardContext& context) const {
    const Row& params = games_.instances()[instance].params;
    const auto count = static_cast<Int128>(legal_counters_[instance](context.memory()));
    context.emit(kLegal, extended(params, {integer_cell(count > INT64_MAX ? -1 : count),
                                           integer_text(count)}));
  }

  void count_tree(const SweepPoint& tree, std::size_t most_depth, ShardContext& context) const {
    const GameInstances::Case which = games_.at(tree.index("case"));
    const auto& [instance, position] = which;
    const search::CensusSettings settings{std::min(depth_for(which), most_depth),
                                          tree.pick("symmetry", symmetries_), distinct_};
    const Row start = extended(extended(instance.params, games_.position_cells(which)),
                               {integer_cell(settings.symmetry)});
    std::vector<search::PlyCount> counts;
    try {
      counts = instance.arena->counts().census(position, settings, context, context.memory());
    } catch (const search::UnfinishedCensus& error) {
      throw PartlyDone(error.what(),
                       {.schema = tables()[kPlies],
                        .rows = ply_rows(start, *error.finished),
                        .description = fmt::format("Plies 0 to {}", error.finished->size() - 1)});
    }
    for (const Row& row : ply_rows(start, counts)) context.emit(kPlies, row);
    search::PlyCount total;
    for (const search::PlyCount& count : counts) {
      total += count;
      total.positions = distinct_ ? total.positions + count.positions : -1;
    }
    context.emit(kSummary, count_row(start, counts.size() - 1, total));
    for (const Row& row : stated_.wrong_among(which, counts, settings.depth))
      context.emit(kDisagreements, row);
  }

  GameInstances games_;
  std::optional<std::int64_t> depth_;
  std::vector<bool> symmetries_{false};
  bool distinct_ = true;
  std::optional<bool> exact_;
  PlayoutSamples samples_;
  std::optional<bool> legal_;
  std::vector<std::function<Uint128(MemoryBudget&)>> legal_counters_;
  Sweep trees_;
  StatedCounts stated_{games_};
  bool has_stated_depths_ = false;
  bool prepared_ = false;
};

}  // namespace

ExperimentKind make_census_kind() {
  return {"census",
          "Counts paths and distinct positions ply by ply, and estimates large trees by random "
          "playouts",
          make_experiment<CensusExperiment>};
}

}  // namespace gamesweep
