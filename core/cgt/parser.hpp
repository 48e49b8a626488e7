#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/cgt/game_store.hpp"
#include "core/cgt/position_notation.hpp"

// Reads the notation of docs/notation.md. Errors are InputErrors that give the column. Users' text
// may hold the positions of real games, and goes through core/catalog/notation.hpp.
namespace gamesweep::cgt {

inline constexpr std::size_t kMaxNotationBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMaxBoardParts = 100;
inline constexpr int kMaxNesting = 250;
// The steps of a GameStore that one text may cost: a little under a second.
inline constexpr std::uint64_t kMaxNotationWork = 12'000'000;
// The same for a text that holds a position of a real game: two or three seconds.
inline constexpr std::uint64_t kMaxPositionWork = 24'000'000;

Game parse_game(GameStore& store, std::string_view text, const PositionNotation& positions = {});
// Likewise, where G stands for `subject`.
Game parse_formula(GameStore& store, std::string_view text, Game subject,
                   const PositionNotation& positions = {});
// A board's parts: a plus sign with space on both sides, outside all brackets, separates them.
std::vector<Game> parse_board(GameStore& store, std::string_view text,
                              const PositionNotation& positions = {});

}  // namespace gamesweep::cgt
