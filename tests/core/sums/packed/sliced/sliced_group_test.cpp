#include "core/sums/packed/sliced/sliced_group.hpp"

#include <gtest/gtest.h>

#include <map>

#include "core/cgt/parser.hpp"
#include "core/sums/packed/packed_board.hpp"
#include "core/sums/reference/plain_play.hpp"
#include "core/util/dispatch.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/random_rules.hpp"

namespace gamesweep::sums {
namespace {

class SlicedGroups : public testing::Test {
 protected:
  using Pool = std::vector<cgt::Game>;
  using Board = std::vector<std::size_t>;
  // Gives one rule's score on a board, from its mean.
  using Reference = std::function<Score(const Board&, Side, std::size_t)>;

  void SetUp() override {
    if (!has_avx2()) GTEST_SKIP() << "this processor has no AVX2";
  }

  Pool random_pool(std::size_t size, const testing_support::GameShape& shape) {
    Pool pool(size);
    for (cgt::Game& game : pool)
      game = cgt::parse_game(store_, testing_support::random_game(random_, shape));
    return pool;
  }

  static std::unique_ptr<SlicedGroup> sliced(const Followers& followers, const RuleGroup& rules) {
    if (!facts_of(rules.strategy()).is_hottest) return SlicedGroup::make(followers, rules, nullptr);
    const HottestParts hottest(followers, rules);
    return SlicedGroup::make(followers, rules, &hottest);
  }

  static std::vector<FollowerId> parts_of(const Followers& followers, const Board& board) {
    std::vector<FollowerId> parts;
    for (const std::size_t member : board) parts.push_back(followers.members()[member].follower);
    return parts;
  }

  // Plays random boards under each group that can be sliced, and counts those groups.
  void expect_scores(const Followers& followers, const std::vector<Rule>& rules, std::size_t count,
                     const Reference& reference, std::uint64_t cache_bytes = 1 << 24) {
    const BoardPacking<std::uint64_t> packing(slot_bits_for(followers));
    std::vector<Board> boards(count);
    std::vector<std::uint64_t> packed;
    for (Board& board : boards) {
      board.resize(followers.most_parts() - random_.below(2));
      for (std::size_t& member : board) member = random_.below(followers.members().size());
      packed.push_back(packing.pack(parts_of(followers, board)));
    }
    std::shared_ptr<sliced::Stacks> stacks;
    for (const RuleGroup& group : RuleGroup::gather(followers, rules)) {
      const auto bits = static_cast<unsigned>(followers.most_parts() * packing.slot_bits()) +
                        tag_bits_for(followers, group.strategy());
      const auto tables = sliced(followers, group);
      if (!tables || bits > CompactLayout::kMaxKeyBits) continue;
      ++groups_played_;
      ScoreCache cache(memory_, cache_bytes, 1000, bits);
      const auto player = tables->player(cache, stacks);
      std::vector<NarrowScores> scores(count);
      for (const Side mover : kSides) {
        player->play(packed, mover, scores);
        for (std::size_t i = 0; i < count; ++i) {
          for (std::size_t lane = 0; const std::size_t rule : group.places()) {
            ASSERT_EQ(scores[i][lane++], reference(boards[i], mover, rule))
                << rules[rule].text() << " on " << testing::PrintToString(boards[i]);
          }
        }
      }
    }
  }

  void expect_the_oracles_scores(const Pool& pool, std::size_t parts,
                                 const std::vector<Rule>& rules, std::size_t count) {
    const Followers followers(store_, pool, parts);
    expect_scores(followers, rules, count, [&](const Board& board, Side mover, std::size_t rule) {
      Pool games;
      Dyadic mean;
      for (const std::size_t member : board) {
        games.push_back(pool[member]);
        mean += followers.members()[member].mean;
      }
      const Dyadic score = PlainPlay(graphs_, store_, mover, rules[rule]).score(games);
      return (in_favour_of(mover, score - mean) * static_cast<Score>(followers.scale())).scaled(0);
    });
  }

  // For more boards than the oracle can play. With room for 100 parts, the solver reorders nothing,
  // and leaves out no move.
  void expect_the_general_solvers_scores(const Pool& pool, std::size_t parts, std::size_t count,
                                         std::uint64_t cache_bytes = 1 << 24) {
    const std::vector<Rule> rules = testing_support::random_rules(random_);
    const Followers roomy(store_, pool, 100);
    const auto solver = Solver::make(roomy, rules, 100, memory_);
    const auto worker = solver->worker();
    std::map<Board, BySide<LineScores>> known;
    const auto reference = [&](const Board& board, Side mover, std::size_t rule) {
      if (!known.contains(board)) known[board] = worker->solve(parts_of(roomy, board));
      return known[board][mover].by_rule[rule];
    };
    expect_scores(Followers(store_, pool, parts), rules, count, reference, cache_bytes);
  }

  bool is_sliced(const std::string& pool, std::size_t parts, const std::string& rule) {
    RuleBook book;
    book.define("by_the_board", "t2 - follow_up");
    const Followers followers(store_, cgt::parse_board(store_, pool), parts);
    const Rule parsed = Rule::parse(rule, book);
    return sliced(followers, RuleGroup::gather(followers, {&parsed, 1})[0]) != nullptr;
  }

