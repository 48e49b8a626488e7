#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runners/model/points/identity.hpp"
#include "runners/model/table.hpp"

namespace gamesweep {

// Whose a row is. A shard must emit the rows of a `stream` table in order of step, then of point.
struct Tag {
  std::uint64_t point = 0;
  // Needed only where the rows of several points take turns. It must not depend on the other
  // points, and must go on rising from one shard of the point to the next. In a `top` table it
  // only breaks ties, and need not rise.
  std::uint64_t step = 0;
};

// Takes one point's rows. The number indexes Experiment::tables.
using Emit = std::function<void(std::size_t, const Row&)>;

// A row that a point of the same identity gave under an earlier config. Where it comes from a
// result's table, its hidden cells are 0.
struct KeptRow {
  std::size_t point = 0;  // The one that it now serves.
  std::size_t table = 0;
  const Row& row;
  std::uint64_t step = 0;            // Or, with Keeping::looked_up, the row's place in its table.
  std::optional<std::size_t> piece;  // Which of the point's shards gave it; none from a result.
};

// What lets `--update` keep part of an experiment. A point is the least that can be kept, such as
// one rule on one pool and parts. They are numbered through the plan's shards, from 0.
class Points {
 public:
  virtual ~Points() = default;

  // Of everything that decides the point's rows after their keys, and how it is cut into shards.
  // Names and places in lists are left out.
  [[nodiscard]] virtual Identity identity(std::size_t point) const = 0;
  // For people. `tables` are the experiment's.
  [[nodiscard]] virtual std::string name(std::size_t point,
                                         const std::vector<TableSchema>& tables) const = 0;
  // The first cells of the point's rows in a table: at least all that another config could change.
  [[nodiscard]] virtual Row key(std::size_t point, std::size_t table) const = 0;
  // Emits what the row becomes in `tables`: by default, the point's key and the row's last cells.
  virtual void adopt(const KeptRow& kept, const std::vector<TableSchema>& tables,
                     const Emit& emit) const;
  // For a row of a table with Keeping::looked_up.
  [[nodiscard]] virtual std::size_t point_of(const Row& row) const;
};

// "parts = 3, rule = hottest", from the cells that a row starts with.
std::string key_text(const TableSchema& schema, const Row& key);
// Joins those that are not empty, as that does.
std::string listed(std::vector<std::string> settings);

}  // namespace gamesweep
