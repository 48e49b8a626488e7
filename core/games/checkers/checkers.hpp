#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/games/checkers/board.hpp"
#include "core/games/checkers/space.hpp"
#include "core/options/options.hpp"
#include "core/ruleset/ruleset.hpp"

namespace gamesweep::games {

// English draughts. Black moves first. A man steps or jumps diagonally forward, and a king either
// way. A player who can capture must, by any route, and goes on jumping while the piece can. A man
// that reaches the far row is crowned, which ends the move. Whoever cannot move loses, and endless
// play draws. Routes that differ are different moves, even when they take the same pieces.
class Checkers {
 public:
  struct Params {
    void declare(OptionSet& /*options*/) {}
  };

  struct Move {
    checkers::Squares captured;
    std::uint32_t route;  // Two bits for each jump, the first lowest: its index in kSteps.
    std::uint8_t from;    // Bits.
    std::uint8_t to;

    bool operator==(const Move&) const = default;
  };

  // A test finds the most routes that any board could have, which is fewer.
  static constexpr std::size_t kMostMoves = 128;

  using Score = std::int32_t;
  using Position = checkers::Position;
  using Moves = MoveList<Move, kMostMoves>;
  using Key = PositionKey<2>;
  static constexpr bool kScoring = false;

  explicit Checkers(const Params& /*params*/) {}

  static bool has_cycles() { return true; }
  static std::string table_family() { return "checkers"; }
  static Position start();

  // By the square left, and then by the squares reached.
  static void moves(const Position& position, Moves& moves);

  static Step<Position> play(const Position& position, const Move& move) {
    const checkers::Squares from = checkers::Squares{1} << move.from;
    const checkers::Squares to = checkers::Squares{1} << move.to;
    const checkers::Squares crowned =
        (position.kings & from) != 0 ? to : to & checkers::crowning_row(position.black_to_move);
    return {{position.other ^ move.captured, position.mover ^ from ^ to,
             (position.kings & ~(from | move.captured)) | crowned, !position.black_to_move}};
  }

  static Score final_score(const Position& /*position*/) { return -1; }
  // Play has no limit.
  static Score horizon(const Position& /*position*/) { return kWinNow / 2; }

  // The kings fill the high bits of the first word, and run over into the second.
  static Key key(const Position& position) {
    using checkers::kBits;
    return {position.mover | position.kings << kBits,
            position.other | position.kings >> (64 - kBits) << kBits |
                (position.black_to_move ? std::uint64_t{1} << 63 : 0)};
  }

  static checkers::EndingSpace space(const Position& root) { return checkers::EndingSpace(root); }

  // The FEN of Portable Draughts Notation, or the moves played.
  static Position parse(std::string_view text);
  static std::string text(const Position& position);
  // "11-15", or "15x22x31" with every landing.
  static std::string move_text(const Position& position, const Move& move);
};

}  // namespace gamesweep::games
