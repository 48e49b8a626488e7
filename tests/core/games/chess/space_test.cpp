#include "core/games/chess/space.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/games/chess/chess.hpp"
#include "core/util/random.hpp"

namespace gamesweep::games::chess {
namespace {

static_assert(SlotMoves<EndingSpace, Position>);

EndingSpace space_of(const std::string& material) {
  return Chess::space(Chess({material}).start());
}

std::vector<Position> children(const Position& position) {
  Moves moves;
  Chess::moves(position, moves);
  std::vector<Position> found;
  for (const Move move : moves) found.push_back(after(position, move));
  return found;
}

std::set<std::uint64_t> predecessors(const EndingSpace& space, Slot slot) {
  std::set<std::uint64_t> found;
  space.predecessors(slot, [&](std::uint64_t index) { found.insert(index); });
  return found;
}

// The slots that the space finds by itself are those that playing every legal move leads to.
void check_successors(const EndingSpace& space, Slot slot) {
  const Position position = space.position_at(slot).value();
  std::set<std::pair<std::uint32_t, std::uint64_t>> played;
  for (const Position& child : children(position)) {
    const Slot next = space.locate(child);
    played.emplace(next.tier, next.index);
  }
  decltype(played) found;
  space.exits(slot.tier, position, [&](Slot next) {
    EXPECT_LT(next.tier, slot.tier);
    found.emplace(next.tier, next.index);
  });
  EXPECT_FALSE(space.any_successor(slot, [&](std::uint64_t index) {
    if (space.position_at({slot.tier, index})) found.emplace(slot.tier, index);
    return false;
  }));
  ASSERT_EQ(found, played);
  for (const auto& next : played) {
    if (next.first != slot.tier) continue;
    ASSERT_TRUE(
        space.any_successor(slot, [&](std::uint64_t index) { return index == next.second; }));
  }
}

// What the space says at a glance of the slot's row holds of each slot in it.
void check_row(const EndingSpace& space, Slot slot) {
  const std::uint64_t first = slot.index / 64 * 64;
  const SlotRow row = space.survey_row({slot.tier, first});
  for (std::uint64_t place = 0; place < 64; ++place) {
    const std::optional<Position> position = space.position_at({slot.tier, first + place});
    ASSERT_FALSE(position && (row.empty >> place & 1) != 0);
    if ((row.enclosed >> place & 1) == 0) continue;
    ASSERT_TRUE(position);
    for (const Position& child : children(position.value()))
      ASSERT_EQ(space.locate(child).tier, slot.tier);
  }
  for (const std::int64_t offset : space.common_moves({slot.tier, slot.index / 1024 * 1024})) {
    const std::uint64_t next = slot.index + static_cast<std::uint64_t>(offset);
    ASSERT_TRUE(space.any_successor(slot, [&](std::uint64_t index) { return index == next; }));
  }
}

// The position's slot holds an image of it, and un-moves agree with moves in both directions.
void check_slot(const EndingSpace& space, const Position& position) {
  SCOPED_TRACE(Chess::text(position));
  const Slot slot = space.locate(position);
  const std::optional<Position> held = space.position_at(slot);
  ASSERT_TRUE(held);
  ASSERT_EQ(Chess::symmetric_key(held.value()), Chess::symmetric_key(position));
  ASSERT_EQ(space.locate(held.value()), slot);
  ASSERT_NO_FATAL_FAILURE(check_successors(space, slot));
  ASSERT_NO_FATAL_FAILURE(check_row(space, slot));
  for (const Position& child : children(position)) {
    const Slot next = space.locate(child);
    ASSERT_LE(next.tier, slot.tier);
    ASSERT_EQ(Chess::symmetric_key(space.position_at(next).value()), Chess::symmetric_key(child));
    if (next.tier == slot.tier) {
      ASSERT_TRUE(predecessors(space, next).contains(slot.index)) << Chess::text(child);
    }
  }
  for (const std::uint64_t index : predecessors(space, slot)) {
    if (const std::optional<Position> parent = space.position_at({slot.tier, index})) {
      ASSERT_TRUE(std::ranges::any_of(children(*parent), [&](const Position& child) {
        return space.locate(child) == slot;
      })) << Chess::text(*parent);
    }
  }
}

// Drops the men on random squares until they are legal, without the help of the index.
Position random_position(const Material& material, Random& random) {
  std::vector<Man> men = material.men();
  for (const Colour colour : kColours) men.push_back({colour, Piece::king});
  while (true) {
    Position position;
    position.mover = kColours[random.below(2)];
    for (const Man man : men) position.put(man, static_cast<Square>(random.below(kSquares)));
    if (std::cmp_equal(std::popcount(position.occupied()), men.size()) &&
        (position.pawns & kEndRanks) == 0 &&
        (kAttacks.king[position.our_king] & bit(position.their_king)) == 0 &&
        checkers(position, other(position.mover)) == 0) {
      return position;
    }
  }
}

TEST(ChessSpace, TiersFollowCapturesAndPromotions) {
  EXPECT_EQ(names_of(space_of("KQKR").tiers()),
            (std::vector<std::string>{"KK", "KKR", "KQK", "KQKR"}));
  const std::vector<Tier> tiers = space_of("KPKP").tiers();
  EXPECT_EQ(tiers.size(), 36);
  EXPECT_EQ(tiers.back().sections, (std::vector<std::string>{"KPKP white", "KPKP black"}));
}

TEST(ChessSpace, ContainsWhatItsMaterialCanBecome) {
  const EndingSpace space = space_of("KPK");
  const Chess game({});
  EXPECT_TRUE(space.contains(game.parse("k7/8/8/8/8/8/8/4K2R w - -")));
  EXPECT_FALSE(space.contains(game.parse("k7/8/8/8/8/8/8/4K2R w K -")));
  EXPECT_FALSE(space.contains(game.parse("kr6/8/8/8/8/8/8/4K3 w - -")));
  EXPECT_FALSE(space.contains(game.start()));
}

// The UCI king-rook-king data set has the same 28,056 positions.
TEST(ChessSpace, EachClassHasOneSlot) {
  const EndingSpace space = space_of("KRK");
  const std::uint64_t size = space.tiers()[1].size;
  std::set<Chess::Key> classes;
  std::uint64_t filled = 0;
  for (std::uint64_t index = size / 2; index < size; ++index) {
    if (const std::optional<Position> position = space.position_at({1, index})) {
      ASSERT_EQ(position->mover, Colour::black);
      classes.insert(Chess::symmetric_key(*position));
      ++filled;
    }
  }
  EXPECT_EQ(filled, 28056);
  EXPECT_EQ(classes.size(), 28056);
}

TEST(ChessSpace, SlotsAndUnmovesAgreeWithMovesInEveryEnding) {
  Random random(1);
  std::set<std::string> checked;
  for (const char* root : {"KPPK", "KPKP", "KKPP"}) {
    const EndingSpace space = space_of(root);
    for (const Tier& tier : space.tiers()) {
      if (!checked.insert(tier.name).second) continue;
      const Material material = Material::parse(tier.name);
      for (int sample = 0; sample < 200; ++sample) {
        const Position position = random_position(material, random);
        ASSERT_NO_FATAL_FAILURE(check_slot(space, position));
      }
    }
  }
  EXPECT_EQ(checked.size(), 1 + 10 + 25 + 2 * 15);
}

TEST(ChessSpace, SlotsAndUnmovesAgreeWithMovesInEveryEndingOfFiveMen) {
  Random random(3);
  std::size_t checked = 0;
  for (const char* root : {"KPPPK", "KPPKP", "KPKPP", "KKPPP"}) {
    const EndingSpace space = space_of(root);
    for (const Tier& tier : space.tiers()) {
      if (tier.name.size() < 5) continue;
      ++checked;
      for (int sample = 0; sample < 15; ++sample) {
        ASSERT_NO_FATAL_FAILURE(
            check_slot(space, random_position(Material::parse(tier.name), random)));
      }
    }
  }
  EXPECT_EQ(checked, 2 * 35 + 2 * 75);
}

class EnPassant : public testing::TestWithParam<const char*> {};

// Random squares seldom give these: a double step that lands beside the other pawn.
TEST_P(EnPassant, UnmovesAgreeWithMoves) {
  const EndingSpace space = space_of(GetParam());
  const Material material = Material::parse(GetParam());
  Random random(2);
  for (int found = 0; found < 300;) {
    const Position before = random_position(material, random);
    for (const Position& child : children(before)) {
      if (child.en_passant() == 0) continue;
      ++found;
      Position lapsed = child;
      lapsed.rights = 0;
      ASSERT_NE(space.locate(child), space.locate(lapsed));
      for (const Position& position : {before, child, lapsed}) {
        ASSERT_NO_FATAL_FAILURE(check_slot(space, position));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(ChessSpace, EnPassant,
                         testing::Values("KPKP", "KPPKP", "KPKPP", "KRPKP", "KPKBP"));

}  // namespace
}  // namespace gamesweep::games::chess
