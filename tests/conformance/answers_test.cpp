// What comes with a value, from every algorithm on every game: bounds, moves and lines; and the
// same value on many threads, or to a depth.
#include <map>
#include <set>

#include "core/solvers/algorithms/search_switches.hpp"
#include "tests/conformance/samples.hpp"
#include "tests/support/threads.hpp"

namespace gamesweep::conformance {
namespace {

class Answered : public GameTest {
 protected:
  using Check = std::function<void(Arena&, std::size_t, const Verdict&)>;

  // Those that take `key`, if it is given. All other switches are as usual, but for a small table.
  static std::vector<Method> usual_searches(const Switch* key = nullptr, std::int64_t value = 0) {
    std::vector<Method> methods;
    for (const Algorithm& algorithm : algorithm_catalog()) {
      if (algorithm.extent == Extent::table || algorithm.plays_rules ||
          algorithm.name == "minimax" || !game().is_solved_by[algorithm.index] ||
          (key != nullptr && std::ranges::count(algorithm.switches, key) == 0)) {
        continue;
      }
      Method& method = methods.emplace_back(method_of(algorithm, ""));
      if (key != nullptr) method.tuning.set(*key, value);
      method.tuning.set(algorithms::kTable, 2000);
      for (const Switch* each : algorithm.switches) method.tuning.set(*each, each->usual);
    }
    return methods;
  }

  void for_each_position(const Check& check) {
    for (const Sample& sample : small_samples(false)) {
      const auto arena = sample.arena();
      for (std::size_t position = 0, count = arena->position_count(); position < count;
           ++position) {
        SCOPED_TRACE(sample.label + " " + arena->position_text(position));
        check(*arena, position, solve(*arena, position, "memo").verdict.value());
      }
    }
  }

  Solution answer(const Arena& arena, std::size_t position, const Method& method,
                  Workspace* workspace = nullptr) {
    return arena.solve(position, method, {table_memory_, memory_, nullptr, workspace});
  }

  static void expect_within(const Proved& proved, const Dyadic& value) {
    EXPECT_LE(proved.lower.value_or(value), value);
    EXPECT_GE(proved.upper.value_or(value), value);
  }
};

TEST_P(Answered, ThreadsChangeNeitherTheVerdictNorTheMove) {
  for_each_position([&](const Arena& arena, std::size_t position, const Verdict& expected) {
    testing_support::Threads three(3);
    std::set<std::string> moves;
    for (const Method& method : usual_searches(&algorithms::kParallel, 1)) {
      for (Workspace* workspace : {&workspace_, static_cast<Workspace*>(&three)}) {
        const Solution found = answer(arena, position, method, workspace);
        EXPECT_EQ(found.verdict, expected) << method.name;
        moves.insert(found.best_move);
      }
    }
    EXPECT_TRUE(moves.size() == 1 || game().has_history);
  });
}

TEST_P(Answered, BoundsHoldWhereverABudgetStopsASearch) {
  int stopped = 0;
  for_each_position([&](const Arena& arena, std::size_t position, const Verdict& expected) {
    for (Method method : usual_searches()) {
      for (method.node_budget = 1; method.node_budget < 20'000; method.node_budget *= 2) {
        const Solution found = answer(arena, position, method);
        expect_within(found.bounds(), expected.value);
        if (found.verdict) break;
        ++stopped;
      }
    }
  });
  EXPECT_GT(stopped, 0);
}

TEST_P(Answered, ADepthGivesBoundsAndEveryWinWithinIt) {
  for_each_position([&](const Arena& arena, std::size_t position, const Verdict& expected) {
    for (const std::int64_t depth : {1, 2, 3, 6}) {
      for (const Method& method : usual_searches(&algorithms::kDepth, depth)) {
        const Solution found = answer(arena, position, method);
        expect_within(found.bounds(), expected.value);
        EXPECT_EQ(found.verdict.value_or(expected), expected) << method.name << depth;
        if (expected.distance >= 0) {
          EXPECT_EQ(found.verdict.has_value(), expected.distance <= depth) << method.name << depth;
        }
      }
    }
  });
}

TEST_P(Answered, AlgorithmsAgreeOnEachMoveAndTheBestIsWorthTheValue) {
  for_each_position([&](const Arena& arena, std::size_t position, const Verdict& expected) {
    std::map<std::string, Dyadic> worths;
    for (Method method : usual_searches()) {
      method.details.each_move = true;
      const Solution found = answer(arena, position, method);
      ASSERT_EQ(found.moves.size(), arena.successors(position).size());
      for (const auto& [move, verdict, proved] : found.moves) {
        EXPECT_EQ(worths.emplace(move, verdict.value().value).first->second, verdict->value);
        EXPECT_LE(verdict->value, expected.value);
        if (move == found.best_move) {
          EXPECT_EQ(verdict, found.verdict) << method.name;
        }
      }
    }
  });
}

TEST_P(Answered, ALineIsPlayedToTheEndAndIsAsLongAsTheDistance) {
  for_each_position([&](Arena& arena, std::size_t position, const Verdict& /*expected*/) {
    for (Method method : usual_searches()) {
      method.details.line = true;
      const Solution found = answer(arena, position, method);
      const std::vector<std::string_view> moves = split_words(found.line);
      if (found.verdict.value().distance >= 0) {
        EXPECT_EQ(std::ssize(moves), found.verdict->distance) << method.name;
      }
      // These texts do not hold all of a position: its history, or the numbers of its moves.
      if (game().has_history || game().has_parts || game().name == "snort") continue;
      std::size_t reached = position;
      for (const std::string_view move : moves) {
        const auto successors = arena.successors(reached);
        const auto next = std::ranges::find_if(successors, [&](const auto& each) {
          return each.first == move || split(move, '_') == split(each.first, ' ');
        });
        ASSERT_NE(next, successors.end()) << move << " in " << found.line;
        arena.add_position(next->second);
        reached = arena.position_count() - 1;
      }
      EXPECT_TRUE(arena.successors(reached).empty()) << found.line;
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Games, Answered, testing::ValuesIn(games_for("minimax", false)),
                         test_name);

}  // namespace
}  // namespace gamesweep::conformance
