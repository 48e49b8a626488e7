#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/games/heaps/period.hpp"
#include "runners/model/experiment.hpp"

namespace gamesweep::heaps {

enum class Algorithm : std::uint8_t { sparse_space, plain };
inline constexpr std::array kAlgorithms{
    Term{"sparse-space", "Tries only the splits that can matter, with vector instructions"},
    Term{"plain", "Tries every move of every heap"}};

// A game's nim values, up to some heap or to where they prove a period.
struct Sequence {
  // With the room for a list to grow, and to seek a period.
  static constexpr std::uint64_t kBytesAHeap = 10;
  // A shard has room for so many. A period may end the work early, so the rest is taken as needed.
  static constexpr std::uint64_t kHeapsAssured = 1 << 20;

  // Posts what it has found now and then, under `label`, and goes on from an earlier attempt's
  // posts. `report` takes the share that is done.
  static Sequence compute(const Rules& rules, std::size_t last_heap, Algorithm algorithm,
                          std::uint64_t label, ShardContext& context,
                          const std::function<void(double)>& report);

  [[nodiscard]] NimValue at(std::size_t heap) const {
    return values[heap < values.size() ? heap
                                       : period->start + (heap - period->start) % period->length];
  }

  std::vector<NimValue> values;
  std::optional<Period> period;
  std::unique_ptr<MemoryLease> lease;
};

}  // namespace gamesweep::heaps
