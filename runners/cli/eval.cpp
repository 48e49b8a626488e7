#include <fcntl.h>
#include <fmt/format.h>

#include <iostream>
#include <utility>

#include "core/catalog/formulas.hpp"
#include "core/catalog/notation.hpp"
#include "core/cgt/printer.hpp"
#include "core/cgt/thermograph.hpp"
#include "core/solvers/textual/canonical_forms.hpp"
#include "core/solvers/textual/reached_table.hpp"
#include "core/util/error.hpp"
#include "core/util/text.hpp"
#include "runners/cli/arguments.hpp"
#include "runners/cli/commands.hpp"
#include "runners/cli/messages.hpp"
#include "runners/cli/output/table_printer.hpp"
#include "runners/cli/output/thermograph_svg.hpp"
#include "runners/cli/scripts/script_file.hpp"
#include "runners/config/list_file.hpp"
#include "runners/engine/file.hpp"

namespace gamesweep::cli {

namespace {

using Fields = std::vector<std::pair<std::string, std::string>>;

struct Evaluation {
  Fields fields;  // The canonical form is first.
  cgt::Thermograph thermograph;
};

// Some take far longer than the form itself, so each has a limit of its own.
void add_facts(cgt::GameStore& store, cgt::Game value, Fields& fields) {
  cgt::Operators operators(store);
  std::vector<std::string> too_large;
  for (const GameFact& fact : game_facts()) {
    store.limit_work(cgt::kMaxNotationWork / 4);
    try {
      if (const auto text = fact.of(operators, value, cgt::Style::compact))
        fields.emplace_back(fact.name, *text);
    } catch (const InputError&) {
      too_large.emplace_back(fact.name);
    }
  }
  store.lift_work_limit();
  if (!too_large.empty()) fields.emplace_back("too_large", joined(too_large, ", "));
}

// `written` stands for a form that is too large to write out.
Evaluation evaluate_form(cgt::GameStore& store, cgt::Game value, const std::string& written,
                         const std::string& cool_by) {
  cgt::Thermographs thermographs(store);
  if (!cool_by.empty()) {
    const cgt::Game tax = read_game(store, trimmed(cool_by));
    if (!store.is_number(tax)) {
      throw InputError("--cool takes a number, and not " + in_quotes(cool_by));
    }
    store.limit_work(cgt::kMaxNotationWork);
    value = thermographs.cool(value, store.stop(tax, Side::left));
    store.lift_work_limit();
  }

  std::optional<std::string> canonical = cgt::try_print(store, value, cgt::Style::compact);
  if (!canonical && cool_by.empty()) {
    warn("the canonical form is too large to write out, so `canonical` is the game as given");
    canonical = written;
  }
  const cgt::Thermograph& graph = thermographs.of(value);
  Evaluation found{{{"canonical", canonical ? *canonical : cgt::print(store, value)},
                    {"left_stop", store.stop(value, Side::left).text()},
                    {"right_stop", store.stop(value, Side::right).text()},
                    {"mean", graph.mean.text()},
                    {"temperature", graph.temperature.text()},
                    {"outcome", std::string(1, cgt::outcome(store, value))}},
                   graph};
  add_facts(store, value, found.fields);
  if (const auto& name = store.name(value); name && name->number == 0 && name->ups == 0) {
    found.fields.emplace_back("nim_value", std::to_string(name->nimber));
  }
  return found;
}

// A script for sums gives a canonical form, unless it has cycles. Any other gives a value for the
// side to move, and if whoever cannot move loses, also a form when that is cheap, or asked for.
Evaluation evaluate_scripted(const script::ScriptedGame& game, const std::string& written,
                             const std::string& cool_by, bool needs_form) {
  constexpr std::uint64_t kCheapPositions = 20'000;
  const script::Script& script = game.calls().script();
  const std::string position = written.empty() ? game.start() : game.parse(written);
  if (needs_form && !script.is_normal_play()) {
    throw InputError(game.place(), "a game with 'final' or 'scoring' has no thermograph");
  }
  CappedWorkspace workspace;
  const auto form = [&] {
    cgt::GameStore store;
    textual::CanonicalForms forms(store, *game.partizan(), *workspace.budget(), {});
    return evaluate_form(store, forms.of(game.turn(position).position), game.text(position),
                         cool_by);
  };
  if (needs_form) return form();
  const bool is_for_sums = script.is_partizan() || script.has(script::Function::parts);
  try {
    if (is_for_sums) return form();
  } catch (const textual::CanonicalForms::Cycle& cycle) {
    warn(cycle.what());
  }

  const textual::ReachedTable table(game, std::span(&position, 1), workspace);
  Evaluation evaluation;
  if (!is_for_sums && script.is_normal_play() && !table.has_cycles() &&
      table.size() <= kCheapPositions) {
    try {
      evaluation = form();
    } catch (const InputError&) {
      evaluation = {};  // It has extra turns, or too large a nimber.
    }
  }
  const Verdict verdict = textual::verdict_of_value(game, table.value(position));
  evaluation.fields.insert(evaluation.fields.end(),
                           {{"value", verdict.value.text()},
                            {"distance", std::to_string(verdict.distance)},
                            {"best_move", table.solution(position).best_move}});
  return evaluation;
}

using Evaluator = std::function<Evaluation(const std::string&)>;

Evaluator evaluator_for(const ScriptArguments& script, const std::string& cool_by, bool draws) {
  if (!script.file.empty()) {
    return [=, game = open_game(script)](const std::string& written) {
      return evaluate_scripted(*game, written, cool_by, draws || !cool_by.empty());
    };
  }
  if (!script.params.empty()) throw InputError("--param needs --game");
  return [=](const std::string& written) {
    cgt::GameStore store;
    const cgt::Game value = read_game(store, written);
    if (const auto warning = notation_warning(written)) warn(*warning);
    return evaluate_form(store, value, written, cool_by);
  };
}

void print_fields(const Fields& fields, Format format) {
  std::vector<std::string> lines;
  lines.reserve(fields.size());
  for (const auto& [name, text] : fields) {
    lines.push_back(format == Format::json ? json_string(name) + ": " + json_string(text)
                                           : fmt::format("{:<12} {}", name, text));
  }
  std::cout << (format == Format::json ? "{" + joined(lines, ", ") + "}" : joined(lines, "\n"))
            << '\n';
}

// One game on each line of standard input, and one answer or error for each.
int evaluate_each(const Evaluator& evaluate, Format format) {
  const Entries games = parse_lines(read_standard_input(), "standard input");
  const char* gap = "";
  int status = kDone;
  for (std::size_t index = 0; index < games.size(); ++index) {
    const std::string game(games.text(index));
    Fields fields;
    try {
      fields = evaluate(game).fields;
    } catch (const InputError& error) {
      inform(fmt::format("error: {}: {}", games.place(index).text(), error.what()));
      fields = {{"error", error.what()}};
      status = kBadInput;
    }
    fields.emplace(fields.begin(), "game", game);
    if (format == Format::text) std::cout << std::exchange(gap, "\n");
    print_fields(fields, format);
  }
  return status;
}

}  // namespace

int eval(const std::string& game, const std::string& cool_by, const std::string& format,
         const std::optional<std::string>& svg, const ScriptArguments& script) {
  const Format chosen = parse_format(format, {Format::text, Format::json});
  const std::string written(trimmed(game));
  const Evaluator evaluate = evaluator_for(script, cool_by, svg.has_value());
  if (written == "-") {
    if (svg) throw InputError("--svg draws one game, and not those on standard input");
    return evaluate_each(evaluate, chosen);
  }
  // Spaces count in a script's position, but for the one that kept a dash from being a flag.
  const bool is_exact = !script.file.empty() && !game.starts_with(" -");
  const auto [fields, graph] = evaluate(is_exact ? game : written);
  if (svg) {
    const std::string drawing = thermograph_svg(graph, fields[0].second);
    if (svg->empty()) {
      std::cout << drawing;
      return kDone;
    }
    if (!svg->ends_with(".svg")) {
      throw InputError("--svg takes a file name that ends in .svg, and not " + in_quotes(*svg));
    }
    File(*svg, O_WRONLY | O_CREAT | O_TRUNC).write_at(0, drawing);
  }
  print_fields(fields, chosen);
  return kDone;
}

int compare(const std::string& first, const std::string& second) {
  cgt::GameStore store;
  const auto read = [&](const std::string& written) {
    const cgt::Game game = read_game(store, trimmed(written));
    if (const auto warning = notation_warning(trimmed(written))) warn(*warning);
    return game;
  };
  const cgt::Game a = read(first);
  const cgt::Game b = read(second);
  store.limit_work(cgt::kMaxPositionWork);
  std::cout << symbol_of(store.compare(a, b)) << '\n';
  return kDone;
}

}  // namespace gamesweep::cli
