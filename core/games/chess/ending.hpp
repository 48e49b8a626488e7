#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/games/chess/material.hpp"
#include "core/games/chess/position.hpp"
#include "core/ruleset/move_list.hpp"
#include "core/ruleset/space.hpp"

namespace gamesweep::games::chess {

// The ways to place two kings apart, up to symmetry: 462, or 1,806 on a board with pawns.
struct KingPairs {
  struct Entry {
    std::uint16_t number;
    // The symmetries that bring the kings to their standard squares. The two differ only when both
    // kings are on one long diagonal of a board without pawns.
    std::uint8_t symmetry;
    std::uint8_t other_symmetry;
  };
  // The pairs that a step of one king leads to, those towards the centre first: a king that flees
  // mostly lasts longest there.
  using Steps = MoveList<Entry, 8>;

  BySquare<BySquare<Entry>> entries;                      // By White's square, then Black's.
  std::array<std::array<std::uint8_t, 2>, 1806> squares;  // By number: the standard squares.
  std::array<BySquare<std::uint8_t>, 8> images;           // By symmetry.
  std::vector<std::array<Steps, 2>> steps;                // By number, then the colour that steps.
  unsigned count;
};

inline constexpr std::size_t kMostMenInTable = 3;  // Besides the kings.

// Where the men of an ending stand. The square of a man that the ending lacks is ignored. A pawn
// that can be captured en passant is "exposed", and is written on its own first rank, where no pawn
// can stand.
struct Placement {
  Colour mover;
  std::array<Square, 2> kings;              // White's, then Black's.
  std::array<Square, kMostMenInTable> men;  // In the order of Material::men.
};

// Numbers the positions of one material of up to five men. The digits of an index are
//
//   side to move (2) | king pair (462 or 1,806) | first man (64) | second (64) | third (64)
//
// without those of men that it lacks. A position has the least index of all its images.
class Ending {
 public:
  explicit Ending(const Material& material);

  [[nodiscard]] std::uint64_t size() const {
    return std::uint64_t{2} * pairs_->count << (kAllMenBits - unused_bits_);
  }

  // `position` must have this material, with the men besides the kings on these squares.
  [[nodiscard]] static Placement placement(const Position& position,
                                           std::array<Square, kMostMenInTable> men) {
    if (position.en_passant() != 0) [[unlikely]] {
      const Square victim = lowest(behind(position.en_passant(), position.mover));
      std::ranges::replace(men, victim, victim ^ kFirstToFourthRank);
    }
    return {
        position.mover, {position.king_of(Colour::white), position.king_of(Colour::black)}, men};
  }

  // The kings must stand apart.
  [[nodiscard, gnu::always_inline]] std::uint64_t index_of(const Placement& placed) const {
    return index_of(pairs_->entries[placed.kings[0]][placed.kings[1]], placed);
  }

  // Empty unless the index is that of a legal position.
  [[nodiscard, gnu::always_inline]] std::optional<Position> position_at(std::uint64_t index) const {
    const Placement placed = placement_at(index);
    if (index_of(placed) != index) return std::nullopt;
    Position position;
    position.mover = placed.mover;
    position.put({Colour::white, Piece::king}, placed.kings[0]);
    position.put({Colour::black, Piece::king}, placed.kings[1]);
    for (unsigned man = 0; man < count_; ++man) {
      Square square = placed.men[man];
      if (is_exposed(placed, man)) {
        if (!has_en_passant_ || men_[man].colour == placed.mover || position.rights != 0) {
          return std::nullopt;
        }
        square ^= kFirstToFourthRank;
        position.rights = behind(bit(square), men_[man].colour);
      }
      if ((position.occupied() & bit(square)) != 0) return std::nullopt;
      position.put(men_[man], square);
    }
    if (checkers(position, other(position.mover)) != 0) return std::nullopt;
    if (position.rights != 0 && (!double_step_fits(position, position.rights) ||
                                 en_passant_captors(position, position.rights) == 0)) {
      return std::nullopt;
    }
    return position;
  }

