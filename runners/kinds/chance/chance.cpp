// kind = "chance": games with luck in them, by expectimax and backward induction.
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "core/games/poker/strategies.hpp"
#include "core/ruleset/chance/probability.hpp"
#include "runners/kinds/chance/game.hpp"
#include "runners/kinds/common/given_positions.hpp"
#include "runners/model/sweep.hpp"

namespace gamesweep {

namespace {

enum class Algorithm : std::uint8_t { backward_induction, expectimax };
constexpr auto kAlgorithms = std::to_array<std::string_view>({"backward-induction", "expectimax"});

static_assert(kAlgorithms.size() == 2, "the reviewer pairs each row with one other");
constexpr int kAfterResult = 2;  // The summary's columns: the algorithm, and its work.

constexpr std::size_t kMaxPoints = 100'000;
// A table that takes longer is filled by all the threads.
constexpr double kExclusiveSeconds = 0.1;

std::string name_of(Algorithm algorithm) {
  return std::string(kAlgorithms[static_cast<std::size_t>(algorithm)]);
}

// A parameter's column, and its present value.
std::pair<Column, Cell> setting_of(const Option& option) {
  using enum ColumnType;
  const auto with = [&](ColumnType type, Cell cell) {
    return std::pair(Column{option.name, type, option.help}, std::move(cell));
  };
  const Value value = option.write();
  const auto probability = chance::Probability::codec();
  if (option.type == probability.type) return with(real, probability.read(value).rounded());
  if (value.kind == Value::Kind::real) return with(real, value.real);
  if (value.kind == Value::Kind::text) return with(text, value.text);
  return with(value.kind == Value::Kind::boolean ? boolean : integer, value.integer);
}

std::vector<TableSchema> tables_of(const std::vector<Column>& params,
                                   const ChanceGame::Layout& layout) {
  using enum ColumnType;
  const Column algorithm{"algorithm", text, "The algorithm"};
  const Column evaluated{"positions", integer,
                         "Positions valued for all these rows: by backward induction, every one"};
  std::vector<TableSchema> tables{
      {"summary", "Each position under best play", Gather::stream,
       extended(extended(params, layout.summary), {algorithm, evaluated}), Headline::always}};
  for (TableSchema detail : layout.details) {
    detail.gather = Gather::stream;
    detail.columns = extended(params, detail.columns);
    tables.push_back(std::move(detail));
  }
  tables.push_back({.name = "disagreements",
                    .help = "Rows of the summary on which the two algorithms differ",
                    .columns = extended(params, {{"one_result", text, "One algorithm and its row"},
                                                 {"other_result", text, "The other"}}),
                    .lists_failures = true,
                    .was_streamed = true});
  tables.push_back({"timings", "The time of each algorithm; the first also writes the tables",
                    Gather::stream,
                    extended(params, {algorithm, {"seconds", real, "Seconds on the clock"}})});
  return tables;
}

class ChanceExperiment final : public Experiment, private Points {
 public:
  void declare(OptionSet& options) override {
    options
        .add("game", game_, codec::choice<std::size_t>(names_of(chance_games())),
             "The game; `gamesweep describe NAME` gives its parameters and tables")
        .require();
    options.add("params", params_, codec::raw("a grid, or a list of grids"),
                "The game's parameters. In a grid each may be a list or a range, and every "
                "combination runs");
    given_.declare(options, "Positions to value; the default is the game's start",
                   R"({ file = "..." })", "A file with a position on each line");
    options.add("algorithm", algorithms_,
                codec::sweep(codec::choice<Algorithm>({kAlgorithms.begin(), kAlgorithms.end()})),
                "Fill the whole table from the end of the game, or search from the position and "
                "remember what is valued");
    options.add("keep_table", keep_table_, codec::optional(codec::boolean()),
                "Whether to write every position's value; by default, only for world-series");
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    keep_table_ = keep_table_.value_or(entry().keeps_table);
    params_.place = options["params"].place;
    const std::unique_ptr<ChanceGame> sample = entry().make();
    OptionSet declared;
    sample->declare(declared);
    const ParamGrids points(params_, declared, entry().name, kMaxPoints);
    const std::vector<Value> texts = read_positions(options, inputs, points.front());
    limit_sweep(points.size() * texts.size(), GivenPositions::kMost, "position", params_.place);

    const Identity positions = given_.identity();
    Plan plan{.unit = "position"};
    DistinctPoints distinct;
    points.for_each([&](const Value& point) {
      Instance instance{entry().make()};
      OptionSet params;
      instance.game->declare(params);
      params.read(point);
      if (!distinct.add(params.resolved())) return;
      instance.identity = identify(entry().name, params.resolved(), positions);
      add_shard(at_place(params_.place, [&] { return instance.game->size(); }), plan);
      add_positions(*instance.game, texts);
      for (const Option& param : params.all()) instance.params.push_back(setting_of(param).second);
      instances_.push_back(std::move(instance));
    });
    params_ = std::move(distinct).as_grids();
    if (*keep_table_ && plan.work() / algorithms_.size() > kMaxRows) {
      throw InputError(
          options["keep_table"].place,
          "the tables are too large to keep: the limit is " + counted(kMaxRows, "row"));
    }
    tables_ = chance_tables(*sample);
    for (TableSchema& table : tables_) {
      table.written = table.name != ChanceGame::kTable || *keep_table_;
      for (std::size_t i = 0; i < declared.all().size(); ++i) {
        table.columns[i].in_headline = declared.all()[i].is_required || varies(i);
      }
    }
    plan.details = {
        fmt::format("{}, with {} of parameters", entry().name, counted(instances_.size(), "set"))};
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override {
    if (!tables_.empty()) return tables_;
    return tables_of({}, {{{"value", ColumnType::real,
                            "What best play is worth. Each game adds its parameters, and columns "
                            "and tables of its own"}}});
  }

  void run_shard(std::size_t shard, ShardContext& context) override {
    const Instance& instance = instances_[shard];
    const std::size_t details = algorithms_.size();
    const auto emit = [&](std::size_t point, std::size_t table, const Row& row) {
      context.emit_for({point}, table, extended(instance.params, row));
    };
    for (std::size_t own = 0; own < algorithms_.size(); ++own) {
      const Algorithm algorithm = algorithms_[own];
      const bool gives_details = own == 0 && context.needs(details);
      if (!gives_details && !context.needs(own)) continue;
      const double start = context.seconds();
      ChanceGame::Run run{
          algorithm == Algorithm::expectimax ? chance::Method::memo : chance::Method::bottom_up,
          context};
      if (gives_details) {
        run.emit = [&](std::size_t detail, const Row& row) { emit(details, 1 + detail, row); };
        run.keep_table = *keep_table_;
      }
      const auto [summary, evaluated] = instance.game->solve(run);
      for (const Row& row : summary) {
        emit(own, 0, extended(row, {name_of(algorithm), integer_cell(evaluated)}));
      }
      emit(own, tables_.size() - 1, {name_of(algorithm), context.seconds() - start});
    }
  }

  // Holds each row of the summary to the first algorithm's.
  [[nodiscard]] RowVisitor reviewer(std::size_t table, std::vector<Rows>& tables) const override {
    if (table != 0 || algorithms_.size() == 1) return {};
    Rows& disagreements = tables[tables_.size() - 2];
    return [this, &disagreements, unmatched = std::deque<Row>()](const Row& row) mutable {
      if (row.end()[-kAfterResult] == Cell(name_of(algorithms_[0]))) {
        unmatched.push_back(row);
        return;
      }
      const Row& first = unmatched.at(0);
      const auto params = std::ssize(instances_[0].params);
      if (!std::equal(row.begin() + params, row.end() - kAfterResult, first.begin() + params)) {
        disagreements.push_back(extended(Row(row.begin(), row.begin() + params),
                                         {result_text(first), result_text(row)}));
      }
      unmatched.pop_front();
    };
  }

  [[nodiscard]] const Points* points() const override { return this; }

 private:
  struct Instance {
    std::unique_ptr<ChanceGame> game;
    Row params;
    Identity identity;  // With all the positions, since their count of work is shared.
  };

  // An instance has a point for each algorithm's summary, and then one for the other tables.
  [[nodiscard]] std::size_t points_each() const { return algorithms_.size() + 1; }
  [[nodiscard]] Identity identity(std::size_t point) const override {
    const Identity& instance = instances_[point / points_each()].identity;
    const std::size_t own = point % points_each();
    return own < algorithms_.size() ? identify(instance, algorithms_[own])
                                    : identify(instance, "details", *keep_table_);
  }
  [[nodiscard]] std::string name(std::size_t point,
                                 const std::vector<TableSchema>& tables) const override {
    const std::size_t own = point % points_each();
    return listed(
        {key_text(tables[0], key(point, 0)),
         own < algorithms_.size() ? "algorithm = " + name_of(algorithms_[own]) : "tables"});
  }
  [[nodiscard]] Row key(std::size_t point, std::size_t /*table*/) const override {
    return instances_[point / points_each()].params;
  }

  [[nodiscard]] const ChanceGameEntry& entry() const { return chance_games()[game_]; }

  [[nodiscard]] bool varies(std::size_t param) const {
    return std::ranges::any_of(instances_, [&](const Instance& instance) {
      return instance.params[param] != instances_[0].params[param];
    });
  }

  std::vector<Value> read_positions(const OptionSet& options, Inputs& inputs, const Value& point) {
    const auto read = [&](std::string_view text) {
      const std::unique_ptr<ChanceGame> probe = entry().make();
      OptionSet params;
      probe->declare(params);
      params.read(point);
      static_cast<void>(probe->size());
      probe->add_position(text);
    };
    ListFormat format = one_column_of("position", read_by(read));
    format.fields[0].names.emplace_back("hand");
    return given_.read(options, inputs, format).values();
  }

  void add_positions(ChanceGame& game, const std::vector<Value>& texts) const {
    for (const Value& text : texts) {
      try {
        game.add_position(text.text);
      } catch (const InputError& error) {
        throw InputError(text.place, fmt::format("{} is not a position of {}: {}",
                                                 in_quotes(text.text), entry().name, error.what()));
      }
    }
  }

  void add_shard(const ChanceGame::Size& size, Plan& plan) const {
    const bool fills =
        std::ranges::find(algorithms_, Algorithm::backward_induction) != algorithms_.end();
    plan.shards.push_back({.work = size.positions * algorithms_.size(),
                           .exclusive = fills && size.seconds > kExclusiveSeconds,
                           .bytes = size.bytes,
                           .points = static_cast<std::uint32_t>(points_each())});
    plan.seconds += size.seconds * static_cast<double>(algorithms_.size());
    if (*keep_table_) plan.seconds += 2e-6 * static_cast<double>(size.positions);
  }

  // Of a row of the summary.
  [[nodiscard]] std::string result_text(const Row& row) const {
    std::string text = std::get<std::string>(row.end()[-kAfterResult]) + ":";
    for (std::size_t i = instances_[0].params.size(); i < row.size() - kAfterResult; ++i) {
      const Column& column = tables_[0].columns[i];
      text += fmt::format(" {}={}", column.name, cell_text(column.type, row[i]));
    }
    return text;
  }

  std::size_t game_ = 0;
  Value params_;
  GivenPositions given_;
  std::vector<Algorithm> algorithms_{Algorithm::backward_induction};
  std::optional<bool> keep_table_;

  std::vector<Instance> instances_;
  std::vector<TableSchema> tables_;
};

}  // namespace

std::span<const ChanceGameEntry> chance_games() {
  static const std::array kGames{world_series_entry(),       probabilistic_tic_tac_toe_entry(),
                                 one_sided_bear_off_entry(), two_sided_bear_off_entry(),
                                 blackjack_entry(),          draw_poker_entry()};
  return kGames;
}

std::vector<TableSchema> chance_tables(ChanceGame& game) {
  OptionSet declared;
  game.declare(declared);
  std::vector<Column> params;
  params.reserve(declared.all().size());
  for (const Option& param : declared.all()) params.push_back(setting_of(param).first);
  return tables_of(params, game.layout());
}

ExperimentKind make_chance_kind() {
  return {"chance",
          "Solves games with luck in them, by expectimax and backward induction",
          make_experiment<ChanceExperiment>,
          {{"strategy of draw-poker", poker::kStrategies}}};
}

}  // namespace gamesweep
