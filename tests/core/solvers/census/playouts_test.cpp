#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "core/catalog/arena.hpp"
#include "core/catalog/catalog.hpp"
#include "core/catalog/counts.hpp"
#include "core/games/chess/chess.hpp"
#include "core/util/random.hpp"

namespace gamesweep::search {
namespace {

std::unique_ptr<Arena> arena_of(std::string_view game,
                                const std::map<std::string, std::string>& values,
                                std::string_view position) {
  const auto params = game_catalog()[require_name("game", game, names_of(game_catalog()))].params();
  OptionSet options;
  params->declare(options);
  Value table;
  for (const auto& [name, text] : values) {
    const std::optional<std::int64_t> number = parse_integer(text);
    table.set(name, number ? Value::of_integer(*number) : Value::of_text(text));
  }
  options.read(table);
  std::unique_ptr<Arena> arena = params->make();
  position.empty() ? arena->add_start() : arena->add_position(position);
  return arena;
}

PlayoutTally play(const Arena& arena, const PlayoutSettings& settings) {
  Workspace workspace;
  return arena.counts().playouts(0, settings, workspace);
}

TEST(HugeMean, IsThePlainMeanAtAnyScale) {
  const std::vector<double> values{3, 1000, 0.5, 70, 0, 1000};
  double sum = 0;
  double squares = 0;
  std::array<HugeMean, 2> halves;
  for (std::size_t i = 0; i < values.size(); ++i) {
    sum += values[i];
    squares += values[i] * values[i];
    if (values[i] > 0) halves[i % 2].add(5000 + std::log10(values[i]));
  }
  const HugeMean all = halves[0] += halves[1];
  const double mean = sum / 6;
  const double error = std::sqrt((squares - 6 * mean * mean) / 5 / 6);
  EXPECT_NEAR(all.log10_mean(6), 5000 + std::log10(mean), 1e-9);
  EXPECT_NEAR(all.log10_error(6), error / mean / std::log(10), 1e-9);
  EXPECT_NEAR(all.effective_size(), sum * sum / squares, 1e-9);
}

TEST(Moments, AddUpInParts) {
  std::array<Moments, 2> parts;
  EXPECT_TRUE(std::isnan(parts[0].mean()));
  for (const double value : {2, 4, 4}) parts[0].add(value);
  for (const double value : {4, 5, 5, 7, 9}) parts[1].add(value);
  parts[0] += parts[1];
  EXPECT_DOUBLE_EQ(parts[0].mean(), 5);
  EXPECT_DOUBLE_EQ(parts[0].deviation(), std::sqrt(32.0 / 7));
}

TEST(Playouts, AUniformTreeIsMeasuredWithNoError) {
  const PlayoutTally tally =
      play(*arena_of("uniform-tree", {{"branching", "3"}, {"depth", "4"}, {"order", "best"}}, ""),
           {.playouts = 100});
  EXPECT_EQ(tally.branching.mean(), 3);
  EXPECT_EQ(tally.lengths.mean(), 4);
  EXPECT_NEAR(tally.weights.log10_mean(100), std::log10(81), 1e-12);
  EXPECT_EQ(tally.weights.log10_error(100), 0);
  EXPECT_NEAR(tally.node_weights.log10_mean(100), std::log10(121), 1e-12);
}

// Random tic-tac-toe is won by x in 737 games of 1,260, drawn in 160, and lasts 3,203/420 plies.
TEST(Playouts, TicTacToeComesNearItsExactAverages) {
  constexpr std::uint64_t kGames = 40'000;
  const PlayoutTally tally = play(
      *arena_of("mnk", {{"width", "3"}, {"height", "3"}, {"k", "3"}}, ""), {.playouts = kGames});
  EXPECT_NEAR(static_cast<double>(tally.results[0]) / kGames, 737.0 / 1260, 0.01);
  EXPECT_NEAR(static_cast<double>(tally.results[1]) / kGames, 160.0 / 1260, 0.01);
  EXPECT_NEAR(tally.lengths.mean(), 3203.0 / 420, 0.03);
  EXPECT_NEAR(tally.weights.log10_mean(kGames), std::log10(255'168),
              4 * tally.weights.log10_error(kGames));
  EXPECT_LT(tally.weights.log10_error(kGames), 0.002);
}

TEST(Playouts, PointsGainedOnTheWayDecideTheGame) {
  EXPECT_EQ(play(*arena_of("end-numbers", {}, "5 1 5"), {.playouts = 50}).results[0], 50U);
  EXPECT_EQ(play(*arena_of("end-numbers", {}, "-5"), {.playouts = 50}).results[2], 50U);
}

TEST(Playouts, TheOrderOfTheWorkChangesNoBit) {
  struct Backwards : Workspace {
    void for_each(std::size_t count, const std::function<void(std::size_t)>& task) override {
      while (count > 0) task(--count);
    }
  } backwards;
  const auto arena = arena_of("connect-four", {}, "");
  const PlayoutTally one = play(*arena, {.playouts = 9000});
  const PlayoutTally other = arena->counts().playouts(0, {.playouts = 9000}, backwards);
  EXPECT_EQ(one.lengths.count(), 9000U);
  EXPECT_EQ(one.weights.log10_mean(9000), other.weights.log10_mean(9000));
  EXPECT_EQ(one.log_weights.deviation(), other.log_weights.deviation());
  EXPECT_NE(one.results, play(*arena, {.playouts = 9000, .seed = 2}).results);
}

TEST(Playouts, ChessIsDrawnByItsRules) {
  const auto longest = [](std::string_view fen) {
    const PlayoutTally tally = play(*arena_of("chess", {}, fen), {.playouts = 40});
    return tally.results[1] == 40 ? std::optional(tally.longest) : std::nullopt;
  };
  EXPECT_EQ(longest("4k3/8/8/8/8/8/8/4KN2 w - -"), 0U);
  EXPECT_EQ(longest("2b1k3/8/8/8/8/8/8/4KB2 w - -"), 0U);
  EXPECT_NE(longest("3bk3/8/8/8/8/8/8/4KB2 w - -"), 0U);
  // Behind this wall nothing can be captured, so only the fifty-move rule ends the longest games.
  EXPECT_EQ(longest("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -"), 100U);
  // Each king has two squares.
  EXPECT_EQ(longest("5b1k/4p1p1/4P1P1/8/8/1p1p4/1P1P4/K1B5 w - -"), 8U);

  const PlayoutTally endless = play(*arena_of("chess", {}, "4k3/8/8/8/8/8/8/4K3 w - -"),
                                    {.playouts = 5, .max_plies = 1200, .draw_rules = false});
  EXPECT_EQ(endless.unfinished, 5U);
  EXPECT_EQ(endless.lengths.mean(), 1200);
  EXPECT_EQ(endless.plies.size(), PlayoutTally::kPliesKept + 1);
}

TEST(Perft, ChessKnowsThatPlayGoesOnWithoutListingMoves) {
  using games::Chess;
  int ends = 0;
  Chess::Moves moves;
  Chess::Moves replies;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Chess::Position position = Chess({}).start();
    for (int ply = 0; ply < 150 && Chess::has_moves(position); ++ply) {
      Chess::moves(position, moves);
      for (const Chess::Move move : moves) {
        const Chess::Position next = Chess::play(position, move).next;
        Chess::moves(next, replies);
        ASSERT_EQ(Chess::has_moves(next), !replies.empty()) << Chess::text(next);
        if (!replies.empty()) continue;
        ++ends;
        ASSERT_TRUE(Chess::final_moves(position).may_include(move)) << Chess::text(next);
      }
      position = Chess::play(position, moves[random.below(moves.size())]).next;
    }
  }
  EXPECT_GT(ends, 50);
  // Stalemate: the one pawn is pinned.
  EXPECT_FALSE(Chess::has_moves(Chess({}).parse("k7/1pK5/8/8/8/8/8/6BB b - -")));
}

TEST(Perft, ChessForeseesEndsThatRandomPlaySeldomMeets) {
  using games::Chess;
  // By castling, en passant, an uncovered check, a promotion, and a stalemate.
  for (const char* fen : {"4rkr1/pp2p1p1/8/8/8/8/8/4K2R w K -", "8/6K1/8/R3Pp1k/R7/1pp5/8/8 w - f6",
                          "kr6/1p4pp/B7/8/8/8/8/R3K3 w - -", "6k1/ppP2ppp/8/8/8/8/8/K7 w - -",
                          "k7/2K5/1P5p/8/7P/8/8/8 w - -"}) {
    const Chess::Position position = Chess({}).parse(fen);
    Chess::Moves moves;
    Chess::moves(position, moves);
    int ends = 0;
    for (const Chess::Move move : moves) {
      if (Chess::has_moves(Chess::play(position, move).next)) continue;
      ++ends;
      EXPECT_TRUE(Chess::final_moves(position).may_include(move)) << fen;
    }
    EXPECT_GT(ends, 0) << fen;
  }
}

}  // namespace
}  // namespace gamesweep::search
