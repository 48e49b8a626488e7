// The solvers of scripts, on graphs made to order.
#include "core/solvers/textual/reached_table.hpp"

#include <gtest/gtest.h>

#include "core/games/graph/scored_graph.hpp"
#include "core/util/random.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/threads.hpp"

namespace gamesweep::textual {
namespace {

std::shared_ptr<const games::MoveTable> random_table(Random& random, int nodes, bool cycles) {
  games::MoveTableBuilder builder;
  for (int node = 0; node < nodes; ++node) {
    const std::string name = "é" + std::to_string(node);
    const int moves = node + 1 == nodes || (node > 0 && random.below(8) == 0) ? 0 : 3;
    if (moves == 0) {
      builder.add_line(name + std::array{" = loss", " = draw", " = win"}.at(random.below(3)));
    }
    for (int move = 0; move < moves; ++move) {
      const int next =
          random.between(cycles ? std::max(0, node - 9) : node + 1, std::min(nodes - 1, node + 30));
      builder.add_line(name + " é" + std::to_string(next) + (random.below(5) == 0 ? " again" : ""));
    }
  }
  return std::make_shared<const games::MoveTable>(std::move(builder).finish());
}

// Looks one ply further each round, taking what it cannot see as drawn.
std::vector<std::int64_t> iterated_values(const games::MoveTable& table) {
  std::vector<std::int64_t> values(table.names.size());
  for (std::vector<std::int64_t> before; before != values;) {
    before = values;
    for (std::uint32_t node = 0; node < values.size(); ++node) {
      values[node] = table.moves_from(node).empty() ? table.finals[node] * kWinNow : -kWinNow;
      for (const std::uint32_t move : table.moves_from(node)) {
        const bool again = !table.agains.empty() && table.agains[move];
        const std::int64_t own = before[table.targets[move]] * (again ? 1 : -1);
        values[node] = std::max(values[node], own - sign_of(own));
      }
    }
  }
  return values;
}

TEST(ReachedTable, EqualsValueIterationOnAnyThreads) {
  Random random(3);
  testing_support::Threads workspace(4);
  std::map<std::int64_t, int> outcomes;
  for (int trial = 0; trial < 60; ++trial) {
    const auto moves = random_table(random, trial < 2 ? 20'000 : 100, trial % 2 == 1);
    const auto rules = games::scored_graph(moves, "", false);
    std::vector<std::string> roots;
    roots.reserve(moves->names.size());
    for (std::uint32_t node = 0; node < moves->names.size(); ++node) {
      roots.push_back(rules->parse(moves->names[node]));
    }
    const ReachedTable table(*rules, roots, workspace);
    EXPECT_EQ(table.has_cycles(), trial % 2 == 1);
    ASSERT_EQ(table.size(), roots.size());
    const std::vector<std::int64_t> expected = iterated_values(*moves);
    for (std::size_t node = 0; node < roots.size(); ++node) {
      ASSERT_EQ(table.value(roots[node]), expected[node]) << trial;
      ++outcomes[sign_of(expected[node])];
    }
  }
  EXPECT_GT(std::min({outcomes[-1], outcomes[0], outcomes[1]}), 1000);
}

TEST(PositionStore, ThreadsAgreeOnOneNodeForEachText) {
  constexpr std::size_t kTexts = 100'000;
  MemoryBudget memory(UINT64_MAX);
  PositionStore store(memory, 2);
  std::array<std::vector<Node*>, 4> found;
  testing_support::Threads(4).for_each(found.size(), [&](std::size_t thread) {
    for (std::size_t i = 0; i < kTexts; ++i)
      found[thread].push_back(store.intern(std::to_string(i)));
  });
  EXPECT_EQ(store.size(), kTexts);
  EXPECT_EQ(std::ranges::count(found, found[0]), 4);
  EXPECT_EQ(found[0].back()->text(), "99999");
}

TEST(PackedGraph, ReadsBackAndRefusesDamage) {
  Random random(4);
  const auto table = random_table(random, 3000, true);
  const std::string text = games::pack(*table);
  const games::MoveTable back = games::unpack(text);
  EXPECT_EQ(back.targets, table->targets);
  EXPECT_EQ(back.first_moves, table->first_moves);
  EXPECT_EQ(back.names[2999], table->names[2999]);
  EXPECT_EQ(iterated_values(back), iterated_values(*table));
  for (const std::string& damaged : {text.substr(0, text.size() - 1), text + "Q", std::string()}) {
    EXPECT_TRUE(testing_support::refuses([&] { return games::unpack(damaged); }, "damaged"));
  }
}

// Result files hold this form.
TEST(PackedGraph, KeepsItsForm) {
  games::MoveTableBuilder builder;
  for (const char* line : {"ab ac -3 again", "ac = 50"}) builder.add_line(line);
  EXPECT_EQ(games::pack(std::move(builder).finish()), "QQRPRabQRUQQQcP-R");
}

}  // namespace
}  // namespace gamesweep::textual
