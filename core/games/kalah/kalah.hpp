#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/games/kalah/board.hpp"
#include "core/games/kalah/space.hpp"
#include "core/options/options.hpp"
#include "core/ruleset/ruleset.hpp"

// Kalah. Empty one of your holes and sow its seeds one by one: along your row, into your store,
// along the opponent's row, past their store, and on a lap into the starting hole too. A last seed
// in your store moves again. A last seed in an empty hole of yours is banked with those opposite,
// if there are any or `empty_capture` is set. Play ends when either row is empty, and the seeds
// left go to their row's owner.
namespace gamesweep::games {

// All but the key.
class KalahRules {
 public:
  struct Params {
    std::int64_t holes = 6;
    std::int64_t seeds = 4;
    bool empty_capture = false;

    void declare(OptionSet& options);
  };

  using Score = std::int32_t;
  using Position = kalah::Board;
  using Move = std::uint8_t;  // The hole to empty, from 0.
  using Moves = MoveList<Move, kalah::kMaxHoles>;

  static constexpr bool kScoring = true;

  explicit KalahRules(const Params& params);

  static bool has_cycles() { return false; }
  [[nodiscard]] Position start() const;

  static void moves(const Position& board, Moves& moves) {
    moves.clear();
    if (board.finished()) return;
    for (kalah::Row left = occupied(board.mine); left != 0; left &= left - 1) {
      moves.push_back(static_cast<Move>(std::countr_zero(left) / 8));
    }
  }

  // Extra turns, then the greatest gains; among equals, the hole nearest the store.
  void ordered_moves(const Position& board, Moves& ordered) const {
    moves(board, ordered);
    std::array<Score, kalah::kMaxHoles> merits;
    for (std::size_t count = 0; count < ordered.size(); ++count) {
      const Move hole = ordered[count];
      const Score its_merit = merit(board, hole);
      std::size_t place = count;
      for (; place > 0 && merits[place - 1] <= its_merit; --place) {
        merits[place] = merits[place - 1];
        ordered[place] = ordered[place - 1];
      }
      merits[place] = its_merit;
      ordered[place] = hole;
    }
  }

  [[nodiscard]] Step<Position> play(const Position& board, Move hole) const {
    unsigned seeds = kalah::seeds_at(board.mine, hole);
    kalah::Row mine = board.mine - kalah::in_hole(hole, seeds);
    kalah::Row theirs = board.theirs;
    unsigned gain = 0;
    for (; seeds > 2 * holes_ + 1; seeds -= 2 * holes_ + 1) {
      mine += one_each_;
      theirs += one_each_;
      ++gain;
    }
    const kalah::Sowing& sowing = (*sowings_)[hole][seeds];
    mine += sowing.mine;
    theirs += sowing.theirs;
    gain += sowing.stored;
    if (sowing.ends_in_store) {
      return {
          {mine, theirs, board.my_store + gain, board.their_store}, static_cast<Score>(gain), true};
    }
    if (sowing.last != 0 && kalah::seeds_at(mine, sowing.last_hole) == 1) {
      const unsigned opposite = holes_ - 1 - sowing.last_hole;
      const unsigned captured = kalah::seeds_at(theirs, opposite);
      if (captured > 0 || empty_capture_) {
        mine -= sowing.last;
        theirs -= kalah::in_hole(opposite, captured);
        gain += captured + 1;
      }
    }
    return {{theirs, mine, board.their_store, board.my_store + gain}, static_cast<Score>(gain)};
  }

  static Score final_score(const Position& board) {
    return static_cast<Score>(kalah::seeds_in(board.mine)) -
           static_cast<Score>(kalah::seeds_in(board.theirs));
  }
  static Score banked(const Position& board) {
    return static_cast<Score>(board.my_store) - static_cast<Score>(board.their_store);
  }
  static Score horizon(const Position& board) { return static_cast<Score>(board.in_play()); }
  static ValueRange<Score> bounds(const Position& board) {
    if (board.finished()) return {final_score(board), final_score(board)};
    return {-horizon(board), horizon(board)};
  }

  [[nodiscard]] std::string table_family() const {
    return "kalah " + std::to_string(holes_) + (empty_capture_ ? " empty_capture" : "");
  }
  [[nodiscard]] kalah::Space space(const Position& root) const { return {holes_, root.in_play()}; }

  // The board may hold fewer seeds than the start, so that an ending can leave its stores at 0.
  [[nodiscard]] Position parse(std::string_view text) const;
  [[nodiscard]] std::string text(const Position& board) const;
  static std::string move_text(const Position& /*board*/, Move hole) {
    return std::to_string(hole + 1);
  }

  [[nodiscard]] unsigned holes() const { return holes_; }

 private:
  // The top bit of each byte that is not zero.
  static kalah::Row occupied(kalah::Row row) {
    constexpr kalah::Row kLowBits = 0x7F * kalah::kOneInEach;
    return (((row & kLowBits) + kLowBits) | row) & ~kLowBits;
  }

  [[nodiscard]] Score merit(const Position& board, Move hole) const {
    const Step<Position> step = play(board, hole);
    return step.again ? static_cast<Score>(kalah::kMaxSeeds) : step.gain;
  }

  unsigned holes_;
  unsigned seeds_;
  bool empty_capture_;
  kalah::Row one_each_;
  const kalah::Sowings* sowings_;
};

template <std::size_t Words>
class Kalah : public KalahRules {
 public:
  using Key = PositionKey<Words>;
  using KalahRules::KalahRules;

  static bool fits(const Params& params) {
    return Words == 2 || 2 * params.holes * (params.seeds + 1) <= 64;
  }

  // In one word, each hole is a 0 for each of its seeds and then a 1.
  [[nodiscard]] Key key(const Position& board) const {
    if constexpr (Words == 2) {
      return {board.mine, board.theirs};
    } else {
      return {unary(board.mine) | unary(board.theirs) << (kalah::seeds_in(board.mine) + holes())};
    }
  }

 private:
  [[nodiscard]] std::uint64_t unary(kalah::Row row) const {
    kalah::Row ends = kalah::running_totals(row + kalah::kOneInEach) - kalah::kOneInEach;
    std::uint64_t bits = 0;
    for (unsigned hole = 0; hole < holes(); ++hole, ends >>= 8) {
      bits |= std::uint64_t{1} << (ends & 63);
    }
    return bits;
  }
};

}  // namespace gamesweep::games
