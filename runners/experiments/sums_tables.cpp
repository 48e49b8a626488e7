#include "runners/experiments/sums_tables.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "runners/experiment/reducer.hpp"

namespace gamesweep::sums_kind {
namespace {

using sums::Tally;

// In the order of Report::tables.
enum Table : std::uint8_t {
  kSummary,
  kCosts,
  kBounds,
  kWitnesses,
  kRecovered,
  kOverall,
  kLines,
  kTimings
};
// The columns of `summary`.
enum Summary : std::uint8_t {
  kPool,
  kParts,
  kRule,
  kLineCount,
  kCostlyLines,
  kTotalCost,
  kMaxCost
};

template <class Item>
std::vector<std::string> texts_of(const std::vector<Item>& items) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Item& item : items) texts.push_back(item.text());
  return texts;
}

bool is_count(sums::Feature feature) {
  return feature == sums::Feature::coolest_count || feature == sums::Feature::parts;
}

Column column_for(sums::Feature feature) {
  const Term& term = sums::kFeatures[static_cast<std::size_t>(feature)];
  // The name `parts` is taken by the number of slots.
  return {feature == sums::Feature::parts ? "live_parts" : std::string(term.name),
          is_count(feature) ? ColumnType::integer : ColumnType::score, std::string(term.help),
          Reduce::key};
}

double share(const Dyadic& saved, const Dyadic& recoverable) {
  if (saved == 0 && recoverable == 0) return std::numeric_limits<double>::quiet_NaN();
  return saved.exact_double() / recoverable.exact_double();
}

}  // namespace

std::optional<std::size_t> Report::find_rule(std::string_view text) const {
  return find_name(text, texts_of(rules));
}

std::vector<TableSchema> Report::tables() const {
  using enum ColumnType;
  const Column pool{"pool", text, "The pool; `boards` for named boards", Reduce::key, pools};
  const Column parts{"parts", integer, "The slots on the board", Reduce::key};
  const Column rule{"rule", text, "The rule that the mover follows", Reduce::key, texts_of(rules)};
  const Column bound{"bound", text, "The bound, as written", Reduce::key, texts_of(bounds)};
  const Column lines{"lines", integer, "Lines: boards, each with Left and with Right to move",
                     Reduce::sum};
  const Column costly{"costly_lines", integer, "Lines with a cost above 0", Reduce::sum};
  const Column total{"total_cost", score, "The sum of the lines' costs", Reduce::sum};
  const Column worst{"max_cost", score, "The greatest cost of a line", Reduce::max};
  const Column board{"board", text, "The parts in slot order, joined by ' + '"};
  const Column mover{"mover", text, "Who moves first", Reduce::keep_first, {"left", "right"}};
  const Column cost{"cost", score, "What the mover gives up against best play"};
  const Column ratio{"share", real, "saved / recoverable; NaN for 0/0"};

  std::vector<Column> by_cost{pool, parts, rule};
  for (const sums::Feature feature : group_by) by_cost.push_back(column_for(feature));
  by_cost.insert(by_cost.end(), {cost, lines});
  by_cost[by_cost.size() - 2].reduce = Reduce::key;

  Column pool_or_all{"pool", text, "The pool, or `all`", Reduce::key, pools};
  pool_or_all.labels.emplace_back("all");
  std::vector<Column> overall{rule, lines, costly, total, worst};
  // Before `prepare` there are no pools, and every column is shown.
  if (has_recovered() || pools.empty()) overall.push_back(ratio);

  return {
      {"summary",
       "What each rule costs",
       Gather::reduce,
       {pool, parts, rule, lines, costly, total, worst},
       Headline::when_short},
      {"costs", "Lines by cost, with a column for each `group_by` key", Gather::reduce, by_cost},
      {"bounds",
       "How each bound fares",
       Gather::reduce,
       {pool,
        parts,
        rule,
        bound,
        {"exceeded", integer, "Lines with cost > bound", Reduce::sum},
        {"met", integer, "Lines with cost = bound > 0", Reduce::sum}},
       Headline::when_short},
      {.name = "witnesses",
       .help = "The costliest lines past each bound",
       .gather = Gather::top,
       .columns = {pool, parts, rule, bound, board, mover, cost},
       .top_count = static_cast<std::size_t>(witnesses)},
      {.name = "recovered",
       .help = "What each rule wins back of hottest's cost; written when hottest and "
               "hottest+search both ran",
       .columns = {pool_or_all,
                   rule,
                   {"saved", score, "The total cost of hottest, less the rule's"},
                   {"recoverable", score, "What hottest+search saves"},
                   ratio},
       .written = has_recovered()},
      {"overall", "What each rule costs over all pools and parts; `share` is as in `recovered`",
       Gather::derived, overall, Headline::always},
      {.name = "lines",
       .help = "Single lines, as `keep_lines` asks",
       .gather = Gather::stream,
       .columns = {pool,
                   parts,
                   rule,
                   board,
                   mover,
                   {"optimal", score, "Left's score under best play by both"},
                   {"score", score, "Left's score when the mover follows the rule"},
                   cost},
       .written = keep_lines != KeepLines::none},
      {"timings",
       "Time spent, summed over threads",
       Gather::reduce,
       {pool, parts, {"seconds", real, "Seconds on the clock", Reduce::sum}}},
  };
}

