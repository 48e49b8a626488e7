#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/numbers/dyadic.hpp"
#include "core/ruleset/values.hpp"
#include "core/solvers/search/search.hpp"

// What every algorithm answers, and the way there from a solver's own terms.
namespace gamesweep {

// A value as tables report it, for the side to move.
struct Verdict {
  static constexpr std::int64_t kNoDistance = -1;
  static constexpr std::int64_t kNotAsked = -2;

  Dyadic value;
  std::int64_t distance = kNoDistance;

  bool operator==(const Verdict&) const = default;
};

// What is proved of a value. An end is empty where nothing is.
struct Proved {
  std::optional<Dyadic> lower;
  std::optional<Dyadic> upper;
};

// What one move is worth to its player.
struct MoveWorth {
  std::string move;
  std::optional<Verdict> verdict;
  Proved proved;
};

struct Solution {
  std::optional<Verdict> verdict;  // Empty when the node budget or the depth ran out.
  std::string best_move;
  search::Effort effort{};
  Dyadic cost;                // What a rule gives up against best play.
  bool shares_nodes = false;  // An earlier solution came from the same table.
  bool lacks_depth = false;
  std::optional<std::size_t> best_index;  // In the natural order.
  Proved proved;                          // Where there is no verdict.

  std::vector<std::string> wrong_moves;  // Stated best moves that are proved to be worse.

  // These are filled when the method asks for them.
  std::vector<MoveWorth> moves;
  std::string line;
  std::vector<std::string> visits;  // The moves to each position entered, in order.

  [[nodiscard]] Proved bounds() const {
    return verdict ? Proved{verdict->value, verdict->value} : proved;
  }
};

// How one position's values, as solvers have them, become those of tables.
struct Valuation {
  bool is_scoring = false;
  Dyadic offset;  // Points already made.
  Dyadic unit = 1;
  std::int64_t horizon = 0;

  [[nodiscard]] Verdict verdict(std::int64_t value) const;
};

template <Ruleset G>
Valuation valuation_of(const G& game, const typename G::Position& position) {
  Valuation valuation{.is_scoring = G::kScoring, .horizon = game.horizon(position)};
  if constexpr (Scaled<G>) {
    valuation.offset = game.points(position, 0);
    valuation.unit = game.points(position, 1) - valuation.offset;
  } else if constexpr (Banked<G>) {
    valuation.offset = game.banked(position);
  }
  return valuation;
}

template <Ruleset G>
Verdict verdict_of(const G& game, const typename G::Position& position, std::int64_t value) {
  if constexpr (Scaled<G> || Banked<G>) return valuation_of(game, position).verdict(value);
  return Valuation{G::kScoring}.verdict(value);
}

template <Ruleset G>
Solution solution_of(const G& game, const typename G::Position& position,
                     const search::Result& result) {
  Solution solution{
      .effort = result.effort, .lacks_depth = result.lacks_depth, .best_index = result.best_move};
  if (result.value) solution.verdict = verdict_of(game, position, *result.value);
  if (result.best_move) {
    solution.best_move =
        game.move_text(position, search::move_at(game, position, *result.best_move));
  }
  return solution;
}

}  // namespace gamesweep
