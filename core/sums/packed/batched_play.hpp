#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "core/sums/choice/rule_group.hpp"
#include "core/sums/packed/answers.hpp"
#include "core/sums/packed/rule_play.hpp"
#include "core/sums/packed/sorter.hpp"

namespace gamesweep::sums {

// Only positions with the opponent to move are cached, since the last move cannot matter there, and
// each only in its normal order. Waiting on memory would take most of the time, so positions are
// solved in batches, whose look-ups are all under way before the first is needed.
template <class Layout, class TurnSource>
class BatchedPlay final : public RulePlay<Layout> {
 public:
  using Bits = typename Layout::Bits;
  using Scores = typename Layout::Scores;
  using Cache = typename Layout::RuleCache;

  template <class... Tables>
  BatchedPlay(const Followers& followers, const RuleGroup& rules, Cache& cache,
              const Tables&... tables)
      : sorter_(rules.reordering(), followers),
        cache_(cache),
        answers_(followers, cache_),
        turns_(followers, rules, answers_, tables...) {}

  void play(std::span<const Bits> boards, Side mover, std::span<Scores> scores) override {
    start(mover);
    ends_.clear();
    for (const Bits& board : boards) {
      turns_.push_opening(board);
      ends_.push_back(answers_.size());
    }
    score_from(0);
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      scores[i] = answers_.value_of(i == 0 ? 0 : ends_[i - 1], ends_[i]);
    }
  }

  Scores await_reply(const Bits& board, Side mover, std::int32_t ambient) override {
    start(mover);
    turns_.push_pass(board, ambient);
    score_from(0);
    return answers_[0].scores;
  }

 private:
  using Answer = typename Answers<Layout>::Answer;
  static constexpr std::size_t kBatch = 64;
  static constexpr std::size_t kMostAnswers = 16'384;

  // A position being solved.
  struct Task {
    Scores scores;
    Bits position;
    typename TurnSource::Deferred deferred;
    std::size_t end;  // Of its turns, which start where those of the task before end.
  };

  void start(Side mover) {
    answers_.drop_from(0);
    turns_.start(mover);
    unscored_count_ = 0;
  }

  // Fills in the scores of the answers from `first` on.
  void score_from(std::size_t first) {
    const std::size_t base = unscored_count_;
    const std::size_t count = answers_.size();
    if (unscored_.size() < base + count - first) {
      unscored_.resize(with_room_to_grow(base + count - first));
      boards_.resize(unscored_.size());
    }
    const auto lookup = cache_.lookup();
    Answer* const answers = &answers_[0];
    std::size_t* const start = unscored_.data() + base;
    std::size_t* end = start;
    // A branch on a miss would often be mispredicted.
    const auto look_up = [&](std::size_t index) {
      *end = index;
      end += lookup.find(key_of(answers[index].position), answers[index].scores) ? 0 : 1;
    };
    for (std::size_t index = first; index < count; ++index) look_up(index);
    const std::span missed(start, std::exchange(end, start));
    normalise_answers(missed);
    for (const std::size_t index : missed) look_up(index);
    unscored_count_ += static_cast<std::size_t>(end - start);
    for (std::size_t next = base, last = unscored_count_; next < last;) {
      next = solve_batch(next, last, next > base);
    }
    unscored_count_ = base;
  }

  void normalise_answers(std::span<const std::size_t> indices) {
    const auto lookup = cache_.lookup();
    const unsigned tag_bits = turns_.tag_bits();
    Answer* const answers = &answers_[0];
    const std::span boards(boards_.data(), indices.size());
    for (std::size_t i = 0; i < boards.size(); ++i) {
      boards[i] = answers[indices[i]].position >> tag_bits;
    }
    sorter_.normalise(boards);
    for (std::size_t i = 0; i < boards.size(); ++i) {
      Bits& position = answers[indices[i]].position;
      position = position ^ (position >> tag_bits ^ boards[i]) << tag_bits;
      lookup.prefetch(key_of(position));
    }
  }

  // Solves some of unscored_[next...last), and returns where it stopped.
  std::size_t solve_batch(std::size_t next, std::size_t last, bool follows_a_batch) {
    struct Waiting {
      std::size_t answer;
      const Task* task;
    };
    std::array<Task, kBatch> tasks;
    std::array<Waiting, 2 * kBatch> waiting;
    std::array<std::uint8_t, 256> latest{};  // The task last added with each hash.
    std::size_t count = 0;
    std::size_t waiting_count = 0;
    for (; next < last && count < kBatch && waiting_count < waiting.size(); ++next) {
      Answer& answer = answers_[unscored_[next]];
      const Bits position = answer.position;
      if (follows_a_batch && cache_.find(key_of(position), answer.scores)) continue;
      if (position >> turns_.tag_bits() == 0) {
        answer.scores = Scores::all(0);
        continue;
      }
      tasks[count].position = position;
      std::uint8_t& task = latest[hash_key(key_of(position)) >> 56];
      task = tasks[task].position == position ? task : static_cast<std::uint8_t>(count);
      count += task == count ? 1 : 0;
      waiting[waiting_count++] = {unscored_[next], &tasks[task]};
    }
    for (std::span rest(tasks.data(), count); !rest.empty();) rest = rest.subspan(solve_some(rest));
    for (const auto& [answer, task] : std::span(waiting.data(), waiting_count)) {
      answers_[answer].scores = task->scores;
    }
    return next;
  }

  // Returns how many it solved: fewer than all, where parts have very many options.
  std::size_t solve_some(std::span<Task> tasks) {
    const std::size_t first = answers_.size();
    std::size_t count = 0;
    while (count < tasks.size() && answers_.size() - first < kMostAnswers) {
      Task& task = tasks[count++];
      task.deferred = turns_.push_replies(task.position);
      task.end = answers_.size();
    }
    tasks = tasks.first(count);
    score_from(first);
    std::size_t start = first;
    for (Task& task : tasks)
      task.scores = answers_.value_of(std::exchange(start, task.end), task.end);
    answers_.drop_from(first);
    solve_deferred(tasks);
    for (const Task& task : tasks) cache_.store(key_of(task.position), task.scores);
    this->count_solved(count);
    return count;
  }

  void solve_deferred(std::span<Task> tasks) {
    const std::size_t first = answers_.size();
    std::array<Task*, kBatch> open;
    std::size_t open_count = 0;
    std::size_t start = first;
    for (Task& task : tasks) {
      turns_.push_deferred(task.position, task.deferred, task.scores.greatest());
      task.end = answers_.size();
      open[open_count] = &task;
      open_count += std::exchange(start, task.end) != task.end ? 1U : 0U;
    }
    if (open_count == 0) return;
    score_from(first);
    start = first;
    for (Task* task : std::span(open.data(), open_count)) {
      task->scores.lower_to(answers_.value_of(std::exchange(start, task->end), task->end));
    }
    answers_.drop_from(first);
  }

  Sorter<Bits> sorter_;
  typename Cache::Handle cache_;
  Answers<Layout> answers_;
  TurnSource turns_;
  std::vector<std::size_t> ends_;
  std::vector<std::size_t> unscored_;  // A stack of places in answers_.
  std::size_t unscored_count_ = 0;
  std::vector<Bits> boards_;  // Room to normalise in.
};

}  // namespace gamesweep::sums
