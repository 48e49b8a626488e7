#include "core/games/chess/chess.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/util/error.hpp"

namespace gamesweep::games {
namespace {

using Position = Chess::Position;
using Texts = std::vector<std::string>;

static_assert(Indexed<Chess> && Symmetric<Chess> && MayLackStart<Chess>);

Position from_fen(std::string_view fen) { return Chess({}).parse(fen); }

Chess::Moves moves_of(const Position& position) {
  Chess::Moves moves;
  Chess::moves(position, moves);
  return moves;
}

// The legal moves whose text starts with `prefix`, sorted.
Texts moves_from(std::string_view fen, std::string_view prefix) {
  const Position position = from_fen(fen);
  Texts texts;
  for (const Chess::Move move : moves_of(position)) {
    const std::string text = Chess::move_text(position, move);
    if (text.starts_with(prefix)) texts.push_back(text);
  }
  std::ranges::sort(texts);
  return texts;
}

std::string fen_after(std::string_view fen, std::string_view text) {
  const Position position = from_fen(fen);
  for (const Chess::Move move : moves_of(position)) {
    if (Chess::move_text(position, move) == text) {
      return Chess::text(Chess::play(position, move).next);
    }
  }
  return "illegal";
}

std::uint64_t perft(const Position& position, int depth) {
  const Chess::Moves moves = moves_of(position);
  if (depth == 1) return moves.size();
  std::uint64_t paths = 0;
  for (const Chess::Move move : moves) paths += perft(Chess::play(position, move).next, depth - 1);
  return paths;
}

template <class Action>
void expect_refusal(const Action& action, const std::string& cause) {
  try {
    action();
    ADD_FAILURE() << "accepted, but expected: " << cause;
  } catch (const InputError& error) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, error.what());
  }
}

