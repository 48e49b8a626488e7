#include "core/games/mastermind/best_guess.hpp"

#include "core/games/mastermind/splitter.hpp"
#include "core/games/mastermind/symmetry.hpp"

namespace gamesweep::mastermind {
namespace {

// Keeps the first of the best guesses that it is offered.
class Contest {
 public:
  Contest(const Codes& codes, const Ranking& ranking, std::span<const Code> secrets)
      : codes_(codes),
        ranking_(ranking),
        splitter_(codes, secrets),
        secrets_(secrets.size()),
        answers_(codes.answer_count()),
        largest_(static_cast<std::uint8_t>(std::min<std::size_t>(secrets_, UINT8_MAX))) {}

  // Whether a guess that draws at most `parts` different answers could be better.
  [[nodiscard]] bool is_open_to(std::size_t parts) const { return fewest_parts_ <= parts; }
  [[nodiscard]] Code winner() const { return codes_.code_of(winner_); }

  void offer(const Pegs& guess) {
    for (std::size_t peg = 0, pegs = codes_.pegs(); peg < pegs; ++peg) {
      waiting_[peg][waiting_count_] = guess[peg];
    }
    if (++waiting_count_ == kLanes) judge_waiting();
  }

  void judge_waiting() {
    if (waiting_count_ == 0) return;
    const Splits& splits = splitter_.split(waiting_);
    Bytes hopeful;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      hopeful[lane] = (splits.parts[lane] >= fewest_parts_ ? 1 : 0) &
                      (splits.largest[lane] <= largest_ ? 1 : 0);
    }
    for (std::size_t lane = hopeful == Bytes{} ? kLanes : 0; lane < waiting_count_; ++lane) {
      if (hopeful[lane] != 0) judge(splits, lane);
    }
    waiting_count_ = 0;
  }

 private:
  void judge(const Splits& splits, std::size_t lane) {
    Ranking::Cost cost = 0;
    for (std::size_t answer = 0; answer < answers_; ++answer) {
      cost = ranking_.with_part(cost, splits.size(answer, lane));
    }
    if (cost >= best_) return;
    best_ = cost;
    for (std::size_t peg = 0; peg < kMaxPegs; ++peg) winner_[peg] = waiting_[peg][lane];
    tighten();
  }

  void tighten() {
    while (fewest_parts_ <= answers_ &&
           ranking_.least(0, secrets_, fewest_parts_, answers_) >= best_) {
      ++fewest_parts_;
    }
    // The splitter knows the largest part exactly only for small sets.
    if (secrets_ > UINT8_MAX) return;
    const std::size_t others = answers_ - 1;
    while (largest_ > 0 && ranking_.least(ranking_.with_part(0, largest_), secrets_ - largest_,
                                          others, others) >= best_) {
      --largest_;
    }
  }

  const Codes& codes_;
  const Ranking& ranking_;
  Splitter splitter_;
  std::size_t secrets_;
  std::size_t answers_;

  GuessBlock waiting_{};
  std::size_t waiting_count_ = 0;

  Pegs winner_{};
  Ranking::Cost best_ = ~Ranking::Cost{0};
  // What a better guess must have: at least so many parts, and none larger than this.
  std::uint8_t fewest_parts_ = 1;
  std::uint8_t largest_;
};

}  // namespace

Code best_guess(const Codes& codes, const Ranking& ranking, std::span<const Code> secrets) {
  if (secrets.size() <= 2) return secrets.front();
  const Symmetry symmetry(codes, secrets);
  Contest contest(codes, ranking, secrets);
  for (const Code secret : secrets) {
    if (!contest.is_open_to(codes.answer_count())) break;
    if (const Pegs guess = codes.pegs_of(secret); symmetry.is_worth_trying(guess)) {
      contest.offer(guess);
    }
  }
  contest.judge_waiting();
  if (secrets.size() == codes.count()) return contest.winner();
  // Any other guess cannot draw the winning answer.
  symmetry.for_each_guess([&, parts = codes.answer_count() - 1](const Pegs& guess) {
    if (!contest.is_open_to(parts)) return false;
    contest.offer(guess);
    return true;
  });
  contest.judge_waiting();
  return contest.winner();
}

}  // namespace gamesweep::mastermind
