#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace gamesweep::learn {
class Model;
}  // namespace gamesweep::learn

// What goes into a depth-limited search, and what comes out.
namespace gamesweep::lookahead {

inline constexpr int kMaxDepth = 1000;
// In a win/loss game, a win n plies after the root is worth kWin - n. No evaluation comes near it.
inline constexpr std::int32_t kWin = 1'000'000;

enum class Ordering : std::uint8_t {
  natural,     // As the game lists its moves.
  random,      // Shuffled at every node.
  evaluation,  // By the static evaluation of each child, except where the children are leaves.
  best,        // By the value that each move will back up: alpha-beta's best case.
  worst,       // The reverse.
};

struct Settings {
  std::size_t evaluation = 0;  // Among the game's.
  int depth = 1;               // An extra turn or a pass is a ply like any other.
  bool prunes = false;
  Ordering ordering = Ordering::natural;
  std::uint64_t seed = 0;
  std::uint64_t node_budget = UINT64_MAX;  // Positions entered, those for ordering included.
  const learn::Model* model = nullptr;     // If given, it is the evaluation.
};

struct Effort {
  std::uint64_t nodes = 0;        // With the root.
  std::uint64_t evaluations = 0;  // Leaves: positions at the depth limit, and finished games.
  std::uint64_t ordering_evaluations = 0;
  int plies = 0;  // The depth of the deepest node.
};

struct Choice {
  std::optional<std::int64_t> value;  // Empty when the node budget ran out.
  // The first move tried that backs up the value, by its place in the natural order.
  std::optional<std::size_t> move;
  Effort effort;
};

}  // namespace gamesweep::lookahead
