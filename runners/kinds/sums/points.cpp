#include "runners/kinds/sums/points.hpp"

namespace gamesweep::sums_kind {

std::optional<std::size_t> SumsPoints::first_needed(std::size_t rule, const Needs& needs) const {
  for (std::size_t point = of_costs(rule); point < of_costs(rule + 1); ++point) {
    if (needs(point)) return point;
  }
  return std::nullopt;
}

Cast SumsPoints::cast_for(const Needs& needs) const {
  Cast cast{.node_budget = report_.node_budget};
  for (std::size_t rule = 0; rule < report_.rules.size(); ++rule) {
    if (report_.node_budget || first_needed(rule, needs)) cast.numbers.push_back(rule);
  }
  if (cast.numbers.size() == report_.rules.size()) {
    cast.lineup = report_.lineup;
    return cast;
  }
  std::vector<sums::Rule> rules;
  rules.reserve(cast.numbers.size());
  for (const std::size_t rule : cast.numbers) rules.push_back(report_.rules[rule]);
  cast.lineup = {rules, report_.bounds};
  return cast;
}

SumsPoints::Point SumsPoints::at(std::size_t point) const {
  const std::size_t own = point % in_a_shard();
  const std::size_t rule = own / for_each_rule();
  Point found{report_.boards.wholes()[point / in_a_shard()], rule, {}, own == of_lines(rule)};
  if (own != of_costs(rule) && !found.is_lines) found.bound = own - of_bound(rule, 0);
  return found;
}

Identity SumsPoints::identity(std::size_t point) const {
  const auto [whole, rule, bound, is_lines] = at(point);
  Identity played =
      identify(whole.identity(), report_.rules[rule].definition(), report_.budget_identity);
  if (bound) {
    return identify(played, "bound", report_.bounds[*bound].definition(), report_.witnesses);
  }
  if (report_.has_outcomes()) played = identify(played, "outcomes");
  if (is_lines) return identify(played, "lines", report_.keep_lines, report_.find_mistakes);
  return identify(played, "costs", report_.group_by, report_.find_mistakes,
                  report_.boards.has_samples());
}

std::string SumsPoints::name(std::size_t point, const std::vector<TableSchema>& tables) const {
  const auto [whole, rule, bound, is_lines] = at(point);
  Row rest{integer_cell(rule)};
  if (bound) rest.push_back(integer_cell(*bound));
  return listed({whole.name(tables[kBounds], rest), is_lines ? "lines" : ""});
}

Row SumsPoints::key(std::size_t point, std::size_t table) const {
  const auto [whole, rule, bound, is_lines] = at(point);
  Row cells = whole.key();
  if (table == kTimings) return cells;
  cells.push_back(integer_cell(rule));
  if (bound) cells.push_back(integer_cell(*bound));
  return cells;
}

}  // namespace gamesweep::sums_kind
