#include "core/games/sum/board.hpp"

#include <algorithm>
#include <utility>

#include "core/sums/followers/dominance.hpp"

namespace gamesweep::sums {

NumberedBoard::NumberedBoard(Followers followers) : followers_(std::move(followers)) {
  constexpr std::uint64_t kStatesAWord = std::uint64_t{1} << 62;
  constexpr std::size_t kMostCompared = 1024;
  std::size_t word = 0;
  for (const Followers::Member& member : followers_.members()) {
    std::vector<FollowerId> digits = followers_.reachable_from(member.follower);
    if (states_ > kStatesAWord / digits.size()) {
      ++word;
      states_ = 1;
    }
    slots_.push_back({word, states_, std::move(digits)});
    states_ *= slots_.back().digits.size();
    mean_ += member.mean;
  }
  if (word == 0) return;
  states_ = kStatesAWord;
  if (followers_.size() <= kMostCompared) {
    dominance_ = std::vector<std::atomic<Answer>>(2 * followers_.size() * followers_.size());
  }
}

std::vector<FollowerId> NumberedBoard::parts(State state) const {
  std::vector<FollowerId> all(slots());
  for (std::size_t slot = 0; slot < all.size(); ++slot) all[slot] = follower(state, slot);
  return all;
}

void NumberedBoard::replace(std::span<std::uint64_t> state, std::size_t slot, FollowerId from,
                            FollowerId to) const {
  const Slot& at = slots_[slot];
  const auto step =
      std::ranges::lower_bound(at.digits, to) - std::ranges::lower_bound(at.digits, from);
  state[at.word] += at.weight * static_cast<std::uint64_t>(step);
}

bool NumberedBoard::makes_needless(Side side, FollowerId part, FollowerId rival) const {
  if (dominance_.empty()) return false;
  std::atomic<Answer>& known =
      dominance_[(2 * std::size_t{part} + static_cast<std::size_t>(side)) * followers_.size() +
                 rival];
  if (known.load(std::memory_order_relaxed) == Answer::unknown) {
    const bool found = dominates(followers_, side, part, followers_[part].moves[side][0], rival);
    known.store(found ? Answer::yes : Answer::no, std::memory_order_relaxed);
  }
  return known.load(std::memory_order_relaxed) == Answer::yes;
}

}  // namespace gamesweep::sums
