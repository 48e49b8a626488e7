#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/ruleset/ruleset.hpp"

// What retrograde analysis needs: a dense numbering of every position that a root can reach.
namespace gamesweep {

// Where the moves from a tier's positions may lead. Each shape may also lead to earlier tiers.
enum class TierShape : std::uint8_t {
  layered,  // Nowhere else.
  ordered,  // To lower indices of the same tier. One thread solves it, from index 0 up.
  acyclic,  // Within the tier, with no cycles, and for at most a few thousand moves on end.
  loopy,    // Anywhere in the tier. Needs `predecessors`, and a win/loss game with no extra turns.
};

struct Tier {
  std::string name;  // For tables: "7 stones", "KRK".
  std::uint64_t size = 0;
  TierShape shape = TierShape::layered;
  // When given, the tier is tabulated as this many equal stretches, under these names.
  std::vector<std::string> sections;
  std::int64_t value_limit = 0;  // Where it passes the space's.
};

struct Slot {
  std::uint32_t tier = 0;
  std::uint64_t index = 0;

  bool operator==(const Slot&) const = default;
};

// A game's `space(root)` makes one, or throws InputError with the reason why it cannot, such as
// more than kMaxSlots slots. It may refer to the game. Making one and calling `tiers`, `contains`
// and `value_limit` must be cheap, since `plan` does so for every position: build large index
// tables in `prepare`, which is optional, and is called once before `locate` or `position_at`.
template <class S, class Position>
concept PositionSpace = requires(const S& space, const Position& position, Slot slot) {
  // In the order of solving.
  { space.tiers() } -> std::same_as<std::vector<Tier>>;
  // Whether the space also holds this other root, and so all that it can reach.
  { space.contains(position) } -> std::same_as<bool>;
  // Symmetric positions may share a slot.
  { space.locate(position) } -> std::same_as<Slot>;
  // Empty for a slot that `locate` never gives. Otherwise `locate` gives the slot back.
  { space.position_at(slot) } -> std::same_as<std::optional<Position>>;
  // The greatest margin, or the longest distance. Up to 125 takes one byte a slot, and up to
  // 32,000 two. A value past it stops the run with an error, and is never stored wrong.
  { space.value_limit() } -> std::same_as<std::int64_t>;
  // True to solve and count only what the roots reach, which needs every tier to be layered.
  // `position_at` is then asked only about reached slots.
  { S::kReachableOnly } -> std::convertible_to<bool>;
};

inline constexpr std::uint64_t kMaxSlots = std::uint64_t{1} << 50;

// Optional, for speed in loopy tiers: a space that finds the moves between its slots by itself, so
// that they need not be played and located. It is asked only about slots that hold a position.
template <class S, class Position>
concept SlotMoves =
    requires(const S& space, Slot slot, const Position& position, void (*visit)(std::uint64_t),
             bool (*test)(std::uint64_t), void (*visit_exit)(Slot)) {
      // As in HasPredecessors.
      space.predecessors(slot, visit);
      // Whether `test` holds for the index after some move that stays in the tier. It too may
      // repeat an index and give empty slots, so illegal moves need not be left out.
      { space.any_successor(slot, test) } -> std::same_as<bool>;
      // Visits the slot after each legal move that leaves the position's tier.
      space.exits(slot.tier, position, visit_exit);
    };

// What is known at a glance of 64 slots, a bit for each. Any may be in neither set.
struct SlotRow {
  std::uint64_t empty = 0;
  std::uint64_t enclosed = 0;  // They hold a position with no move out of the tier.
};

// Optional beside SlotMoves: what neighbouring slots have in common.
template <class S>
concept SlotRows = requires(const S& space, Slot first) {
  // From a multiple of 64, which the size of the tier must be too.
  { space.survey_row(first) } -> std::same_as<SlotRow>;
  // What some moves add to the index of every position in the 1,024 slots from a multiple of that.
  // They may give empty slots.
  { *space.common_moves(first).begin() } -> std::convertible_to<std::int64_t>;
};

// `predecessors` calls `visit` with the index of every position in `tier` that has a move to
// `position`, which is in that tier too, or to one that shares its slot. It may repeat an index,
// and may give empty slots, but no position without such a move. SlotMoves serve in its place.
template <class S, class Position>
concept HasPredecessors =
    SlotMoves<S, Position> ||
    requires(const S& space, const Position& position, void (*visit)(std::uint64_t)) {
      space.predecessors(std::uint32_t{}, position, visit);
    };

// Optional: tiers of one name are alike in all spaces of games that give the same text here, so a
// kept tier serves them all. Without it, a tier serves only the same parameters and roots.
template <class G>
concept SharesTiers = requires(const G& game) {
  { game.table_family() } -> std::same_as<std::string>;
};

// Optional: the players alternate, and nobody wins with the move. A distance then tells who wins,
// so a slot holds twice as many, and `value_limit` counts moves in place of plies.
template <class G>
concept LastMoverWins = G::kLastMoverWins;

template <class G>
concept Indexed = Ruleset<G> && requires(const G& game, const typename G::Position& root) {
  { game.space(root) } -> PositionSpace<typename G::Position>;
};

}  // namespace gamesweep
