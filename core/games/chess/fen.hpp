#pragma once

#include <string>
#include <string_view>

#include "core/games/chess/position.hpp"

namespace gamesweep::games::chess {

// Such as "e4".
std::string square_text(Square square);

// Reads 4 to 6 fields, or throws InputError with the rule that they break. The two move counters
// are checked and dropped, and so is an en passant square where no capture is legal.
Position parse_fen(std::string_view text);
// The first field alone, with no check of the men. White is to move.
Position parse_board(std::string_view field);
std::string board_text(const Position& position);
// The first four fields.
std::string fen_of(const Position& position);

}  // namespace gamesweep::games::chess
