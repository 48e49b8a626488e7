#pragma once

#include <array>

#include "core/games/chess/moves.hpp"

namespace gamesweep::games::chess {

// The moves that might give mate or stalemate. While the opponent has two pawns that can step and
// cannot be pinned, any move but castling stops at most one, and so only a check can end the game.
class FinalMoves {
 public:
  explicit FinalMoves(const Position& position) {
    const Square king = position.their_king;
    const Colour waiting = other(position.mover);
    const Bitboard occupied = position.occupied();
    const Bitboard diagonals = kAttacks.rising[king] | kAttacks.falling[king];
    const Bitboard free = position.theirs & position.pawns & behind(~occupied, waiting) &
                          ~(diagonals | kAttacks.cross[king]);
    const Bitboard diagonal = bishop_attacks(king, occupied);
    const Bitboard straight = rook_attacks(king, occupied);
    // A man in sight of their king may uncover a check.
    from_ = without_lowest(free) == 0 ? ~Bitboard{0} : diagonal | straight;
    const Bitboard rooks = position.castling() & position.ours;
    to(Piece::king) = (rooks & kFileA) << 2 | (rooks & kFileH) >> 1;
    to(Piece::pawn) = beside(ahead(bit(king), waiting)) | position.en_passant();
    to(Piece::knight) = kAttacks.knight[king];
    to(Piece::bishop) = diagonal;
    to(Piece::rook) = straight;
    to(Piece::queen) = diagonal | straight;
  }

  [[nodiscard]] bool may_include(Move move) const {
    const Bitboard targets = to_[static_cast<std::size_t>(move.arrives())];
    return ((from_ >> move.from() | targets >> move.to()) & 1) != 0;
  }

 private:
  Bitboard& to(Piece piece) { return to_[static_cast<std::size_t>(piece)]; }

  Bitboard from_;
  std::array<Bitboard, static_cast<std::size_t>(Piece::queen) + 1> to_{};
};

}  // namespace gamesweep::games::chess
