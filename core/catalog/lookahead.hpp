#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/solvers/learn/draw.hpp"
#include "core/solvers/learn/model.hpp"
#include "core/solvers/lookahead/settings.hpp"
#include "core/util/workspace.hpp"

namespace gamesweep::lookahead {

// What a move is worth to its player under best play, as in a Verdict.
struct TrueWorth {
  std::int64_t value = 0;
  std::int64_t distance = -1;
};

// Some positions to look ahead from. Many threads may ask at once.
class Roots {
 public:
  virtual ~Roots() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual std::string text(std::size_t root) const = 0;
  // Moves go by their place in the natural order.
  [[nodiscard]] virtual std::string move_text(std::size_t root, std::size_t move) const = 0;
  // One for each move; none without a table.
  [[nodiscard]] virtual std::vector<TrueWorth> true_worths(std::size_t root) const = 0;
  [[nodiscard]] virtual Choice choose(std::size_t root, const Settings& settings) const = 0;
};

// The unfinished positions of a retrograde table: all, or a seeded sample.
struct TableScope {
  std::optional<std::uint64_t> samples;
  std::uint64_t seed = 0;
};

struct Task {
  std::vector<std::size_t> positions;     // The arena's.
  std::optional<std::size_t> table;       // The one whose table holds them all, and judges them.
  std::optional<TableScope> table_scope;  // Takes the roots from the table instead.
};

// Takes each batch of roots, and the share of the task's roots that are done once it is.
using RootsVisitor = std::function<void(const Roots&, double)>;

// Takes, for each seed in turn, the examples to train on and the roots that were held out.
using SampleVisitor = std::function<void(std::span<const learn::Example>, const Roots&)>;

// Depth-limited searches from an arena's positions.
class Searches {
 public:
  virtual ~Searches() = default;

  // By ply, from 0 to `depth`.
  [[nodiscard]] virtual std::vector<double> estimate_paths(std::size_t position,
                                                           int depth) const = 0;
  // The workspace serves the table. No batch has more than `batch_size` roots.
  virtual void visit_roots(const Task& task, std::size_t batch_size, Workspace& workspace,
                           const RootsVisitor& visit) const = 0;
  // Draws from the table of a position, in a game that has features.
  virtual void visit_samples(std::string_view position, const learn::Sampling& sampling,
                             Workspace& workspace, const SampleVisitor& visit) const = 0;
};

}  // namespace gamesweep::lookahead
