#include "core/games/chess/ending.hpp"

#include <cassert>
#include <numeric>

namespace gamesweep::games::chess {
namespace {

int distance_from_centre(Square square) {
  const int across = 2 * static_cast<int>(file_of(square)) - 7;
  const int up = 2 * static_cast<int>(rank_of(square)) - 7;
  return across * across + up * up;
}

void add_steps(KingPairs& pairs) {
  BySquare<Square> from_centre;
  std::iota(from_centre.begin(), from_centre.end(), 0);
  std::ranges::stable_sort(from_centre, {}, distance_from_centre);
  pairs.steps.resize(pairs.count);
  for (unsigned number = 0; number < pairs.count; ++number) {
    const auto [white, black] = pairs.squares[number];
    const Bitboard white_steps = kAttacks.king[white] & ~kAttacks.king[black];
    const Bitboard black_steps = kAttacks.king[black] & ~kAttacks.king[white];
    for (const Square to : from_centre) {
      if ((white_steps & bit(to)) != 0) pairs.steps[number][0].push_back(pairs.entries[to][black]);
      if ((black_steps & bit(to)) != 0) pairs.steps[number][1].push_back(pairs.entries[white][to]);
    }
  }
}

KingPairs king_pairs(bool has_pawns) {
  KingPairs pairs{};
  const unsigned symmetries = symmetry_count(has_pawns);
  for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry) {
    for (Square square = 0; square < kSquares; ++square) {
      pairs.images[symmetry][square] = static_cast<std::uint8_t>(image(square, symmetry));
    }
  }
  // The first pair met of each class is its standard one, and so is numbered before its images.
  for (Square white = 0; white < kSquares; ++white) {
    for (Square black = 0; black < kSquares; ++black) {
      if (((kAttacks.king[white] | bit(white)) & bit(black)) != 0) continue;
      KingPairs::Entry& entry = pairs.entries[white][black];
      std::array<std::uint8_t, 2> least{kSquares, kSquares};
      for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry) {
        const std::array seen{pairs.images[symmetry][white], pairs.images[symmetry][black]};
        if (seen < least) entry.symmetry = static_cast<std::uint8_t>(symmetry);
        if (seen <= least) entry.other_symmetry = static_cast<std::uint8_t>(symmetry);
        least = std::min(least, seen);
      }
      if (entry.symmetry == 0) {
        entry.number = static_cast<std::uint16_t>(pairs.count);
        pairs.squares[pairs.count++] = least;
      } else {
        entry.number = pairs.entries[least[0]][least[1]].number;
      }
    }
  }
  add_steps(pairs);
  return pairs;
}

const KingPairs& king_pairs_for(const Material& material) {
  static const std::array pairs{king_pairs(false), king_pairs(true)};
  return pairs[std::ranges::count(material.men(), Piece::pawn, &Man::piece) > 0 ? 1 : 0];
}

}  // namespace

Ending::Ending(const Material& material)
    : pairs_(&king_pairs_for(material)),
      count_(static_cast<unsigned>(material.men().size())),
      unused_bits_(kAllMenBits - 6 * count_) {
  assert(count_ <= kMostMenInTable);
  std::copy_n(material.men().begin(), std::min<std::size_t>(count_, kMostMenInTable), men_.begin());
  for (unsigned man = 0; man < count_; ++man) {
    if (std::ranges::count(material.men(), men_[man]) > 1) twins_ |= 1U << man;
  }
  has_en_passant_ = std::ranges::all_of(kColours, [&](Colour colour) {
    return std::ranges::count(material.men(), Man{colour, Piece::pawn}) > 0;
  });
}

SlotRow Ending::survey_row(std::uint64_t first) const {
  const Placement placed = placement_at(first);
  const bool has_images = pairs_->entries[placed.kings[0]][placed.kings[1]].other_symmetry != 0;
  const bool has_pawns = std::ranges::count(men_, Piece::pawn, &Man::piece) > 0;
  if (count_ == 0 || twins_ != 0 || has_images || has_pawns) return {};

  const Square king = placed.kings[static_cast<std::size_t>(placed.mover)];
  const Square their_king = placed.kings[static_cast<std::size_t>(other(placed.mover))];
  Bitboard occupied = bit(king) | bit(their_king);
  Bitboard prey = 0;
  for (unsigned man = 0; man + 1 < count_; ++man) {
    if ((occupied & bit(placed.men[man])) != 0) return {.empty = ~Bitboard{0}};
    occupied |= bit(placed.men[man]);
    if (men_[man].colour != placed.mover) prey |= bit(placed.men[man]);
  }
  Bitboard empty = occupied;
  Bitboard attacked = kAttacks.king[king] & ~kAttacks.king[their_king];
  for (unsigned man = 0; man + 1 < count_; ++man) {
    if (men_[man].colour != placed.mover) continue;
    const Bitboard reach = attacks_of(men_[man].piece, placed.men[man], occupied);
    attacked |= reach;
    if ((reach & bit(their_king)) != 0) empty |= ~kAttacks.between[placed.men[man]][their_king];
  }
  // Where the last man stands when something may be captured.
  Bitboard open = (attacked & prey) != 0 ? ~Bitboard{0} : 0;
  const auto [colour, piece] = men_[count_ - 1];
  if (colour != placed.mover) return {empty, ~(empty | open | attacked)};
  empty |= attacks_of(piece, their_king, occupied);
  for (; prey != 0; prey = without_lowest(prey)) open |= attacks_of(piece, lowest(prey), occupied);
  return {empty, ~(empty | open)};
}

MoveList<std::int64_t, 8> Ending::king_step_offsets(std::uint64_t index) const {
  MoveList<std::int64_t, 8> offsets;
  if (count_ < 2 || has_en_passant_) return offsets;
  const Placement placed = placement_at(index);
  const std::int64_t number = pairs_->entries[placed.kings[0]][placed.kings[1]].number;
  const std::int64_t turn = (placed.mover == Colour::white ? 1 : -1) * std::int64_t{pairs_->count};
  for (const KingPairs::Entry step :
       pairs_->steps[static_cast<std::size_t>(number)][static_cast<std::size_t>(placed.mover)]) {
    if (step.other_symmetry == 0)
      offsets.push_back((turn + step.number - number) * (std::int64_t{1} << 6 * count_));
  }
  return offsets;
}

bool Ending::holds_position(std::uint64_t index) const { return position_at(index).has_value(); }

}  // namespace gamesweep::games::chess
