// The positions that a puzzle's diagram could stand for.
#include <algorithm>

#include "core/games/chess/fen.hpp"
#include "core/games/chess/material.hpp"
#include "core/games/chess/retraction.hpp"
#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep::games::chess {
namespace {

std::optional<Man> man_left_off(const Position& board, std::optional<Man> missing) {
  for (const Colour colour : kColours) {
    const Man king{colour, Piece::king};
    if ((board.men_of(colour) & ~board.all_but_kings()) != 0 || missing == king) continue;
    if (missing)
      throw InputError("only one man may be left off, and " + name_of(colour) + "'s king is too");
    missing = king;
  }
  return missing;
}

// What may follow the board: the fields as given, or each that they leave open.
std::vector<std::string> tails_of(const std::vector<std::string_view>& fields) {
  const auto is_given = [&](std::size_t field) {
    return field < fields.size() && fields[field] != "?";
  };
  const std::string castling(is_given(2) ? fields[2] : "-");
  std::vector<std::string> tails;
  for (const std::string_view mover :
       is_given(1) ? std::vector{fields[1]} : std::vector<std::string_view>{"w", "b"}) {
    const std::string start = " " + std::string(mover) + " " + castling + " ";
    std::string& first = tails.emplace_back(start + std::string(is_given(3) ? fields[3] : "-"));
    for (std::size_t field = 4; is_given(field); ++field) first += " " + std::string(fields[field]);
    for (char file = 'a'; !is_given(3) && file <= 'h'; ++file)
      tails.push_back(start + file + (lower_case(mover) == "w" ? '6' : '3'));
  }
  return tails;
}

std::optional<Square> passed_in(const std::vector<std::string_view>& fields) {
  for (Square square = 0; fields.size() > 3 && square < kSquares; ++square) {
    if (same_name(fields[3], square_text(square))) return square;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Completion> completions(std::string_view diagram, std::optional<Man> missing) {
  const std::vector<std::string_view> fields = split_words(diagram);
  const Position board = parse_board(fields.empty() ? "" : fields[0]);
  missing = man_left_off(board, missing);
  std::vector<Completion> found;
  std::string first_fault;
  for (Square square = 0; square < (missing ? kSquares : 1); ++square) {
    Position whole = board;
    if (missing && (board.occupied() & bit(square)) != 0) continue;
    if (missing) whole.put(*missing, square);
    for (const std::string& tail : tails_of(fields)) {
      try {
        const Position position = parse_fen(board_text(whole) + tail);
        if (std::ranges::count(found, position, &Completion::position) > 0) continue;
        found.push_back(
            {position, missing ? std::optional(square) : std::nullopt, passed_in(fields)});
      } catch (const InputError& error) {
        if (first_fault.empty()) first_fault = error.what();
      }
    }
  }
  if (found.empty())
    throw InputError(first_fault.empty() ? "the board has no empty square" : first_fault);
  return found;
}

}  // namespace gamesweep::games::chess
