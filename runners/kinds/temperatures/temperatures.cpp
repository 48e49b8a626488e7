// kind = "temperatures": the value, mean and temperature of every position of a real game.
#include <fmt/format.h>

#include "core/catalog/catalog.hpp"
#include "core/ruleset/partizan/position_text.hpp"
#include "core/ruleset/partizan/surveys/survey.hpp"
#include "runners/kinds/common/script_key.hpp"
#include "runners/kinds/common/spares.hpp"
#include "runners/kinds/temperatures/scripted.hpp"
#include "runners/model/sweep.hpp"

namespace gamesweep {
namespace {

using partizan::Scope;
using partizan::Survey;

constexpr std::size_t kMaxScopes = 1000;
constexpr std::uint64_t kPositionsKeptUnasked = 2'000'000;
// A thread's heap keeps what its caches have given back to the budget.
constexpr std::uint64_t kRoomForAThread = std::uint64_t{8} << 20;

class TemperaturesExperiment final : public Experiment {
 public:
  void declare(OptionSet& options) override {
    using namespace codec;
    Codec<std::string> game = text();
    game.type =
        joined(trait_of_each(partizan_games(), &partizan::Traits::name), " | ") + " | FILE.lua";
    options.add("game", game_, game, "The game").require();
    script_key_.declare(options);
    options.add("params", params_, raw("a grid, or a list of grids"),
                "A script's parameters. Their columns replace width, height and max_cells");
    const auto sizes = sweep(integer(1, partizan::kMaxCells));
    options.add("width", widths_, sizes,
                "A grid's columns. Without max_cells, every way to fill the grid is listed");
    options.add("height", heights_, sizes, "Its rows; 1 by default for a game played along a row");
    options.add("size", sizes_, sizes,
                "In place of those two: a square, or one row for such a game");
    options.add("max_cells", max_cells_, sizes,
                "Lists the connected regions of up to this many cells, once up to symmetry, that "
                "fit the grid if there is one; for Snort with no grid, the connected graphs");
    options.add("max_pieces", max_pieces_, optional(integer(0, partizan::Fillings::kMaxPieceLimit)),
                "The most amazons, stones, toads, frogs or marked vertices that a player has");
    options.add("positions", positions_, raw(R"(text; a list; or { file = "..." })"),
                "In place of all those: named positions, of any size. A script's default is "
                "\"reachable\": all that its start leads to");
    report_.declare(options);
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    if (const auto script = script_key_.load(game_, options, inputs)) {
      return prepare_script(script, options, inputs);
    }
    if (options["params"].is_given) {
      throw InputError(options["params"].place,
                       "'params' is for a script; give 'size', 'width' or 'height' by themselves");
    }
    rules_ = partizan_games()[at_place(options["game"].place, [&] {
      return require_name("game", game_, trait_of_each(partizan_games(), &partizan::Traits::name));
    })];
    game_ = rules_->traits().name;
    Plan plan{.unit = "position"};
    if (options["positions"].is_given) {
      plan_named(options, inputs, plan);
    } else {
      plan_surveys(options, plan);
    }
    if (!report_.keep_positions) report_.keep_positions = plan.work() <= kPositionsKeptUnasked;
    if (!*report_.keep_positions && !options["keep_positions"].is_given) {
      plan.details.emplace_back(
          "the table `positions` is left out; keep_positions = true keeps it");
    }
    points_.count_points(plan);
    check_columns(options);
    plan.seconds = static_cast<double>(plan.work()) * 10e-6;
    plan.memory_grows = true;
    plan.room_for_each = kRoomForAThread;
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override { return report_.tables(); }

  void run_shard(std::size_t shard, ShardContext& context) override {
    if (scripted_) {
      scripted_->run_shard(shard, context);
      return;
    }
    std::unique_ptr<cgt::Appraiser> appraiser = appraisers_.take();
    if (!appraiser) {
      appraiser =
          std::make_unique<cgt::Appraiser>(*rules_, static_cast<std::size_t>(report_.value_bytes),
                                           context.memory(), report_.remarks());
    }
    if (named_.empty()) {
      points_.tally_survey(shard, context, [&](temperatures_kind::Tally& tally) {
        survey_slice(shard, *appraiser, tally);
      });
    } else {
      points_.tally_named(shard, context, [&](std::size_t place) {
        const partizan::Setup& named = named_[place];
        return temperatures_kind::TemperaturePoints::Appraised{
            partizan::count_of(named.position.in_play()),
            appraiser->of(named.board, named.position, true)};
      });
    }
    appraisers_.put_back(std::move(appraiser));
  }

  [[nodiscard]] const Points* points() const override { return &points_; }

  void release_memory() override {
    appraisers_.clear();
    if (scripted_) scripted_->release_memory();
  }
  void finish(std::vector<Rows>& tables) const override { report_.finish(game_, tables); }

 private:
  static Row cells_of(const Scope& scope) {
    return {integer_cell(scope.width), integer_cell(scope.height), integer_cell(scope.max_cells)};
  }

  void survey_slice(std::size_t shard, cgt::Appraiser& appraiser,
                    temperatures_kind::Tally& tally) const {
    const Survey& survey = surveys_[points_.scope_of_shard(shard)];
    // Only the smaller regions of a survey come up again, and those as followers.
    const bool may_recur = survey.scope().max_cells == 0;
    survey.for_each(slices_[shard], [&](const partizan::Board& board,
                                        const partizan::Position& position) {
      tally.add(partizan::count_of(position.in_play()), appraiser.of(board, position, may_recur),
                [&] { return partizan::call_text(*rules_, board, position); });
    });
  }

  Plan prepare_script(const std::shared_ptr<const script::Script>& script, const OptionSet& options,
                      Inputs& inputs) {
    for (const char* key : {"width", "height", "size", "max_cells", "max_pieces"}) {
      if (!options[key].is_given) continue;
      throw InputError(options[key].place,
                       fmt::format("a script takes its parameters in 'params', and no '{}'", key));
    }
    constexpr std::int64_t kBytesOfAScriptsValue = 4096;
    if (!options["value_bytes"].is_given) report_.value_bytes = kBytesOfAScriptsValue;
    if (!report_.keep_positions) report_.keep_positions = true;
    params_.place = options["params"].place;
    Plan plan = scripted_.emplace(script, params_, positions_, inputs, report_, points_).plan();
    check_columns(options);
    return plan;
  }

  void check_columns(const OptionSet& options) const {
    report_.more.refuse_repeats(options, tables()[temperatures_kind::kValues]);
  }

  void plan_named(const OptionSet& options, Inputs& inputs, Plan& plan) {
    for (const char* key : {"width", "height", "size", "max_cells", "max_pieces"}) {
      if (!options[key].is_given) continue;
      throw InputError(options[key].place, fmt::format("give 'positions' or '{}', not both", key));
    }
    const auto parse = [&](std::string_view text) {
      return partizan::parse_position(*rules_, text, partizan_games());
    };
    const Entries texts = inputs.entries(positions_, one_column_of("position", read_by(parse)));
    if (texts.empty()) throw InputError(options["positions"].place, "'positions' is empty");
    named_.reserve(texts.size());
    for (std::size_t index = 0; index < texts.size(); ++index) {
      const std::string_view written = texts.text(index);
      try {
        named_.push_back(parse(written));
      } catch (const InputError& error) {
        throw InputError(texts.place(index), fmt::format("{} is not a position of {}: {}",
                                                         in_quotes(written), game_, error.what()));
      }
    }
    positions_ = texts.resolved();
    points_.name_positions(named_.size(), 1, [this](std::size_t place) {
      return partizan::call_text(*rules_, named_[place].board, named_[place].position);
    });
    points_.add_scope(cells_of({}), identify(game_), {}, plan);
  }

  [[nodiscard]] bool in_rows() const { return rules_->traits().reach == partizan::Reach::row; }

  void check_scope_keys(const OptionSet& options) const {
    const Place& place = options[widths_.empty() ? "height" : "width"].place;
    if (!sizes_.empty() && !(widths_.empty() && heights_.empty())) {
      throw InputError(place, "give 'size', or 'width' and 'height', not both");
    }
    if (widths_.empty() ? !heights_.empty() : heights_.empty() && !in_rows()) {
      throw InputError(place, "'width' and 'height' go together");
    }
    if (sizes_.empty() && widths_.empty() && max_cells_.empty()) {
      throw InputError(options["game"].place,
                       "give 'max_cells', 'size', 'width' and 'height', or 'positions'");
    }
  }

  // As in a Scope, 0 stands for no grid, or for no limit on the cells.
  [[nodiscard]] Sweep sweep_scopes(const OptionSet& options) const {
    const auto axis = [&](const char* key, std::int64_t fallback) {
      return SweepAxis::of(options[key]).or_else(Value::of_integer(fallback));
    };
    if (!sizes_.empty()) return Sweep({axis("size", 0), axis("max_cells", 0)});
    return Sweep({axis("width", 0), axis("height", widths_.empty() ? 0 : 1), axis("max_cells", 0)});
  }

  [[nodiscard]] Scope scope_at(const SweepPoint& point) const {
    const auto number = [&](const char* key) { return static_cast<int>(point[key].integer); };
    Scope scope = sizes_.empty() ? Scope{number("width"), number("height")}
                                 : Scope{number("size"), in_rows() ? 1 : number("size")};
    scope.max_cells = number("max_cells");
    if (max_pieces_) scope.max_pieces = static_cast<int>(*max_pieces_);
    return scope;
  }

  void plan_surveys(const OptionSet& options, Plan& plan) {
    check_scope_keys(options);
    const char* const grid_key = sizes_.empty() ? "width" : "size";
    const Place& place = options[max_cells_.empty() ? grid_key : "max_cells"].place;
    const Sweep scopes = sweep_scopes(options);
    limit_sweep(scopes.size(), kMaxScopes, "scope", place);
    for (const SweepPoint& point : scopes) {
      const Scope scope = scope_at(point);
      surveys_.push_back(at_place(place, [&] { return Survey(*rules_, scope); }));
      std::vector<std::uint64_t> works;
      for (const Survey::Slice& slice : surveys_.back().slices()) {
        slices_.push_back(slice);
        works.push_back(std::max<std::uint64_t>(slice.positions, 1));
      }
      if (works.empty()) {
        surveys_.pop_back();
        continue;
      }
      points_.add_scope(
          cells_of(surveys_.back().scope()),
          identify(game_, scope.width, scope.height, scope.max_cells, scope.max_pieces), works,
          plan);
    }
    plan.details.push_back(game_ + ": " + counted(scopes.size(), "scope") +
                           (max_cells_.empty() ? "" : "; the count of regions is an estimate"));
  }

  std::string game_;
  ScriptKey script_key_;
  Value params_;
  std::vector<std::int64_t> widths_;
  std::vector<std::int64_t> heights_;
  std::vector<std::int64_t> sizes_;
  std::vector<std::int64_t> max_cells_;
  std::optional<std::int64_t> max_pieces_;
  Value positions_;
  temperatures_kind::Report report_;
  temperatures_kind::TemperaturePoints points_{report_};

  const partizan::Rules* rules_ = nullptr;
  std::optional<temperatures_kind::ScriptedSurvey> scripted_;
  std::vector<Survey> surveys_;
  std::vector<Survey::Slice> slices_;  // By shard.
  std::vector<partizan::Setup> named_;
  Spares<std::unique_ptr<cgt::Appraiser>> appraisers_;
};

}  // namespace

ExperimentKind make_temperatures_kind() {
  return {"temperatures", "Lists the value, mean and temperature of every position of a real game",
          make_experiment<TemperaturesExperiment>};
}

}  // namespace gamesweep
