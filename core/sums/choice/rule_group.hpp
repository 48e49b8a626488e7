#pragma once

#include <span>
#include <vector>

#include "core/sums/choice/ranking.hpp"
#include "core/sums/choice/reordering.hpp"
#include "core/sums/choice/wall_table.hpp"

namespace gamesweep::sums {

// Up to kLanes rules of one strategy. Where it can, it ranks every follower beforehand.
class RuleGroup {
 public:
  // Splits the rules into as few groups as it can.
  static std::vector<RuleGroup> gather(const Followers& followers, std::span<const Rule> rules);

  [[nodiscard]] Strategy strategy() const { return rules_[0].strategy; }
  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
  // For each lane in use, the rule's index in the list given to `gather`.
  [[nodiscard]] const std::vector<std::size_t>& places() const { return places_; }
  [[nodiscard]] const Reordering& reordering() const { return reordering_; }
  [[nodiscard]] Lanes searching() const { return searching_; }

  // False if ranks depend on the board's temperatures, or are too many for a lane.
  [[nodiscard]] bool has_fixed_ranks() const { return !ranks_[Side::left].empty(); }
  [[nodiscard]] std::span<const Ranks> fixed_ranks(Side mover) const { return ranks_[mover]; }
  // Whether some rule may rank this follower lower where the opponent just moved than elsewhere.
  [[nodiscard]] bool shuns_local(Side mover, FollowerId id) const {
    return !has_fixed_ranks() || any(ranks_[mover][id][true] < ranks_[mover][id][false]);
  }

  void name_candidates(const Followers& followers, const Turn& turn, Named& named) const {
    walls_ ? walls_->name_candidates(followers, turn, named)
           : apply_strategy_(followers, turn, named);
  }

 private:
  RuleGroup(const Followers& followers, std::span<const Rule> all, std::vector<std::size_t> places);

  std::vector<std::size_t> places_;
  std::vector<Rule> rules_;
  FollowerStrategy apply_strategy_;
  std::optional<WallTable> walls_;
  BySide<std::vector<Ranks>> ranks_;
  Reordering reordering_;
  Lanes searching_{};
};

// Settles a tie for all the rules of a group at once. Each plays the first candidate of greatest
// rank, or all of those if it searches.
class TieSettler {
 public:
  explicit TieSettler(Lanes searching) : searching_(searching) {}

  void consider(Lanes rank) { best_ = greater(best_, rank); }
  // The rules that play the next candidate, in slot order. All must have been considered.
  Lanes take(Lanes rank) {
    const Lanes played_by = undecided_ & (rank == best_);
    if (any(played_by)) undecided_ &= ~played_by | searching_;
    return played_by;
  }

 private:
  Lanes searching_;
  Lanes best_{};
  Lanes undecided_ = ~Lanes{};
};

}  // namespace gamesweep::sums
