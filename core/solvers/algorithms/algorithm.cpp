#include "core/solvers/algorithms/algorithm.hpp"

#include <memory>

#include "core/sums/rules/rule.hpp"

namespace gamesweep {

Verdict Valuation::verdict(std::int64_t value) const {
  if (is_scoring) return {offset + unit * value};
  return {sign_of(value), value == 0 ? Verdict::kNoDistance : distance_of(value)};
}

Method method_of(const Algorithm& algorithm, const std::string& name, const sums::RuleBook& book) {
  if (!algorithm.plays_rules) return {&algorithm, std::string(algorithm.name)};
  auto rule = std::make_shared<const sums::Rule>(sums::Rule::parse(name, book));
  return {.algorithm = &algorithm, .name = rule->text(), .rule = rule};
}

Method method_of(const Algorithm& algorithm, const std::string& name) {
  return method_of(algorithm, name, {});
}

}  // namespace gamesweep
