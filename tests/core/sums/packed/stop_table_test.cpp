#include "core/sums/packed/stop_table.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "core/cgt/parser.hpp"
#include "core/numbers/multiset.hpp"
#include "core/sums/reference/plain_play.hpp"
#include "tests/support/random_games.hpp"

namespace gamesweep::sums {
namespace {

class StopTables : public testing::Test {
 protected:
  static constexpr std::uint64_t kManyLines = 1'000'000'000;

  std::vector<cgt::Game> random_pool(std::size_t size, const testing_support::GameShape& shape) {
    std::vector<cgt::Game> pool(size);
    for (cgt::Game& game : pool)
      game = cgt::parse_game(store_, testing_support::random_game(random_, shape));
    return pool;
  }

  // Of every board of `parts` members, in dictionary order.
  static std::vector<BySide<Score>> all_stops(StopTable& table, const Followers& followers,
                                              std::size_t parts) {
    StopTable::Reader reader(table);
    std::vector<BySide<Score>> stops;
    std::vector<std::size_t> members(parts);
    for (bool more = true; more; more = next_multiset(followers.members().size(), members)) {
      std::vector<FollowerId> board(parts);
      for (std::size_t i = 0; i < parts; ++i) board[i] = followers.members()[members[i]].follower;
      stops.push_back(reader.stops(board));
    }
    return stops;
  }

  void expect_the_oracles_stops(const testing_support::GameShape& shape, std::size_t most_parts) {
    const std::vector<cgt::Game> pool = random_pool(8, shape);
    const Followers followers(store_, pool, most_parts);
    const auto table = StopTable::make(followers, kManyLines, memory_);
    ASSERT_NE(table, nullptr);
    StopTable::Reader reader(*table);
    for (int trial = 0; trial < 40; ++trial) {
      std::vector<cgt::Game> board(1 + random_.below(most_parts));
      std::vector<FollowerId> parts;
      Dyadic mean;
      for (cgt::Game& part : board) {
        const std::size_t member = random_.below(pool.size());
        part = pool[member];
        parts.push_back(followers.members()[member].follower);
        mean += followers.members()[member].mean;
      }
      for (const Side mover : kSides) {
        EXPECT_EQ(
            (mean + followers.unscaled(in_favour_of(mover, reader.stops(parts)[mover]))).text(),
            PlainPlay(graphs_, store_, mover, std::nullopt).score(board).text());
      }
    }
  }

  cgt::GameStore store_;
  cgt::Thermographs graphs_{store_};
  MemoryBudget memory_{1 << 28};
  Random random_{5};
};

TEST_F(StopTables, EqualTheOracle) {
  for (int trial = 0; trial < 6; ++trial) {
    expect_the_oracles_stops({2, 1, 6}, 5);
    expect_the_oracles_stops({3, 1, 4}, 4);
    expect_the_oracles_stops({2, 3, 4}, 3);
    expect_the_oracles_stops({2, 2, 2, 2, true}, 3);
    expect_the_oracles_stops({3, 2, 3}, 2);
  }
}

TEST_F(StopTables, ThreadsThatFillOneTableGetWhatOneGetsAlone) {
  const Followers followers(store_, random_pool(12, {2, 1, 6}), 5);
  const auto expected = all_stops(*StopTable::make(followers, kManyLines, memory_), followers, 5);
  const auto shared = StopTable::make(followers, kManyLines, memory_);
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int thread = 0; thread < 4; ++thread)
    threads.emplace_back([&] { EXPECT_EQ(all_stops(*shared, followers, 5), expected); });
}

TEST_F(StopTables, HoldGainsUpToAByte) {
  const Followers followers(store_, cgt::parse_board(store_, "+-255 + +-1"), 3);
  const auto table = StopTable::make(followers, kManyLines, memory_);
  EXPECT_EQ(all_stops(*table, followers, 3),
            (std::vector<BySide<Score>>{{255, 255}, {1, 1}, {255, 255}, {1, 1}}));
  const Followers hotter(store_, cgt::parse_board(store_, "+-256 + +-1"), 3);
  EXPECT_EQ(StopTable::make(hotter, kManyLines, memory_), nullptr);
}

TEST_F(StopTables, AreMadeOnlyWhereTheyPayAndFit) {
  const Followers followers(store_, random_pool(12, {2, 1, 6}), 5);
  EXPECT_EQ(StopTable::make(followers, 2, memory_), nullptr);
  const auto table = StopTable::make(followers, kManyLines, memory_);
  const std::uint64_t bytes = memory_.total() - memory_.available();
  MemoryBudget enough(4 * bytes);
  MemoryBudget too_little(4 * bytes - 4);
  EXPECT_NE(StopTable::make(followers, kManyLines, enough), nullptr);
  EXPECT_EQ(StopTable::make(followers, kManyLines, too_little), nullptr);
}

}  // namespace
}  // namespace gamesweep::sums
