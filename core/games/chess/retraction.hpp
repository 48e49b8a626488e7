#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/games/chess/moves.hpp"

// Retro analysis: the moves that could have led to a position. A position is legal if `parse_fen`
// takes it. Nothing else is asked of how it came about.
namespace gamesweep::games::chess {

struct Retraction {
  Position earlier;
  Move move;
};

// Every legal position and move that give exactly this position, rights included.
std::vector<Retraction> retractions(const Position& position);

struct Completion {
  Position position;
  std::optional<Square> square;  // Of the man who was left off.
  // The diagram's en passant square, which a Position forgets if no pawn can capture there.
  std::optional<Square> passed;
};

// Calls `visit` with the earliest position and the moves from it, for each way that so many plies,
// at least one, could have gone, until it returns false. Says whether that was all of them.
bool for_each_history(
    const Completion& last, std::size_t plies,
    const std::function<bool(const Position&, std::span<const Retraction>)>& visit);

// The legal positions that a diagram could stand for. It is a FEN, of which all but the board may
// be left out. A king that it lacks, or else `missing`, may stand on any empty square. Throws
// InputError when there is none.
std::vector<Completion> completions(std::string_view diagram, std::optional<Man> missing);

}  // namespace gamesweep::games::chess
