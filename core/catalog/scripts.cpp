#include "core/catalog/scripts.hpp"

#include <array>

#include "core/catalog/arena.hpp"
#include "core/catalog/textual/roots.hpp"
#include "core/ruleset/evaluation.hpp"
#include "core/ruleset/textual/misere.hpp"

namespace gamesweep {

void ScriptParams::declare(OptionSet& options) {
  script::Script::declare(values_, options);
  if (has_turns_ && script_->is_partizan()) {
    options.add("mover", mover_, codec::choice<Side>({"left", "right"}), "Who moves first");
  }
}

std::shared_ptr<const script::ScriptedGame> ScriptParams::game() const {
  return std::make_shared<const script::ScriptedGame>(script::Calls(script_, values_), mover_);
}

std::unique_ptr<Arena> ScriptParams::make() const { return make_text_arena(game()); }

std::unique_ptr<Arena> ScriptParams::make_misere() const {
  return make_text_arena(textual::misere(game()));
}

GameEntry script_entry(std::string_view name, const std::shared_ptr<const script::Script>& script) {
  static constexpr std::array kEvaluations{Term{"evaluate", "The script's own"},
                                           games::kNoEvaluation};
  return {.name = name,
          .position_form = script->is_partizan()
                               ? "A string, as the script writes it; `right: ` before it names the "
                                 "mover"
                               : "A string, as the script writes it",
          .params = [script] { return std::make_unique<ScriptParams>(script); },
          .is_solved_by = textual::algorithms_for_texts(script->is_normal_play()),
          .evaluations =
              std::span(kEvaluations).subspan(script->has(script::Function::evaluate) ? 0 : 1),
          .has_features = script->has(script::Function::features)};
}

}  // namespace gamesweep
