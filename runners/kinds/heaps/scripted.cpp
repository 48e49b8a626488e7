#include "runners/kinds/heaps/scripted.hpp"

#include "core/catalog/scripts.hpp"
#include "core/solvers/textual/canonical_forms.hpp"
#include "runners/kinds/common/game_instances.hpp"

namespace gamesweep::heaps {

ScriptedHeaps::ScriptedHeaps(const std::shared_ptr<const script::Script>& script, Value& params) {
  constexpr std::size_t kMostInstances = 100'000;
  if (script->is_partizan() || !script->is_normal_play()) {
    throw InputError(
        Place{script->file()},
        "only an impartial game has nim values: it needs 'moves', and no 'final' or 'scoring'");
  }
  ScriptParams sample(script, false);
  OptionSet declared;
  sample.declare(declared);
  cells_of_params(declared, &columns_, true);
  for (Column& column : columns_) {
    if (find_name(column.name, {"heap", "code", "period"})) column.name.insert(0, "param_");
  }
  DistinctPoints distinct;
  ParamGrids(params, declared, script->file(), kMostInstances).for_each([&](const Value& point) {
    ScriptParams own(script, false);
    OptionSet options;
    own.declare(options);
    options.read(point);
    if (!distinct.add(options.resolved())) return;
    instances_.push_back({cells_of_params(options, nullptr, true),
                          identify(script->text(), options.resolved()), own.game()});
  });
  params = std::move(distinct).as_grids();
}

void ScriptedHeaps::for_each_value(const Instance& instance, std::size_t count,
                                   const std::function<std::string(std::size_t)>& position,
                                   ShardContext& context,
                                   const std::function<void(std::size_t, std::int64_t)>& visit) {
  cgt::GameStore store;
  textual::CanonicalForms forms(store, *instance.game->partizan(), context.memory(), {});
  for (std::size_t number = 0; number < count; ++number) {
    visit(number, store.name(forms.of(position(number))).value().nimber);
    context.report(static_cast<double>(number + 1) / static_cast<double>(count));
  }
}

}  // namespace gamesweep::heaps
