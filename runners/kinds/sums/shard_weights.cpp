#include "runners/kinds/sums/shard_weights.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/numbers/multiset.hpp"

namespace gamesweep::sums_kind {
namespace {

// How many positions each member can reach, as far as that tells of its cost.
std::vector<double> member_sizes(const sums::Followers& followers) {
  constexpr std::size_t kEnough = 16;
  std::vector<double> sizes;
  for (const sums::Followers::Member& member : followers.members()) {
    std::vector<sums::FollowerId> seen{member.follower};
    for (std::size_t next = 0; next < seen.size(); ++next) {
      for (const std::vector<sums::Move>& moves : followers[seen[next]].moves.both) {
        for (const sums::Move& move : moves) {
          if (seen.size() < kEnough && std::ranges::count(seen, move.next) == 0)
            seen.push_back(move.next);
        }
      }
    }
    sizes.push_back(static_cast<double>(seen.size()));
  }
  return sizes;
}

// Of evenly spaced boards. The formula is a rough fit, in operations that round alike everywhere.
std::vector<double> costs_along(const Batch& whole) {
  const std::uint64_t steps_a_look = whole.source->members() * whole.parts;
  const std::uint64_t steps = std::min<std::uint64_t>(whole.boards / 4, 1U << 20);
  const std::uint64_t looks = std::min<std::uint64_t>(steps / steps_a_look, 4096);
  if (whole.sample_seed || looks < 16) return {1};
  const std::vector<double> sizes = member_sizes(whole.source->followers);
  std::vector<double> costs;
  for (std::uint64_t look = 0; look < looks; ++look) {
    const std::uint64_t rank = whole.boards / (2 * looks) * (2 * look + 1);
    double sub_boards = 1;
    for (const std::size_t member : nth_multiset(whole.source->members(), whole.parts, rank))
      sub_boards *= sizes[member];
    costs.push_back(sub_boards * std::sqrt(std::sqrt(sub_boards)));
  }
  return costs;
}

double mean_of(std::span<const double> costs) {
  return std::accumulate(costs.begin(), costs.end(), 0.0) / static_cast<double>(costs.size());
}

}  // namespace

void weigh_shards(const Batch& whole, std::span<Shard> shards) {
  const std::vector<double> costs = costs_along(whole);
  const double scale = static_cast<double>(16 * whole.parts * whole.parts) / mean_of(costs);
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    const std::size_t first = shard * costs.size() / shards.size();
    const std::size_t end = std::max((shard + 1) * costs.size() / shards.size(), first + 1);
    const double cost = mean_of(std::span(costs).subspan(first, end - first));
    shards[shard].weight = 1 + static_cast<std::uint32_t>(cost * scale);
  }
}

}  // namespace gamesweep::sums_kind
