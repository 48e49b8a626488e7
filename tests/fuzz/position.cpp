// The input is a game's name, its parameters as a TOML table, and a position, on three lines.
#include "core/catalog/arena.hpp"
#include "core/catalog/entry.hpp"
#include "runners/config/toml_reader.hpp"
#include "tests/fuzz/fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace gamesweep;
  const std::vector<std::string_view> lines = split(input, '\n');
  if (lines.size() < 3) return;
  const auto params =
      game_catalog()[require_name("game", lines[0], names_of(game_catalog()))].params();
  OptionSet options;
  params->declare(options);
  options.read(parse_toml("params = " + std::string(lines[1]), "params").items.at(0));
  const auto arena = params->make();
  arena->add_position(lines[2]);
  for (const auto& [move, next] : arena->successors(0)) invariant(!move.empty());
  search::TableMemory memory;
  if (!arena->has_cycles() && arena->plan_table(0).slots < 100'000) {
    const auto plain = arena->minimax(0, {.node_budget = 300}, nullptr).verdict;
    const search::Settings tuned{search::Goal::distance, 3000, 64, true, true, true, true};
    const auto pruned = arena->alpha_beta(0, tuned, memory).verdict;
    invariant(!plain || !pruned || plain == pruned);
  }
}
