// kind = "solve": plans a search for each position and method, and a shard for each table.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "core/solvers/algorithms/search_switches.hpp"
#include "runners/kinds/common/kept_tables.hpp"
#include "runners/kinds/common/spares.hpp"
#include "runners/kinds/common/table_groups.hpp"
#include "runners/kinds/solve/points.hpp"

namespace gamesweep {
namespace {

using solve_kind::PlannedTable;
using solve_kind::SolvePoints;

constexpr std::uint64_t kSlotsWorthAllThreads = 1 << 20;
constexpr std::size_t kSearchesForAllThreads = 512;
constexpr std::size_t kFewTables = 64;
constexpr std::uint8_t kSearches = 1;  // The sort of shard, beside the tables.

// Shows the progress of one search, once it has gone on for a while.
class Onlooker {
 public:
  explicit Onlooker(ShardContext& context) : context_(context), start_(context.seconds()) {}
  Onlooker(const Onlooker&) = delete;
  Onlooker& operator=(const Onlooker&) = delete;
  ~Onlooker() {
    if (has_spoken_) context_.remark(this, "");
  }

  void operator()(std::uint64_t nodes, const std::string& proved) {
    context_.count_nodes(nodes);
    if (seconds() < 1) return;
    has_spoken_ = true;
    context_.remark(this, proved);
  }
  [[nodiscard]] double seconds() const { return context_.seconds() - start_; }

