#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/games/chess/board.hpp"

namespace gamesweep::games::chess {

enum class Colour : std::uint8_t { white, black };

inline constexpr std::array kColours{Colour::white, Colour::black};

constexpr Colour other(Colour colour) {
  return static_cast<Colour>(static_cast<unsigned>(colour) ^ 1);
}

// Each bit stands for one of the four sets of pieces in a Position. A queen is in two of them.
enum class Piece : std::uint8_t {
  king = 0,
  pawn = 1,
  knight = 2,
  bishop = 4,
  rook = 8,
  queen = 12,
};

inline constexpr std::array kPromotions{Piece::queen, Piece::rook, Piece::bishop, Piece::knight};

constexpr bool moves_as(Piece piece, Piece part) {
  return (static_cast<unsigned>(piece) & static_cast<unsigned>(part)) != 0;
}

struct Man {
  Colour colour = Colour::white;
  Piece piece = Piece::king;

  bool operator==(const Man&) const = default;
};

// What a pawn's step adds to its square. Sets wrap round the board, onto ranks with no pawns.
constexpr int pawn_step(Colour colour) { return colour == Colour::white ? 8 : -8; }
constexpr Bitboard ahead(Bitboard pawns, Colour colour) {
  return std::rotl(pawns, pawn_step(colour));
}
constexpr Bitboard behind(Bitboard pawns, Colour colour) { return ahead(pawns, other(colour)); }
// The rank that a pawn passes over in its double step.
constexpr Bitboard third_rank(Colour colour) {
  return colour == Colour::white ? kRank1 << 16 : kRank1 << 40;
}
constexpr Bitboard beside(Bitboard squares) {
  return (squares & ~kFileA) >> 1 | (squares & ~kFileH) << 1;
}

// "Ours" is the side to move. Squares are never flipped: White always plays up the board.
struct Position {
  Bitboard ours = 0;
  Bitboard theirs = 0;
  Bitboard pawns = 0;
  Bitboard knights = 0;
  Bitboard diagonal = 0;  // Bishops and queens.
  Bitboard straight = 0;  // Rooks and queens.
  // The rooks that may still castle, and the square of a legal capture en passant.
  Bitboard rights = 0;
  std::uint16_t our_king = 0;
  std::uint16_t their_king = 0;
  Colour mover = Colour::white;

  bool operator==(const Position&) const = default;

  [[nodiscard]] Bitboard occupied() const { return ours | theirs; }
  [[nodiscard]] Bitboard men_of(Colour colour) const { return colour == mover ? ours : theirs; }
  [[nodiscard]] Square king_of(Colour colour) const {
    return colour == mover ? our_king : their_king;
  }
  [[nodiscard]] Bitboard all_but_kings() const { return pawns | knights | diagonal | straight; }
  [[nodiscard]] Bitboard castling() const { return rights & kEndRanks; }
  [[nodiscard]] Bitboard en_passant() const { return rights & ~kEndRanks; }

  // The man on the one square of `where`. With no man there, it is a white king.
  [[nodiscard]] Man man_on(Bitboard where) const {
    const auto in = [where](Bitboard set) { return static_cast<unsigned>((set & where) != 0); };
    return {static_cast<Colour>(in(men_of(Colour::black))),
            static_cast<Piece>(in(pawns) + 2 * in(knights) + 4 * in(diagonal) + 8 * in(straight))};
  }

  // Makes the four sets of pieces show `piece` on `where`, which they must not yet hold.
  void mark(Piece piece, Bitboard where) {
    const auto if_it = [&](Piece part) {
      return where * static_cast<Bitboard>(moves_as(piece, part));
    };
    pawns |= if_it(Piece::pawn);
    knights |= if_it(Piece::knight);
    diagonal |= if_it(Piece::bishop);
    straight |= if_it(Piece::rook);
  }

  // `mover` must be set first, and the square must be empty.
  void put(Man man, Square square) {
    (man.colour == mover ? ours : theirs) |= bit(square);
    mark(man.piece, bit(square));
    if (man.piece == Piece::king) {
      (man.colour == mover ? our_king : their_king) = static_cast<std::uint16_t>(square);
    }
  }
};

// For a piece that is neither king nor pawn.
inline Bitboard attacks_of(Piece piece, Square from, Bitboard occupied) {
  if (piece == Piece::knight) return kAttacks.knight[from];
  return (moves_as(piece, Piece::bishop) ? bishop_attacks(from, occupied) : 0) |
         (moves_as(piece, Piece::rook) ? rook_attacks(from, occupied) : 0);
}

// Which of `men`, all of one colour, attack `target`. A king is not counted.
inline Bitboard attackers(const Position& position, Square target, Bitboard men, Colour colour,
                          Bitboard occupied) {
  Bitboard found = (beside(behind(bit(target), colour)) & position.pawns) |
                   (kAttacks.knight[target] & position.knights);
  if ((men & position.diagonal) != 0) found |= bishop_attacks(target, occupied) & position.diagonal;
  if ((men & position.straight) != 0) found |= rook_attacks(target, occupied) & position.straight;
  return found & men;
}

// The men that give check to the king of `colour`.
inline Bitboard checkers(const Position& position, Colour colour) {
  return attackers(position, position.king_of(colour), position.men_of(other(colour)),
                   other(colour), position.occupied());
}

// Our pawns that could legally capture a pawn that has just passed over the square `passed`.
inline Bitboard en_passant_captors(const Position& position, Bitboard passed) {
  const Bitboard victim = behind(passed, position.mover);
  Bitboard captors = beside(victim) & position.pawns & position.ours;
  for (Bitboard rest = captors; rest != 0; rest = without_lowest(rest)) {
    const Bitboard captor = bit(lowest(rest));
    if (attackers(position, position.our_king, position.theirs ^ victim, other(position.mover),
                  position.occupied() ^ captor ^ victim ^ passed) != 0) {
      captors ^= captor;
    }
  }
  return captors;
}

// Whether one of their pawns stands as if it had just passed over the square `passed`.
inline bool double_step_fits(const Position& position, Bitboard passed) {
  return (passed & third_rank(other(position.mover))) != 0 &&
         (behind(passed, position.mover) & position.pawns & position.theirs) != 0 &&
         ((passed | ahead(passed, position.mover)) & position.occupied()) == 0;
}

}  // namespace gamesweep::games::chess
