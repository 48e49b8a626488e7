#include "runners/kinds/solve/tables.hpp"

#include <algorithm>
#include <cmath>

#include "core/solvers/algorithms/search_switches.hpp"
#include "runners/kinds/solve/contracts.hpp"

namespace gamesweep::solve_kind {
namespace {

// In the order of Report::tables.
enum Table : std::uint8_t {
  kPositions,
  kSummary,
  kOverall,
  kTiers,
  kDistances,
  kSlots,
  kDisagreements,
  kTimings,
  kWrongMoves,
  kMoves,
  kTrace,
  kContracts
};
// The columns of `positions` that follow the method's.
enum InAnswer : std::uint8_t {
  kValue = 0,
  kDistance = 1,
  kNodes = 3,
  kStatus = 4,
  kLeaves = 5,
  kCost = 7,
  kLower = 8,
  kUpper = 9
};
enum Status : std::uint8_t { kSolved, kOutOfNodes, kOutOfDepth };
constexpr std::ptrdiff_t kCellsOfMove = 5;
constexpr std::ptrdiff_t kCellsOfVisit = 2;

// A table may have millions of rows, and each names its root.
constexpr std::size_t kLongestRoot = 200;

// Rounded, so that the last bit of a machine's pow() cannot show.
double branching_factor(const search::Effort& effort) {
  if (effort.plies == 0 || effort.leaves == 0) return kMissing;
  return std::round(
             std::pow(static_cast<double>(effort.leaves), 1 / static_cast<double>(effort.plies)) *
             1e9) /
         1e9;
}

Cell score_cell(const std::optional<Dyadic>& score) {
  return score ? Cell(*score) : Cell(kMissing);
}

// The value and the distance.
Row verdict_cells(const std::optional<Verdict>& verdict, search::Goal goal) {
  if (!verdict) return {kMissing, Verdict::kNotAsked};
  return {verdict->value, goal == search::Goal::distance ? verdict->distance : Verdict::kNotAsked};
}

std::string verdict_text(const Verdict& verdict) {
  return "value " + verdict.value.text() +
         (verdict.distance < 0 ? "" : ", distance " + std::to_string(verdict.distance));
}

bool agree(const Verdict& a, const Verdict& b) {
  return a.value == b.value && (a.distance == b.distance || a.distance == Verdict::kNotAsked ||
                                b.distance == Verdict::kNotAsked);
}

// For the answer of a search that fell short.
bool rules_out(std::span<const Cell> answer, const Method& method, const Verdict& verdict) {
  const auto* lower = std::get_if<Dyadic>(&answer[kLower]);
  const auto* upper = std::get_if<Dyadic>(&answer[kUpper]);
  const bool is_within_depth = answer[kStatus] == integer_cell(kOutOfDepth) &&
                               verdict.distance >= 0 &&
                               verdict.distance <= method.tuning[algorithms::kDepth];
  return is_within_depth || (lower != nullptr && verdict.value < *lower) ||
         (upper != nullptr && verdict.value > *upper);
}

}  // namespace

void Report::declare(OptionSet& options) {
  options.add("keep_table", keep_table_, codec::boolean(),
              "Whether to store every position of each retrograde table");
  options.add("timings", timings_, codec::choice<Timings>({"position", "summary"}),
              "Whether `timings` has a row for each row of `positions`, or of `summary`");
}

bool Report::has_parts() const { return !methods_.all().empty() && games_.game().has_parts; }

bool Report::has_contracts() const {
  return !methods_.all().empty() && games_.game().name == Contracts::kGame;
}

bool Report::has_tables() const {
  return std::ranges::any_of(methods_.all(), [](const Method& method) {
    return method.algorithm->extent == Extent::table;
  });
}

Row Report::by_case(Question question, const std::string& text) const {
  const auto [instance, position] = games_.at(question.case_number);
  Row row{integer_cell(question.case_number), integer_cell(question.method)};
  row = extended(extended(std::move(row), instance.params),
                 games_.position_cells({instance, position}, text));
  row.push_back(integer_cell(instance.arena->parts(position)));
  return extended(std::move(row), methods_.cells(question.method));
}

Row Report::by_size(Question question) const {
  const auto [instance, position] = games_.at(question.case_number);
  const Cell parts = integer_cell(instance.arena->parts(position));
  Row row = extended({integer_cell(instance.first_case), parts, integer_cell(question.method)},
                     instance.params);
  row.push_back(parts);
  return extended(std::move(row), methods_.cells(question.method));
}

Row Report::by_question(Question question, const std::string& text) const {
  const GameInstances::Case which = games_.at(question.case_number);
  return extended(extended(which.instance.params, games_.position_cells(which, text)),
                  methods_.cells(question.method));
}

std::span<const Cell> Report::answer_in(const Row& row) const {
  return std::span(row).last(10 + (methods_.has_counters() ? 5U : 0U) +
                             (methods_.details().line ? 1U : 0U));
}

void Report::emit_answer(const Emit& emit, const Row& row, const Row& size,
                         bool shares_nodes) const {
  const std::span<const Cell> answer = answer_in(row);
  const auto* found = std::get_if<Dyadic>(&answer[kValue]);
  const bool solved = found != nullptr;
  const Dyadic value = solved ? *found : 0;
  const auto count = [&](InAnswer column) {
    return std::max<std::int64_t>(std::get<std::int64_t>(answer[column]), 0);
  };
  const Row totals{integer_cell(1),
                   integer_cell(solved),
                   integer_cell(value > 0),
                   integer_cell(solved && value == 0),
                   integer_cell(value < 0),
                   shares_nodes ? 0 : count(kNodes),
                   count(kLeaves),
                   value,
                   answer[kCost]};
  const Row& settings = methods_.cells(static_cast<std::size_t>(std::get<std::int64_t>(row[1])));
  emit(kPositions, row);
  emit(kSummary, extended(size, totals));
  emit(kOverall, extended(extended({row[1]}, settings), totals));
}

Row Report::answer_cells(const Method& method, const Solution& solution) const {
  const search::Effort& effort = solution.effort;
  // What several threads count differs from run to run.
  const auto count = [&](std::uint64_t number) {
    return is_parallel(method) ? integer_cell(-1) : integer_cell(number);
  };
  Status status = solution.lacks_depth ? kOutOfDepth : kOutOfNodes;
  if (solution.verdict) status = kSolved;
  const bool has_factor = status == kSolved && !is_parallel(method);
  const auto [lower, upper] = solution.bounds();
  Row cells = extended(verdict_cells(solution.verdict, method.goal),
                       {solution.best_move, count(effort.nodes), integer_cell(status),
                        count(effort.leaves), has_factor ? branching_factor(effort) : kMissing,
                        solution.cost, score_cell(lower), score_cell(upper)});
  if (methods_.has_counters()) {
    cells = extended(cells, {count(effort.probes), count(effort.hits), count(effort.cutoffs),
                             count(effort.first_move_cutoffs), count(effort.re_searches)});
  }
  if (method.details.line) cells.emplace_back(solution.line);
  return cells;
}

void Report::emit_solution(const Emit& emit, Question question, const Solution& solution,
                           double seconds, const std::string& text) const {
  const Method& method = methods_[question.method];
  const Row start = by_case(question, text);
  const Row size = by_size(question);
  emit_answer(emit, extended(start, answer_cells(method, solution)), size, solution.shares_nodes);
  emit_timing(emit, timings_ == Timings::position ? start : size, seconds,
              integer_cell(solution.effort.nodes));
  for (const auto& [move, verdict, proved] : solution.moves) {
    const Row worth = extended(extended({move}, verdict_cells(verdict, method.goal)),
                               {score_cell(proved.lower), score_cell(proved.upper)});
    emit(kMoves, extended(by_question(question, text), worth));
  }
  for (const std::string& move : solution.wrong_moves)
    emit_wrong_move(emit, question.case_number, move);
  for (std::size_t step = 0; !is_parallel(method) && step < solution.visits.size(); ++step) {
    emit(kTrace,
         extended(by_question(question, text), {integer_cell(step), solution.visits[step]}));
  }
}

void Report::emit_timing(const Emit& emit, const Row& start, const Cell& seconds,
                         const Cell& nodes) const {
  emit(kTimings, extended(start, methods_.has_parallel() ? Row{seconds, nodes} : Row{seconds}));
}

bool Report::times_an_example(const GameInstances::Case& which) const {
  return timings_ == Timings::position && games_.uses_start() && !which.instance.arena->has_start();
}

void Report::adopt(Question question, const KeptRow& kept, bool shares_nodes,
                   const Emit& emit) const {
  const GameInstances::Case which = games_.at(question.case_number);
  const Row& old = kept.row;
  const auto position = [&](std::size_t hidden) {
    return std::get<std::string>(old[hidden + which.instance.params.size()]);
  };
  if (kept.table == kPositions) {
    const std::span<const Cell> answer = answer_in(old);
    emit_answer(emit, extended(by_case(question, position(2)), Row(answer.begin(), answer.end())),
                by_size(question), shares_nodes);
  } else if (kept.table == kTimings) {
    const bool has_nodes = std::holds_alternative<std::int64_t>(old.back());
    emit_timing(emit,
                timings_ == Timings::position
                    ? by_case(question, times_an_example(which) ? position(2) : "")
                    : by_size(question),
                old.end()[has_nodes ? -2 : -1], has_nodes ? old.back() : integer_cell(0));
  } else if (kept.table == kWrongMoves) {
    emit(kWrongMoves, old);
  } else {
    const std::ptrdiff_t own = kept.table == kMoves ? kCellsOfMove : kCellsOfVisit;
    emit(kept.table, extended(by_question(question, position(0)), Row(old.end() - own, old.end())));
  }
}

Row Report::table_start(std::size_t root) const {
  const auto [instance, position] = games_.at(root);
  return extended(instance.params,
                  {abbreviated(instance.arena->position_text(position), kLongestRoot)});
}

void Report::emit_section(const Emit& emit, const Row& table, TableSection section) {
  const Row start = extended(table, {section.name});
  std::sort(section.counts.begin(), section.counts.end(), [](const auto& a, const auto& b) {
    return std::tie(b.verdict.value, a.verdict.distance) <
           std::tie(a.verdict.value, b.verdict.distance);
  });
  std::array<std::int64_t, 3> positions{};  // Wins, draws and losses.
  std::array<std::int64_t, 3> longest{-1, -1, -1};
  for (const auto& [verdict, count, example] : section.counts) {
    const std::size_t result = (verdict.value <= 0 ? 1U : 0U) + (verdict.value < 0 ? 1U : 0U);
    positions[result] += static_cast<std::int64_t>(count);
    longest[result] = std::max(longest[result], verdict.distance);
    emit(kDistances,
         extended(start, {verdict.value, verdict.distance, integer_cell(count), example}));
  }
  const auto [wins, draws, losses] = positions;
  emit(kTiers, extended(start, {integer_cell(section.slots), wins + draws + losses, wins, draws,
                                losses, longest[0], longest[2]}));
}

TableVisitor Report::table_emitter(const Emit& tiers, const Emit& slots, std::size_t root) const {
  const auto [instance, position] = games_.at(root);
  const Row start = table_start(root);
  TableVisitor visitor{
      .wants_examples = instance.arena->position_text(position).size() <= kLongestRoot,
      .details = methods_.details()};
  visitor.section = [tiers, start](TableSection section) {
    emit_section(tiers, start, std::move(section));
  };
  if (!slots) return visitor;
  visitor.slot = [slots, start](const std::string& section, const std::string& text,
                                const Verdict& verdict) {
    slots(kSlots, extended(start, {section, text, verdict.value, verdict.distance}));
  };
  return visitor;
}

void Report::emit_wrong_move(const Emit& emit, std::size_t case_number,
                             const std::string& move) const {
  const auto [instance, position] = games_.at(case_number);
  emit(kWrongMoves, extended(instance.params, {instance.arena->position_text(position), move}));
}

std::uint64_t Report::merge_bytes() const {
  const std::vector<TableSchema> schemas = tables();
  const std::uint64_t by_case =
      games_.case_count() * sorted_row_bytes(schemas[kPositions]) + games_.text_bytes();
  const std::uint64_t by_instance =
      games_.instances().size() * 2 * reduced_row_bytes(schemas[kSummary]);
  return methods_.all().size() * (by_case + by_instance);
}

RowVisitor Report::reviewer(std::size_t table, std::vector<Rows>& tables) const {
  if (table != kPositions) return {};
  return [this, &tables, checking = SIZE_MAX, reference = std::optional<Verdict>(),
          source = std::string(), contracts = Contracts()](const Row& row) mutable {
    const auto number = static_cast<std::size_t>(std::get<std::int64_t>(row[0]));
    const auto [instance, position] = games_.at(number);
    if (std::exchange(checking, number) != number) {
      reference = instance.arena->claim(position);
      source = "as stated";
    }
    const std::span<const Cell> answer = answer_in(row);
    const auto* value = std::get_if<Dyadic>(&answer[kValue]);
    const Method& method = methods_[static_cast<std::size_t>(std::get<std::int64_t>(row[1]))];
    const std::string name =
        method.algorithm->plays_rules ? "optimal play beside " + method.name : method.name;
    const auto disagree = [&](const std::string& result) {
      tables[kDisagreements].push_back(extended(
          instance.params, {instance.arena->position_text(position),
                            source + ": " + verdict_text(*reference), name + ": " + result}));
    };
    if (value == nullptr) {
      if (reference && rules_out(answer, method, *reference)) disagree("its bounds rule that out");
      return;
    }
    if (has_contracts()) contracts.add(instance, position, *value, tables[kContracts]);
    // A rule's value and cost add up to what the sums solver finds optimal.
    const Verdict found{*value + std::get<Dyadic>(answer[kCost]),
                        std::get<std::int64_t>(answer[kDistance])};
    if (reference && !agree(*reference, found)) {
      disagree(verdict_text(found));
    } else if (!reference || reference->distance == Verdict::kNotAsked) {
      reference = found;
      source = name;
    }
  };
}

}  // namespace gamesweep::solve_kind
