#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "core/sums/packed/hottest_first.hpp"
#include "core/sums/packed/taxed_walls.hpp"
#include "core/util/hash.hpp"

namespace gamesweep::sums {

// One thread finding stops of sums, by null-window search. Three theorems do the pruning:
//   - under any tax t, the player to move gets at most t plus their walls, and at least their wall
//     in one part less the opponent's in the others. With t the second temperature, only the
//     hottest part has walls;
//   - of the plain switches, only the hottest is worth a move;
//   - two equal plain switches cancel.
// Slot order cannot matter here, so boards are kept hottest first. Many searches advance in step,
// so that their waits on memory overlap.
template <class Layout>
class OptimalPlay {
 public:
  using Bits = typename Layout::Bits;
  using Cache = typename Layout::StopCache;

  OptimalPlay(const Followers& followers, const TaxedWalls& walls, Cache& cache)
      : followers_(&followers[0]),
        walls_(walls),
        stride_(followers.stride()),
        cache_(cache),
        packing_(slot_bits_for(followers)),
        hottest_first_(followers) {}

  Bits sorted(const Bits& board) { return hottest_first_.sorted(board); }

  // The best score, at or below the mean, that differs by whole strides from a real one.
  [[nodiscard]] Score least_score(const Bits& board, Side mover) const {
    Score left_stops = 0;
    for (Bits rest = board; rest != 0; rest = packing_.rest(rest)) {
      left_stops += followers_[packing_.first(rest)].wall(Side::left, 0);
    }
    const Score offset = in_favour_of(mover, left_stops) % stride_;
    return offset > 0 ? offset - stride_ : offset;
  }

  // Raises each score to what `mover` gets by moving first on its board, which must be sorted. It
  // must start as one that some way of playing secures, or as least_score.
  void play(std::span<const Bits> boards, Side mover, std::span<Score> scores) {
    lines_.clear();
    for (std::size_t i = 0; i < boards.size(); ++i) {
      const auto [low, high] = window(boards[i], mover);
      if (low > scores[i]) raise(scores[i], low);
      if (scores[i] + stride_ <= high) lines_.push_back({i, {low, high}});
    }
    // The secured score is usually the best, so ask that first; then halve the gap.
    for (bool is_first = true; !lines_.empty(); is_first = false) {
      Level& top = level(0);
      top.clear();
      for (const auto& [index, known] : lines_) {
        const Score steps =
            is_first ? 1 : std::max<Score>((known.high - scores[index]) / stride_ / 2, 1);
        ask(top, boards[index], mover, scores[index] + steps * stride_, known);
      }
      answer(0, mover);
      for (std::size_t i = 0; i < lines_.size(); ++i) {
        const Question& question = top[i];
        if (question.bound < question.target) {
          lines_[i].known.high = question.bound;
        } else {
          raise(scores[lines_[i].index], question.bound);
        }
      }
      std::erase_if(
          lines_, [&](const Line& line) { return scores[line.index] + stride_ > line.known.high; });
    }
  }

 private:
  using Range = typename Cache::Mapped;
  static constexpr std::uint32_t kNoTwin = UINT32_MAX;

  struct Window {
    Score low;
    Score high;
  };

  struct Line {
    std::size_t index;
    Window known;
  };

  // Whether the player to move gets `target`, which must be a score that the board could end on,
  // give or take a multiple of the stride.
  struct Question {
    Bits board;
    Score target;
    Score bound;  // The answer: a lower bound of at least `target`, or an upper bound below it.
    Range known;
    std::uint32_t twin;  // An earlier question that is the same.
    // The move being tried.
    const Move* move;
    const Move* moves_end;
    Bits rest;
    unsigned slots_tried;
    FollowerId part;
    bool switch_tried;
    bool has_asked;  // Otherwise it is quicker to answer again than to cache.
  };

  // The questions at one depth, all with the same player to move.
  struct Level {
    std::vector<Question> questions;
    std::vector<std::uint32_t> open;
    std::size_t count = 0;

    Question& operator[](std::size_t index) { return questions[index]; }
    void clear() { count = 0; }
  };

  Level& level(std::size_t depth) {
    if (depth == levels_.size()) levels_.emplace_back();
    return levels_[depth];
  }

  [[nodiscard]] static typename Cache::Key key_of(const Bits& board, Side side) {
    return sums::key_of(board << 1 ^ Bits{static_cast<std::uint64_t>(side)});
  }

  // By whole strides, to at least `least`.
  void raise(Score& score, Score least) const {
    score += (least - score + stride_ - 1) / stride_ * stride_;
  }

  [[nodiscard]] Window window(const Bits& board, Side side) const {
    const FollowerId first = packing_.first(board);
    const FollowerId second = packing_.first(packing_.rest(board));
    const Score wall = walls_.wall(first, side, second);
    return {wall, wall + walls_.tax(second)};
  }

  void ask(Level& at, const Bits& board, Side side, Score target, Window known) {
    if (at.count == at.questions.size()) at.questions.resize(2 * at.count + 1);
    Question& question = at[at.count++];
    question.board = board;
    question.target = target;
    question.known = {known.low, known.high};
    cache_.prefetch(key_of(board, side));
  }

