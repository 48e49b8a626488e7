// kind = "retro": how the last few plies of a chess position could have gone.
#include <fmt/format.h>

#include "core/games/chess/chess.hpp"
#include "core/games/chess/fen.hpp"
#include "core/games/chess/retraction.hpp"
#include "runners/kinds/common/batches.hpp"
#include "runners/kinds/common/given_positions.hpp"
#include "runners/model/sweep.hpp"

namespace gamesweep {
namespace {

namespace chess = games::chess;

enum Table : std::uint8_t { kSummary, kAnswers, kHistories };

Codec<chess::Man> man_codec() {
  return {"a letter of FEN",
          [](const Value& value) {
            const std::string_view letter = trimmed(value.require(Value::Kind::text).text);
            if (const auto man = letter.size() == 1 ? chess::man_of(letter[0]) : std::nullopt)
              return *man;
            throw InputError("'missing' is one of KQRBNP for White, or kqrbnp for Black");
          },
          [](chess::Man man) { return Value::of_text({chess::letter_of(man)}); }};
}

class RetroExperiment final : public Experiment, private Points {
 public:
  void declare(OptionSet& options) override {
    options.add("game", game_, codec::choice<std::size_t>({"chess"}), "The game");
    given_.declare(options,
                   "FENs. All but the board may be left out or be `?`: the side to move and the en "
                   "passant square are then open, and nobody may castle. A king may be left off",
                   R"({ file = "..." })", "A file with a position on each line");
    options.add("plies", plies_, codec::sweep(codec::integer(1, 1000)), "How far to go back");
    options.add("missing", missing_, codec::optional(man_codec()),
                "A man who is left off the board, and whose square is asked for");
    options.add("limit", limit_, codec::integer(1, kMaxRows),
                "The most histories to find for each answer; `complete` says whether that was all");
    options.add("keep_histories", keeps_histories_, codec::boolean(), "Whether to write them");
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    const auto read = [&](std::string_view text) { return chess::completions(text, missing_); };
    texts_ = given_.read(options, inputs, one_column_of("position", read_by(read)));
    if (texts_.empty()) throw InputError("give 'position' or 'positions'");
    limit_sweep(texts_.size() * plies_.size(), GivenPositions::kMost, "position",
                options["plies"].place);
    for (const Value& text : texts_.values()) {
      try {
        static_cast<void>(read(text.text));
      } catch (const InputError& error) {
        throw InputError(text.place, fmt::format("{} is not a position of chess: {}",
                                                 in_quotes(text.text), error.what()));
      }
    }
    Plan plan{.unit = "position", .details = {counted(texts_.size(), "diagram")}};
    batches_ = Batches(plan, texts_.size() * plies_.size());
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override {
    using enum ColumnType;
    const std::vector<Column> key{{"position", text, "The diagram, as given"},
                                  {"plies", integer, "How far back"}};
    const Column completed{"completed", text,
                           "The diagram as a whole FEN, with any man who was left off"};
    const Column histories{
        "histories", integer,
        "The ways that the plies could have gone, up to `limit` for each answer"};
    const Column complete{"complete", boolean, "False if `limit` left some out"};
    return {
        {"summary", "Each diagram", Gather::stream,
         extended(key, {{"candidates", integer, "The legal positions that it could stand for"},
                        {"answers", integer, "Those that have a history"},
                        histories,
                        complete}),
         Headline::always},
        {"answers", "Each position that a diagram could stand for, and that has a history",
         Gather::stream,
         extended(key, {completed,
                        {"square", text, "Where the man who was left off stands"},
                        {"mover", text, "white or black"},
                        histories,
                        complete}),
         Headline::when_short},
        {.name = "histories",
         .help = "Each way that the plies could have gone",
         .gather = Gather::stream,
         .columns = extended(key, {{"earlier", text, "The FEN before them"},
                                   {"moves", text, "As in UCI, in playing order, split by spaces"},
                                   completed}),
         .headline = Headline::when_short,
         .written = keeps_histories_}};
  }

  void run_shard(std::size_t shard, ShardContext& context) override {
    batches_.run(shard, context,
                 [&](std::size_t point, const Emit& emit) { analyse(point, emit); });
  }

  [[nodiscard]] const Points* points() const override { return this; }

 private:
  void analyse(std::size_t point, const Emit& emit) const {
    const Row start = key(point, kSummary);
    const auto plies = static_cast<std::size_t>(plies_[point % plies_.size()]);
    const auto candidates = chess::completions(texts_.text(point / plies_.size()), missing_);
    std::int64_t answers = 0;
    std::int64_t total = 0;
    bool are_all_complete = true;
    for (const chess::Completion& candidate : candidates) {
      const auto& [position, square, passed] = candidate;
      const std::string completed = chess::fen_of(position);
      std::int64_t count = 0;
      const bool is_complete = chess::for_each_history(
          candidate, plies, [&](const chess::Position& earliest, auto line) {
            if (count == limit_) return false;
            ++count;
            if (keeps_histories_) {
              emit(kHistories,
                   extended(start, {chess::fen_of(earliest), moves_of(line), completed}));
            }
            return true;
          });
      if (count == 0) continue;
      emit(kAnswers, extended(start, {completed, square ? chess::square_text(*square) : "",
                                      lower_case(chess::name_of(position.mover)), count,
                                      integer_cell(is_complete)}));
      ++answers;
      total += count;
      are_all_complete = are_all_complete && is_complete;
    }
    emit(kSummary, extended(start, {integer_cell(candidates.size()), answers, total,
                                    integer_cell(are_all_complete)}));
  }

  static std::string moves_of(std::span<const chess::Retraction> line) {
    std::vector<std::string> moves;
    moves.reserve(line.size());
    for (const auto& [earlier, move] : line)
      moves.push_back(games::Chess::move_text(earlier, move));
    return joined(moves, " ");
  }

  [[nodiscard]] Identity identity(std::size_t point) const override {
    return identify(texts_.text(point / plies_.size()), plies_[point % plies_.size()],
                    std::string(1, missing_ ? chess::letter_of(*missing_) : ' '), limit_,
                    keeps_histories_);
  }
  [[nodiscard]] std::string name(std::size_t point,
                                 const std::vector<TableSchema>& tables) const override {
    return key_text(tables[kSummary], key(point, kSummary));
  }
  [[nodiscard]] Row key(std::size_t point, std::size_t /*table*/) const override {
    return {std::string(texts_.text(point / plies_.size())), plies_[point % plies_.size()]};
  }

  std::size_t game_ = 0;
  GivenPositions given_;
  std::vector<std::int64_t> plies_{1};
  std::optional<chess::Man> missing_;
  std::int64_t limit_ = 10'000'000;
  bool keeps_histories_ = true;

  Entries texts_;
  Batches batches_;
};

}  // namespace

ExperimentKind make_retro_kind() {
  return {"retro", "Finds every way that the last few plies of a chess position could have gone",
          make_experiment<RetroExperiment>};
}

}  // namespace gamesweep
