#include "core/cgt/thermograph.hpp"

#include <algorithm>
#include <utility>

#include "core/cgt/undefined.hpp"

namespace gamesweep::cgt {
namespace {

std::vector<Dyadic> corners_of(const Wall& a, const Wall& b) {
  std::vector<Dyadic> corners;
  for (const Wall* wall : {&a, &b}) {
    for (const Wall::Segment& segment : wall->segments) corners.push_back(segment.from);
  }
  std::sort(corners.begin(), corners.end());
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

// What a side gets by paying the tax and handing the move to the owner of `reply`.
Wall after_moving_to(const Wall& reply) {
  Wall wall;
  for (const Wall::Segment& segment : reply.segments) {
    wall.extend({segment.from, -segment.value - segment.from, !segment.falling});
  }
  return wall;
}

Wall better_of(const Wall& a, const Wall& b) {
  const std::vector<Dyadic> corners = corners_of(a, b);
  Wall best;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    Wall::Segment high = a.starting_at(corners[i]);
    Wall::Segment low = b.starting_at(corners[i]);
    if (low.value > high.value || (low.value == high.value && high.falling)) std::swap(high, low);
    best.extend(high);
    if (!high.falling || low.falling) continue;
    low.from += high.value - low.value;
    if (i + 1 == corners.size() || low.from < corners[i + 1]) best.extend(low);
  }
  return best;
}

// The least tax at which neither side gains by moving first.
Dyadic meeting_point(const Wall& a, const Wall& b) {
  const std::vector<Dyadic> corners = corners_of(a, b);
  for (std::size_t i = 0;; ++i) {
    const Wall::Segment left = a.starting_at(corners[i]);
    const Wall::Segment right = b.starting_at(corners[i]);
    const Dyadic gap = left.value + right.value;
    if (gap <= 0) return corners[i];
    if (!left.falling && !right.falling) continue;
    const Dyadic meeting = corners[i] + (left.falling && right.falling ? gap.half() : gap);
    if (i + 1 == corners.size() || meeting <= corners[i + 1]) return meeting;
  }
}

// Under a tax, the players take in turn the coupons that are worth more.
Thermograph thermograph_of(const CouponStack& stack) {
  Thermograph graph{.temperature = stack.top(), .mean = stack.mean};
  for (const Side side : kSides) {
    for (int above = stack.count; above >= 0; --above) {
      graph.walls[side].extend({stack.step * (stack.count - above),
                                in_favour_of(side, stack.mean) + stack.step * ((above + 1) / 2),
                                above % 2 == 1});
    }
  }
  return graph;
}

}  // namespace

Wall::Segment Wall::starting_at(const Dyadic& tax) const {
  const Segment& within = *std::find_if(segments.rbegin(), segments.rend(),
                                        [&](const Segment& each) { return each.from <= tax; });
  return {tax, within.falling ? within.value - (tax - within.from) : within.value, within.falling};
}

void Wall::extend(const Segment& segment) {
  if (segments.empty() || segments.back().falling != segment.falling) segments.push_back(segment);
}

const Thermograph& Thermographs::of(Game game) {
  if (const auto found = known_.find(game); found != known_.end()) return found->second;
  const GameStore::Step step(store_);
  return known_.emplace(game, compute(game)).first->second;
}

Thermograph Thermographs::compute(Game game) {
  if (const auto stack = store_.stack(game)) return thermograph_of(*stack);
  Thermograph graph;
  graph.mean = store_.stop(game, Side::left);
  if (store_.is_number(game)) {
    graph.temperature = Dyadic::fraction(-1, graph.mean.exponent());
  } else if (!store_.name(game)) {
    for (const Side side : kSides) {
      Wall& wall = graph.walls[side];
      for (const Game option : store_.options(game, side)) {
        const Wall through = after_moving_to(of(option).walls[other(side)]);
        wall = wall.segments.empty() ? through : better_of(wall, through);
      }
    }
    graph.temperature = meeting_point(graph.walls[Side::left], graph.walls[Side::right]);
    graph.mean = graph.walls[Side::left].at(graph.temperature);
  }
  const Dyadic mast_base = std::max(graph.temperature, Dyadic(0));
  for (const Side side : kSides) {
    Wall& wall = graph.walls[side];
    std::erase_if(wall.segments, [&](const Wall::Segment& each) { return each.from >= mast_base; });
    wall.extend({mast_base, in_favour_of(side, graph.mean), false});
  }
  return graph;
}

Game Thermographs::cool(Game game, const Dyadic& tax) {
  if (tax <= -1) throw Undefined("cannot cool by " + tax.text() + ": the tax must be above -1");
  std::unordered_map<Game, Game> cooled;
  return tax == 0 ? game : cool(game, tax, cooled);
}

Game Thermographs::cool(Game game, const Dyadic& tax, std::unordered_map<Game, Game>& cooled) {
  if (const Thermograph& graph = of(game); tax > graph.temperature) {
    return store_.number(graph.mean);
  }
  if (const auto found = cooled.find(game); found != cooled.end()) return found->second;
  const GameStore::Step step(store_);
  Options taxed;
  for (const Side side : kSides) {
    const Game payment = store_.number(-in_favour_of(side, tax));
    for (const Game option : store_.options(game, side)) {
      taxed[side].push_back(store_.add(cool(option, tax, cooled), payment));
    }
  }
  return cooled[game] = store_.make(std::move(taxed));
}

}  // namespace gamesweep::cgt
