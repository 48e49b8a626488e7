#include "core/sums/choice/wall_table.hpp"

#include <gtest/gtest.h>

#include "core/cgt/parser.hpp"
#include "tests/support/random_games.hpp"

namespace gamesweep::sums {
namespace {

TEST(WallTable, NamesWhatTheDefinitionOfThermostratDoes) {
  const FollowerStrategy definition = on_followers(Rule::parse("thermostrat").strategy);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const testing_support::GameShape shape{.most_options = random.between(1, 2),
                                           .infinitesimals = seed % 3 == 0};
    cgt::GameStore store;
    std::vector<cgt::Game> games(10);
    for (cgt::Game& game : games)
      game = cgt::parse_game(store, testing_support::random_game(random, shape));
    const Followers followers(store, games, 8);
    const WallTable table = WallTable::of(followers).value();
    for (int board = 0; board < 300; ++board) {
      std::vector<FollowerId> parts(1 + random.below(8));
      for (FollowerId& id : parts) id = static_cast<FollowerId>(random.below(followers.size()));
      if (hottest_of(parts) == 0) continue;
      const Turn turn{parts, kSides.at(random.below(2)), kNoSlot, kNoAmbient};
      Named expected;
      Named named;
      definition(followers, turn, expected);
      table.name_candidates(followers, turn, named);
      ASSERT_EQ(named.tax, expected.tax) << seed;
      ASSERT_TRUE(std::ranges::equal(named.slots(), expected.slots())) << seed;
    }
  }
}

}  // namespace
}  // namespace gamesweep::sums
