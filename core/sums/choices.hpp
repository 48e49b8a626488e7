#pragma once

#include <span>
#include <vector>

#include "core/sums/lanes.hpp"
#include "core/sums/strategy.hpp"

namespace gamesweep::sums {

// The moves that the rules of a group make in one position. Tied options of one part form a run.
struct Choices {
  struct Choice {
    Lanes played_by;
    Move move;
    unsigned slot;
    bool ends_run;
  };

  Candidates named{};
  std::vector<Choice> moves;

  // Takes the arguments of strategy::name_candidates.
  void find(const Followers& followers, const RuleGroup& rules, std::span<const FollowerId> parts,
            Side mover, unsigned last_slot, std::int32_t ambient) {
    strategy::name_candidates(rules.strategy(), followers, parts, mover, last_slot, ambient, named);
    const std::span slots(named.slots.data(), named.count);
    moves.clear();

    Lanes best_rank{};
    for (const unsigned slot : slots) {
      const Lanes rank = rules.rank(mover, parts[slot], slot == last_slot);
      best_rank = rank > best_rank ? rank : best_rank;
    }
    Lanes undecided = ~Lanes{};
    for (const unsigned slot : slots) {
      const FollowerId id = parts[slot];
      const Lanes played_by = undecided & (rules.rank(mover, id, slot == last_slot) == best_rank);
      if (!any(played_by)) continue;
      undecided &= ~played_by | rules.searching();
      const auto add = [&](const Move& move) { moves.push_back({played_by, move, slot, false}); };
      if (const std::vector<Move>& options = followers[id].moves[mover]; options.size() == 1) {
        add(options[0]);
      } else {
        followers.for_each_best_move(id, mover, named.tax, add);
      }
      moves.back().ends_run = true;
    }
  }
};

}  // namespace gamesweep::sums
