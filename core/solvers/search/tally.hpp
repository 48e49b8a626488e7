#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "core/solvers/search/search.hpp"

namespace gamesweep::search {

using Bounds = ValueRange<std::int64_t>;

// What one search has proved so far, in the game's own values, on its way to whoever looks on. Its
// threads may share it.
class Tally {
 public:
  // A search counts its nodes about this often.
  static constexpr std::uint64_t kNodesAtOnce = 1 << 14;
  using Listener = std::function<void(std::uint64_t nodes, Bounds)>;

  explicit Tally(Bounds known = {INT64_MIN, INT64_MAX}, Listener listener = {})
      : bounds_(known), listener_(std::move(listener)) {}

  void at_least(std::int64_t value) {
    const std::scoped_lock lock(mutex_);
    bounds_.low = std::max(bounds_.low, value);
  }
  void at_most(std::int64_t value) {
    const std::scoped_lock lock(mutex_);
    bounds_.high = std::min(bounds_.high, value);
  }
  [[nodiscard]] Bounds bounds() const {
    const std::scoped_lock lock(mutex_);
    return bounds_;
  }
  void count(std::uint64_t nodes) const {
    if (listener_) listener_(nodes, bounds());
  }

  // A search on one thread adds the path to each position that it enters, up to so many.
  std::size_t most_visits = 0;
  std::vector<Path> visits;
  [[nodiscard]] bool wants_visits() const { return visits.size() < most_visits; }

 private:
  mutable std::mutex mutex_;
  Bounds bounds_;
  Listener listener_;
};

// Tells a search on one thread when to turn to its budget and its tally.
class Pacer {
 public:
  Pacer(std::uint64_t node_budget, Tally& tally) : node_budget_(node_budget), tally_(tally) {}

  [[nodiscard]] bool is_due(std::uint64_t nodes) const { return nodes >= next_; }
  [[nodiscard]] std::uint64_t next() const { return next_; }
  // False when the budget is spent.
  bool goes_on(std::uint64_t nodes) {
    if (nodes >= counted_ + Tally::kNodesAtOnce)
      tally_.count(nodes - std::exchange(counted_, nodes));
    next_ = tally_.wants_visits() ? 0 : std::min(node_budget_, counted_ + Tally::kNodesAtOnce);
    return nodes < node_budget_;
  }

 private:
  std::uint64_t node_budget_;
  Tally& tally_;
  std::uint64_t counted_ = 0;
  std::uint64_t next_ = 0;
};

}  // namespace gamesweep::search
