#include "runners/kinds/puzzle/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace gamesweep::puzzle {
namespace {

constexpr std::int64_t kNotKnown = -2;

// The columns of `positions`, counted back from the end.
enum Back : std::int8_t {
  kPosition = -10,
  kAlgorithm,
  kHeuristic,
  kLength,
  kNodes,
  kExpanded,
  kEstimate,
  kOverestimates,
  kBranching,
  kSolution
};

std::int64_t number_in(const Row& row, Back column) {
  return std::get<std::int64_t>(row.end()[column]);
}

// The b for which b + b^2 + ... + b^length is `nodes`.
double effective_branching(std::uint64_t nodes, std::size_t length) {
  if (length == 0) return kMissing;
  double low = 1;
  auto high = static_cast<double>(nodes);
  for (int round = 0; round < 100; ++round) {
    const double middle = (low + high) / 2;
    double total = 0;
    for (std::size_t ply = 0; ply < length && total <= static_cast<double>(nodes); ++ply)
      total = (total + 1) * middle;
    (total > static_cast<double>(nodes) ? high : low) = middle;
  }
  return low;
}

std::string result_text(const Row& row) {
  return fmt::format("{} with {}: {}{}", std::get<std::string>(row.end()[kAlgorithm]),
                     std::get<std::string>(row.end()[kHeuristic]), number_in(row, kLength),
                     number_in(row, kOverestimates) > 0 ? ", and its heuristic overestimates" : "");
}

}  // namespace

std::vector<TableSchema> tables_for(const std::vector<Column>& params, bool has_table) {
  using enum ColumnType;
  const Column position{"position", text, "Where it starts"};
  const Column algorithm{"algorithm", text, "The algorithm"};
  const Column heuristic{"heuristic", text, "The heuristic"};
  const Column nodes{
      "nodes", integer,
      "Positions generated, but for the way back; for retrograde, in reading its table"};
  const Column overestimates{"overestimates", integer,
                             "Positions of the solution whose estimate passes the moves left"};
  return {
      {"positions", "Each position, by each method", Gather::stream,
       extended(
           params,
           {position,
            algorithm,
            heuristic,
            {"length", integer,
             "The moves of the solution; -1 if there is none, and -2 if `node_budget` ran out"},
            nodes,
            {"expanded", integer, "Positions whose moves were listed"},
            {"estimate", integer,
             "The heuristic's guess at the length; -1 for a board of the wrong parity, and -2 if "
             "the budget ran out"},
            overestimates,
            {"branching_factor", real,
             "That of an even tree with as many nodes, as deep as the solution"},
            {"solution", text, "Its moves, split by spaces. A space within one becomes `_`"}}),
       Headline::when_short},
      {.name = "distances",
       .help = "The retrograde table: every solvable board, or all that a script's positions reach",
       .gather = Gather::stream,
       .columns = extended(
           params, {{"distance", integer, "The fewest moves to a goal; -1 if there is no way"},
                    {"positions", integer, "How many are that far"},
                    {"example", text, "One of them"}}),
       .written = has_table},
      {.name = "heuristics",
       .help = "Each heuristic against that table",
       .gather = Gather::stream,
       .columns = extended(params, {heuristic,
                                    {"positions", integer, "Those that can be solved"},
                                    {"exact", integer, "Those whose distance it gives"},
                                    {"overestimates", integer, "Those for which it gives more"},
                                    {"mean_estimate", real, "What it gives"},
                                    {"mean_distance", real, "The truth"},
                                    {"example", text, "A position that it overestimates most"}}),
       .headline = Headline::always,
       .written = has_table},
      {"timings", "The time of each search, without any tables", Gather::stream,
       extended(params,
                {position, algorithm, heuristic, {"seconds", real, "Seconds on the clock"}})},
      {"summary", "Each method, over all positions", Gather::derived,
       extended(params, {algorithm,
                         heuristic,
                         {"positions", integer, "Those given"},
                         {"solved", integer, "Those with a solution"},
                         {"unsolvable", integer, "Those proved to have none"},
                         {"total_length", integer, "Of the solutions"},
                         nodes,
                         {"mean_branching_factor", real, "Over the solutions that have a move"},
                         overestimates,
                         {"too_long", integer,
                          "Solutions that another method, or a stated length, beats"}}),
       Headline::always},
      {.name = "disagreements",
       .help = "Lengths that differ between methods, or from one stated as `POSITION = 57`",
       .columns = extended(params, {position,
                                    {"one_result", text, "The shortest, or what was stated"},
                                    {"other_result", text, "The other"}}),
       .lists_failures = true}};
}

