#pragma once

#include <functional>
#include <vector>

#include "runners/kinds/sums/tables.hpp"

namespace gamesweep::sums_kind {

// The rules that one shard has to play.
struct Cast {
  std::vector<std::size_t> numbers;  // Their places among the experiment's.
  sums::Lineup lineup{{}, {}};       // Those, and then any others that the bounds read.
  std::optional<std::uint64_t> node_budget;

  [[nodiscard]] SolverWork work() const { return {lineup.rules, node_budget}; }
};

// On each source's boards of each size, a rule has a point for its costs, one for each bound, and
// one for its lines if any are kept. So a bound can go, and the rest stay.
class SumsPoints final : public Points {
 public:
  explicit SumsPoints(const Report& report) : report_(report) {}

  // These four are as a shard counts them.
  [[nodiscard]] std::size_t in_a_shard() const { return of_costs(report_.rules.size()); }
  [[nodiscard]] std::size_t of_costs(std::size_t rule) const { return rule * for_each_rule(); }
  [[nodiscard]] std::size_t of_bound(std::size_t rule, std::size_t bound) const {
    return of_costs(rule) + 1 + bound;
  }
  [[nodiscard]] std::size_t of_lines(std::size_t rule) const {
    return of_bound(rule, report_.bounds.size());
  }

  using Needs = std::function<bool(std::size_t)>;
  // The first of the rule's points that a shard needs, if any.
  [[nodiscard]] std::optional<std::size_t> first_needed(std::size_t rule, const Needs& needs) const;
  [[nodiscard]] Cast cast_for(const Needs& needs) const;

  [[nodiscard]] Identity identity(std::size_t point) const override;
  [[nodiscard]] std::string name(std::size_t point,
                                 const std::vector<TableSchema>& tables) const override;
  [[nodiscard]] Row key(std::size_t point, std::size_t table) const override;

 private:
  struct Point {
    const Batch& whole;
    std::size_t rule;
    std::optional<std::size_t> bound;
    bool is_lines;
  };

  [[nodiscard]] std::size_t for_each_rule() const {
    return 1 + report_.bounds.size() + (report_.keeps_lines() ? 1 : 0);
  }
  [[nodiscard]] Point at(std::size_t point) const;

  const Report& report_;
};

}  // namespace gamesweep::sums_kind
