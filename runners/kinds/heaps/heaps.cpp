// kind = "heaps": nim values of heap games and of impartial scripts, and periods that are proved.
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "runners/kinds/common/batches.hpp"
#include "runners/kinds/common/given_positions.hpp"
#include "runners/kinds/common/script_key.hpp"
#include "runners/kinds/heaps/scripted.hpp"
#include "runners/kinds/heaps/sequence.hpp"
#include "runners/model/sweep.hpp"

namespace gamesweep {
namespace heaps {
namespace {

enum Table : std::uint8_t { kSummary, kValues, kPositions, kDisagreements, kTimings };

constexpr std::int64_t kLargestHeap = 2'000'000'000;
constexpr std::size_t kMostGames = 1'000'000;
constexpr std::size_t kLargestSet = 10'000;
constexpr std::uint64_t kValuesKeptUnasked = 20'000'000;

Codec<std::string> code_codec() {
  Codec<std::string> code = codec::text();
  code.read = [](const Value& given) {
    if (given.kind != Value::Kind::real) return given.require(Value::Kind::text).text;
    for (int digits = 1; digits < std::numeric_limits<double>::digits10; ++digits) {
      std::string text = fmt::format("{:.{}f}", given.real, digits);
      if (std::stod(text) == given.real) return text;
    }
    throw InputError("so long a code must be in quotes");
  };
  return code;
}

// One set, or a list of sets.
std::vector<Rules> read_sets(const Value& given) {
  const std::vector<Value> items = given.as_list();
  const bool is_nested = !items.empty() && items[0].kind == Value::Kind::list;
  std::vector<Rules> games;
  for (Value set : is_nested ? items : std::vector{given}) {
    set.name = "subtract";
    const std::vector<std::int64_t> numbers = codec::sweep(codec::integer(1, kMostTaken)).read(set);
    limit_sweep(numbers.size(), kLargestSet, "number", set.place);
    games.push_back(Rules::of_subtraction({numbers.begin(), numbers.end()}));
  }
  return games;
}

// Sums up a game's values as they come.
struct Extremes {
  void add(std::size_t heap, std::int64_t value) {
    if (value > greatest) greatest_at = heap;
    greatest = std::max(greatest, value);
    losses += value == 0 ? 1 : 0;
    last_loss = value == 0 ? heap : last_loss;
  }
  [[nodiscard]] Row cells() const {
    return {greatest, integer_cell(greatest_at), losses, integer_cell(last_loss)};
  }

