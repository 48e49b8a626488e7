#include "core/sums/analysis/last_move.hpp"

#include <algorithm>
#include <utility>

#include "core/util/varint.hpp"

namespace gamesweep::sums {

LastMove::LastMove(const Followers& followers, const Rule* rule, MemoryBudget& memory)
    : followers_(followers),
      reads_ambient_(rule != nullptr && facts_of(rule->strategy).reads_ambient),
      memory_(memory) {
  if (rule != nullptr) chooser_.emplace(followers, *rule);
}

bool LastMove::mover_wins(std::span<const FollowerId> parts, const Dyadic& mean, Side mover) {
  if (!lease_ || memory_.available() < memory_.total() / 4) {
    known_ = HashMap<std::string, Score>();
    lease_.emplace(memory_, 0, 0);
  }
  parts_.assign(parts.begin(), parts.end());
  const Score found = value({mover, mover, kNoSlot, kNoAmbient});
  const Dyadic score = in_favour_of(mover, mean) + followers_.unscaled(found >> 1);
  return score > 0 || (score == 0 && (found & 1) == 1);
}

// Numbers are left out. With no rule, neither does the order of the slots matter.
std::string LastMove::key_of(const State& state) const {
  std::vector<std::uint64_t> words;
  const bool is_bound = chooser_ && state.turn == state.mover;
  for (unsigned slot = 0; slot < parts_.size(); ++slot) {
    if (parts_[slot] != 0)
      words.push_back(2 * parts_[slot] + (is_bound && slot == state.last_slot ? 1 : 0));
  }
  if (!chooser_) std::ranges::sort(words);
  std::string key{static_cast<char>(state.mover), static_cast<char>(state.turn)};
  if (reads_ambient_) put_count(key, static_cast<std::uint64_t>(state.ambient));
  for (const std::uint64_t word : words) put_count(key, word);
  return key;
}

Score LastMove::value(const State& state) {
  if (hottest_of(parts_) == 0) return state.turn == state.mover ? 0 : 1;
  std::string key = key_of(state);
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  const Score best = best_for_turn(state);
  // The map may be about to double, and a long key is on the heap.
  const std::uint64_t needed = 3 * known_.bytes() + known_.size() * 3 * parts_.size();
  if (!lease_->raise_to(needed)) {
    throw OutOfMemory("out of memory: the outcome of one line outgrows " +
                      size_text(lease_->bytes()) + "; raise --memory, or take fewer parts");
  }
  return known_[std::move(key)] = best;
}

Score LastMove::best_for_turn(const State& state) {
  if (chooser_ && state.turn == state.mover) {
    const std::span<const Choice> passing =
        chooser_->choices({parts_, state.mover, state.last_slot, state.ambient});
    const std::vector<Choice> choices(passing.begin(), passing.end());
    return best_of_runs(
               choices,
               [&](const Choice& choice) { return after(state, choice.slot, choice.move); })
        .value;
  }
  const Score sign = state.turn == state.mover ? 1 : -1;
  Score best = INT64_MIN;
  for (unsigned slot = 0; slot < parts_.size(); ++slot) {
    for (const Move& move : followers_[parts_[slot]].moves[state.turn])
      best = std::max(best, sign * after(state, slot, move));
  }
  return sign * best;
}

Score LastMove::after(const State& state, unsigned slot, const Move& move) {
  const std::int32_t ambient = std::min(state.ambient, followers_[hottest_of(parts_)].level);
  const FollowerId was = std::exchange(parts_[slot], move.next);
  const Score rest = value({state.mover, other(state.turn), slot, ambient});
  parts_[slot] = was;
  return rest + (state.turn == state.mover ? 2 : -2) * move.gain;
}

}  // namespace gamesweep::sums
