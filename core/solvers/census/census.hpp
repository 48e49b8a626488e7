#pragma once

#include <algorithm>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "core/memory/budgeted_map.hpp"
#include "core/solvers/census/walker.hpp"
#include "core/util/workspace.hpp"

namespace gamesweep::search {

// Counts paths and positions ply by ply. Paths that meet in one position go on together.
template <Ruleset G>
class Census {
  using Position = typename G::Position;
  using Visit = typename Walker<G>::Visit;
  static constexpr std::size_t kKeyWords = std::tuple_size_v<typename G::Key>;
  using Key = PositionKey<kKeyWords + (Banked<G> || GainsInPlay<G> ? 1 : 0)>;

 public:
  Census(const G& game, const CensusSettings& settings, Workspace& workspace, MemoryBudget& memory)
      : game_(game), settings_(settings), workspace_(workspace), memory_(memory) {}

  // Throws UnfinishedCensus when the positions of a ply outgrow the memory.
  std::vector<PlyCount> run(const Position& root) {
    Layer layer = new_layer(1);
    const Visit start{root, 1, true};
    layer[0].visits[key_of(start)] = start;
    std::size_t finished = 0;
    try {
      while (const std::int64_t positions = positions_in(layer)) {
        const std::optional<OutOfMemory> failure = advance(layer, finished, positions);
        counts_[finished++].positions = positions;
        if (failure) throw OutOfMemory(*failure);
      }
    } catch (const OutOfMemory& error) {
      if (finished == 0 || !settings_.distinct) throw;
      counts_.resize(finished);
      throw UnfinishedCensus(error, counts_);
    }
    if (!settings_.distinct) {
      for (PlyCount& count : counts_) count.positions = -1;
    }
    return counts_;
  }

 private:
  using Visits = BudgetedMap<Key, Visit>;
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

  // Counts a layer, and puts the next in its place. It is counted even if the next does not fit.
  std::optional<OutOfMemory> advance(Layer& layer, std::size_t ply, std::int64_t positions) {
    // Without distinct positions, layers only spread the work, and each position is then walked.
    const bool walks = !settings_.distinct && positions >= kEnoughToSpread;
    Layer next = new_layer(positions < 100 ? 1 : 256);
    const auto count_the_rest = [&](bool is_last) {
      workspace_.for_each(layer.size(), [&](std::size_t index) {
        walks ? walk_from(layer[index], ply) : expand(layer[index], ply, is_last, next);
        layer[index].visits = Visits(memory_);
      });
    };
    try {
      count_the_rest(ply == settings_.depth);
    } catch (const OutOfMemory& error) {
      if (!settings_.distinct) throw;
      next.clear();
      count_the_rest(true);
      return error;
    }
    layer = std::move(next);
    return std::nullopt;
  }

  [[nodiscard]] std::int64_t positions_in(const Layer& layer) const {
    std::size_t positions = 0;
    if constexpr (GainsInPlay<G>) {
      BudgetedMap<typename G::Key, bool> whatever_the_lead(memory_);
      for (const Partition& partition : layer) {
        for (const auto& [key, visit] : partition.visits) {
          whatever_the_lead[census_key(game_, visit.position, settings_)] = true;
        }
      }
      positions = whatever_the_lead.size();
    } else {
      for (const Partition& partition : layer) positions += partition.visits.size();
    }
    return static_cast<std::int64_t>(positions);
  }

  [[nodiscard]] Key key_of(const Visit& visit) const {
    const typename G::Key own = census_key(game_, visit.position, settings_);
    Key key{};
    std::copy(own.begin(), own.end(), key.begin());
    if constexpr (Banked<G>) {
      key.back() = static_cast<std::uint64_t>(game_.banked(visit.position)) * 2 +
                   (visit.first_player_moves ? 1 : 0);
    } else if constexpr (GainsInPlay<G>) {
      key.back() = static_cast<std::uint64_t>(visit.lead) * 2 + (visit.first_player_moves ? 1 : 0);
    }
    return key;
  }

  void expand(const Partition& from, std::size_t ply, bool is_last, Layer& next) {
    constexpr std::size_t kBatch = 64;
    std::vector<Batch> batches(next.size());
    Walker<G> walker(game_);
    for (const auto& [_, visit] : from.visits) {
      if (is_last) {
        walker.count_last(visit, 0);
        continue;
      }
      for (const auto& move : walker.count(visit, 0)) {
        const Visit child = walker.after(visit, move);
        const Key key = key_of(child);
        // The maps place by hash_key, so partitions must go by something else.
        const std::size_t index = mix(hash_key(key)) & (next.size() - 1);
        batches[index].emplace_back(key, child);
        if (batches[index].size() == kBatch) flush(batches[index], next[index]);
      }
    }
    for (std::size_t index = 0; index < next.size(); ++index) flush(batches[index], next[index]);
    record(walker, ply);
  }

  static void flush(Batch& batch, Partition& into) {
    const std::scoped_lock lock(into.mutex);
    for (const auto& [key, visit] : batch) into.visits.prefetch(key);
    for (const auto& [key, visit] : batch) {
      auto [entry, is_new] = into.visits.try_emplace(key, visit);
      if (!is_new) add_paths(entry.value().paths, visit.paths);
    }
    batch.clear();
  }

  void walk_from(const Partition& from, std::size_t first_ply) {
    Walker<G> walker(game_);
    for (const auto& [key, visit] : from.visits) {
      walker.walk(visit, settings_.depth - first_ply);
    }
    record(walker, first_ply);
  }

  void record(const Walker<G>& walker, std::size_t first_ply) {
    const std::scoped_lock lock(mutex_);
    walker.add_to(counts_, first_ply);
  }

  const G& game_;
  CensusSettings settings_;
  Workspace& workspace_;
  MemoryBudget& memory_;
  std::mutex mutex_;
  std::vector<PlyCount> counts_;
};

}  // namespace gamesweep::search
