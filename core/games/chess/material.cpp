#include "core/games/chess/material.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep::games::chess {
namespace {

constexpr std::array kPieces{Piece::king,   Piece::queen,  Piece::rook,
                             Piece::bishop, Piece::knight, Piece::pawn};
// White's, then Black's, in the order of kPieces.
constexpr std::string_view kLetters = "KQRBNPkqrbnp";

std::size_t order_of(Man man) {
  return static_cast<std::size_t>(man.colour) * kPieces.size() +
         static_cast<std::size_t>(std::ranges::find(kPieces, man.piece) - kPieces.begin());
}

std::vector<Man> men_in(const Position& position) {
  std::vector<Man> men;
  for (Bitboard rest = position.all_but_kings(); rest != 0; rest = without_lowest(rest)) {
    men.push_back(position.man_on(bit(lowest(rest))));
  }
  return men;
}

// Puts `man` on the first free square, from its own side of the board, where it gives no check.
// There is always one, since at most 21 squares would give check.
void put_quietly(Position& position, Man man) {
  for (Square count = 0; count < kSquares; ++count) {
    const Square square = man.colour == Colour::white ? count : kSquares - 1 - count;
    const Bitboard barred = position.occupied() | (man.piece == Piece::pawn ? kEndRanks : 0);
    if ((barred & bit(square)) != 0) continue;
    Position trial = position;
    trial.put(man, square);
    if (checkers(trial, other(man.colour)) == 0) {
      position = trial;
      return;
    }
  }
}

template <class Count>
std::optional<std::string> miscount_of(Colour colour, const Count& count) {
  int men = 1;
  for (const Piece piece : std::span(kPieces).subspan(1)) men += count(piece);
  const auto beyond = [&](int usual, Piece piece) {
    return static_cast<unsigned>(std::max(0, count(piece) - usual));
  };
  const unsigned pawns = beyond(0, Piece::pawn);
  const unsigned promoted = beyond(1, Piece::queen) + beyond(2, Piece::rook) +
                            beyond(2, Piece::bishop) + beyond(2, Piece::knight);
  if (men > 16) return fmt::format("{} has {} men; a side has at most 16", name_of(colour), men);
  if (pawns > 8)
    return fmt::format("{} has {} pawns; a side has at most 8", name_of(colour), pawns);
  if (pawns + promoted <= 8) return std::nullopt;
  return fmt::format("{} has {} and {}; a side has at most 8 of these together", name_of(colour),
                     counted(pawns, "pawn"), counted(promoted, "promoted piece"));
}

}  // namespace

std::string name_of(Colour colour) { return colour == Colour::white ? "White" : "Black"; }

char letter_of(Man man) { return kLetters[order_of(man)]; }

std::optional<Man> man_of(char letter) {
  const std::size_t order = kLetters.find(letter);
  if (order == std::string_view::npos) return std::nullopt;
  return Man{kColours[order / kPieces.size()], kPieces[order % kPieces.size()]};
}

Material::Material(std::vector<Man> men) : men_(std::move(men)) {
  std::ranges::sort(men_, {}, order_of);
}

Material::Material(const Position& position) : Material(men_in(position)) {}

Material Material::parse(std::string_view text) {
  const auto malformed = [text] {
    return InputError("material " + in_quotes(text) +
                      " must be White's men and then Black's, each a K and then any of Q, R, B, N "
                      "and P, as in 'KQKR'");
  };
  std::string letters = lower_case(text);
  std::erase_if(letters, is_space);
  if (const std::size_t versus = letters.find("vk", 1); versus != std::string::npos) {
    letters.erase(versus, 1);
  }
  if (!letters.starts_with('k') || std::ranges::count(letters, 'k') != 2) throw malformed();

  std::vector<Man> men;
  Colour colour = Colour::white;
  for (const char letter : std::string_view(letters).substr(1)) {
    const std::optional<Man> man = man_of(letter);
    if (!man) throw malformed();
    if (man->piece == Piece::king) {
      colour = Colour::black;
    } else {
      men.push_back({colour, man->piece});
    }
  }
  for (const Colour side : kColours) {
    const auto count = [&](Piece piece) {
      return static_cast<int>(std::ranges::count(men, Man{side, piece}));
    };
    if (const std::optional<std::string> fault = miscount_of(side, count)) throw InputError(*fault);
  }
  return Material(std::move(men));
}

std::optional<std::string> miscount(const Position& position) {
  for (const Colour colour : kColours) {
    const auto fault = miscount_of(colour, [&](Piece piece) {
      const Bitboard queens = position.diagonal & position.straight;
      const std::array sets{position.pawns, position.knights, position.diagonal ^ queens,
                            position.straight ^ queens};
      const Bitboard set =
          piece == Piece::queen
              ? queens
              : sets[static_cast<unsigned>(std::countr_zero(static_cast<unsigned>(piece)))];
      return std::popcount(set & position.men_of(colour));
    });
    if (fault) return fault;
  }
  return std::nullopt;
}

std::string Material::text() const {
  std::string text;
  for (const Colour colour : kColours) {
    text += 'K';
    for (const Man man : men_) {
      if (man.colour == colour) text += letter_of({Colour::white, man.piece});
    }
  }
  return text;
}

std::vector<Material> Material::successors() const {
  std::vector<Material> found;
  for (std::size_t index = 0; index < men_.size(); ++index) {
    std::vector<Man> rest = men_;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
    found.push_back(Material(rest));
    if (men_[index].piece != Piece::pawn) continue;
    for (const Piece piece : kPromotions) {
      std::vector<Man> promoted = men_;
      promoted[index].piece = piece;
      found.push_back(Material(std::move(promoted)));
    }
  }
  return found;
}

Position Material::example() const {
  Position position;
  position.put({Colour::white, Piece::king}, 0);
  position.put({Colour::black, Piece::king}, kSquares - 1);
  for (const Man man : men_) put_quietly(position, man);
  return position;
}

}  // namespace gamesweep::games::chess
