#include "core/games/chess/retraction.hpp"

#include <algorithm>

#include "core/games/chess/material.hpp"

namespace gamesweep::games::chess {
namespace {

constexpr std::array kPrey{Piece::pawn, Piece::knight, Piece::bishop, Piece::rook, Piece::queen};

Position without(Position position, Bitboard squares) {
  for (Bitboard* set : {&position.ours, &position.theirs, &position.pawns, &position.knights,
                        &position.diagonal, &position.straight}) {
    *set &= ~squares;
  }
  return position;
}

Position with(Position position, Man man, Square square) {
  position.put(man, square);
  return position;
}

// The rooks that stand with their kings where they began.
Bitboard unmoved_rooks(const Position& position) {
  Bitboard rooks = 0;
  for (const Colour colour : kColours) {
    const Square first = colour == Colour::white ? 0 : 56;
    if (position.king_of(colour) != first + 4) continue;
    rooks |= (bit(first) | bit(first + 7)) & position.men_of(colour) & position.straight &
             ~position.diagonal;
  }
  return rooks;
}

// It makes more candidates than there are retractions, and keeps those that play forward aright.
class Retractor {
 public:
  explicit Retractor(const Position& later)
      : later_(later),
        turned_{.ours = later.theirs,
                .theirs = later.ours,
                .pawns = later.pawns,
                .knights = later.knights,
                .diagonal = later.diagonal,
                .straight = later.straight,
                .our_king = later.their_king,
                .their_king = later.our_king,
                .mover = other(later.mover)} {}

  std::vector<Retraction> all() && {
    for (Bitboard rest = turned_.ours; rest != 0; rest = without_lowest(rest)) {
      const Square to = lowest(rest);
      const Piece piece = turned_.man_on(bit(to)).piece;
      const bool may_be_promoted =
          piece != Piece::king && rank_of(to) == (turned_.mover == Colour::white ? 7U : 0U);
      if (piece == Piece::pawn || may_be_promoted) retract_pawn(to, piece);
      if (piece != Piece::pawn) retract(reach(piece, to), piece, to, piece);
      if (piece == Piece::king) retract_castling(to);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] Bitboard reach(Piece piece, Square square) const {
    if (piece == Piece::king) return kAttacks.king[square];
    if (piece == Piece::knight) return kAttacks.knight[square];
    return (moves_as(piece, Piece::bishop) ? bishop_attacks(square, turned_.occupied()) : 0) |
           (moves_as(piece, Piece::rook) ? rook_attacks(square, turned_.occupied()) : 0);
  }

  void retract_pawn(Square to, Piece arrives) {
    const Bitboard back = behind(bit(to), turned_.mover);
    retract((back | beside(back) | behind(back, turned_.mover)) & ~kEndRanks, Piece::pawn, to,
            arrives);
  }

  // With each capture that it could have made, and with none.
  void retract(Bitboard origins, Piece left, Square to, Piece arrives) {
    const Colour victim = later_.mover;
    for (origins &= ~turned_.occupied(); origins != 0; origins = without_lowest(origins)) {
      const Move move(lowest(origins), to, arrives);
      const Position board = with(without(turned_, bit(to)), {turned_.mover, left}, move.from());
      try_rights(board, move);
      for (const Piece prey : kPrey) try_rights(with(board, {victim, prey}, to), move);
      const Bitboard passer = behind(bit(to), turned_.mover);
      if (left == Piece::pawn && (bit(to) & third_rank(victim)) != 0 &&
          (board.occupied() & passer) == 0) {
        try_rights(with(board, {victim, Piece::pawn}, lowest(passer)), move);
      }
    }
  }

  void retract_castling(Square king) {
    const Square first = turned_.mover == Colour::white ? 0 : 56;
    if (king != first + 2 && king != first + 6) return;
    const Square home = first + 4;
    const Square corner = king < home ? first : first + 7;
    if ((turned_.occupied() & (bit(home) | bit(corner))) != 0) return;
    const Square rook = (home + king) / 2;
    if (turned_.man_on(bit(rook)) != Man{turned_.mover, Piece::rook}) return;
    const Position board =
        with(without(turned_, bit(king) | bit(rook)), {turned_.mover, Piece::king}, home);
    try_rights(with(board, {turned_.mover, Piece::rook}, corner), {home, king, Piece::king});
  }

  // With each set of rights that the board allows.
  void try_rights(Position board, Move move) {
    if (!is_legal_board(board)) return;
    const Bitboard rooks = unmoved_rooks(board);
    if ((later_.castling() & ~rooks) != 0) return;
    const Bitboard lost = rooks & ~later_.castling();
    Bitboard passed = 0;
    for (Bitboard rest = third_rank(later_.mover); rest != 0; rest = without_lowest(rest)) {
      const Bitboard square = bit(lowest(rest));
      if (double_step_fits(board, square) && en_passant_captors(board, square) != 0)
        passed |= square;
    }
    for (Bitboard more = 0;; more = (more - lost) & lost) {
      board.rights = later_.castling() | more;
      keep_if_sound(board, move);
      for (Bitboard rest = passed; rest != 0; rest = without_lowest(rest)) {
        board.rights = later_.castling() | more | bit(lowest(rest));
        keep_if_sound(board, move);
      }
      if (more == lost) return;
    }
  }

  static bool is_legal_board(const Position& board) {
    return (board.pawns & kEndRanks) == 0 &&
           (kAttacks.king[board.our_king] & bit(board.their_king)) == 0 &&
           checkers(board, other(board.mover)) == 0 &&
           std::popcount(checkers(board, board.mover)) <= 2 && !miscount(board);
  }

  void keep_if_sound(const Position& earlier, Move move) {
    if (after(earlier, move) != later_) return;
    Moves moves;
    MoveGenerator(earlier, moves).add_all();
    if (std::ranges::find(moves, move) != moves.end()) found_.push_back({earlier, move});
  }

  const Position& later_;
  Position turned_;  // With the other side to move, and no rights.
  std::vector<Retraction> found_;
};

using HistoryVisitor = std::function<bool(const Position&, std::span<const Retraction>)>;

// `line` is filled from its end.
bool go_back(const Position& position, std::span<Retraction> line, std::size_t plies,
             const HistoryVisitor& visit) {
  if (plies == 0) return visit(position, line);
  return std::ranges::all_of(retractions(position), [&](const Retraction& step) {
    line[plies - 1] = step;
    return go_back(step.earlier, line, plies - 1, visit);
  });
}

}  // namespace

std::vector<Retraction> retractions(const Position& position) { return Retractor(position).all(); }

bool for_each_history(const Completion& last, std::size_t plies, const HistoryVisitor& visit) {
  std::vector<Retraction> line(plies);
  return std::ranges::all_of(retractions(last.position), [&](const Retraction& step) {
    const Square from = step.move.from();
    const Square to = step.move.to();
    const bool is_double_step = step.move.arrives() == Piece::pawn && (from ^ to) == 16;
    if (last.passed && (!is_double_step || (from + to) / 2 != last.passed)) return true;
    line.back() = step;
    return go_back(step.earlier, line, plies - 1, visit);
  });
}

}  // namespace gamesweep::games::chess
