#pragma once

#include <algorithm>
#include <deque>
#include <mutex>
#include <vector>

#include "core/base/key_map.hpp"
#include "core/base/workspace.hpp"
#include "core/game/values.hpp"
#include "core/search/ply_count.hpp"

namespace gamesweep::search {

// Counts paths and positions ply by ply. Paths that meet in one position go on together.
template <Ruleset G>
class Census {
  using Position = typename G::Position;
  static constexpr std::size_t kKeyWords = std::tuple_size_v<typename G::Key>;
  using Key = PositionKey<kKeyWords + (Banked<G> ? 1 : 0)>;

 public:
  Census(const G& game, const CensusSettings& settings, Workspace& workspace, MemoryBudget& memory)
      : game_(game), settings_(settings), workspace_(workspace), memory_(memory) {}

  std::vector<PlyCount> run(const Position& root) {
    // Without distinct positions, layers only spread the work, and each position is then walked.
    constexpr std::int64_t kEnoughToSpread = 2000;
    Layer layer = new_layer(1);
    const Visit start{root, 1, true};
    layer[0].visits[key_of(start)] = start;
    for (std::size_t ply = 0;; ++ply) {
      std::int64_t positions = 0;
      for (const Partition& partition : layer) {
        positions += static_cast<std::int64_t>(partition.visits.size());
      }
      if (positions == 0) break;
      const bool walks = !settings_.distinct && positions >= kEnoughToSpread;
      Layer next = new_layer(positions < 100 ? 1 : 256);
      workspace_.for_each(layer.size(), [&](std::size_t index) {
        walks ? walk_from(layer[index], ply) : expand(layer[index], ply, next);
        layer[index].visits = Visits(memory_);
      });
      counts_[ply].positions = positions;
      layer = std::move(next);
    }
    if (!settings_.distinct) {
      for (PlyCount& count : counts_) count.positions = -1;
    }
    return counts_;
  }

 private:
  struct Visit {
    Position position;
    std::int64_t paths;
    bool first_player_moves;
  };
  using Visits = KeyMap<Key, Visit>;
  struct Partition {
    explicit Partition(MemoryBudget& memory) : visits(memory) {}
    std::mutex mutex;
    Visits visits;
  };
  using Layer = std::deque<Partition>;
  using Batch = std::vector<std::pair<Key, Visit>>;

  Layer new_layer(std::size_t partitions) {
    Layer layer;
    for (std::size_t i = 0; i < partitions; ++i) layer.emplace_back(memory_);
    return layer;
  }

  [[nodiscard]] Key key_of(const Visit& visit) const {
    typename G::Key own = game_.key(visit.position);
    if constexpr (Symmetric<G>) {
      if (settings_.symmetry) own = game_.symmetric_key(visit.position);
    }
    Key key{};
    std::copy(own.begin(), own.end(), key.begin());
    if constexpr (Banked<G>) {
      key.back() = static_cast<std::uint64_t>(game_.banked(visit.position)) * 2 +
                   (visit.first_player_moves ? 1 : 0);
    }
    return key;
  }

  [[nodiscard]] Visit after(const Visit& visit, const typename G::Move& move) const {
    const auto step = game_.play(visit.position, move);
    return {step.next, visit.paths, visit.first_player_moves == step.again};
  }

  // Counts the visit in counts[ply], and lists its moves.
  void count(const Visit& visit, std::size_t ply, typename G::Moves& moves,
             std::vector<PlyCount>& counts) const {
    if (counts.size() <= ply) counts.resize(ply + 1);
    game_.moves(visit.position, moves);
    PlyCount& total = counts[ply];
    add_paths(total.paths, visit.paths);
    if (moves.empty()) {
      auto score = game_.final_score(visit.position);
      if constexpr (Banked<G>) score += game_.banked(visit.position);
      const auto result =
          static_cast<std::size_t>(1 - sign_of(visit.first_player_moves ? score : -score));
      add_paths(total.results[result], visit.paths);
    }
  }

  void expand(const Partition& from, std::size_t ply, Layer& next) {
    constexpr std::size_t kBatch = 64;
    std::vector<Batch> batches(next.size());
    std::vector<PlyCount> counts;
    typename G::Moves moves;
    from.visits.for_each([&](const Visit& visit) {
      count(visit, 0, moves, counts);
      if (ply == settings_.depth) return;
      for (const auto& move : moves) {
        const Visit child = after(visit, move);
        const Key key = key_of(child);
        // A map places by the hash's high bits, so partitions must go by others.
        const std::size_t index = mix(hash_key(key)) & (next.size() - 1);
        batches[index].emplace_back(key, child);
        if (batches[index].size() == kBatch) flush(batches[index], next[index]);
      }
    });
    for (std::size_t index = 0; index < next.size(); ++index) flush(batches[index], next[index]);
    record(counts, ply);
  }

  static void flush(Batch& batch, Partition& into) {
    const std::scoped_lock lock(into.mutex);
    for (const auto& [key, visit] : batch) into.visits.prefetch(key);
    for (const auto& [key, visit] : batch) {
      Visit& merged = into.visits[key];
      const std::int64_t earlier = merged.paths;
      merged = visit;
      add_paths(merged.paths, earlier);
    }
    batch.clear();
  }

  void walk_from(const Partition& from, std::size_t first_ply) {
    std::vector<PlyCount> counts;
    std::vector<std::pair<Visit, std::size_t>> stack;
    typename G::Moves moves;
    from.visits.for_each([&](const Visit& visit) { stack.emplace_back(visit, 0); });
    while (!stack.empty()) {
      const auto [visit, further] = stack.back();
      stack.pop_back();
      count(visit, further, moves, counts);
      if (first_ply + further == settings_.depth) continue;
      for (const auto& move : moves) stack.emplace_back(after(visit, move), further + 1);
    }
    record(counts, first_ply);
  }

  void record(const std::vector<PlyCount>& counts, std::size_t first_ply) {
    const std::scoped_lock lock(mutex_);
    counts_.resize(std::max(counts_.size(), first_ply + counts.size()));
    for (std::size_t i = 0; i < counts.size(); ++i) counts_[first_ply + i] += counts[i];
  }

  const G& game_;
  CensusSettings settings_;
  Workspace& workspace_;
  MemoryBudget& memory_;
  std::mutex mutex_;
  std::vector<PlyCount> counts_;
};

}  // namespace gamesweep::search
