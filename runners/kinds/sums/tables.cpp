#include "runners/kinds/sums/tables.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <set>

#include "core/cgt/thermograph.hpp"
#include "core/numbers/multiset.hpp"
#include "runners/kinds/sums/unsolved.hpp"
#include "runners/model/reducer.hpp"

namespace gamesweep::sums_kind {
namespace {

// The last columns of `summary`, counted from its end.
enum FromEnd : std::uint8_t { kTotalCost = 2, kRule = 5, kParts = 6 };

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

void Report::line_up() {
  lineup = {rules, bounds};
  if (!node_budget) return;
  std::set<std::string> definitions;
  for (const sums::Rule& rule : lineup.rules) definitions.insert(rule.definition());
  budget_identity =
      identify(node_budget, std::vector<std::string>(definitions.begin(), definitions.end()));
}

std::optional<std::size_t> Report::find_rule(std::string_view text) const {
  return find_name(text, texts_of(rules));
}

std::vector<TableSchema> Report::tables() const {
  using enum ColumnType;
  const Column parts = parts_column();
  const Column rule{"rule", text, "The rule that the mover follows", Reduce::key, texts_of(rules)};
  const Column bound{"bound", text, "The bound, as written", Reduce::key, texts_of(bounds)};
  const Column lines = lines_column();
  const Column costly{"costly_lines", integer, "Lines with a cost above 0", Reduce::sum};
  const Column total{"total_cost", score, "The sum of the lines' costs", Reduce::sum};
  const Column worst{"max_cost", score, "The greatest cost of a line", Reduce::max};
  const Column board = board_column();
  const Column mover = mover_column();
  const Column cost{"cost", score, "What the mover gives up against best play"};
  const Column ratio{"share", real,
                     "saved / recoverable; NaN for 0/0, or if any board is unsolved"};

  const Column turn{"turn", integer,
                    "The first of the mover's turns that loses value, from 1; 0 for none",
                    Reduce::key};
  const Column tie{"tie", boolean, "Whether the strategy named more than one slot on that turn",
                   Reduce::key};
  // Before `prepare` there are no pools, and every column is shown.
  const bool describing = boards.pool_names().empty();

  const std::vector<Column> by_pool = boards.key_columns();
  const auto by_rule = [&](const std::vector<Column>& rest) {
    return extended(extended(by_pool, {parts, rule}), rest);
  };
  std::vector<Column> by_cost = by_rule({});
  for (const sums::Feature feature : group_by) by_cost.push_back(column_for(feature));
  by_cost.emplace_back(cost).reduce = Reduce::key;

  std::vector<Column> by_pool_or_all = by_pool;
  by_pool_or_all[0].help = "The pool, or `all`";
  by_pool_or_all[0].labels.emplace_back("all");
  std::vector<Column> overall{rule, lines, costly, total, worst};
  if (has_recovered() || describing) overall.push_back(ratio);
  std::vector<Column> by_line =
      by_rule({board,
               mover,
               {"optimal", score, "Left's score under best play by both"},
               {"score", score, "Left's score when the mover follows the rule"},
               cost});
  if (find_mistakes || describing) by_line = extended(by_line, {turn, tie});
  if (has_outcomes()) {
    by_line =
        extended(by_line, {{"winnable", boolean, "Whether best play gives the mover the last move"},
                           {"won", boolean, "Whether the rule does"}});
  }

  std::vector<TableSchema> all{
      {"summary",
       "What each rule costs. Here and below, each of a family's parameters is a column after "
       "`pool`, and so are `slot_order`, `seed` and `environment` when they are given",
       Gather::reduce, by_rule({lines, costly, total, worst}), Headline::when_short},
      {"costs", "Lines by cost, with a column for each `group_by` key", Gather::reduce,
       extended(by_cost, {lines})},
      {"bounds", "How each bound fares", Gather::reduce,
       by_rule({bound,
                {"exceeded", integer, "Lines with cost > bound", Reduce::sum},
                {"met", integer, "Lines with cost = bound > 0", Reduce::sum}}),
       Headline::when_short},
      {.name = "witnesses",
       .help = "The costliest lines past each bound",
       .gather = Gather::top,
       .columns = by_rule({bound, board, mover, cost}),
       .top_count = static_cast<std::size_t>(witnesses)},
      {.name = "recovered",
       .help = "What each rule wins back of hottest's cost; written when hottest and "
               "hottest+search both ran",
       .columns =
           extended(by_pool_or_all, {rule,
                                     {"saved", score, "The total cost of hottest, less the rule's"},
                                     {"recoverable", score, "What hottest+search saves"},
                                     ratio}),
       .written = has_recovered()},
      {"overall", "What each rule costs over all the lines; `share` is as in `recovered`",
       Gather::derived, overall, Headline::always},
      {.name = "lines",
       .help = "Single lines, as `keep_lines` asks; `turn` and `tie` come with `find_mistakes`",
       .gather = Gather::stream,
       .columns = by_line,
       .written = keeps_lines()},
      boards.timings_table(),
      {.name = "mistakes",
       .help = "Costly lines by where the rule first goes wrong, with `find_mistakes`; split as "
               "`costs` is",
       .gather = Gather::reduce,
       .columns = extended(by_cost, {turn, tie, lines}),
       .written = find_mistakes},
      {.name = "thermographs",
       .help = "The corners of the thermographs of the first 200 parts",
       .columns = extended(
           by_pool,
           {{"game", text, "The part"},
            {"tax", score, "0, or a tax at which a wall turns; the last is the temperature"},
            {"left_wall", score, "Left's stop under that tax"},
            {"right_wall", score, "Right's stop under it"}})},
      means_table(by_rule({}), boards.has_samples()),
      boards.members_table(),
      unsolved_table(by_rule({}), node_budget.has_value()),
      unsolved_lines_table(by_rule({board, mover}), node_budget.has_value()),
  };
  if (!has_outcomes() && !describing) return all;
  all.push_back(
      {"outcomes",
       "Who wins when whoever cannot move loses, with `outcomes`. `lines` then has `winnable` and "
       "`won`",
       Gather::reduce,
       by_rule({lines,
                {"winnable", integer, "Lines that the mover wins with best play", Reduce::sum},
                {"thrown_away", integer, "Those that the rule loses", Reduce::sum},
                {"unseen", integer, "Those of them that cost no points", Reduce::sum}}),
       Headline::when_short});
  return all;
}

std::vector<std::string> Report::reserved_names() const {
  // The features from t3 on are taken only as columns.
  const auto reserved =
      std::span(sums::kFeatures).first(static_cast<std::size_t>(sums::Feature::t3));
  std::vector<std::string> taken = extended(names_of(reserved), {"live_parts"});
  for (const TableSchema& table : tables()) {
    if (table.name == "members" || (table.name == "means" && !boards.has_samples()) ||
        (table.name.starts_with("unsolved") && !node_budget) ||
        (table.name == "outcomes" && !has_outcomes()))
      continue;
    taken = extended(taken, names_of(published(table).columns));
  }
  return taken;
}

void Report::add_source(const Source& source, cgt::GameStore& store,
                        const std::vector<cgt::Game>& games) {
  const Row& key = source.key;
  const std::vector<std::string>& texts = source.texts;
  if (boards.has_samples()) scales_[key] = scale_of(source.followers);
  constexpr std::size_t kMostDrawn = 200;
  cgt::Thermographs graphs(store);
  for (std::size_t i = 0; i < games.size() && drawn_.size() < kMostDrawn; ++i) {
    if (!drawn_.insert({key[0], texts[i]}).second) continue;
    const BySide<cgt::Wall>& walls = graphs.of(games[i]).walls;
    std::set<Dyadic> corners;
    for (const cgt::Wall& wall : walls.both) {
      for (const cgt::Wall::Segment& segment : wall.segments) corners.insert(segment.from);
    }
    Rows rows;
    bool fits = true;  // A part that float64 cannot hold is left out, and does not stop the run.
    for (const Dyadic& tax : corners) {
      const std::array numbers{tax, walls[Side::left].at(tax), -walls[Side::right].at(tax)};
      fits = fits && std::all_of(numbers.begin(), numbers.end(), std::mem_fn(&Dyadic::fits_double));
      rows.push_back(extended(key, {texts[i], numbers[0], numbers[1], numbers[2]}));
    }
    if (fits) thermographs_.insert(thermographs_.end(), rows.begin(), rows.end());
  }
}

std::uint64_t Report::merge_bytes() const {
  // A row of `summary`, at least one of `costs`, one of `means`, and one for each bound.
  const std::uint64_t plain =
      boards.groups() * rules.size() * (3 + bounds.size()) * reduced_row_bytes(tables()[kSummary]);
  if (group_by.empty()) return plain;
  struct Group {
    std::uint64_t boards = 0;
    std::set<Dyadic> temperatures;
  };
  std::map<std::pair<Row, std::size_t>, Group> by_group;
  for (const Batch& whole : boards.wholes()) {
    Group& group = by_group[{whole.source->key, whole.parts}];
    group.boards += whole.boards;
    const sums::Followers& followers = whole.source->followers;
    for (const sums::Followers::Member& member : followers.members()) {
      group.temperatures.insert(followers.unscaled(followers.temperature_of(member.follower)));
    }
  }
  // `costs` has a row for each cost at each choice of temperatures. Two costs is a guess.
  const auto keys =
      group_by.size() - static_cast<std::size_t>(std::ranges::count_if(group_by, sums::is_count));
  std::uint64_t rows = 0;
  for (const auto& [key, group] : by_group) {
    const auto choices = count_multisets(group.temperatures.size(), std::min(keys, key.second));
    rows += 2 * rules.size() * std::min(group.boards, choices.value_or(group.boards));
  }
  return plain + std::min(rows, kMaxRows) * reduced_row_bytes(tables()[kCosts]);
}

void Report::derive_tables(std::vector<Rows>& rows) const {
  const std::vector<std::string>& pools = boards.pool_names();
  rows[kMembers] = boards.members();
  finish_means(rows[kMeans], boards.confidence(), scales_);
  void_means(rows[kMeans], rows[kUnsolved]);
  rows[kThermographs] = thermographs_;
  // The solved boards are the easier ones, and would give a share that misleads.
  const auto share_of = [&](const Dyadic& saved, const Dyadic& recoverable) {
    return rows[kUnsolved].empty() ? share(saved, recoverable) : share(0, 0);
  };
  TableSchema by_rule = tables()[kOverall];
  by_rule.gather = Gather::reduce;
  Reducer overall(by_rule);
  const Cell all = integer_cell(pools.size());
  std::map<Row, std::vector<Dyadic>> totals;  // By pool and parameters, then by rule.
  for (const Row& row : rows[kSummary]) {
    overall.add(Row(row.end() - kRule, row.end()));
    Row key(row.begin(), row.end() - kParts);
    const auto add_to = [&](const Row& under) {
      totals[under].resize(rules.size());
      totals[under][static_cast<std::size_t>(std::get<std::int64_t>(row.end()[-kRule]))] +=
          std::get<Dyadic>(row.end()[-kTotalCost]);
    };
    if (pools != std::vector<std::string>{"all"}) add_to(key);
    key[0] = all;
    add_to(key);
  }
  rows[kOverall] = overall.take();

  const auto plain = find_rule("hottest");
  const auto searched = find_rule("hottest+search");
  if (!plain || !searched) return;
  for (const auto& [key, costs] : totals) {
    const Dyadic recoverable = costs[*plain] - costs[*searched];
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      const Dyadic saved = costs[*plain] - costs[rule];
      rows[kRecovered].push_back(
          extended(key, {integer_cell(rule), saved, recoverable, share_of(saved, recoverable)}));
    }
  }
  const auto saved_by = [&](std::size_t rule) {
    return std::get<Dyadic>(rows[kOverall][*plain][3]) - std::get<Dyadic>(rows[kOverall][rule][3]);
  };
  for (std::size_t rule = 0; rule < rules.size(); ++rule) {
    rows[kOverall][rule].emplace_back(share_of(saved_by(rule), saved_by(*searched)));
  }
}

}  // namespace gamesweep::sums_kind
