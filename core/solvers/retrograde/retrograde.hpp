#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/solvers/retrograde/loopy_tier.hpp"
#include "core/solvers/retrograde/tier_keeper.hpp"

namespace gamesweep::retrograde {

// Solves a whole space, tier by tier from the end of the game.
template <Indexed G>
class Retrograde {
  using Score = typename G::Score;
  using Position = typename G::Position;
  static constexpr std::uint64_t kStretch = 8192;

 public:
  using Space = decltype(std::declval<const G&>().space(std::declval<const Position&>()));

  // The first root's space must contain the others. Tiers that the workspace's shelf has are not
  // solved again.
  Retrograde(const G& game, std::span<const Position> roots, Workspace& workspace)
      : game_(game),
        space_(game.space(roots[0])),
        tiers_(space_.tiers()),
        table_(tiers_, space_.value_limit(), workspace.shelf()),
        keeper_(tiers_, table_, workspace.shelf() != nullptr ? family_of(roots) : Shelf::Label(),
                workspace) {
    if constexpr (requires { space_.prepare(); }) space_.prepare();
    keeper_.fill(
        [&] {
          if constexpr (Space::kReachableOnly) mark_reachable(roots, workspace);
        },
        [&](std::uint32_t tier, bool is_held) { solve_tier(tier, is_held, workspace); },
        LastMoverWins<G>);
  }

  // Kept tiers are read as they are asked about. This is quicker for one who will ask about most.
  void read_ahead(Workspace& workspace) { table_.pages().read_ahead(workspace); }
  // One for each section of the tier.
  const std::vector<Histogram>& histograms(std::uint32_t tier, Workspace& workspace) {
    return keeper_.histograms(tier, workspace);
  }

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const std::vector<Tier>& tiers() const { return tiers_; }
  [[nodiscard]] const ValueTable& table() const { return table_; }

  // These two take any position that the roots can reach.
  [[nodiscard]] Score value(const Position& position) const {
    return value_at(space_.locate(position));
  }

  // Whether the table has solved a position, which may be any of the game. If so it sets `slot`,
  // and starts the value on its way from memory.
  bool seek(const Position& position, Slot& slot) const {
    if (!space_.contains(position)) return false;
    slot = space_.locate(position);
    table_.prefetch(slot);
    return !Space::kReachableOnly || table_.get(slot) != kEmpty;
  }
  [[nodiscard]] Score value_at(Slot slot) const { return decode<G>(table_.get(slot)); }

  // The place of the first best in the natural order.
  [[nodiscard]] std::optional<std::uint32_t> best_move(const Position& position) const {
    typename G::Moves moves;
    game_.moves(position, moves);
    for (std::uint32_t index = 0; index < moves.size(); ++index) {
      const auto step = game_.play(position, moves[index]);
      if (move_value<G>(step.gain, step.again, value(step.next)) == value(position)) return index;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Shelf::Label family_of([[maybe_unused]] std::span<const Position> roots) const {
    if constexpr (SharesTiers<G>) {
      return {.contents = game_.table_family(), .is_general = true};
    } else {
      std::set<std::string> others;
      for (const Position& root : roots.first(Space::kReachableOnly ? roots.size() : 1)) {
        others.insert(game_.text(root));
      }
      return {.contents =
                  game_.text(roots[0]) + "\n" + joined({others.begin(), others.end()}, "\n")};
    }
  }

  void mark_reachable(std::span<const Position> roots, Workspace& workspace) {
    for (const Position& root : roots) table_.set(space_.locate(root), kUnsolved);
    for (auto tier = static_cast<std::uint32_t>(tiers_.size()); tier-- > 0;) {
      for_each_stretch(workspace, tiers_[tier].size, kStretch,
                       [&](std::uint64_t first, std::uint64_t last) {
                         typename G::Moves moves;
                         for (Slot slot{tier, first}; slot.index < last; ++slot.index) {
                           if (table_.get(slot) == kEmpty) continue;
                           const Position position = *space_.position_at(slot);
                           game_.moves(position, moves);
                           for (const auto& move : moves) {
                             table_.set(space_.locate(game_.play(position, move).next), kUnsolved);
                           }
                         }
                       });
    }
  }

  void solve_tier(std::uint32_t tier, [[maybe_unused]] bool is_held, Workspace& workspace) {
    const std::uint64_t size = tiers_[tier].size;
    if (tiers_[tier].shape == TierShape::loopy) {
      if constexpr (HasPredecessors<Space, Position>) {
        LoopyTier<G, Space>(game_, space_, table_, tier, size).solve(is_held, workspace);
        return;
      }
      throw std::logic_error("a loopy tier needs predecessors");
    }
    const bool in_order = tiers_[tier].shape == TierShape::ordered;
    for_each_stretch(
        workspace, size, in_order ? size + 1 : kStretch,
        [&](std::uint64_t first, std::uint64_t last) { solve_stretch({tier, first}, last); });
  }

  // Left alone, the compiler stops inlining a game's rules in a file that binds many algorithms.
  [[gnu::flatten]] void solve_stretch(Slot slot, std::uint64_t last) {
    typename G::Moves moves;
    for (; slot.index < last; ++slot.index) {
      if (table_.get(slot) != (Space::kReachableOnly ? kUnsolved : kEmpty)) continue;
      if (const auto position = space_.position_at(slot)) solve_slot(slot, *position, moves);
    }
  }

  // In an acyclic tier it first solves the successors that are still open. Two threads may solve
  // one slot at once, and then write the same value.
  Score solve_slot(Slot slot, const Position& position, typename G::Moves& moves) {
    game_.moves(position, moves);
    Score best = moves.empty() ? final_value(game_, position) : std::numeric_limits<Score>::min();
    for (const auto& move : moves) {
      const auto step = game_.play(position, move);
      const Slot next = space_.locate(step.next);
      // The slots that come next tend to lead to the slots just after this one.
      table_.prefetch({next.tier, next.index + ValueTable::kLookAhead});
      const Code code = table_.get(next);
      const Score reply = code >= kDrawn ? decode<G>(code) : solve_open(next, step.next);
      best = std::max(best, move_value<G>(step.gain, step.again, reply));
    }
    table_.set(slot, encode<G>(best));
    return best;
  }

  [[gnu::noinline, gnu::flatten]] Score solve_open(Slot slot, const Position& position) {
    typename G::Moves moves;
    return solve_slot(slot, position, moves);
  }

  const G& game_;
  Space space_;
  std::vector<Tier> tiers_;
  ValueTable table_;
  TierKeeper keeper_;
};

}  // namespace gamesweep::retrograde
