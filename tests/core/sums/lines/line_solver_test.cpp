#include "core/sums/lines/line_solver.hpp"

#include <gtest/gtest.h>

#include "core/cgt/parser.hpp"
#include "core/sums/analysis/tracer.hpp"
#include "core/sums/followers/dominance.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/random_rules.hpp"

namespace gamesweep::sums {
namespace {

using testing_support::GameShape;

class Lines : public testing::Test {
 protected:
  // A random board, as the members of its followers.
  Followers deal(const GameShape& shape, std::size_t parts) {
    games_.resize(parts);
    for (cgt::Game& game : games_) {
      game = cgt::parse_game(store_, testing_support::random_game(random_, shape));
    }
    Followers followers(store_, games_, parts);
    board_.clear();
    for (const Followers::Member& member : followers.members()) board_.push_back(member.follower);
    return followers;
  }

  std::vector<Rule> some_rules() {
    return random_.below(2) == 0 ? testing_support::random_rules(random_)
                                 : testing_support::random_users_rules(random_, true);
  }

  void expect_the_other_solvers_scores(const GameShape& shape, std::size_t parts, int boards) {
    for (int trial = 0; trial < boards && !HasFailure(); ++trial) {
      const Followers followers = deal(shape, parts);
      const std::vector<Rule> rules = some_rules();
      const auto expected = Solver::make(followers, rules, 2, memory_)->worker()->solve(board_);
      const auto found = make_line_solver(followers, rules, memory_)->worker()->solve(board_);
      for (const Side mover : kSides) {
        EXPECT_EQ(found[mover].optimal, expected[mover].optimal);
        EXPECT_EQ(found[mover].by_rule, expected[mover].by_rule);
      }
    }
  }

  cgt::GameStore store_;
  std::vector<cgt::Game> games_;
  std::vector<FollowerId> board_;
  Random random_{11};
  MemoryBudget memory_{1 << 26};
};

TEST_F(Lines, ScoreAsTheOtherSolverDoes) {
  expect_the_other_solvers_scores({2, 1, 20}, 8, 15);
  expect_the_other_solvers_scores({2, 1, 2}, 7, 30);
  expect_the_other_solvers_scores({3, 1, 12}, 5, 60);
  expect_the_other_solvers_scores({4, 1, 8, 2}, 3, 100);
  expect_the_other_solvers_scores({3, 2, 4}, 4, 60);
  expect_the_other_solvers_scores({2, 2, 2, 2, true}, 5, 60);
}

// Only here are searches long enough to compare incentives, and to fill a table.
TEST_F(Lines, FindTheStopsOfLargeBoards) {
  const std::vector<Rule> none;
  for (const auto& [shape, parts] :
       {std::pair{GameShape{2, 1, 40}, 20U}, std::pair{GameShape{3, 1, 20}, 13U},
        std::pair{GameShape{3, 2, 6, 1, true}, 10U}}) {
    for (int trial = 0; trial < 10; ++trial) {
      const Followers followers = deal(shape, parts);
      const Rule hottest;
      MemoryBudget small(1 << 16);
      EXPECT_EQ(
          make_line_solver(followers, none, small)->worker()->stop(board_, Side::left),
          Solver::make(followers, {&hottest, 1}, 2, memory_)->worker()->stop(board_, Side::left));
    }
  }
}

TEST_F(Lines, AMoveDominatesExactlyWhenItsIncentiveIsAsGood) {
  int dominated = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Followers followers = deal({2, 1, 9}, 2);
    if (board_[0] == 0 || board_[1] == 0) continue;
    const auto incentive = [&](FollowerId id) {
      const cgt::Game part = followers[id].form;
      return store_.add(store_.options(part, Side::left)[0], store_.negate(part));
    };
    const cgt::Game lead = store_.add(incentive(board_[0]), store_.negate(incentive(board_[1])));
    const bool expected = store_.stop(lead, Side::right) >= 0;
    EXPECT_EQ(dominates(followers, Side::left, board_[0], followers[board_[0]].moves[Side::left][0],
                        board_[1]),
              expected);
    dominated += expected ? 1 : 0;
  }
  EXPECT_GT(dominated, 50);
}

TEST_F(Lines, ABudgetGivesBoundsThatHold) {
  int unsolved = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Followers followers = deal({2 + trial % 2, 1, 15}, 6);
    const std::vector<Rule> rules = some_rules();
    const LineScores exact =
        Solver::make(followers, rules, 2, memory_)->worker()->solve(board_, Side::right);
    const LineScores line = make_line_solver(followers, rules, memory_, 1 + trial)
                                ->worker()
                                ->solve(board_, Side::right);
    if (!line.unsolved) {
      EXPECT_EQ(line.by_rule, exact.by_rule);
      continue;
    }
    ++unsolved;
    const auto holds = [](ScoreRange range, Score score) {
      return range.low <= score && score <= range.high;
    };
    EXPECT_TRUE(holds(line.unsolved->optimal, exact.optimal));
    for (std::size_t i = 0; i < rules.size(); ++i) {
      EXPECT_TRUE(holds(line.unsolved->by_rule[i], exact.by_rule[i])) << rules[i].text();
    }
  }
  EXPECT_GT(unsolved, 20);
  EXPECT_LT(unsolved, 60);
}

TEST_F(Lines, AreReplayedAsByTheOtherSolver) {
  for (int trial = 0; trial < 40; ++trial) {
    const Followers followers = deal({3, 1 + trial % 2, 9}, 4);
    const std::vector<Rule> rules = some_rules();
    const auto replay = [&](Solver& solver, std::size_t rule) {
      const auto worker = solver.worker();
      std::vector<Score> line;
      for (const Ply& ply :
           Tracer(followers, *worker, rules[rule], rule).follow_rule(board_, Side::left)) {
        line.insert(line.end(), {ply.played.slot, ply.played.move.gain, ply.best_after});
      }
      return line;
    };
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      EXPECT_EQ(replay(*make_line_solver(followers, rules, memory_), rule),
                replay(*Solver::make(followers, rules, 2, memory_), rule));
    }
  }
}

}  // namespace
}  // namespace gamesweep::sums
