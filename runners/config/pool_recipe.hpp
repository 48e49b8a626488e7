#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/catalog/formulas.hpp"
#include "core/options/options.hpp"
#include "core/sums/pools/generators.hpp"

namespace gamesweep {

// A pool that is written as a table of keys: where its games come from, and which it keeps.
struct PoolRecipe {
  enum class Origin : std::uint8_t { file, pool, table, all, random, gaps, fresh };
  enum class Generator : std::uint8_t { all, random, gaps };

  // Refuses a key that does not go with the origin.
  static PoolRecipe read(const Value& keys);
  // Every key, whatever the origin.
  void declare(OptionSet& options);

  // For `all`, `random` and `gaps`.
  [[nodiscard]] std::vector<std::string> generate() const;
  // For `gaps` and `fresh`.
  [[nodiscard]] pools::GapShape gap_shape() const { return {*depth, gaps}; }
  // For `fresh`, which has no members: the keys that stand for them in the resolved config.
  [[nodiscard]] Value resolved() const;
  // For `file` and `pool`: those that pass the filter, as written.
  [[nodiscard]] std::vector<Value> filtered(std::vector<Value> members) const;
  // Those that pass `keep`, each changed by `map`. Of those that it makes equal, the first stays.
  [[nodiscard]] std::vector<Value> mapped(const std::vector<Value>& members) const;
  [[nodiscard]] bool has_formulas() const { return map || !keep.empty(); }

  Origin origin = Origin::file;
  Value file;
  std::optional<std::string> pool;
  std::optional<std::string> table;
  Value result;
  Value column;
  Value where;
  std::optional<Generator> generator;
  std::optional<std::int64_t> depth;
  std::vector<Dyadic> leaves;
  std::optional<std::int64_t> most_options;
  std::optional<std::int64_t> count;
  std::int64_t spread = pools::TreeShape{}.spread;
  std::vector<pools::GapShape::Range> gaps;
  bool is_fresh = false;
  std::int64_t seed = 1;
  pools::Filter filter;
  std::vector<GameTest> keep;
  std::optional<Formula> map;
  std::optional<std::int64_t> limit;
};

}  // namespace gamesweep
