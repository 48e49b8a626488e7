#include "core/games/chess/chess.hpp"

#include <algorithm>
#include <utility>

#include "core/games/chess/epd.hpp"
#include "core/games/chess/fen.hpp"
#include "core/util/error.hpp"

namespace gamesweep::games {
namespace {

using chess::Bitboard;

// Swaps each square of `low` with the one that is `distance` higher.
constexpr Bitboard swapped(Bitboard squares, Bitboard low, unsigned distance) {
  const Bitboard differing = (squares ^ squares >> distance) & low;
  return squares ^ differing ^ differing << distance;
}

constexpr Bitboard image_of_set(Bitboard squares, unsigned symmetry) {
  if ((symmetry & chess::kMirrorFiles) != 0) {
    squares = swapped(squares, 0x5555555555555555, 1);
    squares = swapped(squares, 0x3333333333333333, 2);
    squares = swapped(squares, 0x0F0F0F0F0F0F0F0F, 4);
  }
  if ((symmetry & chess::kMirrorRanks) != 0) squares = __builtin_bswap64(squares);
  if ((symmetry & chess::kTranspose) != 0) {
    squares = swapped(squares, 0x00AA00AA00AA00AA, 7);
    squares = swapped(squares, 0x0000CCCC0000CCCC, 14);
    squares = swapped(squares, 0x00000000F0F0F0F0, 28);
  }
  return squares;
}

}  // namespace

void Chess::Params::declare(OptionSet& options) {
  options.add("material", material, codec::text(),
              "An ending, White's men first, such as KRK or KQKR; empty for the whole game");
}

Chess::Chess(const Params& params) {
  if (!trimmed(params.material).empty()) material_ = chess::Material::parse(params.material);
}

Chess::Position Chess::start() const {
  if (material_) return material_->example();
  return chess::parse_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
}

bool Chess::lists_moves(Position position) {
  Moves listed;
  moves(position, listed);
  return !listed.empty();
}

void Chess::ordered_moves(const Position& position, Moves& moves) {
  Chess::moves(position, moves);
  const auto bring_forward = [&](Move* first, const auto& test) {
    for (Move* move = first; move != moves.end(); ++move) {
      if (!test(*move)) continue;
      std::rotate(first, move, move + 1);
      ++first;
    }
    return first;
  };
  Move* const quiet = bring_forward(moves.begin(), [&](Move move) {
    return chess::checkers(chess::after(position, move), other(position.mover)) != 0;
  });
  bring_forward(quiet, [&](Move move) { return (position.theirs & chess::bit(move.to())) != 0; });
}

bool Chess::is_progress(const Position& before, const Position& after) {
  return before.pawns != after.pawns ||
         std::popcount(before.occupied()) != std::popcount(after.occupied());
}

// One knight, or any bishops on squares of one colour.
bool Chess::is_dead(const Position& position) {
  constexpr Bitboard kDarkSquares = 0xAA55AA55AA55AA55;
  if ((position.pawns | position.straight) != 0) return false;
  if (position.knights != 0) return std::has_single_bit(position.all_but_kings());
  return (position.diagonal & kDarkSquares) == 0 || (position.diagonal & ~kDarkSquares) == 0;
}

Chess::Key Chess::symmetric_key(const Position& position) {
  const Key plain = key(position);
  if (position.castling() != 0) return plain;
  Key least = plain;
  for (unsigned symmetry = 1; symmetry < chess::symmetry_count(position.pawns != 0); ++symmetry) {
    Key image = plain;
    for (Bitboard& word : image) word = image_of_set(word, symmetry);
    least = std::min(least, image);
  }
  return least;
}

Chess::Position Chess::parse(std::string_view text) const {
  const Position position = chess::parse_fen(text);
  if (const chess::Material found(position); material_ && found != *material_) {
    throw InputError("the position has the material " + found.text() + ", but 'material' is " +
                     material_->text());
  }
  return position;
}

Statement Chess::split_statement(std::string_view& text) {
  return chess::statement_in(std::exchange(text, chess::fen_in(text)));
}

std::string Chess::text(const Position& position) { return chess::fen_of(position); }

std::string Chess::move_text(const Position& position, Move move) {
  std::string text = chess::square_text(move.from()) + chess::square_text(move.to());
  if (move.arrives() != position.man_on(chess::bit(move.from())).piece) {
    text += chess::letter_of({chess::Colour::black, move.arrives()});
  }
  return text;
}

}  // namespace gamesweep::games
