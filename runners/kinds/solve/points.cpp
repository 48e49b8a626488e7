#include "runners/kinds/solve/points.hpp"

#include <algorithm>
#include <utility>

namespace gamesweep::solve_kind {

void SolvePoints::sort_methods() {
  for (std::size_t method = 0; method < methods_.all().size(); ++method) {
    if (methods_[method].algorithm->extent == Extent::table) {
      by_table_.push_back(method);
    } else {
      (is_parallel(methods_[method]) ? by_team_ : by_search_).push_back(method);
    }
  }
}

void SolvePoints::add_table(const GameInstances::Instance& instance, TablePlan plan) {
  std::vector<Identity> roots;
  for (const std::size_t position :
       std::span(plan.positions).first(plan.fills_space ? 1 : plan.positions.size())) {
    roots.push_back(games_.identity({instance, position}));
  }
  std::sort(roots.begin() + 1, roots.end());
  const std::size_t points = of_answer(plan.positions.size());
  tables_.push_back({&instance, std::move(plan), first_search_, identify(roots)});
  first_search_ += points;
}

SolvePoints::Point SolvePoints::at(std::size_t point) const {
  if (point >= first_search_) return {.question = search(point - first_search_)};
  const PlannedTable& table =
      std::ranges::upper_bound(tables_, point, {}, &PlannedTable::first_point)[-1];
  const std::size_t own = point - table.first_point;
  if (own < of_answer(0)) return {&table, own};
  const std::size_t answer = own - of_answer(0);
  return {&table, own,
          Question{table.instance->first_case + table.plan.positions[answer / by_table_.size()],
                   by_table_[answer % by_table_.size()]}};
}

// The stated best moves are checked with the tiers.
Identity SolvePoints::identity_of_tiers(const PlannedTable& table) const {
  std::vector<std::size_t> stating = table.plan.positions;
  std::erase_if(stating, [&](std::size_t position) {
    return table.instance->arena->statement(position).best_moves.empty();
  });
  return identify(table.identity, "tiers", games_.identity(*table.instance, stating));
}

Identity SolvePoints::identity(std::size_t point) const {
  const auto [table, own, question] = at(point);
  if (!question) {
    return own == kTiersPoint ? identity_of_tiers(*table) : identify(table->identity, "slots");
  }
  const GameInstances::Case which = games_.at(question->case_number);
  const bool stops = methods_[question->method].algorithm->stops_at_endgame;
  return identify(
      games_.identity(which), methods_.identity(question->method),
      table != nullptr ? table->identity : identify(stops ? endgames_.text() : std::nullopt),
      report_.times_an_example(which));
}

std::string SolvePoints::name(std::size_t point, const std::vector<TableSchema>& /*tables*/) const {
  const auto [table, own, question] = at(point);
  if (!question) {
    return listed({games_.name({*table->instance, table->plan.positions[0]}),
                   own == kTiersPoint ? "tiers" : "table"});
  }
  return listed({games_.name(games_.at(question->case_number)),
                 key_text({.columns = methods_.columns()}, methods_.cells(question->method))});
}

void SolvePoints::adopt(const KeptRow& kept, const std::vector<TableSchema>& /*tables*/,
                        const Emit& emit) const {
  const auto [table, own, question] = at(kept.point);
  if (question) {
    report_.adopt(*question, kept, table != nullptr && own >= of_answer(1), emit);
  } else {
    emit(kept.table, kept.row);
  }
}

}  // namespace gamesweep::solve_kind