  cgt::GameStore store_;
  cgt::Thermographs graphs_{store_};
  MemoryBudget memory_{1 << 28};
  Random random_{8};
  int groups_played_ = 0;
};

TEST_F(SlicedGroups, EqualTheOracle) {
  for (int trial = 0; trial < 6; ++trial) {
    const std::vector<Rule> rules = testing_support::random_rules(random_);
    expect_the_oracles_scores(random_pool(4, {2, 1, 2}), 5, rules, 6);
    expect_the_oracles_scores(random_pool(6, {3, 1, 4}), 4, rules, 6);
    expect_the_oracles_scores(random_pool(4, {2, 3, 5}), 3, rules, 6);
    expect_the_oracles_scores(random_pool(3, {2, 1, 2, 1, true}), 3, rules, 6);
  }
  EXPECT_GT(groups_played_, 60);
}

TEST_F(SlicedGroups, EqualTheOracleForUsersRules) {
  for (int trial = 0; trial < 20; ++trial) {
    const std::vector<Rule> rules = testing_support::random_users_rules(random_, false);
    expect_the_oracles_scores(random_pool(6, {2, 1, 4}), 4, rules, 5);
  }
  EXPECT_GT(groups_played_, 70);
}

TEST_F(SlicedGroups, HoldForEverySizeOfTableAndManyBlocks) {
  Pool pool = random_pool(1, {3, 1, 5});
  for (const std::size_t size : {32U, 64U, 128U}) {
    // Plain switches fill it to the last place.
    while (Followers(store_, pool, 4).size() < size - 8)
      pool.push_back(random_pool(1, {3, 1, 5})[0]);
    for (int stake = 1; Followers(store_, pool, 4).size() < size; ++stake)
      pool.push_back(cgt::parse_game(store_, "+-" + std::to_string(stake)));
    groups_played_ = 0;
    expect_the_general_solvers_scores(pool, 4, 300);
    EXPECT_GE(groups_played_, 3) << size;
  }
}

TEST_F(SlicedGroups, HoldForTheMostSlots) {
  expect_the_general_solvers_scores(cgt::parse_board(store_, "{3|{2|0}} + +-1 + {{3|1}|0}"), 14, 4);
  EXPECT_EQ(groups_played_, 4);
}

TEST_F(SlicedGroups, HoldWhereSumsOfBytesOverflow) {
  const Pool pool = cgt::parse_board(
      store_, "+-255 + +-126 + {200|{100|-220}} + {{400|40}|-60} + {260|{{200|-40}|-180}} + +-7");
  expect_the_general_solvers_scores(pool, 5, 300);
  EXPECT_EQ(groups_played_, 3);
  expect_the_general_solvers_scores(
      cgt::parse_board(store_, "+-127 + +-120 + {100|{40|-200}} + {{200|40}|-80} + +-3"), 6, 200);
  EXPECT_EQ(groups_played_, 7);
}

TEST_F(SlicedGroups, HoldWhereBoundsAreRounded) {
  for (int trial = 0; trial < 4; ++trial) {
    // The first part sets the unit, and the others differ by less than it.
    Pool pool = random_pool(10, {3, 1, 5});
    pool[0] = cgt::parse_game(store_, "+-" + std::to_string(20 << trial));
    expect_the_general_solvers_scores(pool, 5, 200);
  }
  EXPECT_GE(groups_played_, 12);
}

TEST_F(SlicedGroups, HoldWhenTheCacheForgets) {
  expect_the_general_solvers_scores(random_pool(14, {2, 1, 4}), 5, 300, 1);
  EXPECT_EQ(groups_played_, 4);
}

TEST_F(SlicedGroups, AwaitRepliesAsTheGeneralSolverDoes) {
  const Followers followers(store_, random_pool(10, {3, 1, 4}), 4);
  const std::vector<Rule> rules = testing_support::random_rules(random_);
  for (const RuleGroup& group : RuleGroup::gather(followers, rules))
    ASSERT_EQ(sliced(followers, group) != nullptr, facts_of(group.strategy()).name != "coolest");
  const auto for_many = Solver::make(followers, rules, 1'000'000, memory_);
  const auto for_one = Solver::make(followers, rules, 2, memory_);
  const auto found = for_many->worker();
  const auto wanted = for_one->worker();
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<FollowerId> parts(random_.below(5));
    for (FollowerId& part : parts) part = static_cast<FollowerId>(random_.below(followers.size()));
    const std::size_t rule = random_.below(rules.size());
    const Side mover = kSides.at(random_.below(2));
    const std::size_t levels =
        facts_of(rules[rule].strategy).reads_ambient ? followers.level_count() : 1;
    const auto ambient = static_cast<std::int32_t>(random_.below(levels));
    ASSERT_EQ(found->await_reply(rule, parts, mover, ambient),
              wanted->await_reply(rule, parts, mover, ambient));
  }
}

TEST_F(SlicedGroups, AreRefusedWhereABoardOrARuleDoesNotFit) {
  EXPECT_TRUE(is_sliced("+-2 + +-1", 14, "hottest"));
  EXPECT_FALSE(is_sliced("+-2 + +-1", 15, "hottest"));
  EXPECT_TRUE(is_sliced("+-127", 4, "thermostrat"));
  EXPECT_FALSE(is_sliced("+-128", 4, "thermostrat"));
  EXPECT_FALSE(is_sliced("+-1", 4, "hottest+by_the_board"));
  EXPECT_FALSE(is_sliced("*2", 4, "hottest")) << "its options tie";
  EXPECT_FALSE(is_sliced("1 + 2", 4, "hottest"));
}

}  // namespace
}  // namespace gamesweep::sums
