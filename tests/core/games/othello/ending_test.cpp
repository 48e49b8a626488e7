#include "core/games/othello/ending.hpp"

#include <gtest/gtest.h>

#include "core/games/othello/lanes.hpp"
#include "core/games/othello/othello.hpp"
#include "core/solvers/search/minimax.hpp"
#include "core/util/random.hpp"

namespace gamesweep::games {
namespace {

Othello game_for(Random& random) {
  const auto side = [&] { return static_cast<std::int64_t>(4 + random.below(5)); };
  return Othello({.width = side(), .height = side(), .empties_to_winner = random.below(2) == 0});
}

std::vector<Othello::Position> random_game(const Othello& game, Random& random) {
  std::vector<Othello::Position> line{game.start()};
  Othello::Moves moves;
  for (game.moves(line.back(), moves); !moves.empty(); game.moves(line.back(), moves)) {
    line.push_back(Othello::play(line.back(), moves[random.below(moves.size())]).next);
  }
  return line;
}

TEST(OthelloEnding, LanesAgreeWithOneAxisAtATime) {
  Random random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const othello::Cells filled = random.below(UINT64_MAX) | random.below(UINT64_MAX);
    const othello::Cells mover = filled & random.below(UINT64_MAX) & random.below(UINT64_MAX);
    const othello::Cells other = filled ^ mover;
    ASSERT_EQ(othello::lanes::closers(mover, other), othello::closers(mover, other));
    for (othello::Cells rest = ~filled; rest != 0; rest &= rest - 1) {
      ASSERT_EQ(othello::lanes::flips(std::countr_zero(rest), mover, other),
                othello::flips(subsets::lowest(rest), mover, other));
    }
  }
}

TEST(OthelloEnding, NoGameEndsOutsideTheBoundsOfAnEarlierPosition) {
  Random random(2);
  int tight = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const Othello game = game_for(random);
    const std::vector<Othello::Position> line = random_game(game, random);
    for (const Othello::Position& position : line) {
      const int sign = position.black_to_move == line.back().black_to_move ? 1 : -1;
      const int margin = sign * game.final_score(line.back());
      const auto [low, high] = game.bounds(position);
      ASSERT_TRUE(low <= margin && margin <= high) << game.text(position);
      tight += high - margin < 12 ? 1 : 0;
    }
  }
  EXPECT_GT(tight, 200);
}

TEST(OthelloEnding, TheSearchOfTheLastMovesAgreesWithMinimaxInAnyWindow) {
  Random random(3);
  int compared = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Othello game = game_for(random);
    for (const Othello::Position& position : random_game(game, random)) {
      if (!game.is_near_end(position)) continue;
      const auto value = search::Minimax(game).solve(position).value.value();
      const auto alpha = static_cast<int>(value) - 6 + static_cast<int>(random.below(10));
      const int beta = alpha + 1 + static_cast<int>(random.below(6));
      std::uint64_t nodes = 0;
      const int found = game.finish(position, alpha, beta, nodes);
      ASSERT_TRUE((found <= alpha || value >= found) && (found >= beta || value <= found))
          << game.text(position);
      ++compared;
    }
  }
  EXPECT_GT(compared, 2000);
}

}  // namespace
}  // namespace gamesweep::games