  std::int64_t greatest = 0;
  std::size_t greatest_at = 0;
  std::int64_t losses = 0;
  std::size_t last_loss = 0;
};

// A point is one game, or one set of a script's parameters.
class HeapsExperiment final : public Experiment, private Points {
 public:
  void declare(OptionSet& options) override {
    using namespace codec;
    options.add(
        "code", codes_, sweep(code_codec()),
        R"(An octal code such as "0.77", in which ? stands for every digit; or "grundy", for Grundy's game)");
    options.add("subtract", subtract_, raw("a list of numbers; or a list of such lists"),
                "What a move of a subtraction game may take");
    options.add("heap", last_heap_, optional(integer(0, kLargestHeap)),
                "The largest heap. A script's heaps are the positions 0, 1, 2...");
    options.add("algorithm", algorithms_, sweep(choice<Algorithm>(names_of(kAlgorithms))),
                "Any after the first are checked against it");
    options.add("keep_values", keeps_values_, optional(boolean()),
                "Whether to write `values`; by default, unless it would pass 20,000,000 rows");
    options.add("game", game_, optional(text()),
                "In place of `code`: an impartial script, whose `parts` are added by nim-sum");
    script_key_.declare(options);
    options.add("params", params_, raw("a grid, or a list of grids"), "The script's parameters");
    given_.declare(options, "In place of `heap`: positions of the script; the default is its start",
                   R"({ file = "..." })", "A file with a position on each line");
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    if (const auto script = script_key_.load(game_.value_or(""), options, inputs)) {
      read_script(script, options, inputs);
    } else {
      read_games(options);
    }
    const std::size_t count = scripted_ ? scripted_->instances().size() : games_.size();
    const auto heaps = static_cast<std::uint64_t>(last_heap_.value_or(0)) + 1;
    Plan plan{.unit = last_heap_ ? "heap" : "game",
              .details = {counted(count, "game")},
              .memory_grows = scripted_ || heaps > Sequence::kHeapsAssured};
    if (!keeps_values_ && count * heaps > kValuesKeptUnasked)
      plan.details.emplace_back("the table `values` is left out; keep_values = true keeps it");
    keeps_values_ = keeps_values_.value_or(count * heaps <= kValuesKeptUnasked);
    limit_sweep(count * heaps, *keeps_values_ ? kMaxRows : kMaxWork, "heap", options["heap"].place);
    const std::uint64_t bytes = std::min(heaps, Sequence::kHeapsAssured) * Sequence::kBytesAHeap;
    batches_ = Batches(plan, count, {.work = heaps, .bytes = bytes * algorithms_.size()});
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override {
    using enum ColumnType;
    const bool is_described = games_.empty() && !scripted_;
    const std::vector<Column> key = extended(
        scripted_ ? scripted_->columns() : std::vector<Column>(),
        {{"code", text,
          "The code, the set as {1,3,4}, or the script, whose parameters come before it"}});
    const Column value{"nim_value", integer, "Its nim value: 0 if the mover loses"};
    const Column algorithm{"algorithm", text, "The algorithm"};
    return {{.name = "summary",
             .help = "Each game",
             .gather = Gather::stream,
             .columns = extended(
                 key, {{"heap", integer,
                        "The largest heap; for a script's positions, the place of the last"},
                       {"period", integer, "The least period, or -1 unless these heaps prove it"},
                       {"preperiod", integer, "The first heap of the periodic part, likewise"},
                       {"proved_at", integer, "The largest heap that the proof needs, likewise"},
                       {"max_value", integer, "The greatest nim value"},
                       {"max_at", integer, "The first heap that has it"},
                       {"losses", integer, "The heaps of value 0"},
                       {"last_loss", integer, "The largest of them"}}),
             .headline = Headline::when_short},
            {.name = "values",
             .help = "Each heap, from 0",
             .gather = Gather::stream,
             .columns = extended(key, {{"heap", integer, "Its counters"}, value}),
             .written = is_described || (last_heap_ && *keeps_values_)},
            {.name = "positions",
             .help = "Each position of a script, when no `heap` is given",
             .gather = Gather::stream,
             .columns = extended(key, {{"position", text, "The position"}, value}),
             .headline = Headline::when_short,
             .written = !last_heap_},
            {.name = "disagreements",
             .help = "The first heap on which an algorithm differs from the first",
             .gather = Gather::stream,
             .columns = extended(key, {algorithm, {"heap", integer, "Its counters"}}),
             .lists_failures = true},
            {"timings", "The time of each algorithm", Gather::stream,
             extended(key, {algorithm, {"seconds", real, "Seconds on the clock"}})}};
  }

  void run_shard(std::size_t shard, ShardContext& context) override {
    batches_.run(shard, context, [&](std::size_t point, const Emit& emit) {
      scripted_ ? value_script(point, emit, context) : value_heaps(point, emit, context);
    });
  }

  [[nodiscard]] const Points* points() const override { return this; }

 private:
  void read_games(const OptionSet& options) {
    if (game_) {
      throw InputError(
          options["game"].place,
          "'game' takes a script, whose name ends in .lua; for others give 'code' or 'subtract'");
    }
    for (const char* key : {"params", "position", "positions"}) {
      if (options[key].is_given)
        throw InputError(options[key].place, in_quotes(key) + " is for a script");
    }
    at_place(options["code"].place, [&] {
      for (const std::string& pattern : codes_) {
        for (const std::string& code : codes_matching(pattern, kMostGames - games_.size()))
          games_.push_back(Rules::of_code(code));
      }
    });
    if (options["subtract"].is_given) {
      games_ = extended(std::move(games_),
                        at_place(options["subtract"].place, [&] { return read_sets(subtract_); }));
    }
    if (games_.empty()) throw InputError("give 'code', 'subtract', or a script as 'game'");
    if (!last_heap_) throw InputError("the key 'heap' is missing");
    std::set<std::string> names;
    std::erase_if(games_, [&](const Rules& game) { return !names.insert(game.name).second; });
  }

  void read_script(const std::shared_ptr<const script::Script>& script, const OptionSet& options,
                   Inputs& inputs) {
    for (const char* key : {"code", "subtract", "algorithm"}) {
      if (options[key].is_given)
        throw InputError(options[key].place, in_quotes(key) + " cannot stand beside a script");
    }
    algorithms_.clear();
    params_.place = options["params"].place;
    scripted_.emplace(script, params_);
    texts_ = given_.read(options, inputs, one_column_of("position", may_be_scripted));
    if (last_heap_ && !texts_.empty())
      throw InputError(options["heap"].place, "give 'heap' or positions, and not both");
  }

  void value_heaps(std::size_t point, const Emit& emit, ShardContext& context) const {
    const auto last = static_cast<std::size_t>(*last_heap_);
    const Row start = key(point, kSummary);
    std::optional<Sequence> first;
    for (std::size_t turn = 0; turn < algorithms_.size(); ++turn) {
      const std::string name(kAlgorithms[static_cast<std::size_t>(algorithms_[turn])].name);
      const double started = context.seconds();
      Sequence found = Sequence::compute(
          games_[point], last, algorithms_[turn], identify(identity(point), turn).low, context,
          [&](double done) {
            context.report(batches_.share_at(point, (static_cast<double>(turn) + done) /
                                                        static_cast<double>(algorithms_.size())));
          });
      emit(kTimings, extended(start, {name, context.seconds() - started}));
      std::size_t heap = 0;
      while (first && heap <= last && found.at(heap) == first->at(heap)) ++heap;
      if (first && heap <= last) emit(kDisagreements, extended(start, {name, integer_cell(heap)}));
      if (!first) first = std::move(found);
    }
    Extremes extremes;
    Row row = extended(start, {{}, {}});
    for (std::size_t heap = 0; heap <= last; ++heap) {
      extremes.add(heap, first->at(heap));
      if (!*keeps_values_) continue;
      row[1] = integer_cell(heap);
      row[2] = integer_cell(first->at(heap));
      emit(kValues, row);
    }
    emit_summary(start, last, first->period, extremes, emit);
  }

  void value_script(std::size_t point, const Emit& emit, ShardContext& context) const {
    const ScriptedHeaps::Instance& instance = scripted_->instances()[point];
    const Row start = key(point, kSummary);
    const std::size_t count = last_heap_ ? static_cast<std::size_t>(*last_heap_) + 1
                                         : std::max<std::size_t>(texts_.size(), 1);
    const auto position = [&](std::size_t number) {
      if (last_heap_) return std::to_string(number);
      return texts_.empty() ? instance.game->start() : instance.game->parse(texts_.text(number));
    };
    const double started = context.seconds();
    Extremes extremes;
    ScriptedHeaps::for_each_value(
        instance, count, position, context, [&](std::size_t number, std::int64_t value) {
          extremes.add(number, value);
          if (!last_heap_)
            emit(kPositions, extended(start, {instance.game->text(position(number)), value}));
          if (last_heap_ && *keeps_values_)
            emit(kValues, extended(start, {integer_cell(number), value}));
        });
    emit_summary(start, count - 1, std::nullopt, extremes, emit);
    emit(kTimings, extended(start, {std::string("script"), context.seconds() - started}));
  }

  static void emit_summary(const Row& start, std::size_t last, const std::optional<Period>& period,
                           const Extremes& extremes, const Emit& emit) {
    const Row proof = period ? Row{integer_cell(period->length), integer_cell(period->start),
                                   integer_cell(period->proved_at)}
                             : Row(3, integer_cell(-1));
    emit(kSummary,
         extended(extended(extended(start, {integer_cell(last)}), proof), extremes.cells()));
  }

  [[nodiscard]] Identity identity(std::size_t point) const override {
    const Identity game = scripted_
                              ? identify(scripted_->instances()[point].identity, given_.identity())
                              : identify(games_[point].name, algorithms_);
    return identify(game, last_heap_, keeps_values_);
  }
  [[nodiscard]] std::string name(std::size_t point,
                                 const std::vector<TableSchema>& tables) const override {
    return key_text(tables[kSummary], key(point, kSummary));
  }
  [[nodiscard]] Row key(std::size_t point, std::size_t /*table*/) const override {
    return scripted_ ? extended(scripted_->instances()[point].params, {*game_})
                     : Row{games_[point].name};
  }

  std::vector<std::string> codes_;
  Value subtract_;
  std::optional<std::int64_t> last_heap_;
  std::vector<Algorithm> algorithms_{Algorithm::sparse_space};
  std::optional<bool> keeps_values_;
  std::optional<std::string> game_;
  ScriptKey script_key_;
  Value params_;
  GivenPositions given_;

  std::vector<Rules> games_;
  std::optional<ScriptedHeaps> scripted_;
  Entries texts_;
  Batches batches_;
};

}  // namespace
}  // namespace heaps

ExperimentKind make_heaps_kind() {
  return {"heaps",
          "Finds the nim values of octal games, subtraction games and impartial scripts, and "
          "proves their periods",
          make_experiment<heaps::HeapsExperiment>,
          {{"algorithm", heaps::kAlgorithms}}};
}

}  // namespace gamesweep
