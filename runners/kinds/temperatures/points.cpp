#include "runners/kinds/temperatures/points.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gamesweep::temperatures_kind {
namespace {

enum Appraisals : std::uint8_t {
  kCellsInPlay,
  kValueText,  // Empty when it is too long.
  kMeanValue,
  kHeat,
  kDigest,
  kMicroseconds = kDigest + 2
};

}  // namespace

void TemperaturePoints::name_positions(std::size_t count, std::size_t scopes,
                                       PositionText text_of) {
  named_ = count;
  batch_ = count * scopes / 1024 + 1;  // Journals depend on this, so it may not change.
  text_of_ = std::move(text_of);
  report_.has_named_positions = true;
}

void TemperaturePoints::add_scope(Row key, const Identity& identity,
                                  const std::vector<std::uint64_t>& works, Plan& plan) {
  by_shown_key_[shown_key(key)] = scopes_.size();
  scopes_.push_back({std::move(key), identity, plan.shards.size()});
  for (std::size_t first = 0; first < named_; first += batch_) {
    const std::size_t count = std::min(batch_, named_ - first);
    plan.shards.push_back({.work = count, .points = static_cast<std::uint32_t>(count)});
  }
  for (std::size_t i = 0; named_ == 0 && i < works.size(); ++i) {
    plan.shards.push_back({.work = works[i], .continues = i > 0});
  }
}

void TemperaturePoints::count_points(Plan& plan) const {
  if (named_ > 0) return;
  for (Shard& shard : plan.shards) shard.points = static_cast<std::uint32_t>(for_each_scope());
}

std::size_t TemperaturePoints::for_each_scope() const {
  if (named_ > 0) return named_;
  return *report_.keep_positions ? 2 : 1;
}

std::size_t TemperaturePoints::scope_of_shard(std::size_t shard) const {
  const auto after = std::ranges::upper_bound(scopes_, shard, {}, &Scope::first_shard);
  return static_cast<std::size_t>(after - scopes_.begin()) - 1;
}

void TemperaturePoints::tally_survey(std::size_t shard, ShardContext& context,
                                     const std::function<void(Tally&)>& for_each) const {
  Tally tally(report_, scopes_[scope_of_shard(shard)].key, {shard}, context.emitter(1));
  for_each(tally);
  tally.finish(context.emitter(0), context.seconds());
}

void TemperaturePoints::tally_named(std::size_t shard, ShardContext& context,
                                    const std::function<Appraised(std::size_t)>& appraise) const {
  const std::size_t scope = scope_of_shard(shard);
  const std::size_t first = (shard - scopes_[scope].first_shard) * batch_;
  for (std::size_t own = 0; own < std::min(batch_, named_ - first); ++own) {
    if (!context.needs(own)) continue;
    const double start = context.seconds();
    const auto [cells, appraisal] = appraise(first + own);
    emit_named(scope * named_ + first + own,
               extended(Row{integer_cell(cells), appraisal.text.value_or(""), appraisal.mean,
                            appraisal.temperature, integer_cell(appraisal.digest[0]),
                            integer_cell(appraisal.digest[1]),
                            integer_cell(std::round((context.seconds() - start) * 1e6))},
                        Row(appraisal.remarks.begin(), appraisal.remarks.end())),
               context.emitter(own));
  }
}

void TemperaturePoints::emit_named(std::size_t point, const Row& appraised,
                                   const Emit& emit) const {
  const auto whole = [&](std::size_t column) { return std::get<std::int64_t>(appraised[column]); };
  cgt::Appraisal appraisal{
      {static_cast<std::uint64_t>(whole(kDigest)), static_cast<std::uint64_t>(whole(kDigest + 1))},
      std::get<std::string>(appraised[kValueText]),
      std::get<Dyadic>(appraised[kMeanValue]),
      std::get<Dyadic>(appraised[kHeat])};
  for (const Cell& remark : std::span(appraised).subspan(kMicroseconds + 1))
    appraisal.remarks.push_back(std::get<std::string>(remark));
  if (appraisal.text->empty()) appraisal.text.reset();
  const Scope& scope = scopes_[point / named_];
  const std::size_t place = point % named_;
  Tally tally(report_, scope.key,
              {scope.first_shard + place / batch_, static_cast<std::int64_t>(place % batch_)},
              emit);
  tally.add(static_cast<int>(whole(kCellsInPlay)), appraisal, [&] { return text_of_(place); });
  tally.finish(emit, static_cast<double>(whole(kMicroseconds)) / 1e6);
  emit(kAppraisals, appraised);
}

Identity TemperaturePoints::identity(std::size_t point) const {
  const Identity scope = report_.more.added_to(
      identify(scopes_[point / for_each_scope()].identity, report_.value_bytes));
  const std::size_t own = point % for_each_scope();
  if (named_ > 0) return identify(scope, "named", text_of_(own));
  if (own > 0) return identify(scope, "positions");
  return identify(scope, "counts", report_.hottest, report_.keep_values);
}

std::string TemperaturePoints::name(std::size_t point,
                                    const std::vector<TableSchema>& tables) const {
  const std::size_t own = point % for_each_scope();
  const Row scope = key(point, kPositions);
  if (named_ == 0) return listed({key_text(tables[kPositions], scope), own > 0 ? "positions" : ""});
  if (report_.has_cells) return text_of_(own);
  return key_text(tables[kPositions], extended(scope, {text_of_(own)}));
}

void TemperaturePoints::adopt(const KeptRow& kept, const std::vector<TableSchema>& tables,
                              const Emit& emit) const {
  if (named_ > 0) {
    emit_named(kept.point, kept.row, emit);
    return;
  }
  if (kept.table != kValues) {
    Points::adopt(kept, tables, emit);
    return;
  }
  const Scope& scope = scopes_[kept.point / for_each_scope()];
  Row row = kept.row;
  std::ranges::copy(scope.key, row.begin());
  row.end()[-kValueShard] = integer_cell(scope.first_shard + kept.piece.value_or(0));
  // A result's values are distinct and in order, so their places will do for the rest.
  if (!kept.piece) row.end()[-kValueIndex] = row.end()[-kValueDigest] = integer_cell(kept.step);
  emit(kValues, row);
}

Row TemperaturePoints::shown_key(const Row& row) const {
  Row shown;
  for (std::size_t i = 0; i < report_.scope.size(); ++i) {
    if (!report_.scope[i].hidden) shown.push_back(row[i]);
  }
  return shown;
}

std::size_t TemperaturePoints::point_of(const Row& row) const {
  return by_shown_key_.at(shown_key(row)) * for_each_scope();
}

}  // namespace gamesweep::temperatures_kind
