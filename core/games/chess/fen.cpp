#include "core/games/chess/fen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/games/chess/material.hpp"
#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep::games::chess {
namespace {

struct CastlingRight {
  char letter;
  Colour colour;
  Square king;
  Square rook;
};

constexpr std::array<CastlingRight, 4> kCastlingRights{{{'K', Colour::white, 4, 7},
                                                        {'Q', Colour::white, 4, 0},
                                                        {'k', Colour::black, 60, 63},
                                                        {'q', Colour::black, 60, 56}}};

Colour read_mover(std::string_view field) {
  const std::string letter = lower_case(field);
  if (letter == "w") return Colour::white;
  if (letter == "b") return Colour::black;
  throw InputError("the side to move must be 'w' or 'b', not " + in_quotes(field));
}

void read_rank(Position& position, std::string_view text, unsigned rank) {
  std::size_t squares = 0;
  for (const char letter : text) {
    if (letter >= '1' && letter <= '8') {
      squares += static_cast<std::size_t>(letter - '0');
    } else if (const std::optional<Man> man = man_of(letter)) {
      if (squares < 8) position.put(*man, rank * 8 + static_cast<Square>(squares));
      ++squares;
    } else {
      throw InputError(
          fmt::format("rank {}, {}, may hold only the letters KQRBNP and kqrbnp and digits 1 to 8",
                      rank + 1, in_quotes(text)));
    }
  }
  if (squares != 8) {
    throw InputError(fmt::format("rank {}, {}, has {}; a rank has 8", rank + 1, in_quotes(text),
                                 counted(squares, "square")));
  }
}

void read_board(Position& position, std::string_view field) {
  const std::vector<std::string_view> ranks = split(field, '/');
  if (ranks.size() != 8) {
    throw InputError("the board has " + counted(ranks.size(), "rank") +
                     "; it needs 8, split by '/'");
  }
  for (unsigned row = 0; row < 8; ++row) read_rank(position, ranks[row], 7 - row);
}

void check_men(const Position& position) {
  for (const Colour colour : kColours) {
    const int kings = std::popcount(position.men_of(colour) & ~position.all_but_kings());
    if (kings != 1) {
      throw InputError(
          fmt::format("{} has {} kings; a side has exactly one", name_of(colour), kings));
    }
  }
  if (const Bitboard stranded = position.pawns & kEndRanks; stranded != 0) {
    throw InputError("there is a pawn on " + square_text(lowest(stranded)) +
                     "; no pawn stands on the first or last rank");
  }
  if (const std::optional<std::string> fault = miscount(position)) throw InputError(*fault);
}

void check_kings(const Position& position) {
  const Colour mover = position.mover;
  if ((kAttacks.king[position.our_king] & bit(position.their_king)) != 0) {
    throw InputError("the kings stand next to each other");
  }
  if (checkers(position, other(mover)) != 0) {
    throw InputError(name_of(other(mover)) + " is in check, but " + name_of(mover) + " is to move");
  }
  if (const int checks = std::popcount(checkers(position, mover)); checks > 2) {
    throw InputError(fmt::format("{} is in check from {} men; a move gives at most two checks",
                                 name_of(mover), checks));
  }
}

void read_castling(Position& position, std::string_view field) {
  if (field == "-") return;
  for (const char letter : field) {
    const auto* right = std::ranges::find(kCastlingRights, letter, &CastlingRight::letter);
    if (right == kCastlingRights.end() || (position.rights & bit(right->rook)) != 0) {
      throw InputError("castling rights must be '-' or some of 'KQkq', each once, not " +
                       in_quotes(field));
    }
    if (position.king_of(right->colour) != right->king ||
        position.man_on(bit(right->rook)) != Man{right->colour, Piece::rook}) {
      throw InputError(fmt::format("the castling right '{}' needs {}'s king on {} and rook on {}",
                                   letter, name_of(right->colour), square_text(right->king),
                                   square_text(right->rook)));
    }
    position.rights |= bit(right->rook);
  }
}

void read_en_passant(Position& position, std::string_view field) {
  if (field == "-") return;
  const std::string name = lower_case(field);
  const Colour mover = position.mover;
  const unsigned rank = rank_of(lowest(third_rank(other(mover))));
  if (name.size() != 2 || name[0] < 'a' || name[0] > 'h' ||
      name[1] != static_cast<char>('1' + rank)) {
    throw InputError(
        fmt::format("with {} to move, the en passant square must be '-' or on rank {}, not {}",
                    name_of(mover), rank + 1, in_quotes(field)));
  }
  const Bitboard passed = bit(rank * 8 + static_cast<Square>(name[0] - 'a'));
  if (!double_step_fits(position, passed)) {
    throw InputError(fmt::format("en passant on {} needs {}'s pawn on {}, with {} and {} empty",
                                 name, name_of(other(mover)),
                                 square_text(lowest(behind(passed, mover))), name,
                                 square_text(lowest(ahead(passed, mover)))));
  }
  if (en_passant_captors(position, passed) != 0) position.rights |= passed;
}

void check_counter(std::string_view name, std::string_view field) {
  if (!std::ranges::all_of(field, is_digit)) {
    throw InputError(
        fmt::format("the {} must be a whole number from 0, not {}", name, in_quotes(field)));
  }
}

std::string rank_text(const Position& position, unsigned rank) {
  std::string text;
  for (Square square = rank * 8; square < rank * 8 + 8; ++square) {
    if ((position.occupied() & bit(square)) != 0) {
      text += letter_of(position.man_on(bit(square)));
    } else if (!text.empty() && is_digit(text.back())) {
      ++text.back();
    } else {
      text += '1';
    }
  }
  return text;
}

}  // namespace

std::string square_text(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

Position parse_fen(std::string_view text) {
  const std::vector<std::string_view> fields = split_words(text);
  if (fields.size() < 4 || fields.size() > 6) {
    throw InputError(
        "a FEN has 4 to 6 fields (board, side to move, castling rights, en passant square, "
        "halfmove clock, move number), but this has " +
        std::to_string(fields.size()));
  }
  Position position;
  position.mover = read_mover(fields[1]);
  read_board(position, fields[0]);
  check_men(position);
  check_kings(position);
  read_castling(position, fields[2]);
  read_en_passant(position, fields[3]);
  if (fields.size() > 4) check_counter("halfmove clock", fields[4]);
  if (fields.size() > 5) check_counter("move number", fields[5]);
  return position;
}

Position parse_board(std::string_view field) {
  Position position;
  read_board(position, field);
  return position;
}

std::string board_text(const Position& position) {
  std::vector<std::string> ranks(8);
  for (unsigned row = 0; row < 8; ++row) ranks[row] = rank_text(position, 7 - row);
  return joined(ranks, "/");
}

std::string fen_of(const Position& position) {
  std::string castling;
  for (const CastlingRight& right : kCastlingRights) {
    if ((position.rights & bit(right.rook)) != 0) castling += right.letter;
  }
  return fmt::format("{} {} {} {}", board_text(position),
                     position.mover == Colour::white ? 'w' : 'b', castling.empty() ? "-" : castling,
                     position.en_passant() == 0 ? "-" : square_text(lowest(position.en_passant())));
}

}  // namespace gamesweep::games::chess
