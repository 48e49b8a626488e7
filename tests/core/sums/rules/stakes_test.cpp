#include "core/sums/rules/stakes.hpp"

#include <gtest/gtest.h>

#include <tuple>

#include "core/cgt/parser.hpp"
#include "core/sums/followers/followers.hpp"
#include "tests/support/random_games.hpp"

namespace gamesweep::sums {
namespace {

auto tied(const Stakes& stakes) {
  return std::tuple(stakes.incentive.text(), stakes.atomic_weight.text(),
                    stakes.atomic_temperature.text(), stakes.atomic_incentive.text());
}

TEST(Stakes, AreInTheMoversFavour) {
  cgt::GameStore store;
  cgt::Operators operators(store);
  const auto of = [&](const char* part, Side mover) {
    return tied(stakes_of(operators, cgt::parse_game(store, part), mover));
  };
  EXPECT_EQ(of("1^", Side::left), std::tuple("0", "1", "0", "-1"));
  EXPECT_EQ(of("1^", Side::right), std::tuple("0", "-1", "0", "1"));
  // Its atomic weight is {1|0}.
  EXPECT_EQ(of("{^3|vv}", Side::left), std::tuple("0", "1/2", "1/2", "5/2"));
  EXPECT_EQ(of("{6|{4|0}}", Side::right), std::tuple("2", "0", "0", "0"));
}

TEST(Stakes, OfFollowersAreThoseOfTheirForms) {
  cgt::GameStore store;
  cgt::Operators operators(store);
  Random random(5);
  std::vector<cgt::Game> games{cgt::parse_game(store, "{3+{^3|vv}|1Tiny(2)}")};
  while (games.size() < 100) {
    games.push_back(
        cgt::parse_game(store, testing_support::random_game(random, {3, 2, 3, 2, true})));
  }
  const Followers followers(store, games, 2);
  for (FollowerId id = 1; id < followers.size(); ++id) {
    for (const Side mover : kSides) {
      EXPECT_EQ(tied(followers.stakes(id, mover)),
                tied(stakes_of(operators, followers[id].form, mover)));
    }
  }
}

}  // namespace
}  // namespace gamesweep::sums
