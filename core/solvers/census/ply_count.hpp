#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/memory/budget.hpp"

namespace gamesweep::search {

struct CensusSettings {
  std::size_t depth = SIZE_MAX;
  bool symmetry = false;
  bool distinct = true;  // Without it, memory stays small and only paths are counted.
};

// A count that passes 2^63 becomes -1, and so does any that it enters.
inline void add_paths(std::int64_t& total, std::int64_t paths) {
  if (total < 0 || paths < 0 || __builtin_add_overflow(total, paths, &total)) total = -1;
}

// A finished game's place in `results`, from the first player's margin.
template <class Margin>
constexpr std::size_t result_index(Margin margin) {
  if (margin == 0) return 1;
  return margin > 0 ? 0 : 2;
}

struct PlyCount {
  std::int64_t paths = 0;
  std::int64_t positions = 0;  // -1 when not counted.
  // Paths that end the game at this ply: won by the first player, drawn, and won by the second.
  std::array<std::int64_t, 3> results{};

  PlyCount& operator+=(const PlyCount& more) {
    add_paths(paths, more.paths);
    for (std::size_t i = 0; i < results.size(); ++i) add_paths(results[i], more.results[i]);
    return *this;
  }
};

// The memory ran out after these plies.
class UnfinishedCensus : public OutOfMemory {
 public:
  UnfinishedCensus(const OutOfMemory& cause, std::vector<PlyCount> plies)
      : OutOfMemory(cause), finished(std::make_shared<std::vector<PlyCount>>(std::move(plies))) {}

  std::shared_ptr<const std::vector<PlyCount>> finished;
};

}  // namespace gamesweep::search
