#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "core/sums/choice/ranker.hpp"

namespace gamesweep::sums {

// A move that some rules of a group make. Tied options of one part form a run.
struct Choice {
  Lanes played_by;
  Move move;
  unsigned slot;
  bool ends_run;
};

// Calls `visit` with the moves that the rules make among the candidates that their strategy named.
template <class Visit>
[[gnu::always_inline]] inline void for_each_choice(const Followers& followers,
                                                   const RuleGroup& rules, Ranker& ranker,
                                                   const Turn& turn, const Named& named,
                                                   const Visit& visit) {
  const std::span<const FollowerId> parts = turn.parts;
  const Side mover = turn.mover;
  const auto visit_moves = [&](unsigned slot, Lanes played_by) __attribute__((always_inline)) {
    const FollowerId id = parts[slot];
    const std::vector<Move>& options = followers[id].moves[mover];
    const Move* last = options.data();
    if (options.size() > 1) {
      last = nullptr;
      const Score tax = tax_on(followers[id], named.tax);
      followers.for_each_best_move(id, mover, tax, [&](const Move& move) {
        if (last != nullptr) visit(Choice{played_by, *last, slot, false});
        last = &move;
      });
    }
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a live part has a best move.
    visit(Choice{played_by, *last, slot, true});
  };
  const auto slots = named.slots();
  if (slots.size() == 1) {
    visit_moves(slots[0], ~Lanes{});
    return;
  }

  FollowerId least = UINT32_MAX;
  for (const unsigned slot : slots) least = std::min(least, parts[slot]);
  const auto ranks = ranker.ranks(parts, mover, least);
  TieSettler tie(rules.searching());
  for (const unsigned slot : slots) tie.consider(ranks[parts[slot]][slot == turn.last_slot]);
  unsigned before = kNoSlot;
  for (const unsigned slot : slots) {
    const FollowerId id = parts[slot];
    const bool is_local = slot == turn.last_slot;
    // Of equal neighbours that a move ends, the first serves for all, unless it ranks lower.
    if (std::exchange(before, slot) + 1 == slot && parts[slot - 1] == id && !is_local &&
        followers[id].ends[mover] && !rules.shuns_local(mover, id)) {
      continue;
    }
    const Lanes played_by = tie.take(ranks[id][is_local]);
    if (any(played_by)) visit_moves(slot, played_by);
  }
}

}  // namespace gamesweep::sums
