// The input is a game's name, its parameters as a TOML table, and a position, on three lines.
#include "core/catalog/arena.hpp"
#include "core/catalog/catalog.hpp"
#include "runners/config/toml_reader.hpp"
#include "tests/fuzz/fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace gamesweep;
  const std::vector<std::string_view> lines = split(input, '\n');
  if (lines.size() < 3) return;
  const GameEntry& game = game_catalog()[require_name("game", lines[0], names_of(game_catalog()))];
  const auto params = game.params();
  OptionSet options;
  params->declare(options);
  options.read(parse_toml("params = " + std::string(lines[1]), "params").items.at(0));
  const auto arena = params->make();
  arena->add_position(lines[2]);
  for (const auto& [move, next] : arena->successors(0)) invariant(!move.empty());
  if (arena->has_cycles() || game.has_dice) return;
  search::TableMemory table;
  MemoryBudget memory(1 << 26);
  std::optional<Verdict> agreed;
  for (const Algorithm& algorithm : algorithm_catalog()) {
    if (algorithm.extent == Extent::table || !game.is_solved_by[algorithm.index]) continue;
    if (arena->is_scoring() && !algorithm.takes_margins) continue;
    Method method = method_of(algorithm, algorithm.names[0]);
    method.node_budget = 300;
    for (const Switch* key : algorithm.switches) {
      method.tuning.set(*key, std::min<std::int64_t>(key->usual, 64));
    }
    const Solution found = arena->solve(0, method, {table, memory});
    if (!found.verdict) continue;
    const Verdict verdict{found.verdict->value + found.cost, found.verdict->distance};
    if (!agreed) agreed = verdict;
    invariant(verdict.value == agreed->value);
    invariant(verdict.distance == agreed->distance || verdict.distance == Verdict::kNotAsked ||
              agreed->distance == Verdict::kNotAsked);
  }
}
