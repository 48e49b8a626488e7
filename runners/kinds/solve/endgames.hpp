#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/catalog/tables.hpp"
#include "runners/kinds/common/spares.hpp"
#include "runners/kinds/solve/methods.hpp"

namespace gamesweep::solve_kind {

// The key `endgame`: for each set of parameters, a retrograde table at which alpha-beta stops.
// Any process may run any shard, so a shard solves the table unless an earlier one has left it.
class Endgames {
 public:
  struct Solved {
    const Arena* arena = nullptr;
    std::unique_ptr<const Endgame> table;
  };

  void declare(OptionSet& options);
  void prepare(const OptionSet& options, const GameInstances& games, const Methods& methods,
               Plan& plan);

  [[nodiscard]] bool wanted() const { return text_.has_value(); }
  [[nodiscard]] const std::optional<std::string>& text() const { return text_; }
  [[nodiscard]] const TablePlan& plan_of(std::size_t instance) const { return plans_[instance]; }

  // Empty unless `wanted`.
  Solved take(const Arena& arena, const ShelfRequest& shelf, ShardContext& context);
  void put_back(Solved solved) { spares_.put_back(std::move(solved)); }
  void clear() { spares_.clear(); }

 private:
  std::optional<std::string> text_;
  std::vector<TablePlan> plans_;
  Spares<Solved> spares_;
};

}  // namespace gamesweep::solve_kind
