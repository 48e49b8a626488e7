#include "runners/kinds/temperatures/tables.hpp"

#include <algorithm>
#include <tuple>

namespace gamesweep::temperatures_kind {
namespace {

// The columns of a position.
enum Described : std::uint8_t { kPosition, kCells, kValue, kMean, kTemperature };

}  // namespace

void Report::declare(OptionSet& options) {
  options.add("hottest", hottest, codec::integer(1, 100'000), "Rows of `hottest` for each scope");
  options.add("keep_positions", keep_positions, codec::optional(codec::boolean()),
              "Whether to write `positions`; by default, unless there are over about 2,000,000");
  options.add("keep_values", keep_values, codec::boolean(),
              "Whether to write and count `values`, which the merge holds in memory");
  options.add("value_bytes", value_bytes, codec::integer(1, 1 << 20),
              "A value whose text is longer is written as a position that has it");
  more.declare(options, "`positions` and `values`");
}

std::vector<Column> Report::grid_scope() {
  using enum ColumnType;
  return {{"width", integer, "The grid's columns; this and the next two are 0 when not given",
           Reduce::key},
          {"height", integer, "The grid's rows", Reduce::key},
          {"max_cells", integer, "The most cells in a region", Reduce::key}};
}

std::vector<TableSchema> Report::tables() const {
  using enum ColumnType;
  const Column positions{"positions", integer, "How many positions", Reduce::sum};
  const Column hot{"hot", integer, "Those with a temperature above 0", Reduce::sum};
  const Column max_temperature{"max_temperature", score, "The greatest", Reduce::max};
  const std::vector<Column> described{
      {"position", text, "The position, in the notation"},
      {.name = "cells",
       .help = "Its cells in play: all but the blocked, or in Clobber the stones",
       .hidden = !has_cells},
      {"value", text, "Its canonical form; or the position again, if that is past `value_bytes`"},
      {"mean", score, "Its mean value"},
      {"temperature", score, "Its temperature; below 0 for a number"}};
  const auto hidden = [](const char* name, Reduce reduce) {
    return Column{.name = name, .reduce = reduce, .hidden = true};
  };
  const std::vector<Column> by_position = extended(scope, described);
  std::vector<TableSchema> tables{
      {"summary", "Each scope", Gather::derived,
       extended(extended<Column>({{"game", text, "The game"}}, scope),
                {positions,
                 hot,
                 {"values", integer, "Distinct values; -1 without `keep_values`"},
                 {"temperatures", integer, "Distinct temperatures"},
                 max_temperature,
                 {"position", text, "The first position that has it"}}),
       Headline::always},
      {"sizes", "Each scope, by the number of cells in play", Gather::reduce,
       extended(
           scope,
           {{"cells", integer, "Cells in play", Reduce::key}, positions, hot, max_temperature}),
       Headline::never, has_cells},
      {"histogram", "Each scope, by temperature", Gather::reduce,
       extended(scope, {{"temperature", score, "The temperature", Reduce::key},
                        positions,
                        {"position", text, "The first of them"}}),
       Headline::when_short},
      {.name = "hottest",
       .help = "The hottest positions of each scope; ties go to the first listed",
       .gather = Gather::top,
       .columns = by_position,
       .top_count = static_cast<std::size_t>(hottest)},
      {.name = "values",
       .help = "Each distinct value with the first position that has it, hottest first",
       .gather = Gather::reduce,
       .columns =
           extended(extended(extended(by_position, {positions}), more.columns()),
                    {hidden("shard", Reduce::keep_first), hidden("index", Reduce::keep_first),
                     hidden("digest_1", Reduce::key), hidden("digest_2", Reduce::key)}),
       .written = keep_values},
      {.name = "positions",
       .help = "Every position, with `keep_positions`; regions come in order of size",
       .gather = Gather::stream,
       .columns = extended(by_position, more.columns()),
       .headline = Headline::when_short,
       .written = keep_positions.value_or(true)},
      {"timings", "The time of each scope", Gather::reduce,
       extended(scope,
                {{"seconds", real, "Seconds on the clock, over all threads", Reduce::sum}})}};
  tables[kValues].keeping = Keeping::looked_up;
  if (!has_named_positions) return tables;
  for (TableSchema& table : tables) table.keeping = Keeping::remade;
  // Only its notes matter, so the merge has no key to keep its rows apart by.
  tables.push_back({.name = "appraisals",
                    .gather = Gather::reduce,
                    .columns = {{"cells"},
                                {"value", text},
                                {"mean", score},
                                {"temperature", score},
                                {"digest_1"},
                                {"digest_2"},
                                {"microseconds"}},
                    .written = false});
  for (const GameColumn& column : more.all())
    tables.back().columns.push_back({"of " + column.name, text});
  return tables;
}

void Report::finish(std::string_view game, std::vector<Rows>& tables) const {
  const std::size_t after = scope.size();
  const auto same_scope = [&](const Row& a, const Row& b) {
    return std::equal(a.begin(), a.begin() + std::ssize(scope), b.begin());
  };
  Rows& values = tables[kValues];
  std::sort(values.begin(), values.end(), [&](const Row& a, const Row& b) {
    if (!same_scope(a, b)) return a < b;
    const std::size_t heat = after + kTemperature;
    const std::size_t shard = a.size() - kValueShard;
    return std::tie(b[heat], a[shard], a[shard + 1]) < std::tie(a[heat], b[shard], b[shard + 1]);
  });
  const Rows& histogram = tables[kHistogram];
  auto value = values.begin();
  for (auto first = histogram.begin(); first != histogram.end();) {
    const auto in_scope = [&](const Row& row) { return same_scope(row, *first); };
    const auto end = std::find_if_not(first, histogram.end(), in_scope);
    const auto values_end = std::find_if_not(value, values.end(), in_scope);
    std::int64_t positions = 0;
    std::int64_t hot = 0;
    for (const Row& row : std::span(first, end)) {
      const auto count = std::get<std::int64_t>(row[after + 1]);
      positions += count;
      if (std::get<Dyadic>(row[after]) > 0) hot += count;
    }
    const Row& top = end[-1];
    tables[kSummary].push_back(
        extended(extended({std::string(game)}, Row(top.begin(), top.begin() + std::ssize(scope))),
                 {positions, hot, integer_cell(keep_values ? values_end - value : -1),
                  integer_cell(end - first), top[after], top.back()}));
    first = end;
    value = values_end;
  }
}

void Tally::add(int cells, const cgt::Appraisal& appraisal,
                const std::function<std::string()>& text_of) {
  const Dyadic& temperature = appraisal.temperature;
  Size& size = sizes_[cells];
  ++size.positions;
  if (temperature > 0) ++size.hot;
  size.max_temperature = std::max(size.max_temperature, temperature);

  ++count_;
  Group& group = values_[appraisal.digest];
  const bool is_first = group.positions++ == 0;
  const bool is_hottest =
      std::ssize(hottest_) < report_.hottest || temperature > hottest_.rbegin()->first;
  if (!is_first && !is_hottest && !*report_.keep_positions) return;

  const std::string text = text_of();
  const Row row = extended(scope_, {text, integer_cell(cells), appraisal.text.value_or(text),
                                    appraisal.mean, temperature});
  if (is_first) group = {1, count_, row, report_.more.cells(appraisal.remarks)};
  if (is_hottest) hottest_.emplace(temperature, row);
  if (std::ssize(hottest_) > report_.hottest) hottest_.erase(std::prev(hottest_.end()));
  if (*report_.keep_positions)
    emit_position_(kPositions, group.more.empty() ? row : extended(row, group.more));
}

void Tally::finish(const Emit& emit, double seconds) {
  std::map<Cell, Group> histogram;
  for (const auto& [digest, group] : values_) {
    Group& bar = histogram[group.first[scope_.size() + kTemperature]];
    const std::int64_t positions = bar.positions + group.positions;
    if (bar.positions == 0 || group.first_index < bar.first_index) bar = group;
    bar.positions = positions;
    if (!report_.keep_values) continue;
    emit(kValues, extended(extended(extended(group.first, {group.positions}), group.more),
                           {integer_cell(shard_), group.first_index, integer_cell(digest[0]),
                            integer_cell(digest[1])}));
  }
  for (const auto& [temperature, bar] : histogram) {
    emit(kHistogram,
         extended(scope_, {temperature, bar.positions, bar.first[scope_.size() + kPosition]}));
  }
  for (const auto& [cells, size] : sizes_) {
    if (!report_.has_cells) break;
    emit(kSizes,
         extended(scope_, {integer_cell(cells), size.positions, size.hot, size.max_temperature}));
  }
  for (const auto& [temperature, row] : hottest_) emit(kHottest, row);
  emit(kTimings, extended(scope_, {seconds}));
}

}  // namespace gamesweep::temperatures_kind
