#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <span>
#include <utility>

#include "core/sums/packed/layout.hpp"
#include "core/sums/packed/rule_play.hpp"
#include "core/sums/packed/sliced/keys.hpp"
#include "core/sums/packed/sliced/side_tables.hpp"
#include "core/sums/packed/sliced/stacks.hpp"

namespace gamesweep::sums::sliced {

// Does the work of BatchedPlay in passes over many positions, with hardly a branch that depends on
// them.
template <std::size_t Size>
class Play final : public RulePlay<CompactLayout> {
 public:
  Play(const Followers& followers, const Keys<Size>& keys,
       std::span<const SideTables<Size>> by_mover, ScoreCache& cache,
       std::shared_ptr<Stacks> stacks)
      : slots_(followers.most_parts()),
        keys_(keys),
        by_mover_(by_mover),
        cache_(cache),
        stacks_(std::move(stacks)) {
    for (unsigned rules = 0; rules < caps_.size(); ++rules) {
      constexpr Lanes kBits{1, 2, 4, 8, 16, 32, 64, 128};
      caps_[rules] = Scores::extremes((kBits & static_cast<std::int16_t>(rules)) != 0);
    }
  }

  void play(std::span<const Bits> boards, Side mover, std::span<Scores> scores) override {
    start(mover);
    Turn* turn = turns_.room_for(boards.size());
    for (const Bits board : boards) {
      keys_.unpack_board(board, turn->position);
      turn->position.last_slot = turn->position.ambient = Position::kNone;
      turn->best = Scores::all(-Scores::kLimit);
      turn++->gain = 0;
    }
    turns_.end_at(turn);
    push_all_answers(0);
    score_answers();
    std::ranges::transform(turns_.from(0), scores.begin(), &Turn::best);
  }

  // One position costs nearly as much as a block, but replays ask for the same few under each rule.
  Scores await_reply(const Bits& board, Side mover, std::int32_t ambient) override {
    const auto level = static_cast<std::uint8_t>(std::min<std::int32_t>(ambient, Size - 1));
    const std::uint64_t asked = (board << 8 | level) << 1 | static_cast<std::uint64_t>(mover);
    Recent& recent = recent_[asked * kGoldenRatio >> (64 - kRecentBits)];
    if (recent.asked != asked) recent = {asked, score_alone(board, mover, level)};
    return recent.scores;
  }

 private:
  // A batch has as many tasks as give about this many answers, which keeps the stacks small.
  static constexpr std::size_t kAnswersAtOnce = 1536;
  static constexpr std::size_t kLargestBatch = 256;
  static constexpr unsigned kRecentBits = 10;

  struct Recent {
    std::uint64_t asked = 0;  // An empty board, which scores zero.
    Scores scores{};
  };

  Scores score_alone(Bits board, Side mover, std::uint8_t ambient) {
    start(mover);
    turns_.push({});
    Answer answer{.position = {.ambient = ambient}, .link = {.rules = UINT8_MAX}};
    keys_.unpack_board(board, answer.position);
    answers_.push(answer);
    score_answers();
    return turns_[0].best;
  }

  void start(Side mover) {
    mover_ = mover;
    side_ = &by_mover_[static_cast<std::size_t>(mover)];
    tasks_.drop_from(0);
    turns_.drop_from(0);
    answers_.drop_from(0);
    misses_.drop_from(0);
  }

  // A bit for each board of a block that is among the `count` left.
  static std::uint32_t first_of(std::size_t count) {
    return count < kBlock ? (1U << count) - 1 : UINT32_MAX;
  }

  // Of the turns from `first` on.
  void push_all_answers(std::size_t first) {
    for (std::size_t start = first; start < turns_.size(); start += kBlock) push_answers(start);
  }

