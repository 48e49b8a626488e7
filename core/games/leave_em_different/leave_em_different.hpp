#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>

#include "core/games/leave_em_different/space.hpp"
#include "core/options/options.hpp"
#include "core/ruleset/ruleset.hpp"

// Leave 'Em Different. The players take turns to remove one of a run of consecutive integers, until
// two are left. The player who moved first wins if those are coprime, and otherwise loses.
namespace gamesweep::games {

class LeaveEmDifferent {
 public:
  struct Params {
    std::int64_t first = 1;
    std::int64_t length = 4;

    void declare(OptionSet& options);
  };

  static constexpr int kMaxLength = 64;

  using Score = std::int32_t;
  using Position = std::uint64_t;  // Bit i is set while first + i is left.
  using Move = std::uint8_t;       // The bit to clear.
  using Moves = MoveList<Move, kMaxLength>;
  using Key = PositionKey<1>;

  static constexpr bool kScoring = false;
  static constexpr bool kIsJudgedAtTheEnd = true;  // So it has no misère form.
  static constexpr std::array kStrategies{
      Term{"pairing",
           "Pair the board's neighbours from the top down, and take the lowest integer that has no "
           "partner left; if all have one, take the lowest"}};

  explicit LeaveEmDifferent(const Params& params)
      : first_(params.first), length_(static_cast<int>(params.length)) {}

  static bool has_cycles() { return false; }
  [[nodiscard]] Position start() const { return ~Position{0} >> (kMaxLength - length_); }

  static void moves(Position left, Moves& moves) {
    moves.clear();
    for (; left != 0; left &= left - 1) moves.push_back(lowest(left));
    if (moves.size() == 2) moves.clear();
  }
  static Step<Position> play(Position left, Move move) { return {left ^ (Position{1} << move)}; }
  [[nodiscard]] Score final_score(Position left) const {
    const bool coprime = std::gcd(first_ + lowest(left), first_ + lowest(left & (left - 1))) == 1;
    const bool first_player_to_move = length_ % 2 == 0;
    return coprime == first_player_to_move ? 1 : -1;
  }
  static Key key(Position left) { return {left}; }
  static Score horizon(Position left) { return std::popcount(left) - 2; }

  static LeaveEmDifferentSpace space(Position root) { return LeaveEmDifferentSpace(root); }
  [[nodiscard]] Move strategy_move(std::size_t strategy, Position root, Position left) const;

  [[nodiscard]] Position parse(std::string_view text) const;
  [[nodiscard]] std::string text(Position left) const;
  [[nodiscard]] std::string move_text(Position /*left*/, Move move) const {
    return std::to_string(first_ + move);
  }

 private:
  static Move lowest(Position left) { return static_cast<Move>(std::countr_zero(left)); }

  std::int64_t first_;
  int length_;
};

}  // namespace gamesweep::games
