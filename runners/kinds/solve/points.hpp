#pragma once

#include <optional>
#include <vector>

#include "runners/kinds/solve/endgames.hpp"
#include "runners/kinds/solve/tables.hpp"

namespace gamesweep::solve_kind {

// One shard's retrograde table.
struct PlannedTable {
  const GameInstances::Instance* instance = nullptr;
  TablePlan plan;
  std::size_t first_point = 0;
  Identity identity;
};

// Each table has a point for its tiers, one for its slots if they are kept, and one for each of its
// positions by each method. Then each search is a point; they are numbered by case, then by method,
// with the parallel ones last.
class SolvePoints final : public Points {
 public:
  static constexpr std::size_t kTiersPoint = 0;
  static constexpr std::size_t kSlotsPoint = 1;

  SolvePoints(const GameInstances& games, const Methods& methods, const Endgames& endgames,
              const Report& report)
      : games_(games), methods_(methods), endgames_(endgames), report_(report) {}

  // Once the methods are prepared, and before the tables are added.
  void sort_methods();
  void add_table(const GameInstances::Instance& instance, TablePlan plan);

  // The methods, by how they run.
  [[nodiscard]] const std::vector<std::size_t>& by_table() const { return by_table_; }
  [[nodiscard]] const std::vector<std::size_t>& by_search() const { return by_search_; }
  [[nodiscard]] const std::vector<std::size_t>& by_team() const { return by_team_; }
  [[nodiscard]] const std::vector<PlannedTable>& tables() const { return tables_; }
  // As a table's shard counts them: the first point of the position with this place in its plan.
  [[nodiscard]] std::size_t of_answer(std::size_t place) const {
    return (report_.keeps_table() ? 2 : 1) + place * by_table_.size();
  }
  [[nodiscard]] Question search(std::size_t number) const {
    const std::size_t alone = games_.case_count() * by_search_.size();
    const std::vector<std::size_t>& methods = number < alone ? by_search_ : by_team_;
    if (number >= alone) number -= alone;
    return {number / methods.size(), methods[number % methods.size()]};
  }

  [[nodiscard]] Identity identity(std::size_t point) const override;
  [[nodiscard]] std::string name(std::size_t point,
                                 const std::vector<TableSchema>& tables) const override;
  // No config changes the rows of a table's own points, and `adopt` makes the others anew.
  [[nodiscard]] Row key(std::size_t /*point*/, std::size_t /*table*/) const override { return {}; }
  void adopt(const KeptRow& kept, const std::vector<TableSchema>& tables,
             const Emit& emit) const override;

 private:
  struct Point {
    const PlannedTable* table = nullptr;  // Null for a search.
    std::size_t own = 0;                  // Its number in the table's shard.
    std::optional<Question> question;     // None for the table's own points.
  };

  [[nodiscard]] Point at(std::size_t point) const;
  [[nodiscard]] Identity identity_of_tiers(const PlannedTable& table) const;

  const GameInstances& games_;
  const Methods& methods_;
  const Endgames& endgames_;
  const Report& report_;
  std::vector<std::size_t> by_table_;
  std::vector<std::size_t> by_search_;
  std::vector<std::size_t> by_team_;
  std::vector<PlannedTable> tables_;
  std::size_t first_search_ = 0;
};

}  // namespace gamesweep::solve_kind
