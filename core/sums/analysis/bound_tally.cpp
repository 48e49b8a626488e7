#include "core/sums/analysis/bound_tally.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace gamesweep::sums {
namespace {

constexpr Score kNoBound = std::numeric_limits<Score>::max();

std::vector<Feature> features_read_by(std::span<const Bound> bounds) {
  std::vector<Feature> features;
  for (std::size_t i = 0; i < kFeatures.size(); ++i) {
    const auto feature = static_cast<Feature>(i);
    if (std::ranges::any_of(bounds, [&](const Bound& bound) { return bound.reads(feature); })) {
      features.push_back(feature);
    }
  }
  return features;
}

}  // namespace

BoundTally::BoundTally(const Followers& followers, const Settings& settings)
    : followers_(followers),
      settings_(settings),
      features_(followers, features_read_by(settings.bounds), settings.counted_slots),
      records_(settings.rules * settings.bounds.size()) {
  std::set<std::size_t> rivals;
  for (const auto& places : settings.lineup.rivals) rivals.insert(places.begin(), places.end());
  rivals_.assign(rivals.begin(), rivals.end());
}

BoundTally::Thresholds BoundTally::evaluate(const LineScores& line) const {
  const FeatureValues features = features_.values_of(key_);
  Thresholds thresholds{.least_of_note = kNoBound};
  for (std::size_t bound = 0; bound < settings_.bounds.size(); ++bound) {
    std::vector<Dyadic> costs;
    for (const std::size_t rival : settings_.lineup.rivals[bound]) {
      costs.push_back(followers_.unscaled(line.optimal - line.by_rule[rival]));
    }
    Threshold threshold{kNoBound, false};
    if (const auto value = settings_.bounds[bound].evaluate(features, costs)) {
      const Rational scaled = *value * Rational(followers_.scale(), 1);
      threshold = {static_cast<Score>(std::clamp<Int128>(scaled.floor(), -1, kNoBound)),
                   scaled.denominator() == 1};
    }
    thresholds.by_bound.push_back(threshold);
    const Score allowed = threshold.highest_allowed;
    thresholds.least_of_note =
        std::min(thresholds.least_of_note, allowed > 0 ? allowed : allowed + 1);
  }
  return thresholds;
}

const BoundTally::Thresholds& BoundTally::thresholds_of(const LineScores& line) {
  constexpr std::size_t kMostKept = 32'768;
  if (const auto found = known_.find(key_); found != known_.end()) return found->second;
  if (known_.size() * (settings_.bounds.size() + 8) > kMostKept) known_.clear();
  return known_[key_] = evaluate(line);
}

void BoundTally::offer(std::vector<Witness>& kept, Score cost, std::span<const std::size_t> board,
                       Side mover) const {
  const auto stays_ahead = [&](const Witness& each) {
    if (each.cost != cost) return each.cost > cost;
    return !settings_.sorts_boards || !std::ranges::lexicographical_compare(board, each.board);
  };
  if (kept.size() == settings_.witnesses) {
    if (kept.empty() || stays_ahead(kept.back())) return;
    kept.pop_back();
  }
  kept.insert(std::ranges::partition_point(kept, stays_ahead),
              {cost, {board.begin(), board.end()}, mover});
}

void BoundTally::add(std::span<const std::size_t> board, std::span<const FollowerId> parts,
                     const BySide<LineScores>& lines) {
  const std::size_t bounds = settings_.bounds.size();
  if (bounds == 0) return;
  features_.write(parts, key_);
  const std::size_t features = key_.size();
  const Thresholds* thresholds = nullptr;
  for (const Side mover : kSides) {
    const LineScores& line = lines[mover];
    key_.resize(features);
    for (const std::size_t rival : rivals_) key_.push_back(line.optimal - line.by_rule[rival]);
    if (thresholds == nullptr || !rivals_.empty()) thresholds = &thresholds_of(line);
    for (std::size_t rule = 0; rule < settings_.rules; ++rule) {
      const Score cost = line.optimal - line.by_rule[rule];
      for (std::size_t bound = 0; cost >= thresholds->least_of_note && bound < bounds; ++bound) {
        const auto [highest_allowed, is_exact] = thresholds->by_bound[bound];
        Record& record = records_[rule * bounds + bound];
        record.met += is_exact && cost > 0 && cost == highest_allowed ? 1 : 0;
        if (cost <= highest_allowed) continue;
        ++record.exceeded;
        offer(record.witnesses, cost, board, mover);
      }
    }
  }
}

}  // namespace gamesweep::sums
