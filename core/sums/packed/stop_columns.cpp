#include "core/sums/packed/stop_columns.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "core/sums/followers/dominance.hpp"
#include "core/util/dispatch.hpp"

namespace gamesweep::sums {
namespace {

// The most moves that a follower's play can last. `known` holds 0 where not yet computed.
std::size_t depth_of(const Followers& followers, FollowerId id, std::vector<std::size_t>& known) {
  if (known[id] != 0) return known[id];
  for (const std::vector<Move>& moves : followers[id].moves.both) {
    for (const Move& move : moves)
      known[id] = std::max(known[id], 1 + depth_of(followers, move.next, known));
  }
  return known[id];
}

[[gnu::always_inline]] inline StopColumns::Cells picked(StopColumns::Cells cells,
                                                        StopColumns::Cells places) {
#ifdef __clang__
  StopColumns::Cells result{};
  for (std::size_t i = 0; i < sizeof(cells); ++i) result[i] = cells[places[i] % sizeof(cells)];
  return result;
#else
  return __builtin_shuffle(cells, places);
#endif
}

}  // namespace

StopColumns::StopColumns(const Followers& followers)
    : width_(width_for(followers)),
      by_id_(followers.size()),
      moves_(followers.size()),
      needless_(followers.size()) {
  std::vector<std::size_t> depths(followers.size());
  std::vector<bool> is_option(followers.size());
  is_option[0] = true;
  std::vector<FollowerId> ids(followers.size());
  std::iota(ids.begin(), ids.end(), 0);
  for (const FollowerId id : ids) {
    depth_of(followers, id, depths);
    for (const std::vector<Move>& moves : followers[id].moves.both) {
      for (const Move& move : moves) is_option[move.next] = true;
    }
  }
  starts_ = static_cast<std::size_t>(std::count(is_option.begin(), is_option.end(), false));
  std::ranges::sort(ids, {},
                    [&](FollowerId id) { return std::tuple(!is_option[id], depths[id], id); });
  for (std::size_t column = 0; column < ids.size(); ++column) {
    by_id_[ids[column]] = static_cast<Column>(column);
    is_plain_switch_.push_back(followers[ids[column]].is_plain_switch ? 1 : 0);
  }
  list_moves(followers, ids, depths);
  // With fewer parts, comparing can take longer than the whole table.
  if (followers.most_parts() >= 4) compare_moves(followers, ids);
}

void StopColumns::list_moves(const Followers& followers, std::span<const FollowerId> ids,
                             std::span<const std::size_t> depths) {
  // By depth, the vectors moved from and to, and the move's place among its side's.
  std::map<std::array<std::size_t, 4>, Step> steps;
  for (std::size_t column = 0; column < ids.size(); ++column) {
    for (const Side side : kSides) {
      std::vector<ColumnMove>& moves = moves_[column][side];
      for (const Move& move : followers[ids[column]].moves[side]) {
        if (move.gain <= 0) break;  // No stop is below the mean.
        moves.push_back({by_id_[move.next], static_cast<std::uint8_t>(move.gain)});
        const auto next = static_cast<std::size_t>(by_id_[move.next]);
        const std::size_t from = half_of(side) + column / kCellsAtOnce;
        const std::size_t to = half_of(other(side)) + next / kCellsAtOnce;
        Step& step = steps[{depths[ids[column]], from, to, moves.size()}];
        step.gains[column % kCellsAtOnce] = moves.back().gain;
        step.next[column % kCellsAtOnce] = next % kCellsAtOnce;
        step.from = from;
        step.to = to;
      }
    }
  }
  for (const auto& [order, step] : steps) steps_.push_back(step);
}

void StopColumns::compare_moves(const Followers& followers, std::span<const FollowerId> ids) {
  const auto rivals = ids.first(std::min<std::size_t>(ids.size(), 64));
  for (std::size_t column = 1; column < ids.size(); ++column) {
    const FollowerId id = ids[column];
    for (const Side side : kSides) {
      const Move& greatest = followers[id].moves[side][0];
      for (std::size_t rival = 1; rival < rivals.size(); ++rival) {
        if (rivals[rival] < id && dominates(followers, side, id, greatest, rivals[rival]))
          needless_[column][side] |= std::uint64_t{1} << rival;
      }
    }
  }
}

GAMESWEEP_ALSO_FOR_AVX2 void StopColumns::offer_own_moves(Cells* row) const {
  for (const Step& step : steps_)
    offer(row[step.from], step.gains, picked(row[step.to], step.next));
}

}  // namespace gamesweep::sums
