#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/ruleset/ruleset.hpp"

// What the top-down searches share. Each keeps its own stack on the heap, so no game is too deep.
// None can solve a game with cycles, but alpha-beta can search one to a depth.
namespace gamesweep::search {

enum class Goal : std::uint8_t { distance, outcome };
enum class Window : std::uint8_t { infinite, tight };

// How alpha-beta closes in on a value.
enum class Approach : std::uint8_t {
  wide,    // One search.
  scouts,  // One search, which tries each move but a node's first with a null window: PVS.
  bisect,  // Null windows that halve the range.
  follow,  // Null windows, each at the bound that the last gave: MTD(f).
};

// With no table and every switch off, alpha-beta is the textbook algorithm.
struct Settings {
  Goal goal = Goal::distance;
  std::uint64_t node_budget = UINT64_MAX;
  std::uint64_t table = 0;  // Entries.
  bool ordering = false;
  bool game_bounds = false;
  bool symmetry = false;
  Approach approach = Approach::wide;
  Window window = Window::infinite;
  std::optional<std::size_t> depth;
  bool parallel = false;
};

struct Effort {
  std::uint64_t nodes = 0;   // Positions entered, the root and table hits included.
  std::uint64_t leaves = 0;  // Those valued with no search: by the rules, bounds or an endgame.
  std::size_t plies = 0;     // The depth of the deepest.
  std::uint64_t probes = 0;  // Look-ups in the table.
  std::uint64_t hits = 0;    // Those that found the position.
  std::uint64_t cutoffs = 0;
  std::uint64_t first_move_cutoffs = 0;
  std::uint64_t re_searches = 0;  // Of a move after its scout, or of the root.

  Effort& operator+=(const Effort& more) {
    nodes += more.nodes;
    leaves += more.leaves;
    plies = std::max(plies, more.plies);
    probes += more.probes;
    hits += more.hits;
    cutoffs += more.cutoffs;
    first_move_cutoffs += more.first_move_cutoffs;
    re_searches += more.re_searches;
    return *this;
  }
};

// Moves from a root, each by its place in the game's natural order.
using Path = std::vector<std::uint32_t>;

struct Result {
  // Empty when it was not proved. Under Goal::outcome, only its sign has meaning in a win/loss
  // game.
  std::optional<std::int64_t> value;
  std::optional<std::uint32_t> best_move;  // As in a Path.
  Effort effort;
  bool lacks_depth = false;  // Whether the depth stopped it, and not the node budget.
};

template <Playable G>
std::uint32_t natural_index(const G& game, const typename G::Position& position,
                            const typename G::Move& move) {
  typename G::Moves moves;
  game.moves(position, moves);
  return static_cast<std::uint32_t>(std::find(moves.begin(), moves.end(), move) - moves.begin());
}

template <Playable G>
typename G::Move move_at(const G& game, const typename G::Position& position, std::size_t index) {
  typename G::Moves moves;
  game.moves(position, moves);
  return moves[index];
}

}  // namespace gamesweep::search
