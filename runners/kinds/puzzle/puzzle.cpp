// kind = "puzzle": the fewest moves to a goal, by several searches and heuristics.
#include <fmt/format.h>

#include <algorithm>

#include "core/games/script/script.hpp"
#include "runners/kinds/common/batches.hpp"
#include "runners/kinds/common/game_instances.hpp"
#include "runners/kinds/common/given_positions.hpp"
#include "runners/kinds/common/made_once.hpp"
#include "runners/kinds/puzzle/tables.hpp"

namespace gamesweep {
namespace puzzle {
namespace {

constexpr std::size_t kMostInstances = 100'000;
constexpr std::uint64_t kBytesWorthAllThreads = 1 << 20;

// From the cells of a file. A column with gaps is one of floats to pandas and R.
std::string with_stated_length(const std::vector<std::string>& cells) {
  if (cells[1].empty() || find_name(cells[1], {"NaN", "NA"})) return cells[0];
  const std::string length =
      cells[1].substr(0, cells[1].size() - (cells[1].ends_with(".0") ? 2 : 0));
  if (!parse_integer(length))
    throw InputError("the length " + in_quotes(cells[1]) + " is not written as a whole number");
  return cells[0] + " = " + length;
}

class PuzzleExperiment final : public Experiment, private Points {
 public:
  void declare(OptionSet& options) override {
    using namespace codec;
    options
        .add("game", game_, text(), "sliding-tiles, or a file that ends in .lua and has a `goal`")
        .require();
    script_.declare(options);
    options.add("params", params_, raw("a grid, or a list of grids"),
                "The puzzle's parameters. In a grid each may be a list or a range, and every "
                "combination runs");
    given_.declare(options,
                   "Positions to solve, each with any known length as `POSITION = 57`. The default "
                   "is a script's start, or random boards",
                   R"("reachable" | { file = "..." })",
                   "Every solvable board, or all that a script's start leads to; or a file with a "
                   "position on each line");
    options.add("samples", samples_, optional(integer(1, GivenPositions::kMost)),
                "How many random boards to solve; 1 by default");
    options.add("seed", seed_, integer(0, INT64_MAX), "For those");
    options.add("algorithm", algorithms_, sweep(choice<Algorithm>(names_of(kAlgorithms))),
                "The default is ida-star for sliding-tiles, and a-star for a script");
    options.add("heuristic", heuristic_names_, sweep(text()),
                "For a-star and ida-star: none, misplaced, manhattan or patterns; for a script, "
                "none or script. The last is the default");
    options.add("node_budget", node_budget_, optional(integer(1, INT64_MAX)),
                "A search that needs more nodes stops, with the length -2");
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    choose_game(options, inputs);
    choose_methods(options["heuristic"].place);
    params_.place = options["params"].place;
    OptionSet declared;
    const std::unique_ptr<PuzzleParams> defaults = entry_.params();
    defaults->declare(declared);
    cells_of_params(declared, &columns_, true);
    const ParamGrids grids(params_, declared, game_, kMostInstances);
    read_positions(options, inputs, grids.front());

    Plan plan{.unit = "step", .memory_grows = true};
    DistinctPoints distinct;
    grids.for_each([&](const Value& point) {
      at_place(params_.place, [&] { add_instance(point, distinct, plan); });
    });
    params_ = std::move(distinct).as_grids();
    plan.details = {fmt::format("{}: {}, {}", game_, counted(cases_, "position"),
                                counted(methods_.size(), "method"))};
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override {
    return tables_for(columns_, needs_.has_table || instances_.empty());
  }

  void run_shard(std::size_t shard, ShardContext& context) override {
    const std::size_t number = last_that_starts_by(shard, &Instance::first_shard);
    const Instance& instance = instances_[number];
    const auto tools =
        tools_.get(number, [&] { return std::make_shared<const Tools>(instance, context); });
    if (shard == instance.first_shard) {
      if (needs_.has_table) {
        emit_survey(*tools->solver, needs_.heuristics, heuristic_names_, instance.params,
                    context.emitter(0));
      }
      return;
    }
    instance.batches.run(shard, context, [&](std::size_t search, const Emit& emit) {
      const double start = context.seconds();
      Effort effort(static_cast<std::uint64_t>(node_budget_.value_or(INT64_MAX)),
                    [&](std::uint64_t nodes) { context.count_nodes(nodes); });
      std::optional<Answer> found;
      try {
        found = tools->solver->solve(instance.positions[search / methods_.size()],
                                     methods_[search % methods_.size()], context.memory(), effort);
      } catch (const Effort::Spent&) {
        found.reset();
      }
      emit(kPositions, extended(key_of(instance, search), answer_cells(found, effort)));
      emit(kTimings, extended(key_of(instance, search), {context.seconds() - start}));
    });
  }

  void release_memory() override { tools_.clear(); }
  [[nodiscard]] const Points* points() const override { return this; }

  [[nodiscard]] RowVisitor reviewer(std::size_t table, std::vector<Rows>& tables) const override {
    if (table != kPositions) return {};
    Review::Stated stated(instances_.size());
    std::ranges::transform(instances_, stated.begin(), &Instance::stated);
    return Review(std::move(stated), methods_.size(), tables);
  }

 private:
  // Its first shard and point make its tables. A point for each position and method follows.
  struct Instance {
    std::unique_ptr<const Puzzle> puzzle;
    Row params;
    Identity identity;
    std::size_t first_shard = 0;
    std::size_t first_point = 0;
    std::vector<std::string> positions;
    std::vector<std::optional<std::int64_t>> stated;
    Batches batches;
    Needs needs;  // None, if no position calls for a search.

    [[nodiscard]] std::uint64_t bytes() const { return puzzle->bytes(needs); }
  };

  struct Tools {
    Tools(const Instance& instance, ShardContext& context)
        : lease(context.memory(), instance.bytes(), instance.bytes()),
          solver(instance.puzzle->solver(instance.needs, instance.positions, context)) {}

    MemoryLease lease;
    std::unique_ptr<const Solver> solver;
  };

  // A position, and any length stated after it. A script's positions may hold a bare sign.
  [[nodiscard]] std::pair<std::string_view, std::optional<std::int64_t>> split_statement(
      std::string_view text) const {
    const std::string_view sign = script_.text() ? " = " : "=";
    const std::size_t at = text.rfind(sign);
    const auto length =
        at < text.size() ? parse_integer(trimmed(text.substr(at + sign.size()))) : std::nullopt;
    return {length ? trimmed(text.substr(0, at)) : text, length};
  }

  void choose_game(const OptionSet& options, Inputs& inputs) {
    if (const auto script = script_.load(game_, options, inputs)) {
      entry_ = script_entry(game_, script);
    } else {
      entry_ = sliding_tiles_entry();
      at_place(options["game"].place,
               [&] { require_name("puzzle", game_, {std::string(entry_.name)}); });
      game_ = entry_.name;
    }
  }

  void choose_methods(const Place& place) {
    const std::vector<std::string> known = names_of(entry_.heuristics);
    if (algorithms_.empty()) algorithms_ = {entry_.usual_algorithm};
    needs_.has_table = std::ranges::count(algorithms_, Algorithm::retrograde) > 0;
    if (heuristic_names_.empty()) {
      const bool is_wanted =
          needs_.has_table || std::ranges::any_of(algorithms_, [](Algorithm each) {
            return Method{each}.is_informed();
          });
      heuristic_names_ = {is_wanted ? known.back() : known.front()};
    }
    for (std::string& name : heuristic_names_) {
      const std::size_t index =
          at_place(place, [&] { return require_name("heuristic of " + game_, name, known); });
      if (std::ranges::count(needs_.heuristics, index) > 0)
        throw InputError(place, "'heuristic' lists " + in_quotes(name) + " twice");
      needs_.heuristics.push_back(index);
      name = known[index];
    }
    for (const Algorithm algorithm : algorithms_) {
      if (!Method{algorithm}.is_informed()) {
        methods_.push_back({algorithm});
        continue;
      }
      for (const std::size_t heuristic : needs_.heuristics)
        methods_.push_back({algorithm, heuristic});
    }
  }

  void read_positions(const OptionSet& options, Inputs& inputs, const Value& point) {
    const auto read = [&](std::string_view text) {
      const std::string_view position = split_statement(text).first;
      OptionSet params;
      static_cast<void>(params_at(point, params)->make(params, position)->position(position));
    };
    if (!given_.is_word("reachable") || options["position"].is_given) {
      ListFormat format =
          one_column_of("position", script_.text() ? may_be_scripted : read_by(read));
      format.fields.push_back({{"length"}, false});
      format.join = with_stated_length;
      texts_ = given_.read(options, inputs, format);
    }
    if (samples_ && (!entry_.has_random_starts || !texts_.empty() || given_.is_word("reachable"))) {
      throw InputError(options["samples"].place,
                       "'samples' are random boards of sliding-tiles, in place of any positions");
    }
  }

  std::unique_ptr<PuzzleParams> params_at(const Value& point, OptionSet& options) const {
    std::unique_ptr<PuzzleParams> params = entry_.params();
    params->declare(options);
    options.read(point);
    return params;
  }

  // Runs `read` on a given position.
  template <class Read>
  auto on_position(std::size_t given, const Read& read) const {
    try {
      return read(split_statement(texts_.text(given)).first);
    } catch (const InputError& error) {
      throw InputError(texts_.place(given),
                       fmt::format("{} is not a position of {}: {}", in_quotes(texts_.text(given)),
                                   game_, error.what()));
    }
  }

  void add_instance(const Value& point, DistinctPoints& distinct, Plan& plan) {
    OptionSet options;
    const std::unique_ptr<PuzzleParams> params = params_at(point, options);
    const auto make = [&](std::string_view first) { return params->make(options, first); };
    Instance instance{texts_.empty() ? make("") : on_position(0, make)};
    if (!distinct.add(options.resolved())) return;
    instance.params = cells_of_params(options, nullptr, true);
    instance.identity = identify(script_.text().value_or(game_), options.resolved());
    add_positions(instance);
    instance.first_shard = plan.shards.size();
    instance.first_point = cases_ * methods_.size() + instances_.size();
    cases_ += instance.positions.size();
    limit_sweep(cases_, GivenPositions::kMost, "position");
    const auto is_hopeless = [&](const std::string& each) {
      return instance.puzzle->is_hopeless(each);
    };
    if (needs_.has_table || !std::ranges::all_of(instance.positions, is_hopeless))
      instance.needs = needs_;
    const std::uint64_t bytes = instance.bytes();
    plan.shards.push_back({.exclusive = bytes >= kBytesWorthAllThreads, .bytes = bytes, .sort = 1});
    instance.batches = Batches(plan, instance.positions.size() * methods_.size());
    instances_.push_back(std::move(instance));
  }

  void add_positions(Instance& instance) const {
    const Puzzle& puzzle = *instance.puzzle;
    for (std::size_t given = 0; given < texts_.size(); ++given) {
      instance.positions.push_back(
          on_position(given, [&](auto text) { return puzzle.position(text); }));
      instance.stated.push_back(split_statement(texts_.text(given)).second);
    }
    if (given_.is_word("reachable")) instance.positions = puzzle.reachable(GivenPositions::kMost);
    const std::int64_t starts = instance.positions.empty() ? samples_.value_or(1) : 0;
    for (std::uint64_t number = 0; std::cmp_less(number, starts); ++number) {
      instance.positions.push_back(puzzle.start(static_cast<std::uint64_t>(seed_), number));
    }
    instance.stated.resize(instance.positions.size());
  }

  [[nodiscard]] std::size_t last_that_starts_by(std::size_t number,
                                                std::size_t Instance::* first) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(instances_, number, {}, first) -
                                    instances_.begin()) -
           1;
  }
  // The point's instance, and its search there. With none, it is that of the tables.
  [[nodiscard]] std::pair<const Instance&, std::optional<std::size_t>> locate(
      std::size_t point) const {
    const Instance& instance = instances_[last_that_starts_by(point, &Instance::first_point)];
    if (point == instance.first_point) return {instance, std::nullopt};
    return {instance, point - instance.first_point - 1};
  }

