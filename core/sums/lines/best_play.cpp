#include "core/sums/lines/best_play.hpp"

#include <algorithm>

#include "core/sums/followers/dominance.hpp"

namespace gamesweep::sums {

BestPlay::BestPlay(const Followers& followers, const Spots& spots, BoundTable& table)
    : followers_(followers), spots_(spots), table_(table), options_(spots.numbers()) {
  for (SpotId spot = 0; spot <= spots.numbers(); ++spot) {
    const bool repeats =
        spot > 0 && spots[spot].id == spots[spot - 1].id && spots[spot].is_plain_switch;
    stand_ins_.push_back(repeats ? stand_ins_.back() : spot);
  }
  gainless_.both.fill(SpotSet(spots.numbers() + 1));
  for (SpotId spot = 0; spot < spots.numbers(); ++spot) {
    for (const Side side : kSides) {
      if (spots[spot].follower->wall(side, 0) == 0) gainless_[side].insert(spot);
      for (const auto& [next, gain] : spots[spot].steps[side]) {
        options_[spot][side].push_back({stand_ins_[next], gain});
      }
    }
  }
}

void BestPlay::set_root(const SpotSet& board, Side side) {
  root_ = board;
  for (SpotId spot = board.first_from(0); spot != spots_.numbers();
       spot = board.first_from(spot + 1)) {
    root_.toggle(spot);
    root_.toggle(stand_ins_[spot]);
  }
  first_ = side;
}

bool BestPlay::stop_reaches(const SpotSet& board, Side side, Score target) {
  set_root(board, side);
  const ScoreRange known = spots_.window(root_, side);
  return known.low >= target || (known.high >= target && test_without_budget(target));
}

ScoreRange BestPlay::stop(const SpotSet& board, Side side, std::uint64_t budget) {
  set_root(board, side);
  return narrow(spots_.window(root_, side), some_ending(spots_, board, side), followers_.stride(),
                budget);
}

// A part in which one player gains nothing by moving first is worth at least its mean to the other,
// so a proof for that other may leave it out. That spares it every order of the first one's
// threats, and seldom changes the answer. The board without any such part tells whose proof to try.
Score BestPlay::test(Score target) {
  const auto without = [&](std::initializer_list<Side> sides) {
    board_ = root_;
    for (const Side side : sides) board_.erase(gainless_[side]);
    return search(first_, target, 0);
  };
  const bool seems_reached = without({Side::left, Side::right}) >= target;
  const Score bound = without({seems_reached ? other(first_) : first_});
  return (bound >= target) == seems_reached ? bound : without({});
}

void BestPlay::toggle(SpotId spot, SpotId next) {
  board_.toggle(spot);
  if (next != spots_.numbers()) board_.toggle(next);
}

// Comparing incentives takes time, so it waits until the move has failed often enough to repay it.
const SpotSet& BestPlay::needless_after(SpotId spot, Side side, std::size_t option) {
  constexpr std::uint32_t kFailuresBeforeComparing = 64;
  constexpr std::size_t kMostCompared = 2048;
  Option& tried = options_[spot][side][option];
  if (tried.failures > kFailuresBeforeComparing) return tried.makes_needless;
  const bool compares = tried.failures == kFailuresBeforeComparing;
  if (tried.failures++ == 0) tried.makes_needless = SpotSet(spots_.numbers() + 1);
  if (!compares && tried.failures > 1) return tried.makes_needless;

  const Follower& part = *spots_[spot].follower;
  const std::size_t end = std::min<std::size_t>(spots_.numbers(), spot + kMostCompared);
  for (SpotId rival = spot + 1; rival < end; ++rival) {
    if ((part.is_plain_switch && spots_[rival].is_plain_switch) ||
        spots_[rival].id == spots_[spot].id ||
        (compares && dominates(followers_, side, spots_[spot].id, part.moves[side][option],
                               spots_[rival].id))) {
      tried.makes_needless.insert(rival);
    }
  }
  return tried.makes_needless;
}

Score BestPlay::search(Side side, Score target, std::size_t depth) {
  ScoreRange known = spots_.window(board_, side);
  const BoundTable::Key key{board_, static_cast<std::uint32_t>(side)};
  if (known.low < target && target <= known.high) table_.narrow(key, known);
  if (known.low >= target) return known.low;
  if (known.high < target) return known.high;

  const std::uint64_t nodes_before = nodes();
  count_node();
  const Score bound = try_moves(side, target, depth);
  (bound >= target ? known.low : known.high) = bound;
  constexpr std::uint64_t kLeastWorthKeeping = 4;
  const std::uint64_t work = nodes() - nodes_before;
  if (work >= kLeastWorthKeeping) table_.store(key, known, work);
  return bound;
}

Score BestPlay::try_moves(Side side, Score target, std::size_t depth) {
  if (depth == untried_.size()) untried_.emplace_back();
  SpotSet& untried = untried_[depth] = board_;
  Score best = 0;
  for (SpotId spot = untried.first_from(0); spot != spots_.numbers();
       spot = untried.first_from(spot + 1)) {
    const std::vector<Option>& options = options_[spot][side];
    for (std::size_t i = 0; i < options.size(); ++i) {
      const Option& option = options[i];
      Score value = option.gain;  // The opponent gets at least the mean.
      if (value >= target) {
        toggle(spot, option.next);
        value -= search(other(side), option.gain - target + 1, depth + 1);
        toggle(spot, option.next);
        if (value >= target) return value;
      }
      best = std::max(best, value);
      untried.erase(needless_after(spot, side, i));
    }
  }
  return best;
}

}  // namespace gamesweep::sums
