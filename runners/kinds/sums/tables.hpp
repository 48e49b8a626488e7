#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/cgt/game_store.hpp"
#include "core/sums/rules/bound.hpp"
#include "core/sums/rules/rule.hpp"
#include "runners/kinds/sums/board_sweep.hpp"
#include "runners/kinds/sums/means.hpp"

// What kind = "sums" writes.
namespace gamesweep::sums_kind {

enum class KeepLines : std::uint8_t { none, costly, all };

// In the order of Report::tables.
enum Table : std::uint8_t {
  kSummary,
  kCosts,
  kBounds,
  kWitnesses,
  kRecovered,
  kOverall,
  kLines,
  kTimings,
  kMistakes,
  kThermographs,
  kMeans,
  kMembers,
  kUnsolved,
  kUnsolvedLines,
  kOutcomes  // Only if it is asked for.
};

// The keys that shape the tables.
class Report {
 public:
  BoardSweep boards;
  std::vector<sums::Rule> rules{sums::Rule{}};
  std::vector<sums::Bound> bounds;
  sums::Lineup lineup{{}, {}};  // Of those two, once they are read.
  std::vector<sums::Feature> group_by;
  KeepLines keep_lines = KeepLines::none;
  bool find_mistakes = false;
  std::optional<bool> outcomes;
  std::int64_t witnesses = 5;
  std::optional<std::int64_t> node_budget;
  // A budget leaves out the boards that are too hard for any rule, so each rule then depends on
  // all.
  Identity budget_identity;

  // Once the keys are read.
  void line_up();
  [[nodiscard]] bool keeps_lines() const { return keep_lines != KeepLines::none; }
  [[nodiscard]] bool has_outcomes() const { return outcomes.value_or(false); }
  [[nodiscard]] SolverWork work() const { return {lineup.rules, node_budget}; }
  // What a parameter may not be called.
  [[nodiscard]] std::vector<std::string> reserved_names() const;
  // Only the thermographs of an experiment's first games are kept.
  void add_source(const Source& source, cgt::GameStore& store, const std::vector<cgt::Game>& games);

  [[nodiscard]] std::optional<std::size_t> find_rule(std::string_view text) const;
  [[nodiscard]] bool has_recovered() const {
    return find_rule("hottest") && find_rule("hottest+search");
  }
  [[nodiscard]] std::vector<TableSchema> tables() const;
  [[nodiscard]] std::uint64_t merge_bytes() const;
  void derive_tables(std::vector<Rows>& rows) const;

 private:
  std::set<Row> drawn_;
  Rows thermographs_;
  std::map<Row, PoolScale> scales_;
};

}  // namespace gamesweep::sums_kind
