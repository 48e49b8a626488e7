#include "core/cgt/operators.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/cgt/parser.hpp"
#include "core/cgt/printer.hpp"
#include "tests/support/random_games.hpp"

namespace gamesweep::cgt {
namespace {

class OperatorTest : public testing::Test {
 protected:
  Game parsed(std::string_view text) { return parse_game(store_, text); }
  Game any_game() { return parsed(testing_support::random_game(random_, {3, 2, 3, 2, true})); }

  Game all_small(int depth) {
    if (depth == 0) return store_.named({0, random_.between(-2, 2), random_.between(0, 2)});
    Options options;
    for (auto& list : options.both) {
      for (int left = random_.between(1, 2); left > 0; --left)
        list.push_back(all_small(random_.between(0, depth - 1)));
    }
    return store_.make(options);
  }

  Game minus(Game a, Game b) { return store_.add(a, store_.negate(b)); }
  bool is_infinitesimal(Game game) {
    return store_.stop(game, Side::left) == 0 && store_.stop(game, Side::right) == 0;
  }

  std::int64_t height_of(Game game) {
    std::int64_t height = 0;
    for (const Side side : kSides) {
      for (const Game option : store_.options(game, side))
        height = std::max(height, 1 + height_of(option));
    }
    return height;
  }

  GameStore store_;
  Operators on_{store_};
  Random random_{11};
};

TEST_F(OperatorTest, AtomicWeightAddsAndTellsWhoWinsBesideARemoteStar) {
  const Game remote = parsed("*16");
  for (int trial = 0; trial < 300; ++trial) {
    const Game a = all_small(3);
    const Game b = store_.add(all_small(2), parsed(trial % 3 == 0 ? "Tiny(1)" : "0"));
    const Game weight = on_.atomic_weight(a).value();
    ASSERT_EQ(on_.atomic_weight(store_.add(a, b)), store_.add(weight, on_.atomic_weight(b).value()))
        << print(store_, a) << ' ' << print(store_, b);
    EXPECT_EQ(store_.less_or_equal(parsed("1"), weight),
              store_.compare(store_.add(a, remote), parsed("0")) == Relation::greater);
  }
}

TEST_F(OperatorTest, SoManyUpsHaveThatAtomicWeightAndProductsAdd) {
  const Game up = parsed("^");
  for (int trial = 0; trial < 100; ++trial) {
    const Game a = any_game();
    const Game b = parsed(testing_support::random_game(random_, {1, 2, 3, 2, true}));
    EXPECT_EQ(on_.atomic_weight(on_.norton_product(a, up)), a) << print(store_, a);
    EXPECT_EQ(on_.norton_product(store_.add(a, b), up),
              store_.add(on_.norton_product(a, up), on_.norton_product(b, up)));
    EXPECT_EQ(on_.norton_product(a, parsed("1")), a);
  }
}

TEST_F(OperatorTest, AGameLessItsReducedFormIsInfinitesimalAndInfinitesimalsLeaveThatForm) {
  int changed = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Game game = any_game();
    const Game reduced = on_.reduced(game);
    changed += reduced != game ? 1 : 0;
    EXPECT_TRUE(is_infinitesimal(minus(game, reduced))) << print(store_, game);
    EXPECT_EQ(on_.reduced(store_.add(game, all_small(1))), reduced) << print(store_, game);
    EXPECT_LE(on_.birthday(reduced), on_.birthday(game));
  }
  EXPECT_GT(changed, 50);
}

// By a positive number; the reverse fails, since cooling forgets what it freezes.
TEST_F(OperatorTest, CoolingUndoesHeating) {
  for (int trial = 0; trial < 400; ++trial) {
    const Game game = trial % 2 == 0 ? any_game() : all_small(3);
    const Game tax = store_.number(Dyadic::fraction(random_.between(1, 12), 2));
    EXPECT_EQ(on_.cool(on_.heat(game, tax), tax), game) << print(store_, game);
  }
}

// The colon principle, and the numbers of Hackenbush stalks.
TEST_F(OperatorTest, OrdinalSumsKeepTheOrderOfTheirBranches) {
  for (int trial = 0; trial < 200; ++trial) {
    const Game base = all_small(2);
    const Game a = all_small(2);
    const Game b = any_game();
    EXPECT_EQ(store_.compare(on_.ordinal_sum(base, a), on_.ordinal_sum(base, b)),
              store_.compare(a, b));
  }
  EXPECT_EQ(parsed("1:(-1:(1:-1))"), parsed("5/8"));
}

TEST_F(OperatorTest, BirthdaysOfNamedGamesAreTheHeightsOfTheirForms) {
  for (int eighths = -20; eighths <= 20; ++eighths) {
    for (int ups = -3; ups <= 3; ++ups) {
      for (int nimber = 0; nimber <= 3; ++nimber) {
        const Game game = store_.named({Dyadic::fraction(eighths, 3), ups, nimber});
        EXPECT_EQ(on_.birthday(game), height_of(game)) << print(store_, game);
      }
    }
  }
}

TEST_F(OperatorTest, IncentivesAreTheGreatestGains) {
  for (int trial = 0; trial < 200; ++trial) {
    const Game game = any_game();
    const std::vector<Game> best = on_.incentives(game);
    std::vector<Game> gains;
    for (const Game option : store_.options(game, Side::left)) gains.push_back(minus(option, game));
    for (const Game option : store_.options(game, Side::right))
      gains.push_back(minus(game, option));
    for (const Game gain : gains) {
      const auto is_better = [&](Game rival) {
        return store_.compare(gain, rival) == Relation::less;
      };
      EXPECT_EQ(std::ranges::count(best, gain), std::ranges::any_of(gains, is_better) ? 0 : 1);
    }
  }
}

}  // namespace
}  // namespace gamesweep::cgt
