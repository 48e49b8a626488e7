#include "core/games/go/go.hpp"

#include <gtest/gtest.h>

#include <map>

#include "core/games/go/legal.hpp"
#include "core/solvers/census/history_census.hpp"
#include "core/solvers/search/deepening.hpp"
#include "core/util/random.hpp"
#include "tests/core/games/go/plain_go.hpp"
#include "tests/support/refusal.hpp"

namespace gamesweep::games {
namespace {

using testing_support::PlainGo;
using testing_support::refuses;

static_assert(Ruleset<SmallGo> && Ruleset<LargeGo> && HasHistory<SmallGo> && Symmetric<SmallGo>);

// One game, played by our rules and by the plain ones.
template <class G>
struct Twins {
  G game;
  typename G::Position position = game.start();
  PlainGo plain;

  Twins(int width, int height, bool suicide)
      : game({.width = width, .height = height, .suicide = suicide}),
        plain{width, height, suicide} {}

  [[nodiscard]] std::size_t plain_move(typename G::Move move) const {
    if (move == G::kPass) return plain.board.size();
    return game.board().row_of(move) * game.board().width() + game.board().column_of(move);
  }

  [[nodiscard]] typename G::Moves moves() const {
    typename G::Moves listed;
    game.moves(position, listed);
    return listed;
  }

  void play(typename G::Move move) {
    plain = plain.after(plain_move(move));
    position = game.play(position, move).next;
  }

  // Passes seldom, so that games run into superko.
  void play_at_random(Random& random) {
    const typename G::Moves listed = moves();
    const std::size_t index = random.below(listed.size());
    play(listed[index == 0 ? random.below(listed.size()) : index]);
  }
};

template <class G>
void expect_plain_rules(int width, int height, std::uint64_t games, int plies, int check_every) {
  std::uint64_t checked = 0;
  for (std::uint64_t seed = 0; seed < games; ++seed) {
    Twins<G> twins(width, height, seed % 2 == 1);
    Random random(seed);
    for (int ply = 1; ply <= plies && twins.plain.passes < 2; ++ply) {
      twins.play_at_random(random);
      if (ply % check_every != 0) continue;
      ++checked;
      const std::string text = twins.game.text(twins.position);
      std::vector<std::size_t> ours;
      for (const auto move : twins.moves()) ours.push_back(twins.plain_move(move));
      ASSERT_EQ(ours, twins.plain.moves()) << text;
      ASSERT_EQ(twins.game.final_score(twins.position), 2 * twins.plain.margin()) << text;
      ASSERT_EQ(twins.game.text(twins.game.parse(text)), text);
    }
  }
  EXPECT_GE(checked, 2 * games) << width << " by " << height;
}

TEST(Go, MovesAndScoresAreThoseOfThePlainRules) {
  for (const auto& [width, height] : {std::pair{1, 4}, {5, 1}, {2, 2}, {3, 2}, {3, 3}}) {
    expect_plain_rules<SmallGo>(width, height, 60, 80, 1);
  }
  expect_plain_rules<SmallGo>(7, 8, 2, 200, 10);
  expect_plain_rules<LargeGo>(8, 8, 2, 200, 10);
  expect_plain_rules<LargeGo>(19, 19, 1, 450, 225);
}

TEST(Go, DeepeningAgreesWithPlainSearchAfterAnyHistory) {
  search::TableMemory memory;
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    constexpr std::array<std::pair<int, int>, 4> kSizes{{{2, 2}, {4, 1}, {1, 5}, {3, 2}}};
    const auto [width, height] = kSizes[seed % 4];
    Twins<SmallGo> twins(width, height, seed % 3 == 0);
    Random random(seed);
    for (int ply = random.between(0, 25); ply > 0 && twins.plain.passes < 2; --ply) {
      twins.play_at_random(random);
    }
    const int limit = width * height;
    int budget = 1500;
    const int value = twins.plain.value(-limit, limit, budget);
    if (budget < 0) continue;
    const std::string text = twins.game.text(twins.position);
    search::Tally tally;
    const auto found = search::Deepening(twins.game, {.table = seed % 5 * 16}, memory, tally)
                           .solve(twins.position);
    ASSERT_EQ(found.value, 2 * std::min(value, limit)) << text;
    ASSERT_EQ(found.best_move.has_value(), twins.plain.passes < 2) << text;
    if (!found.best_move) continue;
    twins.play(search::move_at(twins.game, twins.position, *found.best_move));
    budget = 1500;
    const int reply = twins.plain.value(-value, -value + 1, budget);
    if (budget < 0) continue;
    ++compared;
    EXPECT_LE(reply, -value) << text;
  }
  EXPECT_GT(compared, 80);
}

TEST(Go, WhatIsSecureSurvivesAnyAttackOnAPlayerWhoPasses) {
  int attacked = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const SmallGo game({.width = 4, .height = 3, .suicide = seed % 2 == 1});
    Random random(seed);
    SmallGo::Position position = game.start();
    SmallGo::Moves moves;
    const auto place_a_stone = [&] {
      game.moves(position, moves);
      if (moves.size() < 2) return false;
      position = game.play(position, moves[1 + random.below(moves.size() - 1)]).next;
      return true;
    };
    const int least = -game.horizon(position);
    while (game.bounds(position).low == least && place_a_stone()) {
    }
    const int promised = game.bounds(position).low;
    if (promised == least) continue;
    ++attacked;
    for (int turn = 0; turn < 40; ++turn) {
      ASSERT_GE(game.final_score(position), promised) << game.text(position);
      position = game.play(position, SmallGo::kPass).next;
      if (!place_a_stone()) break;
    }
  }
  EXPECT_GT(attacked, 300);
}

