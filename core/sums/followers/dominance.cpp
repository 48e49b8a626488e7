#include "core/sums/followers/dominance.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace gamesweep::sums {
namespace {

// Two parts less two others, from the side of the player who would have the difference be at least
// zero.
class Difference {
 public:
  Difference(const Followers& followers, Side side, const std::array<FollowerId, 4>& parts)
      : followers_(followers), side_(side), parts_(parts) {}

  // Whether `player` gets `target` by moving first. Out of effort, it favours the doubter.
  bool reaches(Side player, Score target) {
    if (target <= 0) return true;
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    std::ranges::sort(order, std::greater<>(), [&](std::size_t i) { return parts_[i]; });
    const Score tax = std::max<Score>(followers_[parts_[order[1]]].temperature, 0);
    const Score wall = followers_[parts_[order[0]]].wall(as_seen(order[0], player), tax);
    if (wall >= target || wall + tax < target) return wall >= target;
    if (effort_-- <= 0) return player != side_;
    for (const std::size_t i : order) {
      const FollowerId was = parts_[i];
      for (const Move& move : followers_[was].moves[as_seen(i, player)]) {
        if (move.gain < target) break;
        parts_[i] = move.next;
        const bool is_refuted = reaches(other(player), move.gain - target + 1);
        parts_[i] = was;
        if (!is_refuted) return true;
      }
    }
    return false;
  }

 private:
  // In the parts that are subtracted, the players change places.
  static Side as_seen(std::size_t i, Side player) { return i < 2 ? player : other(player); }

  const Followers& followers_;
  Side side_;
  std::array<FollowerId, 4> parts_;
  int effort_ = 200;
};

}  // namespace

bool dominates(const Followers& followers, Side side, FollowerId part, const Move& move,
               FollowerId rival) {
  return std::ranges::all_of(followers[rival].moves[side], [&](const Move& instead) {
    Difference difference(followers, side, {move.next, rival, part, instead.next});
    return !difference.reaches(other(side), move.gain - instead.gain + 1);
  });
}

}  // namespace gamesweep::sums
