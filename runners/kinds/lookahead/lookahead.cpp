// kind = "lookahead": plans a shard for each retrograde table, and batches of the other positions.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runners/kinds/common/kept_tables.hpp"
#include "runners/kinds/common/table_groups.hpp"
#include "runners/kinds/lookahead/learned.hpp"
#include "runners/kinds/lookahead/rows.hpp"

namespace gamesweep {
namespace lookahead {
namespace {

enum class Scope : std::uint8_t { given, table };
enum class Judge : std::uint8_t { automatic, always, never };

constexpr std::uint64_t kMostSlotsUnasked = 100'000'000;
constexpr double kSecondsASlot = 100e-9;
constexpr double kSecondsALoopySlot = 1000e-9;
constexpr double kSecondsANode = 40e-9;

class LookaheadExperiment final : public Experiment, private Points {
 public:
  void declare(OptionSet& options) override {
    using namespace codec;
    games_.declare(options);
    method_options_.declare(options);
    options.add("judge", judge_, choice<Judge>({"auto", "always", "never"}),
                "Whether retrograde analysis judges the chosen moves. `auto` does wherever a "
                "position's table has at most 100,000,000 slots, or a script's 250,000 positions; "
                "`always` refuses one with none");
    options.add("scope", scope_, choice<Scope>({"given", "table"}),
                "Look ahead from the given positions, or from every unfinished position of their "
                "retrograde tables. A chess ending with no position has `table` by default");
    options.add("samples", samples_, optional(integer(1, INT64_MAX)),
                "With the scope `table`, only this many positions of each table, chosen by `seed`");
    options.add(
        "keep_positions", report_.keep, choice<KeepPositions>({"none", "costly", "all"}),
        "Which searches get a row in `positions`; `none` by default with the scope `table`");
    learned_.declare(options);
    kept_.declare(options);
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    games_.prepare(options, inputs);
    kept_.prepare(options, inputs);
    methods_ = method_options_.prepare(options, games_.game());
    if (games_.instances().size() * methods_.size() > GameInstances::kMaxRowsInMemory) {
      throw InputError("the sweep is too large: parameter sets times methods pass the limit of " +
                       counted(GameInstances::kMaxRowsInMemory, "row"));
    }
    learned_.prepare(options, games_, methods_);
    settle_scope(options);
    for (std::size_t instance = 0; instance < games_.instances().size(); ++instance) {
      plan_instance(instance, options["depth"].place);
    }
    for (Job& job : jobs_) job.identity = identity_of_roots(job);
    report_.judges =
        std::ranges::any_of(jobs_, [](const Job& job) { return job.task.table.has_value(); });
    report_.has_budget = options["node_budget"].is_given;
    return plan_of_jobs(options["keep_positions"].place);
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override { return report_.tables(games_); }

  void run_shard(std::size_t shard, ShardContext& context) override {
    constexpr std::size_t kSearchesAtOnce = 1 << 15;
    const Job& job = jobs_[shard];
    const GameInstances::Instance& instance = games_.instances()[job.instance];
    const double table_share = job.table_seconds / (job.table_seconds + job.search_seconds());
    const auto models = learned_.models(games_, job.instance, kept_, context);
    std::vector<Method> methods = methods_;
    for (Method& method : methods) {
      if (method.learner) method.settings.model = models->at(*method.learner).get();
    }
    TableWorkspace workspace(context, kept_.request(games_, instance, job.bytes, context.memory()),
                             table_share);
    ShardRows rows(methods, report_.keep, job.instance, instance.params, context);
    instance.arena->lookahead().visit_roots(
        job.task, kSearchesAtOnce / methods_.size() + 1, workspace,
        [&](const Roots& roots, double done) {
          rows.add(roots);
          context.report(table_share + (1 - table_share) * done);
        });
    rows.finish();
  }

  [[nodiscard]] const Points* points() const override { return this; }

  void finish(std::vector<Rows>& merged) const override {
    finish_summary(tables()[kSummary], merged[kSummary]);
  }

 private:
  // One shard.
  struct Job {
    std::size_t instance;
    Task task;
    std::uint64_t roots;  // From a table, the most that there can be.
    double nodes_each;    // A guess, for all the methods.
    std::uint64_t slots = 0;
    std::uint64_t bytes = 0;
    double table_seconds = 0;
    Identity identity;

    [[nodiscard]] double search_seconds() const {
      return static_cast<double>(roots) * nodes_each * kSecondsANode;
    }
  };

  [[nodiscard]] Identity identity_of_roots(const Job& job) const {
    const GameInstances::Instance& instance = games_.instances()[job.instance];
    const auto& [positions, table, table_scope] = job.task;
    IdentityHasher hasher;
    hasher.add(games_.identity(instance, positions));
    if (table) hasher.add(games_.identity({instance, *table}));
    if (table_scope) hasher.add(identify(table_scope->samples, table_scope->seed));
    return hasher.identity();
  }

  // A point is one method on one job's roots.
  [[nodiscard]] Identity identity(std::size_t point) const override {
    const Method& method = methods_[point % methods_.size()];
    const Settings& settings = method.settings;
    const Job& job = jobs_[point / methods_.size()];
    return identify(
        method.learner ? identify(job.identity, learned_.identity(job.instance)) : job.identity,
        method.algorithm, method.evaluation, settings.depth, settings.ordering,
        settings.node_budget, settings.ordering == Ordering::random ? settings.seed : 0,
        report_.keep);
  }
  [[nodiscard]] std::string name(std::size_t point,
                                 const std::vector<TableSchema>& /*tables*/) const override {
    const Job& job = jobs_[point / methods_.size()];
    return listed(
        {games_.name({games_.instances()[job.instance], job.task.positions[0]}),
         key_text({.columns = Method::columns()}, methods_[point % methods_.size()].cells())});
  }
  [[nodiscard]] Row key(std::size_t point, std::size_t table) const override {
    if (table == kPositions) return {};
    const std::size_t instance = jobs_[point / methods_.size()].instance;
    const std::size_t method = point % methods_.size();
    return method_key(games_.instances()[instance].params, methods_[method],
                      instance * methods_.size() + method);
  }

  void settle_scope(const OptionSet& options) {
    for (const GameInstances::Instance& instance : games_.instances()) {
      if (!games_.uses_start() || instance.arena->has_start()) continue;
      if (options["scope"].is_given && scope_ == Scope::given) {
        throw InputError(options["scope"].place,
                         games_.description(instance) + " has no start: give 'position'");
      }
      scope_ = Scope::table;
    }
    if (scope_ == Scope::given) {
      if (!samples_) return;
      throw InputError(options["samples"].place, "'samples' needs scope = \"table\"");
    }
    if (judge_ == Judge::never) {
      throw InputError(options["judge"].place,
                       "judge = \"never\" solves no table, so the scope cannot be a table");
    }
    if (!options["keep_positions"].is_given) report_.keep = KeepPositions::none;
  }

  // The nodes that all the methods take on one position, from a few of those given. Refuses a
  // search that could never finish.
  [[nodiscard]] double guess_nodes(const GameInstances::Instance& instance,
                                   const Place& place) const {
    const std::size_t count = instance.arena->position_count();
    const std::size_t tried = std::min<std::size_t>(count, 32);
    double nodes = 0;
    for (std::size_t i = 0; i < tried; ++i) {
      const std::size_t position = (2 * i + 1) * count / (2 * tried);
      const std::vector<double> paths =
          instance.arena->lookahead().estimate_paths(position, methods_.back().settings.depth);
      for (const Method& method : methods_) {
        if (method.least_nodes(paths) > static_cast<double>(kMaxWork)) {
          throw InputError(
              place,
              fmt::format("at depth {} from {}, {} would pass the limit of {}: lower 'depth', or "
                          "give a 'node_budget' within it",
                          method.settings.depth, in_quotes(instance.arena->position_text(position)),
                          method.name(), counted(kMaxWork, "node")));
        }
        nodes += method.likely_nodes(paths);
      }
    }
    return nodes / static_cast<double>(tried);
  }

  [[nodiscard]] std::optional<TablePlan> table_of(const GameInstances::Instance& instance,
                                                  std::size_t position) const {
    if (judge_ == Judge::never) return std::nullopt;
    const bool is_needed = judge_ == Judge::always || scope_ == Scope::table;
    try {
      TablePlan table = instance.arena->tables().plan(position);
      if (is_needed || table.slots <= kMostSlotsUnasked) return table;
    } catch (const InputError& error) {
      if (is_needed) {
        throw InputError(
            games_.place_of(position),
            fmt::format("no retrograde table can judge {} from {}: {}",
                        games_.description(instance),
                        in_quotes(instance.arena->position_text(position)), error.what()));
      }
    }
    return std::nullopt;
  }

  void plan_instance(std::size_t number, const Place& depth_place) {
    const GameInstances::Instance& instance = games_.instances()[number];
    const double nodes = guess_nodes(instance, depth_place);
    std::vector<TablePlan> own;
    std::vector<std::size_t> unjudged;
    for (std::size_t position = 0; position < instance.arena->position_count(); ++position) {
      if (std::optional<TablePlan> table = table_of(instance, position)) {
        own.push_back(std::move(*table));
      } else {
        unjudged.push_back(position);
      }
    }
    if (!own.empty()) own = group_tables(instance.arena->tables(), std::move(own));
    const bool is_unasked = judge_ == Judge::automatic && scope_ == Scope::given;
    if (is_unasked && !own.empty() && !own[0].is_sized &&
        !instance.arena->tables().proves_small()) {
      unjudged = std::exchange(own, {})[0].positions;
    }
    for (const TablePlan& table : own) {
      Job job{number,
              {table.positions, table.positions[0]},
              table.positions.size(),
              nodes,
              table.slots,
              table.bytes};
      has_unsized_tables_ = has_unsized_tables_ || !table.is_sized;
      job.table_seconds = static_cast<double>(table.slots) *
                          (instance.arena->has_cycles() ? kSecondsALoopySlot : kSecondsASlot);
      std::ranges::sort(job.task.positions);
      if (scope_ == Scope::table) {
        job.task.table_scope = {samples_, method_options_.seed()};
        job.roots = std::min(table.slots, job.task.table_scope->samples.value_or(table.slots));
      }
      jobs_.push_back(std::move(job));
    }
    const std::size_t batch = games_.case_count() / 1024 + 1;
    for (std::size_t i = 0; i < unjudged.size(); ++i) {
      if (i % batch == 0) jobs_.push_back({number, {}, 0, nodes});
      jobs_.back().task.positions.push_back(unjudged[i]);
      ++jobs_.back().roots;
    }
  }

  [[nodiscard]] Plan plan_of_jobs(const Place& keep_place) const {
    constexpr std::size_t kFew = 16;
    constexpr std::uint64_t kSlotsWorthAllThreads = 1 << 20;
    const bool roots_are_known = scope_ == Scope::given || samples_;
    Plan plan{.unit = "position",
              .details = {games_.summary() + ", " + counted(methods_.size(), "method")}};
    std::uint64_t table_count = 0;
    std::uint64_t slots = 0;
    std::uint64_t judged = 0;
    for (const Job& job : jobs_) {
      // A few shards each spread over all the threads; many run side by side.
      plan.shards.push_back(
          {.work = job.roots,
           .exclusive = jobs_.size() <= kFew || job.slots >= kSlotsWorthAllThreads,
           .bytes = std::max(kept_.least_bytes(job.bytes), learned_.bytes(kept_)),
           .points = static_cast<std::uint32_t>(methods_.size())});
      plan.seconds += job.table_seconds + (roots_are_known ? job.search_seconds() : 0);
      if (!job.task.table) continue;
      ++table_count;
      judged += job.task.positions.size();
      slots += job.slots;
      if (slots > kMaxWork) {
        throw InputError("the retrograde tables pass the limit of " + counted(kMaxWork, "slot"));
      }
    }
    if (report_.keep == KeepPositions::all && plan.work() > kMaxRows / methods_.size()) {
      throw InputError(keep_place,
                       "keeping every search could pass the limit of " + counted(kMaxRows, "row"));
    }
    plan.memory_grows = has_unsized_tables_;
    plan.details.push_back(
        table_count == 0
            ? "no position has a retrograde table to judge its moves"
            : fmt::format("retrograde: {} with {}, for {} of the given positions",
                          counted(table_count, "table"),
                          has_unsized_tables_ ? "slots unknown" : counted(slots, "slot"),
                          with_commas(judged)));
    kept_.describe(plan, table_count > 0);
    plan.merge_bytes =
        games_.instances().size() * methods_.size() * reduced_row_bytes(tables()[kSummary]);
    return plan;
  }

  GameInstances games_;
  MethodOptions method_options_;
  Learned learned_;
  KeptTables kept_;
  Judge judge_ = Judge::automatic;
  Scope scope_ = Scope::given;
  std::optional<std::int64_t> samples_;
  Report report_;
  std::vector<Method> methods_;
  std::vector<Job> jobs_;
  bool has_unsized_tables_ = false;
};

}  // namespace
}  // namespace lookahead

ExperimentKind make_lookahead_kind() {
  return {"lookahead",
          "Chooses moves by a static evaluation and a depth-limited search, and measures the work "
          "and what the moves cost",
          make_experiment<lookahead::LookaheadExperiment>};
}

}  // namespace gamesweep
