// The solvers, on graphs made to order.
#include "core/games/graph/graph.hpp"

#include <gtest/gtest.h>

#include <map>

#include "core/solvers/retrograde/retrograde.hpp"
#include "core/solvers/search/minimax.hpp"
#include "core/solvers/search/solve.hpp"
#include "core/util/random.hpp"
#include "tests/support/refusal.hpp"

namespace gamesweep::games {
namespace {

using testing_support::refuses;

Graph graph_of(const std::vector<std::string>& lines) {
  Graph::Params params;
  for (const std::string& line : lines) {
    params.edges.items.push_back(
        Value::of_text(line, {"edges", static_cast<int>(params.edges.items.size()) + 1}));
  }
  return Graph(params);
}

std::vector<std::string> random_edges(Random& random, int nodes, bool cycles) {
  std::vector<std::string> lines;
  for (int node = 0; node < nodes; ++node) {
    const int moves = node + 1 == nodes || random.below(8) == 0 ? 0 : random.between(1, 3);
    if (moves == 0) {
      lines.push_back(std::to_string(node) +
                      std::array{" = loss", " = draw", " = win"}.at(random.below(3)));
    }
    for (int move = 0; move < moves; ++move) {
      const int next = random.between(cycles ? 0 : node + 1, std::min(nodes - 1, node + 9));
      lines.push_back(std::to_string(node) + " " + std::to_string(next));
    }
  }
  return lines;
}

// Looks one ply further each round, taking what it cannot see as drawn.
std::vector<int> values_by_iteration(const Graph& graph, std::size_t nodes) {
  std::vector<int> values(nodes);
  Graph::Moves moves;
  for (std::vector<int> before; before != values;) {
    before = values;
    for (Graph::Position node = 0; node < nodes; ++node) {
      graph.moves(node, moves);
      values[node] = moves.empty() ? graph.final_score(node) * kWinNow : -kWinNow;
      for (const auto next : moves) {
        values[node] = std::max(values[node], sign_of(before[next]) - before[next]);
      }
    }
  }
  return values;
}

TEST(Solvers, RetrogradeEqualsValueIterationOnGraphsWithCycles) {
  Random random(1);
  Workspace workspace;
  std::map<int, int> outcomes;
  for (int trial = 0; trial < 100; ++trial) {
    const auto nodes = static_cast<Graph::Position>(trial == 0 ? 3000 : random.between(2, 60));
    const Graph graph = graph_of(random_edges(random, static_cast<int>(nodes), true));
    const std::vector<int> expected = values_by_iteration(graph, nodes);
    const retrograde::Retrograde<Graph> solved(graph, std::array{Graph::start()}, workspace);
    for (Graph::Position node = 0; node < nodes; ++node) {
      ASSERT_EQ(solved.value(node), expected[node]);
      ++outcomes[sign_of(expected[node])];
    }
  }
  EXPECT_GT(std::min({outcomes[-1], outcomes[0], outcomes[1]}), 300);
}

search::Result alpha_beta(const Graph& graph, const search::Settings& settings,
                          search::TableMemory& memory) {
  search::Tally tally;
  Workspace workspace;
  return search::solve(
      graph, Graph::start(), settings, memory,
      {.tally = tally, .workspace = workspace, .tags = search::DepthLimit::tags_for(settings)});
}

// A win is found at just the depth of its distance, whatever cycles lie on the way.
TEST(Solvers, ASearchToADepthAgreesWithIterationOnGraphsWithCycles) {
  Random random(3);
  search::TableMemory memory;
  std::array<int, 2> seen{};
  for (unsigned trial = 0; trial < 800; ++trial) {
    const Graph graph = graph_of(random_edges(random, 40, true));
    const int expected = values_by_iteration(graph, 40)[0];
    const std::size_t depth = 1 + random.below(8);
    const auto found = alpha_beta(graph, {.table = trial % 3 * 200, .depth = depth}, memory);
    const bool is_near = expected != 0 && std::cmp_less_equal(distance_of(expected), depth);
    ASSERT_TRUE(found.value == expected || (!is_near && !found.value && found.lacks_depth))
        << trial;
    ASSERT_TRUE(is_near || found.value.value_or(0) == 0) << trial;
    ++seen.at(is_near ? 1 : 0);
  }
  EXPECT_GT(std::ranges::min(seen), 50);
}

// Paths of different lengths meet here, so the table must carry distances from one ply to another.
TEST(Solvers, AlphaBetaFindsTheValueAndABestMoveUnderEverySwitch) {
  Random random(2);
  search::TableMemory memory;
  int best_moves = 0;
  for (unsigned trial = 0; trial < 1600; ++trial) {
    const Graph graph = graph_of(random_edges(random, 40, false));
    const std::vector<int> expected = values_by_iteration(graph, 40);
    const search::Settings settings{
        .table = std::array{0U, 1U, 8U, 500U}.at(trial % 4),
        .ordering = (trial & 4U) != 0,
        .approach = static_cast<search::Approach>(trial / 32 % 4),
        .window = (trial & 8U) != 0 ? search::Window::tight : search::Window::infinite};
    const auto found = alpha_beta(graph, settings, memory);
    ASSERT_EQ(found.value, expected[0]) << trial;
    if (distance_of(expected[0]) > 0 && found.effort.plies > 0) {
      const auto move = search::move_at(graph, Graph::start(), found.best_move.value());
      ASSERT_EQ(move_value<Graph>(0, false, expected[move]), expected[0]) << trial;
      ++best_moves;
    }
  }
  EXPECT_GT(best_moves, 500);
}

TEST(Solvers, AGameOfManyPliesOverflowsNoStackAndNoSlot) {
  constexpr int kPlies = 200'001;
  std::vector<std::string> lines(kPlies);
  for (int node = 0; std::string& line : lines) {
    line = std::to_string(node) + " " + std::to_string(node + 1);
    ++node;
  }
  const Graph graph = graph_of(lines);
  Workspace workspace;
  search::TableMemory memory;
  EXPECT_EQ(search::Minimax(graph).solve(0).value, win_in(kPlies));
  EXPECT_EQ(alpha_beta(graph, {.table = 1000, .approach = search::Approach::bisect}, memory).value,
            win_in(kPlies));
  EXPECT_EQ(retrograde::Retrograde<Graph>(graph, std::array{Graph::start()}, workspace).value(0),
            win_in(kPlies));
}

TEST(Solvers, ANodeBudgetStopsTheSearchThere) {
  const Graph graph = graph_of({"a b", "b c", "c d", "d e"});
  search::TableMemory memory;
  for (const std::uint64_t budget : {4U, 5U}) {
    for (const auto& found : {search::Minimax(graph).solve(0, budget),
                              alpha_beta(graph, {.node_budget = budget}, memory)}) {
      EXPECT_EQ(found.value.has_value(), budget == 5);
      EXPECT_EQ(found.effort.nodes, budget);
    }
  }
}

TEST(Graph, ReadsEachFormOfLine) {
  const Graph graph =
      graph_of({"a b", "a,c", "a -> New York", "a;\"x,y\"", "a\tb", R"("a" "p q")", "c = Win"});
  Graph::Moves moves;
  graph.moves(graph.parse("A"), moves);
  std::vector<std::string> names(moves.size());
  std::transform(moves.begin(), moves.end(), names.begin(),
                 [&](auto node) { return graph.text(node); });
  EXPECT_EQ(joined(names, "/"), "b/c/New York/x,y/p q");
  EXPECT_EQ(graph.final_score(graph.parse("c")), 1);
  EXPECT_FALSE(graph.has_cycles());
}

TEST(Graph, RefusesBadLinesByPlace) {
  EXPECT_TRUE(refuses([] { return graph_of({"a b", "a b c"}); }, "edges:2: 'a b c' has 3 names"));
  EXPECT_TRUE(refuses([] { return graph_of({"a b", "a = win"}); },
                      "edges:2: 'a' has both an ending and a move"));
  EXPECT_TRUE(refuses([] { return graph_of({"a = won"}); }, "did you mean 'win'"));
  EXPECT_TRUE(refuses([] { return graph_of({}); }, "the graph is empty"));
  EXPECT_TRUE(
      refuses([] { return graph_of({"start end"}).parse("strat"); }, "did you mean 'start'"));
}

}  // namespace
}  // namespace gamesweep::games
