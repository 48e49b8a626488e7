#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/shared_cache.hpp"
#include "core/sums/choices.hpp"
#include "core/sums/packed_board.hpp"
#include "core/sums/solver.hpp"

namespace gamesweep::sums {

// The bits that a rule's key needs beside the board: the mover, and sentestrat's ambient.
inline unsigned tag_bits_for(const Followers& followers, Strategy strategy) {
  const bool has_ambient = strategy == Strategy::sentestrat;
  return 1 + (has_ambient ? static_cast<unsigned>(std::bit_width(followers.level_count())) : 0);
}

// One thread playing a group of rules against the best reply to each.
//
// Only positions with the opponent to move are cached, since the last move cannot matter there.
// Such a position first lists every position two moves on, and prefetches them all.
template <class Bits, class Scores>
class RulePlay {
 public:
  using Packing = BoardPacking<Bits>;
  using Cache = SharedCache<Packing::kWords, Scores>;

  RulePlay(const Followers& followers, const RuleGroup& rules, Cache& cache)
      : followers_(followers),
        rules_(rules),
        cache_(cache),
        packing_(slot_bits_for(followers)),
        tag_bits_(tag_bits_for(followers, rules.strategy())) {}

  // What `mover` gets by moving first. `parts` must be live, and not empty.
  Scores play(std::span<const FollowerId> parts, Side mover) {
    mover_ = mover;
    top_ = 0;
    choose(parts, kNoSlot, kNoAmbient, choices_);
    list_answers(packing_.pack(parts), choices_, kNoSlot, 0);
    return evaluate(0);
  }

  // What `mover` gets when the opponent is to move. `ambient` is that of the position before.
  Scores await_reply(std::span<const FollowerId> parts, Side mover, std::int32_t ambient) {
    mover_ = mover;
    top_ = 0;
    const Bits board = packing_.pack(parts);
    ambient = std::min(ambient, top_level(board));
    Scores scores = Scores::all(0);
    return board == 0 || cache_.find(key_of(board, ambient), scores) ? scores
                                                                     : solve(board, ambient);
  }

  [[nodiscard]] std::uint64_t positions_solved() const { return positions_solved_; }
  void limit_positions(std::uint64_t most) { position_limit_ = most; }

 private:
  // A move by the opponent and one answer to it. The worst answer of a run counts. The runs after
  // one move form a turn, of which the best counts.
  struct Answer {
    Lanes played_by;
    Bits board;
    Score gain;  // For the mover, over both moves.
    std::int32_t ambient;
    bool ends_run;
    bool ends_turn;
  };

  [[nodiscard]] typename Cache::Key key_of(const Bits& board, std::int32_t ambient) const {
    return Packing::key(
        board, tag_bits_,
        static_cast<std::uint64_t>(ambient) << 1 | static_cast<std::uint64_t>(mover_));
  }

  [[nodiscard]] std::int32_t top_level(Bits board) const {
    FollowerId hottest = 0;
    for (; board != 0; board = packing_.rest(board)) {
      hottest = std::max(hottest, packing_.first(board));
    }
    return std::max(followers_[hottest].level, 0);
  }

  void choose(std::span<const FollowerId> parts, unsigned last_slot, std::int32_t ambient,
              Choices& choices) const {
    choices.find(followers_, rules_, parts, mover_, last_slot, ambient);
  }

  // The choices' slots still count `closed_slot`, which `board` has lost.
  void list_answers(const Bits& board, const Choices& choices, unsigned closed_slot, Score gain) {
    if (top_ + choices.moves.size() >= answers_.size()) {
      answers_.resize(2 * (top_ + choices.moves.size()));
    }
    Answer* answer = &answers_[top_];
    top_ += choices.moves.size();
    for (const auto& [played_by, move, slot, ends_run] : choices.moves) {
      const Bits next = packing_.replace(board, slot - (slot > closed_slot ? 1 : 0), move.next);
      // The ambient also falls when the opponent is to move.
      const std::int32_t ambient =
          choices.named.ambient > 0 ? std::min(choices.named.ambient, top_level(next)) : 0;
      cache_.prefetch(key_of(next, ambient));
      *answer++ = {played_by, next, gain + move.gain, ambient, ends_run, false};
    }
    answer[-1].ends_turn = true;
  }

  void list_turns(const Bits& board, std::int32_t ambient) {
    std::array<FollowerId, Followers::kMaxParts> slots;
    unsigned count = 0;
    for (Bits rest = board; rest != 0; rest = packing_.rest(rest)) {
      slots[count++] = packing_.first(rest);
    }
    const std::span parts(slots.data(), count);

    // A move that stays below the top temperature leaves the choice of `hottest` as it was.
    FollowerId first_hot = 0;
    if (rules_.strategy() == Strategy::hottest) {
      choose(parts, kNoSlot, ambient, undisturbed_);
      first_hot = followers_[parts[undisturbed_.moves[0].slot]].first_as_hot;
    }
    for (unsigned slot = 0; slot < count; ++slot) {
      const FollowerId id = parts[slot];
      for (const Move& move : followers_[id].moves[other(mover_)]) {
        if (move.next == 0 && slot > 0 && parts[slot - 1] == id) continue;  // As the slot before.
        const Bits next = packing_.replace(board, slot, move.next);
        const bool disturbs = std::max(id, move.next) >= first_hot;
        if (next == 0) {
          choices_.moves.assign(1, {~Lanes{}, Move{}, 0, true});  // No answer is left but a pass.
        } else if (disturbs) {
          parts[slot] = move.next;
          choose(parts, slot, ambient, choices_);
          parts[slot] = id;
        }
        list_answers(next, disturbs ? choices_ : undisturbed_, move.next == 0 ? slot : kNoSlot,
                     -move.gain);
      }
    }
  }

  // The worst of the turns listed from `first` on, which it then drops.
  Scores evaluate(std::size_t first) {
    const Scores highest = Scores::all(Scores::kLimit);
    const Scores lowest = Scores::all(-Scores::kLimit);
    Scores worst_turn = highest;
    Scores best_run = lowest;
    Scores worst_option = highest;
    for (std::size_t i = first, last = top_; i < last; ++i) {
      const Answer answer = answers_[i];
      Scores scores = Scores::all(0);
      if (answer.board != 0 && !cache_.find(key_of(answer.board, answer.ambient), scores)) {
        scores = solve(answer.board, answer.ambient);
      }
      scores.add(answer.gain);
      worst_option.lower_to(scores);
      if (!answer.ends_run) continue;
      best_run.raise_to(worst_option, answer.played_by);
      worst_option = highest;
      if (!answer.ends_turn) continue;
      worst_turn.lower_to(best_run);
      best_run = lowest;
    }
    top_ = first;
    return worst_turn;
  }

  Scores solve(const Bits& board, std::int32_t ambient) {
    const std::size_t first = top_;
    list_turns(board, ambient);
    const Scores scores = evaluate(first);
    cache_.store(key_of(board, ambient), scores);
    if (++positions_solved_ > position_limit_) throw PastPositionLimit{};
    return scores;
  }

  const Followers& followers_;
  const RuleGroup& rules_;
  typename Cache::Handle cache_;
  Packing packing_;
  unsigned tag_bits_;
  Side mover_ = Side::left;
  Choices choices_;
  Choices undisturbed_;
  std::vector<Answer> answers_;  // A stack, in use below top_.
  std::size_t top_ = 0;
  std::uint64_t positions_solved_ = 0;
  std::uint64_t position_limit_ = UINT64_MAX;
};

}  // namespace gamesweep::sums