 private:
  ShardContext& context_;
  double start_;
  std::atomic<bool> has_spoken_ = false;
};

class SolveExperiment final : public Experiment {
 public:
  void declare(OptionSet& options) override {
    games_.declare(options);
    games_.declare_misere(options);
    methods_.declare(options);
    endgames_.declare(options);
    report_.declare(options);
    kept_.declare(options);
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    games_.prepare(options, inputs, methods_.most(options));
    if (games_.game().has_dice) {
      throw InputError(options["game"].place,
                       in_quotes(games_.game().name) +
                           " has dice, so it has no minimax value; `census` counts its tree, and "
                           "`chance` solves games of chance");
    }
    methods_.prepare(options, games_, inputs);
    kept_.prepare(options, inputs);
    points_.sort_methods();
    if (report_.keeps_table() && points_.by_table().empty()) {
      throw InputError(options["keep_table"].place, "'keep_table' needs the algorithm retrograde");
    }
    Plan plan{.unit = "position",
              .details = {games_.summary() + ", " + counted(methods_.all().size(), "method")}};
    endgames_.prepare(options, games_, methods_, plan);
    if (!points_.by_table().empty()) plan_tables(plan);
    if (points_.by_table().size() < methods_.all().size()) plan_searches(plan);
    kept_.describe(plan, endgames_.wanted() || !points_.tables().empty());
    plan.merge_bytes = report_.merge_bytes();
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override { return report_.tables(); }

  void run_shard(std::size_t shard, ShardContext& context) override {
    if (shard < points_.tables().size()) {
      solve_table(points_.tables()[shard], context);
    } else {
      run_batch(batches_[shard - points_.tables().size()], context);
    }
  }

  [[nodiscard]] const Points* points() const override { return &points_; }
  // Version 2 counts among the leaves those positions that a game's bounds or an endgame settle.
  // Version 3 gives the bounds that a budget leaves, and enters fewer positions of Othello.
  [[nodiscard]] AnswersVersion answers() const override {
    const bool uses_bounds = std::ranges::any_of(methods_.all(), [](const Method& method) {
      return method.tuning.is_on(algorithms::kGameBounds);
    });
    const bool has_changed = endgames_.wanted() || (uses_bounds && games_.game().has_bounds);
    if (methods_.has_budget() ||
        (games_.game().name == "othello" && !points_.by_search().empty())) {
      return {.now = 3, .of_rows = 3};
    }
    return {.now = 3, .of_rows = has_changed ? 2 : 1};
  }

  void release_memory() override {
    memories_.clear();
    endgames_.clear();
  }
  [[nodiscard]] RowVisitor reviewer(std::size_t table, std::vector<Rows>& tables) const override {
    return report_.reviewer(table, tables);
  }

 private:
  // The searches of one shard.
  struct Batch {
    std::size_t first;
    std::size_t count;
    std::uint64_t endgame_bytes;
    bool is_last;  // Of those that use its endgame table.
  };

  void group_positions(const GameInstances::Instance& instance) {
    const Arena& arena = *instance.arena;
    std::vector<TablePlan> own;
    for (std::size_t position = 0; position < arena.position_count(); ++position) {
      try {
        own.push_back(arena.tables().plan(position));
      } catch (const InputError& error) {
        throw InputError(
            games_.place_of(position),
            fmt::format("retrograde cannot solve {} from {}: {}", games_.description(instance),
                        in_quotes(arena.position_text(position)), error.what()));
      }
    }
    for (TablePlan& plan : group_tables(arena.tables(), std::move(own))) {
      points_.add_table(instance, std::move(plan));
    }
  }

  void plan_tables(Plan& plan) {
    for (const GameInstances::Instance& instance : games_.instances()) group_positions(instance);
    std::uint64_t slots = 0;
    std::uint64_t largest = 0;
    std::size_t unsized = 0;
    for (const PlannedTable& planned : points_.tables()) {
      const TablePlan& table = planned.plan;
      // Tables of unknown size each spread over all the threads, unless they are many.
      const bool is_large = table.is_sized ? table.slots >= kSlotsWorthAllThreads
                                           : points_.tables().size() <= kFewTables;
      plan.shards.push_back(
          {.work = std::min(table.slots, kMaxWork),
           .exclusive = is_large,
           .bytes =
               kept_.least_bytes(table.bytes) + (table.positions.size() - 1) * sizeof(Solution),
           .points = static_cast<std::uint32_t>(points_.of_answer(table.positions.size()))});
      unsized += table.is_sized ? 0 : 1;
      largest = std::max(largest, table.bytes);
      slots += table.slots;
      if (slots > (report_.keeps_table() ? kMaxRows : kMaxWork)) {
        throw InputError(
            fmt::format("retrograde needs {} of memory for {}, and its tables pass the limit of {}",
                        size_text(largest), games_.description(*planned.instance),
                        counted(report_.keeps_table() ? kMaxRows : kMaxWork, "slot")));
      }
    }
    plan.seconds += static_cast<double>(slots) * solve_kind::kSecondsPerSlot;
    if (unsized > 0) {
      plan.memory_grows = true;
      plan.details.push_back("retrograde: " + counted(points_.tables().size(), "table") +
                             ", of a size that only solving can tell");
      return;
    }
    plan.details.push_back(fmt::format("retrograde: {} with {}; the largest takes {} of memory",
                                       counted(points_.tables().size(), "table"),
                                       counted(slots, "slot"), size_text(largest)));
  }

  void plan_searches(Plan& plan) {
    Footprint most;
    for (const GameInstances::Instance& instance : games_.instances()) {
      for (const Method& method : methods_.all()) {
        if (method.algorithm->extent == Extent::table) continue;
        const Footprint own = instance.arena->footprint(method);
        most = {std::max(most.table, own.table), std::max(most.other, own.other)};
        plan.memory_grows = plan.memory_grows || own.grows;
      }
    }
    search_bytes_ = most.table + most.other;
    const std::size_t alone = games_.case_count() * points_.by_search().size();
    const std::size_t by_teams = games_.case_count() * points_.by_team().size();
    plan_batches(plan, 0, points_.by_search().size(), false);
    plan_batches(plan, alone, points_.by_team().size(), true);
    plan.details.push_back(
        "searches: " + with_commas(alone + by_teams) +
        (by_teams > 0 ? ", of which " + with_commas(by_teams) + " on every thread" : ""));
    if (most.table > 0) {
      plan.details.push_back("alpha-beta: a table of " + size_text(most.table) +
                             (alone > 0 ? " for each thread" : ", which the threads share"));
    }
  }

  // The searches from number `start` on, of which each case has `each`.
  void plan_batches(Plan& plan, std::size_t start, std::size_t each, bool are_parallel) {
    // Journals depend on this, so it may not change.
    const std::size_t usual = games_.case_count() * each / 1024 + 1;
    const auto add = [&](std::size_t first_case, std::size_t cases, const TablePlan& endgame) {
      const bool exclusive = are_parallel || endgame.slots >= kSlotsWorthAllThreads;
      std::size_t most = exclusive ? std::max(usual, kSearchesForAllThreads) : usual;
      if (are_parallel) most = 1;
      const std::size_t last = start + (first_case + cases) * each;
      for (std::size_t first = start + first_case * each; first < last; first += most) {
        const std::size_t count = std::min(most, last - first);
        batches_.push_back({first, count, endgame.bytes, first + count == last});
        plan.shards.push_back({.work = count,
                               .exclusive = exclusive,
                               .bytes = kept_.least_bytes(endgame.bytes) + search_bytes_,
                               .sort = kSearches,
                               .points = static_cast<std::uint32_t>(count),
                               .is_joint = are_parallel});
      }
    };
    if (!endgames_.wanted()) {
      add(0, games_.case_count(), {});
      return;
    }
    for (std::size_t index = 0; const GameInstances::Instance& instance : games_.instances()) {
      add(instance.first_case, instance.arena->position_count(), endgames_.plan_of(index++));
    }
  }

  // A shard that has every thread shares its searches among as many as the memory holds.
  void run_batch(const Batch& batch, ShardContext& context) {
    const auto search_at = [&](std::size_t i) { return points_.search(batch.first + i); };
    const GameInstances::Instance& first = games_.at(search_at(0).case_number).instance;
    auto endgame = endgames_.take(
        *first.arena, kept_.request(games_, first, batch.endgame_bytes, context.memory()), context);
    const std::uint64_t cap = context.memory().total();
    const std::uint64_t room = cap - std::min(cap, batch.endgame_bytes);
    const std::size_t workers =
        std::clamp<std::uint64_t>(room / std::max<std::uint64_t>(search_bytes_, 1), 1, batch.count);
    std::vector<Solution> solutions(batch.count);
    std::vector<double> seconds(batch.count);
    std::atomic<std::size_t> next = 0;
    context.for_each(workers, [&](std::size_t /*worker*/) {
      search::TableMemory memory = memories_.take();
      for (std::size_t i = next++; i < batch.count; i = next++) {
        if (!context.needs(i)) continue;
        Onlooker onlooker(context);
        const auto [instance, position] = games_.at(search_at(i).case_number);
        solutions[i] = instance.arena->solve(
            position, methods_[search_at(i).method],
            {memory, context.memory(), endgame.table.get(), &context, std::ref(onlooker)});
        seconds[i] = onlooker.seconds();
      }
      memories_.put_back(std::move(memory));
    });
    if (endgame.table && !batch.is_last) endgames_.put_back(std::move(endgame));
    for (std::size_t i = 0; i < batch.count; ++i) {
      if (!context.needs(i)) continue;
      report_.emit_solution(context.emitter(i), search_at(i), solutions[i], seconds[i]);
    }
  }

  void solve_table(const PlannedTable& planned, ShardContext& context) const {
    const std::vector<std::size_t>& positions = planned.plan.positions;
    const std::size_t first_case = planned.instance->first_case;
    const Emit tiers = context.emitter(SolvePoints::kTiersPoint);
    const bool lists_slots = report_.keeps_table() && context.needs(SolvePoints::kSlotsPoint);
    const Emit slots = lists_slots ? context.emitter(SolvePoints::kSlotsPoint) : Emit();
    TableWorkspace workspace(
        context, kept_.request(games_, *planned.instance, planned.plan.bytes, context.memory()), 1);
    const SolvedTable table = planned.instance->arena->tables().solve(
        planned.plan, workspace, report_.table_emitter(tiers, slots, first_case + positions[0]));
    const double seconds = context.seconds() / static_cast<double>(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
      for (std::size_t point = points_.of_answer(i);
           const std::size_t method : points_.by_table()) {
        report_.emit_solution(context.emitter(point++), {first_case + positions[i], method},
                              table.solutions[i], seconds, table.class_example);
      }
    }
    for (const auto& [position, move] : table.wrong_moves)
      report_.emit_wrong_move(tiers, first_case + position, move);
  }

  GameInstances games_;
  solve_kind::Methods methods_;
  solve_kind::Endgames endgames_;
  KeptTables kept_;
  solve_kind::Report report_{games_, methods_};
  SolvePoints points_{games_, methods_, endgames_, report_};

  std::vector<Batch> batches_;
  std::uint64_t search_bytes_ = 0;        // For each thread.
  Spares<search::TableMemory> memories_;  // Fresh memory costs more than an easy search.
};

}  // namespace

ExperimentKind make_solve_kind() {
  return {"solve",
          "Solves positions by retrograde analysis, alpha-beta and other searches, and checks that "
          "they agree",
          make_experiment<SolveExperiment>};
}

}  // namespace gamesweep
