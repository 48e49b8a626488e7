#include "core/solvers/retrograde/loopy_tier.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/games/chess/chess.hpp"
#include "core/solvers/retrograde/retrograde.hpp"
#include "core/util/random.hpp"
#include "tests/support/threads.hpp"

namespace gamesweep::retrograde {
namespace {

using games::Chess;

Chess::Score value_by_moves(const Chess& game, const Retrograde<Chess>& solved,
                            const Chess::Position& position) {
  Chess::Moves moves;
  Chess::moves(position, moves);
  Chess::Score best = moves.empty() ? final_value(game, position) : loss_in(0);
  for (const Chess::Move move : moves) {
    const Chess::Score next = solved.value(Chess::play(position, move).next);
    best = std::max(best, move_value<Chess>(0, false, next));
  }
  return best;
}

// Values that count plies have only one way to agree with every move.
TEST(LoopyTier, EveryValueFollowsFromItsMovesInAnyOrderOfWork) {
  const Chess game({"KPK"});
  const std::array roots{game.start()};
  Workspace in_order;
  testing_support::Threads backwards(3);
  const Retrograde<Chess> solved(game, roots, in_order);
  const Retrograde<Chess> again(game, roots, backwards);
  std::uint64_t decided = 0;
  for (std::uint32_t tier = 0; tier < solved.tiers().size(); ++tier) {
    EXPECT_TRUE(std::ranges::equal(solved.table().bytes_of(tier), again.table().bytes_of(tier)));
    for (Slot slot{tier, 0}; slot.index < solved.tiers()[tier].size; ++slot.index) {
      const auto position = solved.space().position_at(slot);
      const Code code = solved.table().get(slot);
      ASSERT_EQ(code, position ? encode<Chess>(value_by_moves(game, solved, *position)) : kEmpty);
      decided += code > kDrawn ? 1 : 0;
    }
  }
  EXPECT_GT(decided, 100'000);
}

TEST(TierReader, ScansOfBytesEqualPlainScans) {
  constexpr std::uint64_t kSize = 3 * kMostScanned;
  ValueTable table({{"odd", 3}, {"scanned", kSize}}, 125);
  Random random(1);
  for (std::uint64_t index = 0; index < kSize; ++index) table.set({1, index}, random.below(256));
  for (int trial = 0; trial < 2000; ++trial) {
    const std::uint64_t first = random.below(kSize - kMostScanned) / 8 * 8;
    const std::uint64_t last = first + 1 + random.below(trial % 2 == 0 ? kMostScanned : 8);
    const Code reached = kDrawn + random.below(254);
    const Code sought = trial % 3 == 0 ? kUnsolved : reached;
    const Scan plain = TierReader(table, 1).scan(first, last, sought, reached);
    const Scan quick = ByteTierReader(table, 1).scan(first, last, sought, reached);
    ASSERT_EQ(quick.least_later, plain.least_later);
    ASSERT_TRUE(std::ranges::equal(quick.found(), plain.found()));
  }
}

}  // namespace
}  // namespace gamesweep::retrograde