Row answer_cells(const std::optional<Answer>& answer, const Effort& effort) {
  const Cell nodes = integer_cell(effort.nodes());
  const Cell expanded = integer_cell(effort.expanded());
  if (!answer)
    return {kNotKnown, nodes, expanded, kNotKnown, integer_cell(0), kMissing, std::string()};
  std::vector<std::string> moves = answer->moves;
  for (std::string& move : moves) std::ranges::replace(move, ' ', '_');
  std::int64_t overestimates = 0;
  for (auto left = std::ssize(moves); const std::int32_t estimate : answer->estimates) {
    overestimates += answer->is_solvable && estimate > left-- ? 1 : 0;
  }
  return {integer_cell(answer->is_solvable ? std::ssize(moves) : kUnsolvable),
          nodes,
          expanded,
          integer_cell(answer->estimates[0]),
          overestimates,
          effective_branching(effort.nodes(), moves.size()),
          joined(moves, " ")};
}

void emit_survey(const Solver& solver, const std::vector<std::size_t>& heuristics,
                 const std::vector<std::string>& names, const Row& params, const Emit& emit) {
  struct Guesses {
    std::int64_t exact = 0;
    std::int64_t over = 0;
    std::int64_t total = 0;
    std::int32_t worst_excess = 0;
    std::string worst;
  };
  std::map<std::int32_t, std::pair<std::int64_t, std::string>> counts;
  std::vector<Guesses> guesses(heuristics.size());
  std::int64_t solvable = 0;
  std::int64_t total = 0;
  solver.survey(heuristics, [&](std::int32_t distance, auto estimates, const auto& text) {
    if (auto& [count, example] = counts[distance]; count++ == 0) example = text();
    if (distance == kUnsolvable) return;
    ++solvable;
    total += distance;
    for (std::size_t each = 0; each < guesses.size(); ++each) {
      const std::int32_t excess = estimates[each] - distance;
      guesses[each].exact += excess == 0 ? 1 : 0;
      guesses[each].over += excess > 0 ? 1 : 0;
      guesses[each].total += estimates[each];
      if (excess <= guesses[each].worst_excess) continue;
      guesses[each].worst_excess = excess;
      guesses[each].worst = text();
    }
  });
  for (const auto& [distance, count] : counts)
    emit(kDistances, extended(params, {integer_cell(distance), count.first, count.second}));
  const auto mean = [&](std::int64_t sum) {
    return solvable > 0 ? static_cast<double>(sum) / static_cast<double>(solvable) : kMissing;
  };
  for (std::size_t each = 0; each < guesses.size(); ++each) {
    const Guesses& own = guesses[each];
    emit(kHeuristics, extended(params, {names[each], solvable, own.exact, own.over, mean(own.total),
                                        mean(total), own.worst}));
  }
}

void Review::operator()(const Row& row) {
  rows_.push_back(row);
  if (rows_.size() < totals_.size()) return;
  review_position();
  if (++position_ == stated_.at(instance_).size()) end_instance();
  rows_.clear();
}

void Review::review_position() {
  // As unsigned numbers, no solution and no answer are longer than any.
  const auto length_of = [](const Row& row) {
    return static_cast<std::uint64_t>(number_in(row, kLength));
  };
  const Row& best = *std::ranges::min_element(rows_, {}, [&](const Row& row) {
    return std::pair(number_in(row, kLength) == kNotKnown, length_of(row));
  });
  const std::optional<std::int64_t>& stated = stated_[instance_][position_];
  const std::int64_t expected = stated.value_or(number_in(best, kLength));
  for (std::size_t method = 0; method < rows_.size(); ++method) {
    const Row& row = rows_[method];
    const std::int64_t length = number_in(row, kLength);
    Totals& totals = totals_[method];
    totals.nodes += number_in(row, kNodes);
    if (length == kNotKnown) continue;
    ++(length == kUnsolvable ? totals.unsolvable : totals.solved);
    totals.overestimates += number_in(row, kOverestimates);
    if (length > 0) {
      totals.length += length;
      totals.branching += std::get<double>(row.end()[kBranching]);
      ++totals.branched;
    }
    if (length == expected) continue;
    totals.too_long += expected >= 0 && length > expected ? 1 : 0;
    tables_[kDisagreements].push_back(extended(
        Row(row.begin(), row.end() + kAlgorithm),
        {stated ? fmt::format("stated: {}", *stated) : result_text(best), result_text(row)}));
  }
}

void Review::end_instance() {
  for (std::size_t method = 0; method < rows_.size(); ++method) {
    const Row& row = rows_[method];
    const Totals totals = std::exchange(totals_[method], {});
    tables_[kSummary].push_back(extended(
        Row(row.begin(), row.end() + kPosition),
        {row.end()[kAlgorithm], row.end()[kHeuristic], integer_cell(position_), totals.solved,
         totals.unsolvable, totals.length, totals.nodes,
         totals.branched > 0 ? totals.branching / static_cast<double>(totals.branched) : kMissing,
         totals.overestimates, totals.too_long}));
  }
  ++instance_;
  position_ = 0;
}

}  // namespace gamesweep::puzzle