// The Chess Programming Wiki's figures.
TEST(Chess, Perft) {
  EXPECT_EQ(perft(Chess({}).start(), 5), 4865609);
  EXPECT_EQ(perft(from_fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"), 4),
            4085603);
  EXPECT_EQ(perft(from_fen("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"), 6), 11030083);
  EXPECT_EQ(perft(from_fen("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8"), 4),
            2103487);
}

TEST(Chess, KeysCountDistinctPositionsByPly) {
  std::vector<Position> layer{Chess({}).start()};
  for (const std::size_t expected : {20U, 400U, 5362U, 72078U}) {
    std::vector<Position> next;
    for (const Position& position : layer) {
      for (const Chess::Move move : moves_of(position)) {
        next.push_back(Chess::play(position, move).next);
      }
    }
    std::ranges::sort(next, {}, Chess::key);
    next.erase(std::ranges::unique(next, {}, Chess::key).begin(), next.end());
    EXPECT_EQ(next.size(), expected);
    layer = std::move(next);
  }
}

TEST(Chess, KeysTellApartMoversAndRights) {
  std::vector<Chess::Key> keys;
  for (const std::string state : {"w - -", "b - -", "w K -", "w Q -", "w k -", "w - d6"}) {
    keys.push_back(Chess::key(from_fen("4k2r/8/8/3pP3/8/8/8/R3K2R " + state)));
    EXPECT_EQ(std::ranges::count(keys, keys.back()), 1) << state;
  }
}

TEST(Chess, SymmetryRespectsPawnsAndCastling) {
  const auto alike = [](std::string_view a, std::string_view b) {
    return Chess::symmetric_key(from_fen(a)) == Chess::symmetric_key(from_fen(b));
  };
  EXPECT_TRUE(alike("7k/8/8/8/8/8/8/KR6 w - -", "7k/8/8/8/8/8/R7/K7 w - -"));
  EXPECT_TRUE(alike("7k/8/8/3pP3/8/8/8/K7 w - d6", "k7/8/8/3Pp3/8/8/8/7K w - e6"));
  EXPECT_FALSE(alike("7k/8/8/8/8/8/P7/K7 w - -", "K7/P7/8/8/8/8/8/7k w - -"));
  EXPECT_FALSE(alike("4k3/8/8/8/8/8/8/4K2R w K -", "3k4/8/8/8/8/8/8/R2K4 w - -"));
}

TEST(Chess, MateLosesAndStalemateDraws) {
  for (const auto& [fen, score] :
       {std::pair{"R6k/8/7K/8/8/8/8/8 b - -", -1}, std::pair{"7k/5Q2/8/8/8/8/8/K7 b - -", 0}}) {
    EXPECT_TRUE(moves_of(from_fen(fen)).empty());
    EXPECT_EQ(Chess::final_score(from_fen(fen)), score);
  }
}

TEST(Chess, CastlingMovesTheRookAndRightsLapse) {
  const std::string_view fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
  EXPECT_EQ(fen_after(fen, "e1g1"), "r3k2r/8/8/8/8/8/8/R4RK1 b kq -");
  EXPECT_EQ(fen_after(fen, "e1c1"), "r3k2r/8/8/8/8/8/8/2KR3R b kq -");
  EXPECT_EQ(fen_after(fen, "a1a8"), "R3k2r/8/8/8/8/8/8/4K2R b Kk -");
}

TEST(Chess, OnlyTheKingsPathMustBeSafeToCastle) {
  EXPECT_EQ(fen_after("k3r3/8/8/8/8/8/8/4K2R w K -", "e1g1"), "illegal");
  EXPECT_EQ(fen_after("k4r2/8/8/8/8/8/8/4K2R w K -", "e1g1"), "illegal");
  EXPECT_EQ(fen_after("k5r1/8/8/8/8/8/8/4K2R w K -", "e1g1"), "illegal");
  EXPECT_EQ(fen_after("7k/8/8/8/8/8/8/RN2K3 w Q -", "e1c1"), "illegal");
  EXPECT_EQ(fen_after("1r5k/8/8/8/8/8/8/R3K3 w Q -", "e1c1"), "1r5k/8/8/8/8/8/8/2KR4 b - -");
}

TEST(Chess, EnPassantIsRecordedOnlyWhenLegal) {
  EXPECT_EQ(fen_after("7k/3p4/8/4P3/8/8/8/K7 b - -", "d7d5"), "7k/8/8/3pP3/8/8/8/K7 w - d6");
  EXPECT_EQ(fen_after("7k/8/8/3pP3/8/8/8/K7 w - d6", "e5d6"), "7k/8/3P4/8/8/8/8/K7 b - -");
  // Both pawns would leave the rank that shields the king.
  EXPECT_EQ(fen_after("7k/3p4/8/K3P2r/8/8/8/8 b - -", "d7d5"), "7k/8/8/K2pP2r/8/8/8/8 w - -");
  EXPECT_EQ(Chess::text(from_fen("7k/8/8/K2pP2r/8/8/8/8 w - d6")), "7k/8/8/K2pP2r/8/8/8/8 w - -");
  // The capture ends a check; of two captors, one is pinned.
  EXPECT_EQ(moves_from("7k/8/8/3pP3/2K5/8/8/8 w - d6", "e5"), Texts{"e5d6"});
  EXPECT_EQ(moves_from("4r2k/8/8/2PpP3/8/8/8/4K3 w - d6", "e5"), Texts{"e5e6"});
  EXPECT_EQ(moves_from("4r2k/8/8/2PpP3/8/8/8/4K3 w - d6", "c5"), (Texts{"c5c6", "c5d6"}));
}

TEST(Chess, APawnPromotesToAnyPiece) {
  const std::string_view fen = "7k/8/8/8/8/8/p7/7K b - -";
  EXPECT_EQ(moves_from(fen, "a2"), (Texts{"a2a1b", "a2a1n", "a2a1q", "a2a1r"}));
  EXPECT_EQ(fen_after(fen, "a2a1n"), "7k/8/8/8/8/8/8/n6K w - -");
}

TEST(Chess, FenIsLenientAboutSpacingCaseAndCounters) {
  const Position position = from_fen("4k2r/8/8/3pP3/8/8/8/4K2R w Kk d6");
  EXPECT_EQ(from_fen("  4k2r/8/8/3pP3/8/8/8/4K2R \t W  kK D6 0 "), position);
  EXPECT_EQ(from_fen("4k2r/8/8/3pP3/8/8/8/4K2R w Kk d6 120 99999999999999999999"), position);
}

TEST(Chess, EachIllegalPositionNamesItsRule) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "4 to 6 fields"},
      {"k7/8/8/8/8/8/8/K7 w -", "but this has 3"},
      {"k7/8/8/8/8/8/8/K7 w - - 0 1 1", "but this has 7"},
      {"k7/8/8/8/8/8/K7 w - -", "the board has 7 ranks"},
      {"k7/8/8/8/8/8/8/K6 w - -", "rank 1, 'K6', has 7 squares"},
      {"k7QQ/8/8/8/8/8/8/K7 w - -", "rank 8, 'k7QQ', has 10 squares"},
      {"k7/8/8/9/8/8/8/K7 w - -", "rank 5, '9', may hold only"},
      {"k7/8/8/x7/8/8/8/K7 w - -", "rank 5, 'x7', may hold only"},
      {"k7/8/8/8/8/8/8/K7 x - -", "side to move must be 'w' or 'b'"},
      {"8/8/8/8/8/8/8/K7 w - -", "Black has 0 kings"},
      {"k7/8/8/8/8/8/8/K6K w - -", "White has 2 kings"},
      {"8/8/8/8/8/8/1k6/K7 w - -", "kings stand next to each other"},
      {"k6P/8/8/8/8/8/8/K7 w - -", "pawn on h8"},
      {"k7/8/8/8/8/8/8/K6P w - -", "pawn on h1"},
      {"k7/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w - -", "White has 17 men"},
      {"k7/pppppppp/p7/8/8/8/8/K7 w - -", "Black has 9 pawns"},
      {"k7/8/8/8/8/8/PPPPPPPP/KQQ5 w - -", "8 pawns and 1 promoted piece"},
      {"k6R/8/8/8/8/8/8/K7 w - -", "Black is in check, but White is to move"},
      {"k6R/2N5/8/8/8/8/8/K6B b - -", "in check from 3 men"},
      {"k7/8/8/8/8/8/8/4K2R w H -", "castling rights must be"},
      {"k7/8/8/8/8/8/8/4K2R w KK -", "each once"},
      {"k7/8/8/8/8/8/8/4K2R w Q -", "'Q' needs White's king on e1 and rook on a1"},
      {"k7/8/8/8/8/8/8/3K3R w K -", "'K' needs White's king on e1 and rook on h1"},
      {"4k2q/8/8/8/8/8/8/4K3 w k -", "'k' needs Black's king on e8 and rook on h8"},
      {"k7/8/8/3pP3/8/8/8/K7 w - d3", "must be '-' or on rank 6"},
      {"k7/8/8/3pP3/8/8/8/K7 b - i3", "must be '-' or on rank 3"},
      {"k7/8/8/3pP3/8/8/8/K7 w - e6", "needs Black's pawn on e5"},
      {"k7/3n4/8/3pP3/8/8/8/K7 w - d6", "with d6 and d7 empty"},
      {"k7/8/8/8/8/8/8/K7 w - - -1 1", "halfmove clock must be"},
      {"k7/8/8/8/8/8/8/K7 w - - 0 one", "move number must be"},
  };
  for (const auto& each : cases) expect_refusal([&] { from_fen(each.first); }, each.second);
}

