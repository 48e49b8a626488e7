#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "core/sums/packed/solver.hpp"

namespace gamesweep::sums {

// The bits that a position needs beside the board: the mover, and any ambient.
inline unsigned tag_bits_for(const Followers& followers, Strategy strategy) {
  const bool has_ambient = facts_of(strategy).reads_ambient;
  return 1 + (has_ambient ? static_cast<unsigned>(std::bit_width(followers.level_count())) : 0);
}

// One thread playing a group of rules against the best reply to each.
template <class Layout>
class RulePlay {
 public:
  using Bits = typename Layout::Bits;
  using Scores = typename Layout::Scores;

  virtual ~RulePlay() = default;

  // Finds what `mover` gets by moving first on each board.
  virtual void play(std::span<const Bits> boards, Side mover, std::span<Scores> scores) = 0;
  // What `mover` gets when the opponent is to move. `ambient` is that of the position before.
  virtual Scores await_reply(const Bits& board, Side mover, std::int32_t ambient) = 0;

  [[nodiscard]] std::uint64_t positions_solved() const { return positions_solved_; }
  void limit_positions(std::uint64_t most) { position_limit_ = most; }

 protected:
  void count_solved(std::uint64_t positions) {
    positions_solved_ += positions;
    if (positions_solved_ > position_limit_) throw PastPositionLimit{};
  }

 private:
  std::uint64_t positions_solved_ = 0;
  std::uint64_t position_limit_ = UINT64_MAX;
};

}  // namespace gamesweep::sums