  [[gnu::noinline]] GAMESWEEP_ONLY_FOR_AVX2 void push_answers(std::size_t start) {
    Turn* const turns = &turns_[start];
    const std::uint32_t real = first_of(turns_.size() - start);
    const Block block(turns, slots_);
    BySlot rules;
    const Bytes taxes = side_->candidates.name(block, rules);
    side_->ties.settle(block, rules);

    const auto* const chosen = side_->chosen.data();
    Answer* answer = answers_.room_for(kBlock * slots_);
    std::uint32_t ended = real;
    for (std::size_t slot = 0; slot < block.slots(); ++slot) {
      std::uint32_t boards = boards_with(rules[slot]) & real;
      for (ended &= ~boards; boards != 0; boards &= boards - 1, ++answer) {
        const auto board = static_cast<unsigned>(std::countr_zero(boards));
        const Turn& turn = turns[board];
        const std::uint8_t tax = taxes[board];
        const Step step = chosen[tax][turn.position.parts[slot]];
        answer->position = turn.position;
        answer->position.parts[slot] = step.next;
        answer->position.ambient = tax;
        answer->link.turn = static_cast<std::uint32_t>(start + board);
        answer->link.gain = static_cast<std::int16_t>(turn.gain + step.gain);
        answer->link.rules = rules[slot][board];
      }
    }
    answers_.end_at(answer);
    for (; ended != 0; ended &= ended - 1) {
      Turn& turn = turns[std::countr_zero(ended)];
      turn.best = Scores::all(turn.gain);
    }
  }

  void back_up(Turn* turns, const Link& link, unsigned rules, const Scores& scores) const {
    Scores offer = scores.plus(link.gain);
    offer.lower_to(caps_[rules]);
    turns[link.turn].best.raise_to(offer);
  }

  // Backs up all the answers, and drops them.
  void score_answers() {
    const std::size_t first = misses_.size();
    look_up_answers();
    for (std::size_t next = first; next < misses_.size();) next = solve_batch(next, next > first);
    misses_.drop_from(first);
  }

  [[gnu::noinline]] GAMESWEEP_ONLY_FOR_AVX2 void look_up_answers() {
    constexpr std::size_t kAhead = kBlock;
    const std::span<const Answer> answers = answers_.from(0);
    std::uint64_t* const keys = stacks_->keys.room_for(answers.size());
    const auto lookup = cache_.lookup();
    for (std::size_t start = 0; start < answers.size(); start += kBlock) {
      keys_.write(Block(&answers[start], slots_), mover_, keys + start);
      for (std::size_t i = start; i < kAhead && i < answers.size(); ++i) lookup.prefetch({keys[i]});
    }
    Turn* const turns = &turns_[0];
    Miss* miss = misses_.room_for(answers.size());
    for (std::size_t i = 0; i < answers.size(); ++i) {
      lookup.prefetch({keys[i + kAhead]});
      const Link& link = answers[i].link;
      miss->key = keys[i];
      miss->link = link;
      Scores scores;
      const unsigned is_found = lookup.find({keys[i]}, scores) ? 1 : 0;
      back_up(turns, link, link.rules & -is_found, scores);
      miss += 1 - is_found;
    }
    misses_.end_at(miss);
    answers_.drop_from(0);
  }

  // Solves and backs up some of the misses from `first` on, and returns where it stopped.
  GAMESWEEP_ONLY_FOR_AVX2 std::size_t solve_batch(std::size_t first, bool follows_a_batch) {
    const std::size_t first_task = tasks_.size();
    const auto [taken, waiting] = push_tasks(misses_.from(first), follows_a_batch);
    try_replies(first_task, false);
    if (side_->replies.defers()) try_replies(first_task, true);

    const std::span<const Task> tasks = tasks_.from(first_task);
    Turn* const turns = &turns_[0];
    for (const Task& task : tasks) cache_.store({task.key}, task.worst);
    for (const Miss& miss : misses_.from(first).first(waiting))
      back_up(turns, miss.link, miss.link.rules, tasks[miss.task].worst);
    tasks_.drop_from(first_task);
    count_solved(tasks.size());
    return first + taken;
  }

