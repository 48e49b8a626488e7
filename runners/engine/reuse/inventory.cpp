#include "runners/engine/reuse/inventory.hpp"

#include <algorithm>
#include <utility>

namespace gamesweep {

Inventory::Inventory(const Job& job, Sources sources) : job_(job), sources_(std::move(sources)) {
  stocks_.reserve(job.experiments.size());
  for (std::uint32_t experiment = 0; experiment < job.experiments.size(); ++experiment) {
    take_stock(experiment);
  }
}

void Inventory::take_stock(std::uint32_t experiment) {
  const PlannedExperiment& planned = job_.experiments[experiment];
  Stock& stock = stocks_.emplace_back(Stock{Backlog(planned.plan)});
  for (const Backlog::Group& group : stock.backlog.groups()) {
    if (planned.plan.shards[group.first_shard].has_second_cut)
      stock.cuts.emplace(group.first_shard, Cut::undecided);
  }
  Matcher matcher(planned);
  if (sources_.result) take_from_result(stock, planned, matcher);
  for (std::size_t shard = 0; shard < planned.plan.shards.size(); ++shard) {
    stock.is_in_result.push_back(!stock.backlog.has_shard(shard));
  }

  std::vector<Origin> same;
  if (sources_.own != nullptr) same.push_back({sources_.own, experiment});
  std::vector<Origin> different;
  for (const auto& logs : sources_.others) {
    for (std::uint32_t old = 0; old < logs->job().experiments.size(); ++old) {
      const bool is_same = logs->job().experiments[old].identity == planned.identity;
      (is_same ? same : different).push_back({logs.get(), old});
    }
  }
  for (const Origin origin : same) {
    take_same(stock, origin, true);
    for (const std::uint64_t shard : origin.logs->begun_shards(origin.experiment)) {
      steps_.insert({{experiment, shard}, {origin.logs, {origin.experiment, shard}}});
    }
  }
  for (const Origin origin : different) {
    if (!sources_.by_points || stock.backlog.is_empty()) break;
    const Links links = matcher.links_from(origin.logs->job().experiments[origin.experiment]);
    if (!links.empty()) take_matching(experiment, origin, links);
  }
  // Rows with no tags cannot be put in order among those of other shards' points.
  if (!std::ranges::all_of(stock.deliveries, &Delivery::is_whole_shard)) return;
  for (const Origin origin : same) take_same(stock, origin, false);
}

bool Inventory::Stock::agree_on_cut(const LoggedShard& shard, const Backlog::Group& group) {
  const auto cut = cuts.find(group.first_shard);
  if (cut == cuts.end()) return !shard.is_recut();
  const Cut own = shard.is_recut() ? Cut::second : Cut::first;
  if (cut->second == Cut::undecided) cut->second = own;
  return cut->second == own;
}

bool Inventory::Stock::take(const LoggedShard& shard, std::size_t point, std::size_t piece) {
  return backlog.has_piece(point, piece) && agree_on_cut(shard, backlog.group_of_point(point)) &&
         backlog.strike(point, piece);
}

bool Inventory::is_recut(ShardId id) const {
  const Stock& stock = stocks_[id.experiment];
  const auto cut = stock.cuts.find(stock.backlog.group_of_shard(id.shard).first_shard);
  return cut != stock.cuts.end() && cut->second != Cut::first;
}

void Inventory::take_from_result(Stock& stock, const PlannedExperiment& planned,
                                 Matcher& matcher) const {
  const StoredWork& result = *sources_.result;
  const std::vector<PlannedExperiment>& stored = result.job().experiments;
  for (std::uint32_t old = 0; old < stored.size(); ++old) {
    if (stored[old].identity != planned.identity || !result.has_tables(old)) continue;
    stock.original = old;
    for (std::size_t shard = 0; shard < planned.plan.shards.size(); ++shard) {
      stock.backlog.strike_shard(shard);
    }
    return;
  }
  for (std::uint32_t old = 0; old < stored.size() && !stock.backlog.is_empty(); ++old) {
    if (!result.has_points(old)) continue;
    Links taken;
    for (const Link link : matcher.links_from(stored[old])) {
      if (!stock.backlog.has_point(link.to)) continue;
      const std::size_t pieces = stock.backlog.group_of_point(link.to).shards;
      for (std::size_t piece = 0; piece < pieces; ++piece) stock.backlog.strike(link.to, piece);
      taken.push_back(link);
    }
    if (!taken.empty()) stock.deliveries.push_back({.experiment = old, .links = std::move(taken)});
  }
}

void Inventory::take_same(Stock& stock, Origin origin, bool has_tags) {
  Backlog& backlog = stock.backlog;
  for (const LoggedShard* shard : origin.logs->finished_shards(origin.experiment)) {
    const std::size_t number = shard->last().shard;
    if (shard->has_tags() != has_tags || !backlog.has_shard(number)) continue;
    const Backlog::Group& group = backlog.group_of_shard(number);
    const auto piece = static_cast<std::uint32_t>(number - group.first_shard);
    Delivery delivery{origin.experiment, piece, origin.logs, shard, true};
    std::vector<bool> points = origin.logs->points_of(*shard);
    if (points.empty() && backlog.has_whole_shard(number) && stock.agree_on_cut(*shard, group)) {
      backlog.strike_shard(number);
      stock.deliveries.push_back(std::move(delivery));
      continue;
    }
    points.resize(group.points, points.empty());
    for (std::size_t own = 0; own < points.size(); ++own) {
      const std::size_t point = group.first_point + own;
      if (points[own] && stock.take(*shard, point, piece)) delivery.links.push_back({own, point});
    }
    if (!delivery.links.empty()) stock.deliveries.push_back(std::move(delivery));
  }
}

void Inventory::take_matching(std::uint32_t experiment, Origin origin, const Links& links) {
  Stock& stock = stocks_[experiment];
  const Backlog before(origin.logs->job().experiments[origin.experiment].plan);
  const auto links_of = [&](const Backlog::Group& group) {
    return links_between(links, group.first_point, group.first_point + group.points);
  };
  for (const LoggedShard* shard : origin.logs->finished_shards(origin.experiment)) {
    if (!shard->has_tags()) continue;
    const Backlog::Group& group = before.group_of_shard(shard->last().shard);
    const auto piece = static_cast<std::uint32_t>(shard->last().shard - group.first_shard);
    Delivery delivery{origin.experiment, piece, origin.logs, shard, false};
    std::vector<bool> points = origin.logs->points_of(*shard);
    points.resize(group.points, points.empty());
    for (const auto [from, to] : links_of(group)) {
      const std::size_t own = from - group.first_point;
      if (points[own] && stock.take(*shard, to, piece)) delivery.links.push_back({own, to});
    }
    if (!delivery.links.empty()) stock.deliveries.push_back(std::move(delivery));
  }
  // Each point of a shard depends on its table, so two shards that share a point share that too.
  for (const std::uint64_t shard : origin.logs->begun_shards(origin.experiment)) {
    const Backlog::Group& group = before.group_of_shard(shard);
    if (links_of(group).empty()) continue;
    const std::size_t first = stock.backlog.group_of_point(links_of(group)[0].to).first_shard;
    steps_.insert({{experiment, first + shard - group.first_shard},
                   {origin.logs, {origin.experiment, shard}}});
  }
}

void Inventory::refresh() {
  for (std::uint32_t experiment = 0; experiment < stocks_.size(); ++experiment) {
    take_same(stocks_[experiment], {sources_.own, experiment}, true);
  }
}

bool Inventory::is_complete() const {
  return std::ranges::all_of(stocks_, &Backlog::is_empty, &Stock::backlog);
}

void Inventory::read_posts(ShardId id, const Workspace::PostVisitor& visit) const {
  for (auto [each, end] = steps_.equal_range(id); each != end; ++each) {
    each->second.logs->read_posts(each->second.id, visit);
  }
}

bool Inventory::restore_step(ShardId id, std::uint32_t step, std::span<std::byte> bytes) const {
  const auto [first, end] = steps_.equal_range(id);
  return std::any_of(first, end, [&](const auto& each) {
    return each.second.logs->restore_step(each.second.id, step, bytes);
  });
}

}  // namespace gamesweep
