#pragma once

#include <array>
#include <span>

#include "core/sums/choice/choices.hpp"
#include "core/sums/packed/answers.hpp"
#include "core/sums/packed/rule_play.hpp"

namespace gamesweep::sums {

// Pushes the turns of a group of rules of any strategy.
template <class Layout>
class Turns {
 public:
  using Bits = typename Layout::Bits;

  struct Deferred {};

  Turns(const Followers& followers, const RuleGroup& rules, Answers<Layout>& answers)
      : followers_(followers),
        rules_(rules),
        ranker_(followers, rules),
        answers_(answers),
        packing_(slot_bits_for(followers)),
        tag_bits_(tag_bits_for(followers, rules.strategy())) {}

  [[nodiscard]] unsigned tag_bits() const { return tag_bits_; }
  void start(Side mover) { mover_ = mover; }

  // One answer that makes no move.
  void push_pass(const Bits& board, std::int32_t ambient, Score gain = 0) {
    Writer out(answers_);
    out.start_turn();
    out.push(~Lanes{}, position_of(board, ambient), gain, true);
    out.end_turn();
  }

  // The turn in which the mover moves first.
  void push_opening(const Bits& board) {
    push_turn(packing_.unpack(board, slots_), kNoSlot, kNoAmbient, board, 0);
  }

  // A turn for each move by the opponent. It may defer some, but never all.
  Deferred push_replies(const Bits& position) {
    const Bits board = position >> tag_bits_;
    const auto ambient = static_cast<std::int32_t>(
        (static_cast<std::uint64_t>(position) & ((1U << tag_bits_) - 1)) >> 1);
    const std::span<FollowerId> parts = packing_.unpack(board, slots_);
    const auto last = static_cast<unsigned>(parts.size() - 1);
    for (unsigned slot = 0; slot <= last; ++slot) {
      const FollowerId id = parts[slot];
      for (const Move& move : followers_[id].moves[other(mover_)]) {
        if (slot > 0 && ((parts[slot - 1] ^ id) | move.next) == 0) continue;  // As the slot before.
        parts[slot] = move.next;
        push_turn(parts, slot, ambient, packing_.replace(board, last - slot, move.next),
                  -move.gain);
        parts[slot] = id;
      }
    }
    return {};
  }

  // The deferred turns that might give some rule less than the greatest score of the others.
  void push_deferred(const Bits& /*position*/, Deferred /*deferred*/, Score /*greatest_so_far*/) {}

 private:
  using Writer = typename Answers<Layout>::Writer;

  // The ambient also falls when the opponent is to move.
  [[nodiscard]] Bits position_of(const Bits& board, std::int32_t ambient) const {
    if (ambient > 0) {
      ambient = std::clamp(followers_[packing_.hottest(board)].level, 0, ambient);
    }
    const auto tag = static_cast<std::uint64_t>(ambient) << 1 | static_cast<std::uint64_t>(mover_);
    return board << tag_bits_ ^ Bits{tag};
  }

  // `parts` are those of `board`, but may have a number in `last_slot`.
  void push_turn(std::span<const FollowerId> parts, unsigned last_slot, std::int32_t ambient,
                 const Bits& board, Score gain) {
    if (board == 0) {
      push_pass(board, 0, gain);
      return;
    }
    const Turn turn{parts, mover_, last_slot, ambient};
    rules_.name_candidates(followers_, turn, named_);
    const unsigned closed_slot = last_slot != kNoSlot && parts[last_slot] == 0 ? last_slot : 0;
    const auto last = static_cast<unsigned>(parts.size() - 1);
    Writer out(answers_);
    out.start_turn();
    for_each_choice(followers_, rules_, ranker_, turn, named_,
                    [&](const Choice& choice) __attribute__((always_inline)) {
                      const unsigned slot =
                          last - choice.slot - (choice.slot < closed_slot ? 1 : 0);
                      const Bits next = packing_.replace(board, slot, choice.move.next);
                      out.push(choice.played_by, position_of(next, named_.ambient),
                               gain + choice.move.gain, choice.ends_run);
                    });
    out.end_turn();
  }

  const Followers& followers_;
  const RuleGroup& rules_;
  Ranker ranker_;
  Answers<Layout>& answers_;
  BoardPacking<Bits> packing_;
  unsigned tag_bits_;
  Side mover_ = Side::left;
  std::array<FollowerId, Followers::kMaxParts> slots_{};
  Named named_;
};

}  // namespace gamesweep::sums