void Report::derive_tables(std::vector<Rows>& rows) const {
  TableSchema by_rule = tables()[kOverall];
  by_rule.gather = Gather::reduce;
  Reducer overall(by_rule);
  const auto all = static_cast<std::int64_t>(pools.size());
  std::map<std::int64_t, std::vector<Dyadic>> totals;  // By pool, then by rule.
  for (const Row& row : rows[kSummary]) {
    overall.add(Row(row.begin() + kRule, row.end()));
    for (const std::int64_t pool : {std::get<std::int64_t>(row[kPool]), all}) {
      totals[pool].resize(rules.size());
      totals[pool][static_cast<std::size_t>(std::get<std::int64_t>(row[kRule]))] +=
          std::get<Dyadic>(row[kTotalCost]);
    }
  }
  rows[kOverall] = overall.take();

  const auto plain = find_rule("hottest");
  const auto searched = find_rule("hottest+search");
  if (!plain || !searched) return;
  if (pools == std::vector<std::string>{"all"}) totals.erase(0);
  for (const auto& [pool, costs] : totals) {
    const Dyadic recoverable = costs[*plain] - costs[*searched];
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      const Dyadic saved = costs[*plain] - costs[rule];
      rows[kRecovered].push_back(
          {pool, integer_cell(rule), saved, recoverable, share(saved, recoverable)});
      if (pool == all) rows[kOverall][rule].push_back(rows[kRecovered].back().back());
    }
  }
}

ShardRows::ShardRows(const Report& report, const Boards& boards, ShardContext& context)
    : report_(report),
      boards_(boards),
      context_(context),
      tally_(boards.followers, {report.rules.size(), report.bounds, !report.group_by.empty(),
                                static_cast<std::size_t>(report.witnesses)}) {}

Row ShardRows::row_for(std::size_t rule, std::initializer_list<Cell> rest) const {
  Row row;
  row.reserve(3 + rest.size());
  for (const std::size_t key : {boards_.pool, boards_.parts, rule})
    row.push_back(integer_cell(key));
  row.insert(row.end(), rest);
  return row;
}

std::string ShardRows::text_of(const std::vector<std::size_t>& board) const {
  std::string text;
  for (const std::size_t member : board) {
    if (!text.empty()) text += " + ";
    text += boards_.member_texts[member];
  }
  return text;
}

void ShardRows::add(const std::vector<std::size_t>& board, std::span<const sums::FollowerId> parts,
                    const BySide<sums::LineScores>& lines) {
  tally_.add(board, parts, lines);
  if (report_.keep_lines != KeepLines::none) keep_lines(board, lines);
}

void ShardRows::keep_lines(const std::vector<std::size_t>& board,
                           const BySide<sums::LineScores>& lines) {
  const sums::Followers& followers = boards_.followers;
  std::string text;
  Dyadic mean;
  for (const Side mover : kSides) {
    const sums::LineScores& line = lines[mover];
    for (std::size_t rule = 0; rule < line.by_rule.size(); ++rule) {
      const sums::Score cost = line.optimal - line.by_rule[rule];
      if (cost == 0 && report_.keep_lines == KeepLines::costly) continue;
      if (text.empty()) {
        text = text_of(board);
        for (const std::size_t member : board) mean += followers.members()[member].mean;
      }
      const auto for_left = [&](sums::Score own) {
        return mean + followers.unscaled(in_favour_of(mover, own));
      };
      context_.emit(kLines,
                    row_for(rule, {text, integer_cell(mover), for_left(line.optimal),
                                   for_left(line.by_rule[rule]), followers.unscaled(cost)}));
    }
  }
}

void ShardRows::emit_costs(std::size_t rule) {
  std::int64_t lines = 0;
  std::int64_t costly = 0;
  Dyadic total;
  Dyadic worst;
  std::map<Row, std::int64_t> by_cost;
  for (const auto& [key, group] : tally_.groups()) {
    Row row = row_for(rule, {});
    for (const sums::Feature feature : report_.group_by) {
      const Dyadic& value = group.features[static_cast<std::size_t>(feature)];
      row.push_back(is_count(feature) ? Cell(value.scaled(0)) : Cell(value));
    }
    row.emplace_back();
    for (const Tally::CostCount& count : group.costs(rule)) {
      const Dyadic cost = boards_.followers.unscaled(count.cost);
      lines += count.lines;
      costly += count.cost > 0 ? count.lines : 0;
      total += cost * count.lines;
      worst = std::max(worst, cost);
      row.back() = cost;
      by_cost[row] += count.lines;
    }
  }
  context_.emit(kSummary, row_for(rule, {lines, costly, total, worst}));
  for (const auto& [key, count] : by_cost) {
    Row row = key;
    row.emplace_back(count);
    context_.emit(kCosts, row);
  }
}

void ShardRows::emit_bound(std::size_t rule, std::size_t bound) {
  std::int64_t exceeded = 0;
  std::int64_t met = 0;
  for (const auto& [key, group] : tally_.groups()) {
    for (const Tally::CostCount& count : group.costs(rule)) {
      if (group.thresholds[bound].exceeded_by(count.cost)) exceeded += count.lines;
      if (group.thresholds[bound].met_by(count.cost)) met += count.lines;
    }
  }
  context_.emit(kBounds, row_for(rule, {integer_cell(bound), exceeded, met}));
  for (const Tally::Witness& witness : tally_.witnesses(rule, bound)) {
    context_.emit(kWitnesses, row_for(rule, {integer_cell(bound), text_of(witness.board),
                                             integer_cell(witness.mover),
                                             boards_.followers.unscaled(witness.cost)}));
  }
}

void ShardRows::finish() {
  for (std::size_t rule = 0; rule < report_.rules.size(); ++rule) {
    emit_costs(rule);
    for (std::size_t bound = 0; bound < report_.bounds.size(); ++bound) emit_bound(rule, bound);
  }
  context_.emit(kTimings,
                {integer_cell(boards_.pool), integer_cell(boards_.parts), context_.seconds()});
}

}  // namespace gamesweep::sums_kind
