// Every algorithm that applies to a game, with every setting of its switches, against the others.
#include <set>

#include "core/catalog/tables.hpp"
#include "core/util/random.hpp"
#include "tests/conformance/samples.hpp"

namespace gamesweep::conformance {
namespace {

constexpr std::uint64_t kNodeBudget = 20'000;

// A count is off, or small enough for a table to be overwritten. answers_test.cpp tries the
// switches that are left off here.
std::vector<std::int64_t> values_to_try(const Switch& key) {
  if (key.is_column_only_if_given) return {0};
  if (key.type == Switch::Type::count) return {0, 1000};
  std::vector<std::int64_t> values{0, 1};
  while (values.size() < key.choices.size()) values.push_back(std::ssize(values));
  return values;
}

std::vector<Method> methods_of(const Algorithm& algorithm) {
  std::vector<Method> methods;
  for (const std::string& name : algorithm.names) {
    for (const search::Goal goal : {search::Goal::distance, search::Goal::outcome}) {
      Method& method = methods.emplace_back(method_of(algorithm, name));
      method.goal = goal;
      method.node_budget = kNodeBudget;
    }
  }
  for (const Switch* key : algorithm.switches) {
    for (const Method& plain : std::exchange(methods, {})) {
      for (const std::int64_t value : values_to_try(*key)) {
        methods.emplace_back(plain).tuning.set(*key, value);
      }
    }
  }
  return methods;
}

class Solved : public GameTest {
 protected:
  // Every way to search this game.
  static std::vector<Method> searches() {
    std::vector<Method> all;
    for (const Algorithm& algorithm : algorithm_catalog()) {
      if (algorithm.extent == Extent::table || !game().is_solved_by[algorithm.index]) continue;
      for (Method& method : methods_of(algorithm)) all.push_back(std::move(method));
    }
    return all;
  }

  // The positions of the table of a sample's position, with their verdicts.
  std::vector<std::pair<std::string, Verdict>> table_of(const Arena& arena, std::size_t position) {
    std::vector<std::pair<std::string, Verdict>> slots;
    const SolvedTable table = arena.tables().solve(
        arena.tables().plan(position), workspace_,
        {.slot = [&](const std::string&, const std::string& text, const Verdict& verdict) {
          slots.emplace_back(text, verdict);
        }});
    EXPECT_EQ(table.solutions[0].effort.nodes, slots.size());
    return slots;
  }