TEST(Chess, MaterialNamesAClassOfPositions) {
  EXPECT_TRUE(Chess({}).has_start());
  for (const auto& [given, standard] :
       {std::pair{"KK", "KK"},
        {"knbk", "KBNK"},
        {"KP v KP", "KPKP"},
        {"KKQ", "KKQ"},
        {"KQQQQQQQQQRRBBNNKQRRBBNNPPPPPPPP", "KQQQQQQQQQRRBBNNKQRRBBNNPPPPPPPP"}}) {
    const Chess game({given});
    EXPECT_FALSE(game.has_start());
    EXPECT_EQ(chess::Material(game.start()).text(), standard);
    EXPECT_EQ(game.parse(Chess::text(game.start())), game.start());
  }
}

TEST(Chess, RefusesBadMaterial) {
  for (const char* material : {"K", "KR", "RKK", "KRKK", "KXK", "vKK", "KR-K"}) {
    expect_refusal([&] { return Chess({material}); }, "White's men and then Black's");
  }
  expect_refusal([] { return Chess({"KKPPPPPPPPP"}); }, "Black has 9 pawns");
  expect_refusal([] { return Chess({"KRK"}).parse("kr6/8/8/8/8/8/8/K7 w - -"); },
                 "has the material KKR, but 'material' is KRK");
}

TEST(Chess, TablesRefuseSixMenAndCastling) {
  expect_refusal([] { return Chess::space(Chess({"KRPKRN"}).start()); }, "up to 5 men");
  expect_refusal([] { return Chess::space(from_fen("k7/8/8/8/8/8/8/4K2R w K -")); },
                 "castling rights");
}

}  // namespace
}  // namespace gamesweep::games
