#include "runners/kinds/temperatures/scripted.hpp"

#include <deque>
#include <unordered_map>

#include "core/catalog/scripts.hpp"
#include "core/cgt/printer.hpp"
#include "core/solvers/textual/canonical_forms.hpp"
#include "runners/kinds/common/game_instances.hpp"

namespace gamesweep::temperatures_kind {
namespace {

// Nearest first, by moves of either player in any order.
template <class Visit>
void for_each_reached(const textual::Partizan& rules, MemoryBudget& memory, const Visit& visit) {
  textual::PositionStore seen(memory, 1);
  std::deque<const textual::Node*> waiting{seen.intern(rules.start())};
  for (; !waiting.empty(); waiting.pop_front()) {
    const std::string_view position = waiting.front()->text();
    visit(position);
    for (const Side side : kSides) {
      if (side == Side::right && rules.is_impartial()) break;
      for (const std::string& option : rules.options(position, side)) {
        const std::uint32_t known = seen.size();
        const textual::Node* const node = seen.intern(option);
        if (node->number == known) waiting.push_back(node);
      }
    }
  }
}

}  // namespace

// What one thread knows of one instance.
class ScriptedSurvey::Appraiser {  // NOLINT(clang-analyzer-optin.performance.Padding): few exist.
 public:
  Appraiser(const textual::Partizan& rules, const Report& report, MemoryBudget& memory)
      : rules_(rules),
        longest_text_(static_cast<std::size_t>(report.value_bytes)),
        remarks_(report.remarks()),
        lease_(memory, 0, 0),
        forms_(store_, rules, memory, {}) {}

  [[nodiscard]] bool serves(const textual::Partizan& rules) const { return &rules == &rules_; }

  const cgt::Appraisal& of(std::string_view position) {
    constexpr std::uint64_t kThermographBytes = 800;
    const cgt::Game game = forms_.of(position);
    if (const auto known = appraisals_.find(game); known != appraisals_.end()) return known->second;
    const cgt::Thermograph& graph = operators_.thermograph(game);
    // A script's position is not in the notation, and so cannot stand for a long value.
    std::string text = cgt::try_print(store_, game, cgt::Style::nested, longest_text_)
                           .value_or("too long: raise value_bytes");
    textual::require_room(lease_, bytes_ += kThermographBytes + text.size());
    return appraisals_[game] = {digests_.of(game), std::move(text), graph.mean, graph.temperature,
                                remarks_(operators_, game)};
  }

 private:
  const textual::Partizan& rules_;
  std::size_t longest_text_;
  cgt::Remarks remarks_;
  MemoryLease lease_;
  std::uint64_t bytes_ = 0;
  cgt::GameStore store_;
  textual::CanonicalForms forms_;
  cgt::Operators operators_{store_};
  cgt::Digests digests_{store_};
  std::unordered_map<cgt::Game, cgt::Appraisal> appraisals_;
};

ScriptedSurvey::ScriptedSurvey(const std::shared_ptr<const script::Script>& script, Value& params,
                               Value& positions, Inputs& inputs, Report& report,
                               TemperaturePoints& points)
    : report_(report), points_(points) {
  if (!script->is_normal_play()) {
    throw InputError(Place{script->file()},
                     "only a game in which whoever cannot move loses has temperatures, and this "
                     "has 'final' or 'scoring'");
  }
  read_params(script, params, report);
  at_place(positions.place, [&] { read_positions(positions, inputs); });
}

ScriptedSurvey::~ScriptedSurvey() = default;

void ScriptedSurvey::read_params(const std::shared_ptr<const script::Script>& script, Value& params,
                                 Report& report) {
  constexpr std::size_t kMostInstances = 100'000;
  ScriptParams sample(script, false);
  OptionSet declared;
  sample.declare(declared);
  report.has_cells = false;
  report.scope = {{.name = "instance", .reduce = Reduce::key, .hidden = true}};
  cells_of_params(declared, &report.scope, true);

  const Identity text = identify(script->text());
  DistinctPoints distinct;
  ParamGrids(params, declared, script->file(), kMostInstances).for_each([&](const Value& point) {
    ScriptParams own(script, false);
    OptionSet options;
    own.declare(options);
    options.read(point);
    if (!distinct.add(options.resolved())) return;
    instances_.push_back(
        {extended({integer_cell(instances_.size())}, cells_of_params(options, nullptr, true)),
         identify(text, options.resolved()), own.game()});
  });
  params = std::move(distinct).as_grids();
}

void ScriptedSurvey::read_positions(Value& positions, Inputs& inputs) {
  const bool is_absent = positions.kind == Value::Kind::table && positions.items.empty();
  if (is_absent ||
      (positions.kind == Value::Kind::text && same_name(positions.text, "reachable"))) {
    positions = Value::of_text("reachable");
    // Here a fault is found before any work.
    for (const Instance& instance : instances_) std::ignore = instance.game->start();
    return;
  }
  const Entries texts = inputs.entries(positions, one_column_of("position", may_be_scripted));
  if (texts.empty()) throw InputError("'positions' is empty");
  limit_sweep(texts.size() * instances_.size(), GameInstances::kMaxPositions, "position", {});
  for (std::size_t index = 0; index < texts.size(); ++index) {
    named_.push_back(
        at_place(texts.place(index), [&] { return textual::from_printable(texts.text(index)); }));
  }
  positions = texts.resolved();
  points_.name_positions(named_.size(), instances_.size(),
                         [this](std::size_t place) { return textual::printable(named_[place]); });
}

Plan ScriptedSurvey::plan() {
  Plan plan{.unit = named_.empty() ? "scope" : "position", .memory_grows = true};
  for (const Instance& instance : instances_) {
    points_.add_scope(instance.scope, instance.identity, {1}, plan);
  }
  points_.count_points(plan);
  return plan;
}

void ScriptedSurvey::run_shard(std::size_t shard, ShardContext& context) {
  const Instance& instance = instances_[points_.scope_of_shard(shard)];
  const textual::Partizan& rules = *instance.game->partizan();
  std::unique_ptr<Appraiser> appraiser = appraisers_.take();
  const MemoryBudget& memory = context.memory();
  if (!appraiser || !appraiser->serves(rules) || memory.available() < memory.total() / 2) {
    appraiser.reset();
    appraiser = std::make_unique<Appraiser>(rules, report_, context.memory());
  }
  if (named_.empty()) {
    points_.tally_survey(shard, context, [&](Tally& tally) {
      for_each_reached(rules, context.memory(), [&](std::string_view position) {
        tally.add(0, appraiser->of(position), [&] { return textual::printable(position); });
      });
    });
    return;
  }
  points_.tally_named(shard, context, [&](std::size_t place) {
    return TemperaturePoints::Appraised{0, appraiser->of(named_[place])};
  });
  appraisers_.put_back(std::move(appraiser));
}

void ScriptedSurvey::release_memory() { appraisers_.clear(); }

}  // namespace gamesweep::temperatures_kind
