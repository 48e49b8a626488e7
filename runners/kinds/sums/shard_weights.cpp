#include "runners/kinds/sums/shard_weights.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/numbers/multiset.hpp"

namespace gamesweep::sums_kind {
namespace {

// How many positions each member can reach, as far as that tells of its cost.
std::vector<double> member_sizes(const sums::Followers& followers) {
  constexpr std::size_t kEnough = 16;
  const bool is_quick = followers.members().size() * followers.size() <= 1U << 20;
  std::vector<double> sizes;
  for (const sums::Followers::Member& member : followers.members()) {
    const std::size_t size = is_quick ? followers.reachable_from(member.follower).size() : 1;
    sizes.push_back(static_cast<double>(std::min(size, kEnough)));
  }
  return sizes;
}

// In a sweep by temperature, play takes a board's last letters first. So each new choice of the
// first letters brings sub-boards of its own, and more for each letter that is left off.
double new_sub_boards(std::size_t kinds, std::span<const std::size_t> first,
                      std::span<const std::size_t> last) {
  double count = 1;
  double each = 1;
  for (std::size_t length = first.size(); length > 0; --length, each *= 2.5) {
    count += each * static_cast<double>(rank_of_multiset(kinds, last.first(length)) -
                                        rank_of_multiset(kinds, first.first(length)));
  }
  return count;
}

// Of equal stretches of boards. The formula is a rough fit, in operations that round alike
// everywhere.
std::vector<double> costs_along(const Batch& whole, std::size_t shards) {
  const std::size_t kinds = whole.source->members();
  const std::uint64_t steps = std::min<std::uint64_t>(whole.boards, 1U << 20);
  const std::uint64_t stretches =
      std::min<std::uint64_t>(steps / ((kinds + whole.parts * whole.parts) * whole.parts), shards);
  if (whole.sample_seed || stretches < 16) return {1};
  const std::vector<double> sizes = member_sizes(whole.source->followers);
  std::vector<double> costs;
  std::vector<std::size_t> last = nth_multiset(kinds, whole.parts, 0);
  for (std::uint64_t stretch = 1; stretch <= stretches; ++stretch) {
    const std::vector<std::size_t> first = std::exchange(
        last, nth_multiset(kinds, whole.parts, (whole.boards - 1) * stretch / stretches));
    double size = 1;
    for (const std::size_t letter : first) size *= sizes[whole.member_for(letter)];
    const double sub_boards = whole.goes_by_temperature ? new_sub_boards(kinds, first, last) : size;
    costs.push_back(sub_boards * std::sqrt(std::sqrt(size)));
  }
  return costs;
}

}  // namespace

void weigh_shards(const Batch& whole, std::span<Shard> shards) {
  const std::vector<double> costs = costs_along(whole, shards.size());
  const double mean =
      std::accumulate(costs.begin(), costs.end(), 0.0) / static_cast<double>(costs.size());
  const double scale = static_cast<double>(16 * whole.parts * whole.parts) / mean;
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    const double cost = costs[shard * costs.size() / shards.size()];
    shards[shard].weight = 1 + static_cast<std::uint32_t>(cost * scale);
  }
}

}  // namespace gamesweep::sums_kind
