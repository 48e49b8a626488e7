#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/catalog/puzzles/puzzle.hpp"
#include "runners/model/experiment.hpp"

// The tables of kind = "puzzle".
namespace gamesweep::puzzle {

enum Table : std::uint8_t {
  kPositions,
  kDistances,
  kHeuristics,
  kTimings,
  kSummary,
  kDisagreements
};

std::vector<TableSchema> tables_for(const std::vector<Column>& params, bool has_table);

// A row of `positions`, after the method. With no answer, the budget ran out.
Row answer_cells(const std::optional<Answer>& answer, const Effort& effort);

// Emits `distances` and `heuristics`. The names are those of the `heuristics`.
void emit_survey(const Solver& solver, const std::vector<std::size_t>& heuristics,
                 const std::vector<std::string>& names, const Row& params, const Emit& emit);

// Takes the rows of `positions` in order, checks each position's against each other and against
// any stated length, and sums them.
class Review {
 public:
  // For each instance, the stated length of each of its positions.
  using Stated = std::vector<std::vector<std::optional<std::int64_t>>>;

  Review(Stated stated, std::size_t methods, std::vector<Rows>& tables)
      : stated_(std::move(stated)), totals_(methods), tables_(tables) {}

  void operator()(const Row& row);

 private:
  struct Totals {
    std::int64_t solved = 0;
    std::int64_t unsolvable = 0;
    std::int64_t length = 0;
    std::int64_t nodes = 0;
    std::int64_t overestimates = 0;
    std::int64_t too_long = 0;
    std::int64_t branched = 0;
    double branching = 0;
  };

  void review_position();
  void end_instance();

  Stated stated_;
  std::vector<Totals> totals_;
  std::vector<Rows>& tables_;
  Rows rows_;  // Of the present position.
  std::size_t instance_ = 0;
  std::size_t position_ = 0;
};

}  // namespace gamesweep::puzzle
