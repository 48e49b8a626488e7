#pragma once

#include <vector>

#include "core/catalog/lookahead.hpp"
#include "runners/model/experiment.hpp"

// The tables of kind = "learn".
namespace gamesweep::learn {

enum Table : std::uint8_t { kSummary, kComparisons, kWeights };

// `key` has the parameters and the position.
std::vector<TableSchema> tables_for(std::vector<Column> key, bool compares, bool keeps_weights);

// Judges models by the moves that they choose, one ply ahead, in the positions held out.
class Examination {
 public:
  // What each position's chosen move loses.
  using Costs = std::vector<std::int64_t>;

  explicit Examination(const lookahead::Roots& held_out);

  [[nodiscard]] Costs costs(const Model& model, Workspace& workspace) const;
  // The last cells of a row of `summary`, and of `comparisons`.
  [[nodiscard]] Row summary(const Costs& costs) const;
  static Row comparison(const Costs& linear, const Costs& signature);

 private:
  const lookahead::Roots& roots_;
  std::vector<Costs> move_costs_;  // By position, and then by move.
  std::int64_t critical_ = 0;
  double random_losses_ = 0;
};

}  // namespace gamesweep::learn
