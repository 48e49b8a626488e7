#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/games/chess/conversions.hpp"
#include "core/games/chess/ending.hpp"
#include "core/games/chess/quiet_moves.hpp"
#include "core/ruleset/space.hpp"

namespace gamesweep::games::chess {

// Every legal position without castling rights, up to the board's symmetry, of the root's material
// and of all that captures and promotions make of it. Each material is a tier. A position is legal
// when the side that has just moved is not in check, whether or not any move leads to it.
class EndingSpace {
 public:
  static constexpr bool kReachableOnly = false;

  // Throws InputError for more than five men, or castling rights.
  explicit EndingSpace(const Position& root);

  [[nodiscard]] std::vector<Tier> tiers() const;
  [[nodiscard]] bool contains(const Position& position) const;
  // In moves: the most that one byte holds. A tier with a longer mate says so itself.
  [[nodiscard]] static std::int64_t value_limit() { return 125; }

  [[nodiscard, gnu::always_inline]] Slot locate(const Position& position) const {
    std::array<Square, kMostMenInTable> squares{};
    std::size_t code = 0;
    Bitboard rest = position.all_but_kings();
    for (std::size_t i = 0; rest != 0; ++i, rest = without_lowest(rest)) {
      squares[i] = lowest(rest);
      code = code * kManCodes + code_of(position.man_on(bit(squares[i])));
    }
    const auto& [tier, places] = routes_[code];
    const Placement placed =
        Ending::placement(position, {squares[places[0]], squares[places[1]], squares[places[2]]});
    return {tier, endings_[tier].index_of(placed)};
  }

  [[nodiscard]] std::optional<Position> position_at(Slot slot) const {
    return endings_[slot.tier].position_at(slot.index);
  }

  template <class Visit>
  void predecessors(Slot slot, const Visit& visit) const {
    QuietMoves(endings_[slot.tier], slot.index).undo_each(visit);
  }

  template <class Test>
  [[nodiscard]] bool any_successor(Slot slot, const Test& test) const {
    return QuietMoves(endings_[slot.tier], slot.index).any(test);
  }

  [[nodiscard]] SlotRow survey_row(Slot first) const {
    return endings_[first.tier].survey_row(first.index);
  }
  [[nodiscard]] MoveList<std::int64_t, 8> common_moves(Slot first) const {
    return endings_[first.tier].king_step_offsets(first.index);
  }

  template <class Visit>
  void exits(std::uint32_t /*tier*/, const Position& position, const Visit& visit) const {
    for_each_conversion(position, [&](const Position& next) { visit(locate(next)); });
  }

 private:
  struct Route {
    std::uint8_t tier = 0;
    // For each man of the material, his place among the men in the order of their squares.
    std::array<std::uint8_t, kMostMenInTable> places{};
  };

  // From 1, so that a missing man is 0.
  static constexpr std::size_t kManCodes = 11;
  static std::size_t code_of(Man man) {
    constexpr std::array<std::uint8_t, 13> kByPiece{0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 5};
    return static_cast<std::size_t>(man.colour) * 5 + kByPiece[static_cast<std::size_t>(man.piece)];
  }

  // Adds the material, after all that it can become.
  void add(const Material& material);

  std::vector<Material> materials_;
  std::vector<Ending> endings_;
  // By the codes of the men, as digits, in the order of their squares.
  std::array<Route, kManCodes * kManCodes * kManCodes> routes_{};
};

}  // namespace gamesweep::games::chess