  [[nodiscard]] Row key_of(const Instance& instance, std::size_t search) const {
    const Method& method = methods_[search % methods_.size()];
    return extended(instance.params,
                    {instance.positions[search / methods_.size()],
                     std::string(kAlgorithms[static_cast<std::size_t>(method.algorithm)].name),
                     std::string(entry_.heuristics[method.heuristic].name)});
  }

  [[nodiscard]] Identity identity(std::size_t point) const override {
    const auto& [instance, search] = locate(point);
    if (!search) {
      if (!needs_.has_table) return identify(instance.identity, instance.bytes());
      return identify(instance.identity, needs_.heuristics,
                      script_.text() ? instance.positions : std::vector<std::string>());
    }
    const Method& method = methods_[*search % methods_.size()];
    return identify(instance.identity, instance.positions[*search / methods_.size()],
                    method.algorithm, method.heuristic, node_budget_);
  }
  [[nodiscard]] std::string name(std::size_t point,
                                 const std::vector<TableSchema>& tables) const override {
    return listed({key_text(tables[kPositions], key(point, kPositions)),
                   locate(point).second ? "" : "tables"});
  }
  [[nodiscard]] Row key(std::size_t point, std::size_t /*table*/) const override {
    const auto& [instance, search] = locate(point);
    return search ? key_of(instance, *search) : instance.params;
  }

  std::string game_;
  ScriptKey script_;
  Value params_;
  GivenPositions given_;
  std::optional<std::int64_t> samples_;
  std::int64_t seed_ = 1;
  std::vector<Algorithm> algorithms_;
  std::vector<std::string> heuristic_names_;
  std::optional<std::int64_t> node_budget_;

  Entry entry_{};
  Entries texts_;
  Needs needs_;
  std::vector<Method> methods_;
  std::vector<Column> columns_;
  std::vector<Instance> instances_;
  std::size_t cases_ = 0;
  MadeOnce<Tools> tools_;
};

}  // namespace
}  // namespace puzzle

ExperimentKind make_puzzle_kind() {
  return {"puzzle",
          "Finds the fewest moves to a goal by A* and its relatives, and compares heuristics",
          make_experiment<puzzle::PuzzleExperiment>,
          {{"algorithm", puzzle::kAlgorithms}}};
}

}  // namespace gamesweep
