#include "core/sums/choice/reordering.hpp"

namespace gamesweep::sums {
namespace {

constexpr std::uint64_t in_both_halves(std::uint64_t bit) { return bit | bit << 32; }

}  // namespace

Reordering::Reordering(const Followers& followers, Ties ties) : ties_(followers.size()) {
  // Where parts of different temperatures can tie, all levels share one bit. Otherwise a level with
  // only one follower has none.
  std::vector<std::uint64_t> bits(followers.level_count(),
                                  ties == Ties::of_one_temperature ? 0 : 1);
  unsigned shared_levels = 0;
  for (FollowerId id = 1; id < followers.size(); ++id) {
    std::uint64_t& bit = bits[static_cast<std::size_t>(followers[id].level)];
    if (bit == 0 && id > followers[id].first_as_hot) bit = 1U << shared_levels++ % kTieBits;
  }
  for (FollowerId id = 1; id < followers.size(); ++id) {
    const std::uint64_t bit = bits[static_cast<std::size_t>(followers[id].level)];
    ties_[id] =
        followers[id].is_plain_switch && ties != Ties::of_any_parts ? bit : in_both_halves(bit);
  }
  add_later_ties(followers);
}

Reordering::Reordering(const Followers& followers, const std::vector<std::vector<FollowerId>>& ties)
    : ties_(followers.size()) {
  for (std::size_t tie = 0; tie < ties.size(); ++tie) {
    for (const FollowerId id : ties[tie]) ties_[id] |= in_both_halves(1U << tie % kTieBits);
  }
  add_later_ties(followers);
}

void Reordering::add_later_ties(const Followers& followers) {
  std::vector<bool> is_done(followers.size());
  const auto gather = [&](const auto& self, FollowerId id) -> std::uint64_t {
    if (is_done[id]) return ties_[id];
    for (const std::vector<Move>& moves : followers[id].moves.both) {
      for (const Move& move : moves) ties_[id] |= self(self, move.next);
    }
    is_done[id] = true;
    return ties_[id];
  };
  for (FollowerId id = 1; id < followers.size(); ++id) gather(gather, id);
  ties_[0] = kEndOfBoard;
}

}  // namespace gamesweep::sums