  // The slots that differ from `first` only in the last man's square.
  [[nodiscard]] SlotRow survey_row(std::uint64_t first) const;
  // What some steps of the mover's king add to every index with the same mover and kings.
  [[nodiscard]] MoveList<std::int64_t, 8> king_step_offsets(std::uint64_t index) const;

 private:
  friend class QuietMoves;

  static constexpr unsigned kAllMenBits = 6 * kMostMenInTable;
  // Swaps either side's first and fourth ranks.
  static constexpr Square kFirstToFourthRank = 24;

  [[nodiscard]] bool is_exposed(const Placement& placed, unsigned man) const {
    return men_[man].piece == Piece::pawn && (bit(placed.men[man]) & kEndRanks) != 0;
  }
  // Marks a pawn as exposed, or takes that mark away.
  static Placement exposed(Placement placed, unsigned man) {
    placed.men[man] ^= kFirstToFourthRank;
    return placed;
  }
  // Whether the man is a pawn that may just have made a double step, to beside one of the mover's.
  [[nodiscard]] bool may_be_exposed(const Placement& placed, unsigned man) const {
    if (men_[man] != Man{other(placed.mover), Piece::pawn} ||
        rank_of(placed.men[man]) != (placed.mover == Colour::white ? 4U : 3U)) {
      return false;
    }
    Bitboard captors = 0;
    for (unsigned each = 0; each < count_; ++each) {
      if (men_[each] == Man{placed.mover, Piece::pawn}) captors |= bit(placed.men[each]);
    }
    return (beside(bit(placed.men[man])) & captors) != 0;
  }

  // With `pair` for the kings, in place of those in `placed`.
  [[nodiscard, gnu::always_inline]] std::uint64_t index_of(KingPairs::Entry pair,
                                                           const Placement& placed) const {
    unsigned digits = men_digits(placed, pair.symmetry);
    if (pair.other_symmetry != pair.symmetry) [[unlikely]] {
      digits = std::min(digits, men_digits(placed, pair.other_symmetry));
    }
    const unsigned high = static_cast<unsigned>(placed.mover) * pairs_->count + pair.number;
    return (high << kAllMenBits | digits) >> unused_bits_;
  }

  // Out of line, for callers that seldom ask.
  [[nodiscard]] bool holds_position(std::uint64_t index) const;

  // Men that are alike may swap squares, so theirs are sorted.
  [[nodiscard, gnu::always_inline]] unsigned men_digits(const Placement& placed,
                                                        unsigned symmetry) const {
    const BySquare<std::uint8_t>& images = pairs_->images[symmetry];
    unsigned first = images[placed.men[0]];
    unsigned second = images[placed.men[1]];
    unsigned third = images[placed.men[2]];
    if (twins_ != 0) {
      const auto sort_if = [&](unsigned pair, unsigned& low, unsigned& high) {
        const unsigned difference = (twins_ & pair) == pair ? low - std::min(low, high) : 0;
        low -= difference;
        high += difference;
      };
      sort_if(0b011, first, second);
      sort_if(0b110, second, third);
      sort_if(0b111, first, second);
    }
    return (first * kSquares + second) * kSquares + third;
  }

  [[nodiscard]] Placement placement_at(std::uint64_t index) const {
    const auto digits = static_cast<unsigned>(index) << unused_bits_;
    const unsigned high = digits >> kAllMenBits;
    const bool black = high >= pairs_->count;
    const auto [white_king, black_king] = pairs_->squares[black ? high - pairs_->count : high];
    return {black ? Colour::black : Colour::white,
            {white_king, black_king},
            {(digits >> 12) % kSquares, (digits >> 6) % kSquares, digits % kSquares}};
  }

  const KingPairs* pairs_;
  std::array<Man, kMostMenInTable> men_{};
  unsigned count_;
  unsigned unused_bits_;  // Those of the men that it lacks.
  unsigned twins_ = 0;    // A bit for each man that is like another.
  bool has_en_passant_ = false;
};

}  // namespace gamesweep::games::chess