  // Takes some misses, and gives a task to each that an earlier batch has not solved. Equal ones
  // share one. Returns how many it took, and how many of those now wait, at the front.
  [[gnu::noinline]] GAMESWEEP_ONLY_FOR_AVX2 std::pair<std::size_t, std::size_t> push_tasks(
      std::span<Miss> misses, bool follows_a_batch) {
    const auto lookup = cache_.lookup();
    Task* const tasks = tasks_.room_for(batch_size_);
    std::uint32_t count = 0;
    std::size_t taken = 0;
    std::size_t waiting = 0;
    for (; taken < misses.size() && count < batch_size_; ++taken) {
      const Miss& miss = misses[taken];
      if (Scores scores; follows_a_batch && lookup.find({miss.key}, scores)) {
        back_up(&turns_[0], miss.link, miss.link.rules, scores);
        continue;
      }
      tasks[count].key = miss.key;
      std::uint16_t& latest =
          stacks_->latest_tasks[miss.key * kGoldenRatio >> (64 - Stacks::kLatestBits)];
      const std::uint32_t earlier = std::min<std::uint32_t>(latest, count);
      const std::uint32_t task = tasks[earlier].key == miss.key ? earlier : count;
      latest = static_cast<std::uint16_t>(task);
      count += task == count ? 1 : 0;
      misses[waiting] = miss;
      misses[waiting++].task = task;
    }
    for (Task& task : std::span(tasks, count)) {
      keys_.unpack(task.key, task.position);
      task.worst = Scores::all(keys_.is_empty(task.key) ? 0 : Scores::kLimit);
    }
    tasks_.end_at(tasks + count);
    return {taken, waiting};
  }

  void try_replies(std::size_t first_task, bool is_deferred) {
    const std::size_t first = turns_.size();
    for (std::size_t start = first_task; start < tasks_.size(); start += kBlock)
      push_turns(start, is_deferred);
    if (turns_.size() == first) return;
    push_all_answers(first);
    if (const std::size_t tasks = tasks_.size() - first_task; !is_deferred && tasks >= kBlock) {
      const std::size_t blocks = kAnswersAtOnce * tasks / (answers_.size() + 1) / kBlock;
      batch_size_ = std::clamp(blocks * kBlock, kBlock, kLargestBatch);
    }
    score_answers();
    Task* const tasks = &tasks_[0];
    for (const Turn& turn : turns_.from(first)) tasks[turn.task].worst.lower_to(turn.best);
    turns_.drop_from(first);
  }

  [[gnu::noinline]] GAMESWEEP_ONLY_FOR_AVX2 void push_turns(std::size_t start, bool is_deferred) {
    const Task* const tasks = &tasks_[start];
    const std::size_t count = std::min(kBlock, tasks_.size() - start);
    const Block block(tasks, slots_);
    BySlot picked;
    if (is_deferred) {
      Bytes above{};
      Bytes below{};
      for (std::size_t i = 0; i < count; ++i) {
        const Score greatest = tasks[i].worst.greatest();
        above[i] = side_->replies.rounded_up(greatest);
        below[i] = side_->replies.rounded_down(-greatest);
      }
      side_->replies.pick_deferred(block, above, below, picked);
    } else {
      side_->replies.pick_first(block, picked);
    }

    const auto& steps = side_->opponents;
    Turn* turn = turns_.room_for(kBlock * slots_ * side_->most_replies);
    for (std::size_t slot = 0; slot < block.slots(); ++slot) {
      for (std::uint32_t boards = boards_with(picked[slot]) & first_of(count); boards != 0;
           boards &= boards - 1) {
        const auto board = static_cast<unsigned>(std::countr_zero(boards));
        const Position& position = tasks[board].position;
        for (const Step* next = steps[position.parts[slot]].data();; ++next) {
          const Step step = *next;
          turn->position = position;
          turn->position.parts[slot] = step.next;
          turn->position.last_slot = static_cast<std::uint8_t>(slot);
          turn->best = Scores::all(-Scores::kLimit);
          turn->task = static_cast<std::uint32_t>(start + board);
          turn++->gain = step.gain;
          if (step.is_last) break;
        }
      }
    }
    turns_.end_at(turn);
  }

  std::size_t slots_;
  const Keys<Size>& keys_;
  std::span<const SideTables<Size>> by_mover_;
  ScoreCache::Handle cache_;
  std::size_t batch_size_ = kBlock;
  Side mover_ = Side::left;
  const SideTables<Size>* side_ = nullptr;
  std::array<Scores, 1U << kLanes> caps_{};  // By the rules that play an answer.
  std::shared_ptr<Stacks> stacks_;
  Stack<Task>& tasks_ = stacks_->tasks;
  Stack<Turn>& turns_ = stacks_->turns;
  Stack<Answer>& answers_ = stacks_->answers;
  Stack<Miss>& misses_ = stacks_->misses;
  std::array<Recent, 1U << kRecentBits> recent_;
};

}  // namespace gamesweep::sums::sliced
