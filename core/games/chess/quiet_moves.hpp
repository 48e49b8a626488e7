#pragma once

#include <cstddef>
#include <cstdint>

#include "core/games/chess/ending.hpp"

namespace gamesweep::games::chess {

// The moves from and to one position of an ending that neither capture nor promote, as indices.
// No Position is built and checks are ignored: where the wrong king is left in check, the index is
// an empty one.
class QuietMoves {
 public:
  // The index must be that of a legal position.
  QuietMoves(const Ending& ending, std::uint64_t index)
      : ending_(ending), index_(index), turned_(ending.placement_at(index)) {
    for (unsigned man = 0; ending_.has_en_passant_ && man < ending_.count_; ++man) {
      if (!ending_.is_exposed(turned_, man)) continue;
      exposed_ = man;
      turned_ = Ending::exposed(turned_, man);
    }
    turned_.mover = other(turned_.mover);
  }

  // Whether `test` holds for the index after some move.
  template <class Test>
  [[nodiscard]] bool any(const Test& test) const {
    const Colour mover = other(turned_.mover);
    for (const KingPairs::Entry step : king_steps(mover)) {
      if (test(index_with(step))) return true;
    }
    return any_man_of(mover, [&](unsigned man) {
      const Bitboard targets = destinations(man);
      if (moves_one_digit(man)) return any_digit(man, targets, test);
      return any_placement(man, targets, [&](const Placement& next) {
        const bool exposes =
            (next.men[man] ^ turned_.men[man]) == 16 && allows_en_passant(next, man);
        return test(ending_.index_of(kings(), exposes ? Ending::exposed(next, man) : next));
      });
    });
  }

  // Visits the index before each move that could have led here.
  template <class Visit>
  void undo_each(const Visit& visit) const {
    const auto visit_before = [&](KingPairs::Entry pair, const Placement& before) {
      visit(ending_.index_of(pair, before));
      for (unsigned man = 0; ending_.has_en_passant_ && man < ending_.count_; ++man) {
        if (!ending_.may_be_exposed(before, man)) continue;
        visit(ending_.index_of(pair, Ending::exposed(before, man)));
      }
    };
    if (exposed_ == kNobody) {
      for (const KingPairs::Entry step : king_steps(turned_.mover)) {
        ending_.has_en_passant_ ? visit_before(step, turned_) : visit(index_with(step));
      }
    }
    any_man_of(turned_.mover, [&](unsigned man) {
      if (exposed_ != kNobody && exposed_ != man) return false;
      if (moves_one_digit(man)) {
        return any_digit(man, origins(man), [&](std::uint64_t index) {
          visit(index);
          return false;
        });
      }
      return any_placement(man, origins(man), [&](const Placement& before) {
        visit_before(kings(), before);
        return false;
      });
    });
  }

 private:
  static constexpr unsigned kNobody = kMostMenInTable;

  [[nodiscard]] KingPairs::Entry kings() const {
    return ending_.pairs_->entries[turned_.kings[0]][turned_.kings[1]];
  }

  // After a king's step. Most leave the men's digits as they are.
  [[nodiscard]] std::uint64_t index_with(KingPairs::Entry pair) const {
    if (pair.other_symmetry != 0 || exposed_ != kNobody) return ending_.index_of(pair, turned_);
    const unsigned bits = 6 * ending_.count_;
    const unsigned high =
        static_cast<unsigned>(turned_.mover) * ending_.pairs_->count + pair.number;
    return std::uint64_t{high} << bits | (index_ & ((std::uint64_t{1} << bits) - 1));
  }

  // A step onto a man is among them, and gives an empty index.
  [[nodiscard]] const KingPairs::Steps& king_steps(Colour colour) const {
    return ending_.pairs_->steps[kings().number][static_cast<std::size_t>(colour)];
  }

  [[nodiscard]] Bitboard occupied() const {
    return bit(turned_.kings[0]) | bit(turned_.kings[1]) | bit(turned_.men[0]) |
           (ending_.count_ > 1 ? bit(turned_.men[1]) : 0) |
           (ending_.count_ > 2 ? bit(turned_.men[2]) : 0);
  }

  // Each `any_` function calls `test` until it holds, and says whether it did.
  template <class Test>
  bool any_man_of(Colour colour, const Test& test) const {
    for (unsigned man = 0; man < ending_.count_; ++man) {
      if (ending_.men_[man].colour == colour && test(man)) return true;
    }
    return false;
  }

  template <class Test>
  static bool any_square(Bitboard squares, const Test& test) {
    for (; squares != 0; squares = without_lowest(squares)) {
      if (test(lowest(squares))) return true;
    }
    return false;
  }

  template <class Test>
  bool any_placement(unsigned man, Bitboard squares, const Test& test) const {
    Placement moved = turned_;
    return any_square(squares, [&](Square to) {
      moved.men[man] = to;
      return test(moved);
    });
  }

  // Whether a man's move changes nothing in the index but its own digit and the side to move.
  [[nodiscard]] bool moves_one_digit(unsigned man) const {
    return kings().other_symmetry == 0 && (ending_.twins_ >> man & 1) == 0 &&
           !ending_.has_en_passant_;
  }

  template <class Test>
  bool any_digit(unsigned man, Bitboard squares, const Test& test) const {
    const std::uint64_t half = ending_.size() / 2;
    const std::uint64_t place = std::uint64_t{1} << 6 * (ending_.count_ - 1 - man);
    const std::uint64_t other_half = index_ < half ? index_ + half : index_ - half;
    const std::uint64_t rest = other_half - turned_.men[man] * place;
    return any_square(squares, [&](Square to) { return test(rest + to * place); });
  }

  // For a placement that the man's double step has just made.
  [[nodiscard]] bool allows_en_passant(const Placement& placed, unsigned man) const {
    return ending_.has_en_passant_ && ending_.may_be_exposed(placed, man) &&
           ending_.holds_position(ending_.index_of(Ending::exposed(placed, man)));
  }

  // The empty squares that a man other than a pawn attacks.
  [[nodiscard]] Bitboard reach(Piece piece, Square square) const {
    return attacks_of(piece, square, occupied()) & ~occupied();
  }

  [[nodiscard]] Bitboard destinations(unsigned man) const {
    const auto [colour, piece] = ending_.men_[man];
    if (piece != Piece::pawn) return reach(piece, turned_.men[man]);
    const Bitboard step = ahead(bit(turned_.men[man]), colour) & ~occupied() & ~kEndRanks;
    return step | (ahead(step & third_rank(colour), colour) & ~occupied());
  }

  [[nodiscard]] Bitboard origins(unsigned man) const {
    const auto [colour, piece] = ending_.men_[man];
    if (piece != Piece::pawn) return reach(piece, turned_.men[man]);
    const Bitboard step = behind(bit(turned_.men[man]), colour) & ~occupied() & ~kEndRanks;
    const Bitboard double_step = behind(step & third_rank(colour), colour) & ~occupied();
    if (exposed_ == man) return double_step;
    // A double step that allows a capture en passant leads to another position.
    const Placement now{other(turned_.mover), turned_.kings, turned_.men};
    return allows_en_passant(now, man) ? step : step | double_step;
  }

  const Ending& ending_;
  std::uint64_t index_;
  Placement turned_;            // With the other side to move, and every pawn on its real square.
  unsigned exposed_ = kNobody;  // The pawn that can be captured en passant.
};

}  // namespace gamesweep::games::chess