  // Empty when the search ran out of nodes, so that nothing was compared.
  std::optional<Solution> compare(const Arena& arena, std::size_t position, const Method& method,
                                  const Verdict& expected, const Endgame* endgame = nullptr) {
    Solution found = arena.solve(position, method, {table_memory_, memory_, endgame});
    if (!found.verdict) return std::nullopt;
    SCOPED_TRACE(method.name + " on " + arena.position_text(position));
    EXPECT_EQ((found.verdict->value + found.cost).text(), expected.value.text());
    if (method.goal == search::Goal::distance && found.verdict->distance != Verdict::kNotAsked) {
      EXPECT_EQ(found.verdict->distance, expected.distance);
    }
    return found;
  }
};

class Searched : public Solved {};
class Tabulated : public Solved {};
class Loopy : public Solved {};

TEST_P(Searched, EverySearchAgreesWithMinimax) {
  const std::vector<Method> methods = searches();
  std::vector<int> compared(methods.size());
  int plain_runs = 0;
  for (const Sample& sample : small_samples(false)) {
    SCOPED_TRACE(sample.label);
    const auto arena = sample.arena();
    for (std::size_t position = 0; position < arena->position_count(); ++position) {
      const Solution memo = solve(*arena, position, "memo");
      if (const Solution plain = solve(*arena, position, "minimax", 50 * kNodeBudget);
          plain.verdict) {
        EXPECT_EQ(plain.verdict, memo.verdict);
        EXPECT_EQ(plain.best_move, memo.best_move);
        ++plain_runs;
      }
      for (std::size_t i = 0; i < methods.size(); ++i) {
        if (compare(*arena, position, methods[i], *memo.verdict)) ++compared[i];
      }
    }
  }
  EXPECT_GT(plain_runs, 0);
  for (std::size_t i = 0; i < methods.size(); ++i) EXPECT_GT(compared[i], 0) << methods[i].name;
}

TEST_P(Tabulated, RetrogradeAgreesWithSearchOnPositionsReadBackFromItsTable) {
  const std::vector<Method> methods = searches();
  for (const Sample& sample : small_samples(false)) {
    SCOPED_TRACE(sample.label);
    const auto arena = sample.arena();
    for (std::size_t position = 0; position < arena->position_count(); ++position) {
      const auto slots = table_of(*arena, position);
      Random random(position);
      const auto reader = sample.params->make();
      for (std::size_t i = 0; i < 100; ++i) {
        const auto& [text, verdict] = slots[random.below(slots.size())];
        reader->add_position(text);
        ASSERT_EQ(solve(*reader, i, "memo").verdict, verdict) << text;
        // A search that runs out of nodes compares nothing, so another takes its place.
        for (int compared = 0, tried = 0; compared < 4; ++tried) {
          ASSERT_LT(tried, 100) << text;
          if (compare(*reader, i, methods[random.below(methods.size())], verdict)) ++compared;
        }
      }
      const Tables& tables = arena->tables();
      const Solution root = tables.solve(tables.plan(position), workspace_, {}).solutions[0];
      const Solution memo = solve(*arena, position, "memo");
      EXPECT_EQ(root.verdict, memo.verdict);
      EXPECT_EQ(root.best_move, memo.best_move);
    }
  }
}

// The table is that of a position two plies on, so that some lines reach it and some do not.
TEST_P(Tabulated, StoppingAtAnEndgameTableSavesNodesAndChangesNoVerdict) {
  std::vector<Method> methods = searches();
  std::erase_if(methods, [](const Method& each) { return !each.algorithm->stops_at_endgame; });
  std::set<const Method*> compared;
  std::uint64_t nodes_with = 0;
  std::uint64_t nodes_without = 0;
  bool can_be_reached = false;
  for (const Sample& sample : small_samples(false)) {
    SCOPED_TRACE(sample.label);
    const auto arena = sample.arena();
    std::size_t last = 0;
    for (int ply = 0; ply < 2 && !arena->successors(last).empty(); ++ply) {
      arena->add_position(arena->successors(last).back().second);
      last = arena->position_count() - 1;
    }
    // In some games each text has a space of its own, so that no other position is in its table.
    arena->add_position(std::string(arena->position_text(last)));
    can_be_reached = can_be_reached || arena->tables().contains(last)(arena->position_count() - 1);
    arena->tables().set_endgame(arena->position_text(last));
    const auto endgame = arena->tables().solve_endgame(workspace_);
    for (std::size_t position = 0; position <= last; ++position) {
      const Verdict expected = *solve(*arena, position, "memo").verdict;
      for (const Method& method : methods) {
        const auto found = compare(*arena, position, method, expected, endgame.get());
        if (!found) continue;
        compared.insert(&method);
        nodes_with += found->effort.nodes;
        nodes_without += arena->solve(position, method, {table_memory_, memory_}).effort.nodes;
      }
    }
  }
  EXPECT_EQ(compared.size(), methods.size());
  EXPECT_EQ(nodes_with < nodes_without, can_be_reached) << nodes_with << " of " << nodes_without;
}

// With cycles no search can check a table, but the values are the only ones that meet this
// equation.
TEST_P(Loopy, TablesMeetTheValueEquation) {
  const auto merit = [](const Verdict& verdict) {
    return verdict.value.scaled(0) * (1000'000 - verdict.distance);
  };
  for (const Sample& sample : small_samples(true)) {
    SCOPED_TRACE(sample.label);
    const auto arena = sample.arena();
    const auto slots = table_of(*arena, 0);
    Random random(1);
    std::vector<std::vector<std::size_t>> families;  // A position, then its successors.
    const auto add = [&](const std::string& text) {
      families.back().push_back(arena->position_count());
      arena->add_position(text);
    };
    TablePlan plan = arena->tables().plan(0);
    for (int trial = 0; trial < 300; ++trial) {
      families.emplace_back();
      try {
        add(slots[random.below(slots.size())].first);
        for (const auto& [move, text] : arena->successors(families.back()[0])) add(text);
      } catch (const InputError&) {
        families.pop_back();  // The parameters allow only positions of the last tier.
      }
    }
    ASSERT_GT(families.size(), 100U);
    for (std::size_t position = 1; position < arena->position_count(); ++position) {
      plan.positions.push_back(position);
    }
    const std::vector<Solution> solved = arena->tables().solve(plan, workspace_, {}).solutions;
    std::erase_if(families, [](const auto& family) { return family.size() == 1; });
    ASSERT_GT(families.size(), 50U);
    for (const std::vector<std::size_t>& family : families) {
      std::int64_t best = INT64_MIN;
      for (const std::size_t next : std::span(family).subspan(1)) {
        best = std::max(best, -merit(*solved[next].verdict));
      }
      EXPECT_EQ(merit(*solved[family[0]].verdict), best - std::clamp<std::int64_t>(best, -1, 1))
          << arena->position_text(family[0]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Games, Searched, testing::ValuesIn(games_for("minimax", false)),
                         test_name);
INSTANTIATE_TEST_SUITE_P(Games, Tabulated, testing::ValuesIn(games_for("retrograde", false)),
                         test_name);
INSTANTIATE_TEST_SUITE_P(Games, Loopy, testing::ValuesIn(games_for("retrograde", true)), test_name);

}  // namespace
}  // namespace gamesweep::conformance
