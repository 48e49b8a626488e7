#include "core/games/chess/retraction.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/games/chess/chess.hpp"
#include "core/games/chess/fen.hpp"
#include "core/util/random.hpp"
#include "tests/support/plain_solver.hpp"

namespace gamesweep::games::chess {
namespace {

// Each must be a legal position, in which a legal move leads here, and none may come twice.
std::set<std::string> checked_retractions(const Chess& game, const Position& position) {
  std::set<std::string> found;
  for (const auto& [earlier, move] : retractions(position)) {
    EXPECT_EQ(parse_fen(fen_of(earlier)), earlier);
    EXPECT_EQ(std::ranges::count(games::moves_of(game, earlier), move), 1);
    EXPECT_EQ(fen_of(game.play(earlier, move).next), fen_of(position));
    EXPECT_TRUE(found.insert(fen_of(earlier) + Chess::move_text(earlier, move)).second);
  }
  return found;
}

TEST(Retraction, TakesBackEveryMoveOfRandomGamesAndNoOther) {
  const Chess game({});
  Random random(7);
  std::size_t plies = 0;
  // Castling, en passant and promotion are near in these.
  for (const char* start : {"r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq -",
                            "4k3/p1p1p1p1/8/1P1P1P2/p1p4p/8/1P1P2P1/4K3 w - -",
                            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
                            "1n2k1r1/P1P4P/8/8/8/8/p4p1p/1N1K2R1 w - -"}) {
    for (int round = 0; round < 8; ++round) {
      Position position = parse_fen(start);
      for (int ply = 0; ply < 12 + 10 * round; ++ply, ++plies) {
        const auto moves = games::moves_of(game, position);
        if (moves.empty()) break;
        for (const Move& move : moves) {
          const auto is_it = [&](const Retraction& each) {
            return each.earlier == position && each.move == move;
          };
          ASSERT_TRUE(std::ranges::any_of(retractions(game.play(position, move).next), is_it))
              << fen_of(position) << ' ' << Chess::move_text(position, move);
        }
        position = Chess::play(position, moves[random.below(moves.size())]).next;
        ASSERT_FALSE(checked_retractions(game, position).empty());
      }
    }
  }
  EXPECT_GT(plies, 1000U);
}

}  // namespace
}  // namespace gamesweep::games::chess
