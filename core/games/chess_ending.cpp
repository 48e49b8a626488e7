#include "core/games/chess_ending.hpp"

#include <cassert>

namespace gamesweep::games::chess {
namespace {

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
      men_bits_(6 * count_) {
  assert(count_ <= kMostMen);
  std::copy_n(material.men().begin(), std::min<std::size_t>(count_, kMostMen), men_.begin());
  has_twins_ = count_ == 2 && men_[0] == men_[1];
  has_en_passant_ = men_[0].piece == Piece::pawn && men_[1].piece == Piece::pawn && !has_twins_;
}

}  // namespace gamesweep::games::chess