TEST(Go, CensusWalksEachHistoryAndCountsBoards) {
  constexpr std::size_t kDepth = 9;
  std::vector<std::int64_t> paths(kDepth + 1);
  std::vector<std::set<std::string>> boards(kDepth + 1);
  std::vector<std::int64_t> black_wins(kDepth + 1);
  const auto visit = [&](const auto& self, const PlainGo& plain, std::size_t ply) -> void {
    ++paths[ply];
    boards[ply].insert(plain.board);
    if (plain.passes == 2 && plain.margin() * (plain.mover == 'x' ? 1 : -1) > 0) ++black_wins[ply];
    if (ply == kDepth) return;
    for (const std::size_t move : plain.moves()) self(self, plain.after(move), ply + 1);
  };
  visit(visit, PlainGo{2, 2}, 0);

  const SmallGo game({.size = 2});
  Workspace workspace;
  MemoryBudget memory(1 << 30);
  const auto counts = search::HistoryCensus(game, {kDepth}, workspace, memory).run(game.start());
  ASSERT_EQ(counts.size(), kDepth + 1);
  for (std::size_t ply = 0; ply <= kDepth; ++ply) {
    EXPECT_EQ(counts[ply].paths, paths[ply]) << ply;
    EXPECT_EQ(counts[ply].positions, std::ssize(boards[ply])) << ply;
    EXPECT_EQ(counts[ply].results[0], black_wins[ply]) << ply;
  }
}

TEST(Go, LegalPositionsAreThoseFoundByTryingEveryBoard) {
  MemoryBudget memory(1 << 30);
  for (const auto& [width, height] : {std::pair{1, 1}, {7, 1}, {2, 3}, {4, 2}, {3, 3}}) {
    const PlainGo rules{width, height};
    std::uint64_t legal = 0;
    const auto fill = [&](const auto& self, const std::string& board) -> void {
      if (board.size() < rules.board.size()) {
        for (const char next : {'.', 'x', 'o'}) self(self, board + next);
      } else if (rules.cleared(board, 'x') == board && rules.cleared(board, 'o') == board) {
        ++legal;
      }
    };
    fill(fill, "");
    EXPECT_TRUE(go::count_legal(static_cast<unsigned>(width), static_cast<unsigned>(height),
                                memory) == legal)
        << width << " by " << height;
  }
}

TEST(Go, KomiGoesToWhite) {
  const SmallGo game({.size = 3, .komi = 2.5});
  search::TableMemory memory;
  for (const auto& [text, value] : {std::pair{"", "13/2"}, {"o", "23/2"}, {"B2", "-13/2"}}) {
    const SmallGo::Position root = game.parse(text);
    search::Tally tally;
    const auto found = search::Deepening(game, {.table = 4096}, memory, tally).solve(root);
    EXPECT_EQ(SmallGo::points(root, static_cast<SmallGo::Score>(*found.value)).text(), value)
        << text;
  }
}

TEST(Go, RowsAreWrittenFromTheTopAndColumnsSkipI) {
  const SmallGo game({.width = 10, .height = 2});
  EXPECT_EQ(SmallGo::key(game.parse("j2 A1")), SmallGo::key(game.parse("........X.|o.........")));
  EXPECT_EQ(game.text(game.parse("white k1 PASS")), "o K1 pass");
  EXPECT_EQ(game.text(game.parse("x.........|.........o B1")), "x.........|.........o x B1");
}

TEST(Go, IllegalPositionsAreRefusedWithTheCause) {
  const SmallGo game({.width = 4, .height = 2});
  const std::map<std::string, std::string> causes{{"xo..|o...", "A2 has no liberty"},
                                                  {"....", "it has 1 row"},
                                                  {"....|...", "has 3 points"},
                                                  {"....|..k.", "only x, o and '.'"},
                                                  {"A1 A1", "move 2, 'A1': the point is occupied"},
                                                  {"E1", "from A1 to D2"},
                                                  {"A3", "from A1 to D2"},
                                                  {".o..|o... x A2", "suicide"},
                                                  {"pass pass A1", "two passes"}};
  for (const auto& each : causes) {
    EXPECT_TRUE(refuses([&] { return game.parse(each.first); }, each.second)) << each.first;
  }
  EXPECT_TRUE(
      refuses([] { return SmallGo({.width = 2, .height = 1}).parse("A1 B1 A1"); }, "superko"));
  EXPECT_TRUE(refuses([] { return SmallGo({.size = 3, .komi = 0.25}); }, "a half"));
  EXPECT_TRUE(refuses([] { GoParams{.size = 9, .width = 5}.complete(); }, "5 by 9"));
}

}  // namespace
}  // namespace gamesweep::games
