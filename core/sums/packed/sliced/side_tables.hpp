#pragma once

#include <span>
#include <vector>

#include "core/sums/packed/sliced/candidates.hpp"
#include "core/sums/packed/sliced/replies.hpp"
#include "core/sums/packed/sliced/ties.hpp"

namespace gamesweep::sums::sliced {

// A move, with its gain in the mover's favour whoever makes it.
struct Step {
  std::int16_t gain = 0;
  std::uint8_t next = 0;
  bool is_last = true;  // Of its follower's.
};

// All that is read to play a group's rules for one mover.
template <std::size_t Size>
struct SideTables {
  static constexpr std::size_t kMostOptions = 8;

  SideTables(const Followers& followers, const RuleGroup& rules, Naming naming,
             const HottestParts* hottest, Side mover)
      : candidates(followers, naming, mover),
        ties(followers, rules, mover),
        replies(followers, rules, hottest, mover) {
    for (FollowerId id = 1; id < followers.size(); ++id) {
      const std::vector<Move>& moves = followers[id].moves[other(mover)];
      most_replies = std::max(most_replies, moves.size());
      for (std::size_t i = 0; i < moves.size(); ++i)
        opponents[id][i] = step_of(-moves[i].gain, moves[i].next, i + 1 == moves.size());
    }
    for (const Score tax : taxes_of(naming, followers)) {
      std::array<Step, Size>& steps = chosen.emplace_back();
      for (FollowerId id = 1; id < followers.size(); ++id) {
        followers.for_each_best_move(id, mover, tax_on(followers[id], tax), [&](const Move& move) {
          steps[id] = step_of(move.gain, move.next, true);
        });
      }
    }
  }

  Candidates<Size> candidates;
  TieBreaker<Size> ties;
  Replies<Size> replies;
  std::vector<std::array<Step, Size>> chosen;                    // By tax and follower.
  std::array<std::array<Step, kMostOptions>, Size> opponents{};  // By follower.
  std::size_t most_replies = 1;

 private:
  static Step step_of(Score gain, FollowerId next, bool is_last) {
    return {static_cast<std::int16_t>(gain), static_cast<std::uint8_t>(next), is_last};
  }
};

}  // namespace gamesweep::sums::sliced