  void answer(std::size_t depth, Side side) {
    Level& at = levels_[depth];
    const bool has_twins = open_unknown(at, side);
    Level& below = level(depth + 1);
    while (!at.open.empty()) {
      below.clear();
      std::size_t asking = 0;
      for (const std::uint32_t i : at.open) {
        at.open[asking] = i;
        asking += ask_next_move(at[i], side, below) ? 1U : 0U;
      }
      at.open.resize(asking);
      if (at.open.empty()) break;
      answer(depth + 1, other(side));
      std::size_t kept = 0;
      for (std::size_t i = 0; i < at.open.size(); ++i) {
        Question& question = at[at.open[i]];
        const bool is_settled = is_settled_by(question, below[i].bound, below[i].target);
        if (is_settled) keep_lower_bound(question, side);
        at.open[kept] = at.open[i];
        kept += is_settled ? 0 : 1;
      }
      at.open.resize(kept);
    }
    for (std::size_t i = 0; has_twins && i < at.count; ++i) {
      if (at[i].twin != kNoTwin) at[i].bound = at[at[i].twin].bound;
    }
  }

  // Answers what the cache can, and opens the rest. Returns whether any of those is a repeat.
  bool open_unknown(Level& at, Side side) {
    bool has_twins = false;
    for (std::uint32_t i = 0; i < at.count; ++i) {
      Question& question = at[i];
      const auto key = key_of(question.board, side);
      Range known;
      if (!cache_.find(key, known)) known = question.known;
      question.twin = kNoTwin;
      question.bound = known.low() >= question.target ? known.low() : known.high();
      if (known.low() >= question.target || known.high() < question.target) continue;

      std::uint32_t& seen = last_opened_[hash_key(key) >> (64 - kOpenedBits)];
      if (seen < i && at[seen].board == question.board && at[seen].target == question.target) {
        question.twin = seen;
        has_twins = true;
        continue;
      }
      seen = i;
      question.known = known;
      question.bound = 0;
      question.move = question.moves_end = nullptr;
      question.rest = question.board;
      question.slots_tried = 0;
      question.part = 0;
      question.switch_tried = false;
      question.has_asked = false;
      at.open.push_back(i);
    }
    return has_twins;
  }

  // Returns false when no part is left in which a move could reach the target.
  [[gnu::always_inline]] bool turn_to_next_part(Question& question, Side side) const {
    Bits rest = question.rest;
    FollowerId previous = question.part;
    for (unsigned slots = question.slots_tried + 1; rest != 0; ++slots) {
      const FollowerId id = packing_.first(rest);
      rest = packing_.rest(rest);
      const Follower& part = followers_[id];
      const bool is_needless = (id == previous) | (part.is_plain_switch & question.switch_tried);
      const Score gain = is_needless ? 0 : part.moves[side][0].gain;
      previous = id;
      question.switch_tried |= part.is_plain_switch;
      if (is_needless | (gain < question.target)) {
        question.bound = std::max(question.bound, gain);
        continue;
      }
      question.rest = rest;
      question.part = id;
      question.slots_tried = slots;
      question.move = part.moves[side].data();
      question.moves_end = question.move + part.moves[side].size();
      return true;
    }
    return false;
  }

  // Asks whether the opponent can refute the next move. Returns false if it settles `question`.
  [[gnu::always_inline]] bool ask_next_move(Question& question, Side side, Level& below) {
    while (question.move != question.moves_end || turn_to_next_part(question, side)) {
      const Move& move = *question.move;
      if (move.gain < question.target) {
        question.bound = std::max(question.bound, move.gain);
        question.move = question.moves_end;  // The later moves gain less still.
        continue;
      }
      Bits next = packing_.replace(question.board, question.slots_tried - 1, 0);
      if (move.next != 0) next = hottest_first_.with(next, move.next);
      const Score refutation = move.gain - question.target + stride_;
      const Window reply = window(next, other(side));
      if (reply.high < refutation) {
        is_settled_by(question, reply.high, refutation);
        if (question.has_asked) keep_lower_bound(question, side);
        return false;
      }
      if (reply.low >= refutation) {
        is_settled_by(question, reply.low, refutation);
        continue;
      }
      question.has_asked = true;
      ask(below, next, other(side), refutation, reply);
      return true;
    }
    if (question.has_asked) {
      cache_.store(key_of(question.board, side), {question.known.low(), question.bound});
    }
    return false;
  }

  // Takes the answer to the move being tried, and passes on to the next move.
  bool is_settled_by(Question& question, Score reply, Score refutation) {
    question.bound = std::max(question.bound, question.move++->gain - reply);
    if (reply >= refutation) return false;
    // A reply that misses its target misses it by a whole stride.
    question.bound = std::max(question.bound, question.target);
    return true;
  }

  void keep_lower_bound(const Question& question, Side side) {
    cache_.store(key_of(question.board, side), {question.bound, question.known.high()});
  }

  static constexpr unsigned kOpenedBits = 9;

  const Follower* followers_;
  const TaxedWalls& walls_;
  Score stride_;
  typename Cache::Handle cache_;
  BoardPacking<Bits> packing_;
  HottestFirst<Bits> hottest_first_;
  std::vector<Line> lines_;
  std::deque<Level> levels_;
  std::array<std::uint32_t, 1U << kOpenedBits> last_opened_{};
};

}  // namespace gamesweep::sums
