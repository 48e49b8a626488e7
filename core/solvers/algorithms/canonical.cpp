#include "core/solvers/algorithms/canonical.hpp"

#include <algorithm>

#include "core/ruleset/partizan/alternating_game.hpp"
#include "core/solvers/canonical/position_values.hpp"

namespace gamesweep::algorithms {
namespace {

using partizan::AlternatingGame;
using partizan::Turn;

// Left wins moving first unless the value is at most 0, and Right unless it is at least 0.
Solution decide(const AlternatingGame& game, const Turn& root, cgt::GameStore& store,
                cgt::PositionValues& values) {
  const auto mover_loses = [&](const Turn& turn) {
    const cgt::Game value = values.of(turn.board, turn.cells);
    return turn.mover == Side::left ? store.less_or_equal(value, store.number(0))
                                    : store.less_or_equal(store.number(0), value);
  };
  const bool loses = mover_loses(root);
  Solution solution{Verdict{loses ? -1 : 1, Verdict::kNotAsked}};
  AlternatingGame::Moves moves;
  game.moves(root, moves);
  const auto best = std::ranges::find_if(
      moves, [&](partizan::Move move) { return loses || mover_loses(game.play(root, move).next); });
  if (best == moves.end()) return solution;
  solution.best_move = AlternatingGame::move_text(root, *best);
  solution.best_index = static_cast<std::size_t>(best - moves.begin());
  return solution;
}

}  // namespace

Solution Canonical::solve(const AlternatingGame& game, const Turn& root, const Method& method,
                          const Errand& errand) {
  struct OutOfNodes {};
  std::uint64_t nodes = 0;
  MemoryLease lease(errand.means.memory, 0, 0);
  cgt::GameStore store;
  cgt::PositionValues values(store, game.rules(), [&] {
    if (nodes == method.node_budget) throw OutOfNodes{};
    ++nodes;
    values.pay_from(lease);
  });
  Solution solution;
  try {
    solution = decide(game, root, store, values);
  } catch (const OutOfNodes&) {
    solution.verdict.reset();
  }
  solution.effort.nodes = nodes;
  return solution;
}

}  // namespace gamesweep::algorithms
