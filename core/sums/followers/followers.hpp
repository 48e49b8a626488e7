#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/cgt/parser.hpp"
#include "core/sums/rules/stakes.hpp"

namespace gamesweep::sums {

// A score in whole units of 2^-exponent, measured from the board's mean.
using Score = std::int64_t;
// 0 stands for every number. Among the others, a hotter follower has a larger id.
using FollowerId = std::uint32_t;

struct ScoreRange {
  Score low = 0;
  Score high = 0;

  [[nodiscard]] bool is_exact() const { return low == high; }
};

struct Move {
  FollowerId next = 0;
  Score gain = 0;  // How far the part's mean moves in the player's favour.

  bool operator==(const Move&) const = default;
};

// A position that a part can reach, translated to a mean of zero.
struct Follower {
  struct Slope {
    Score from = 0;
    Score to = 0;
  };

  cgt::Game form{};
  Score temperature = -1;
  std::int32_t level = -1;            // The temperature's rank among all followers'.
  FollowerId first_as_hot = 0;        // The least id with this temperature.
  BySide<std::vector<Move>> moves;    // Greatest gain first.
  BySide<std::vector<Move>> chosen;   // The best moves when the tax is the temperature.
  BySide<std::vector<Slope>> slopes;  // The taxes over which the wall leans in.
  BySide<bool> ends;                  // Whether that side has only one move, to a number.
  bool is_plain_switch = false;       // One move a side, each to a number.

  // How far from the mean `side` gets by moving first under `tax`.
  [[nodiscard]] Score wall(Side side, Score tax) const {
    Score distance = 0;
    for (const Slope& slope : slopes[side]) {
      distance += slope.to - std::clamp(tax, slope.from, slope.to);
    }
    return distance;
  }
};

// The greatest id, or 0 if no part is live.
inline FollowerId hottest_of(std::span<const FollowerId> parts) {
  FollowerId hottest = 0;
  for (const FollowerId id : parts) hottest = std::max(hottest, id);
  return hottest;
}

// Every follower of a list of games, in integers, so that play needs no canonical forms.
class Followers {
 public:
  static constexpr std::size_t kMaxFollowers = 1'000'000;
  static constexpr std::size_t kMaxParts = cgt::kMaxBoardParts;

  struct Member {
    FollowerId follower = 0;
    Dyadic mean;
  };

  // Refuses games whose scores on a board of `most_parts` would overflow.
  Followers(cgt::GameStore& store, cgt::Thermographs& graphs, std::span<const cgt::Game> games,
            std::size_t most_parts);
  Followers(cgt::GameStore& store, std::span<const cgt::Game> games, std::size_t most_parts);

  [[nodiscard]] const Follower& operator[](FollowerId id) const { return followers_[id]; }
  // The same as the follower's own, but quicker in a loop over a board.
  [[nodiscard]] Score temperature_of(FollowerId id) const { return temperatures_by_id_[id]; }
  [[nodiscard]] std::size_t size() const { return followers_.size(); }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  [[nodiscard]] std::size_t most_parts() const { return most_parts_; }

  // Few rules read these, so they are worked out when first asked for. Any thread may ask.
  [[nodiscard]] Stakes stakes(FollowerId id, Side mover) const;

  // In order of id, with 0 and `start` itself.
  [[nodiscard]] std::vector<FollowerId> reachable_from(FollowerId start) const;

  [[nodiscard]] std::size_t level_count() const { return temperatures_.size(); }
  [[nodiscard]] Score temperature_at(std::int32_t level) const {
    return temperatures_[static_cast<std::size_t>(level)];
  }
  [[nodiscard]] Dyadic unscaled(Score score) const { return Dyadic::fraction(score, exponent_); }
  // The units in one point.
  [[nodiscard]] Int128 scale() const { return Int128{1} << exponent_; }
  // Any two scores that one board can end on differ by a multiple of this.
  [[nodiscard]] Score stride() const { return stride_; }
  // No score, partial score or temperature on any board is further from zero.
  [[nodiscard]] Score reach() const { return reach_; }

  // Calls `visit` with each move that is best at `tax`: by the other player's wall, then by the
  // other player's stop, then by mean.
  template <class Visit>
  void for_each_best_move(FollowerId id, Side side, Score tax, const Visit& visit) const {
    const std::vector<Move>& moves = followers_[id].moves[side];
    const auto merit = [&](const Move& move) {
      const Follower& next = followers_[move.next];
      return std::array{move.gain - next.wall(other(side), tax),
                        move.gain - next.wall(other(side), 0), move.gain};
    };
    auto best = merit(moves[0]);
    for (const Move& move : moves) best = std::max(best, merit(move));
    for (const Move& move : moves) {
      if (merit(move) == best) visit(move);
    }
  }

 private:
  class Weigher;

  void measure_scores();

  std::vector<Follower> followers_;
  std::vector<Member> members_;
  std::vector<Score> temperatures_;  // By level.
  std::vector<Score> temperatures_by_id_;
  std::size_t most_parts_;
  int exponent_ = 0;
  Score stride_ = 0;
  Score reach_ = 0;
  std::shared_ptr<Weigher> weigher_;
};

}  // namespace gamesweep::sums
