#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>

#include "core/cgt/parser.hpp"
#include "core/util/side.hpp"

// What a strategy sees, and what it answers. Each solver offers the view in numbers of its own.
namespace gamesweep::sums {

inline constexpr unsigned kNoSlot = cgt::kMaxBoardParts;

// A number has a negative temperature and upright walls.
template <class Part, class Number>
concept PartView = requires(const Part& part, Side side, Number tax) {
  { part.is_live() } -> std::same_as<bool>;
  { part.temperature() } -> std::same_as<Number>;
  // How far from the mean `side` gets by moving first under `tax`.
  { part.wall(side, tax) } -> std::same_as<Number>;
  // The taxes over which that wall leans in.
  { part.slopes(side)[0].from } -> std::convertible_to<Number>;
  { part.slopes(side)[0].to } -> std::convertible_to<Number>;
};

// A board on the mover's turn, with at least one live part. A strategy that declares kReadsAmbient
// may also call `ambient()`: the least that the top temperature has been, this position included.
template <class Board>
concept BoardView = requires(const Board& board, unsigned slot) {
  { board.size() } -> std::same_as<unsigned>;
  { board[slot] } -> PartView<typename Board::Number>;
  { board.mover() } -> std::same_as<Side>;
  // Where the opponent just moved, or kNoSlot.
  { board.last_slot() } -> std::same_as<unsigned>;
  { board.top_temperature() } -> std::same_as<typename Board::Number>;
};

// The slots that a strategy names, lowest first.
class NamedSlots {
 public:
  [[nodiscard]] std::span<const std::uint16_t> slots() const { return {slots_.data(), count_}; }

  void only(unsigned slot) {
    count_ = 0;
    add(slot);
  }
  void clear() { count_ = 0; }
  void add(unsigned slot) { slots_[count_++] = static_cast<std::uint16_t>(slot); }

  void those_that(unsigned slots, const auto& qualifies) {
    std::size_t count = 0;
    for (unsigned slot = 0; slot < slots; ++slot) {
      slots_[count] = static_cast<std::uint16_t>(slot);
      count += qualifies(slot) ? 1U : 0U;  // With no branch.
    }
    count_ = static_cast<unsigned>(count);
  }
  template <BoardView Board>
  void those_of_temperature(const Board& board, const typename Board::Number& temperature) {
    those_that(board.size(),
               [&](unsigned slot) { return board[slot].temperature() == temperature; });
  }

 private:
  std::array<std::uint16_t, cgt::kMaxBoardParts> slots_{};
  unsigned count_ = 0;
};

}  // namespace gamesweep::sums
