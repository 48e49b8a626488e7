#include "runners/kinds/learn/tables.hpp"

#include <algorithm>
#include <numeric>

#include "core/numbers/interval.hpp"

namespace gamesweep::learn {
namespace {

constexpr double kConfidence = 0.95;

double share(double part, std::int64_t whole) {
  return whole > 0 ? part / static_cast<double>(whole) : kMissing;
}

// The share, and its interval.
Row estimated(std::int64_t hits, std::int64_t trials) {
  if (trials == 0) return {kMissing, kMissing, kMissing};
  const auto sum = static_cast<double>(hits);
  const Interval interval = interval_for_mean({trials, sum, sum, 1}, kConfidence);
  return {share(sum, trials), interval.low, interval.high};
}

std::int64_t count_losses(const Examination::Costs& costs) {
  return std::ranges::count_if(costs, [](std::int64_t cost) { return cost > 0; });
}

}  // namespace

std::vector<TableSchema> tables_for(std::vector<Column> key, bool compares, bool keeps_weights) {
  using enum ColumnType;
  key = extended(key, {{"seed", integer, "That the positions were drawn by"},
                       {"samples", integer, "The positions asked for, to train on"}});
  const Column model{"model", text, "The model"};
  const Column low{"share_low", real, "A 95% interval for that share, by Clopper and Pearson"};
  const Column high{"share_high", real, "Its upper end"};
  return {{"summary", "Each model, on the positions that were kept out of training", Gather::stream,
           extended(key,
                    {model,
                     {"trained", integer,
                      "The positions trained on: fewer than `samples` if the table has no more"},
                     {"positions", integer, "Those held out"},
                     {"critical", integer, "Those in which some move loses value"},
                     {"costly", integer, "Those in which the chosen move does"},
                     {"costly_share", real, "As a share of `positions`"},
                     low,
                     high,
                     {"mean_cost", real,
                      "The value lost, with a win 1 more than a draw, and that 1 more than a loss"},
                     {"random_share", real, "The `costly_share` of moves chosen at random"}}),
           Headline::always},
          {.name = "comparisons",
           .help = "The two models on the same positions",
           .gather = Gather::stream,
           .columns = extended(
               key, {{"linear_better", integer, "Positions in which its move loses less"},
                     {"signature_better", integer, "The reverse"},
                     {"signature_share", real,
                      "Of those that differ. The tables are better if the interval is above 1/2"},
                     low,
                     high}),
           .headline = Headline::when_short,
           .written = compares},
          {.name = "weights",
           .help = "What was learned, in points of a scoring game, or else with a win worth 1,000",
           .gather = Gather::stream,
           .columns = extended(
               key, {model,
                     {"part", text, "`sum`, or a table by its layer and place"},
                     {"entry", text, "A feature, or the range of each of a table's inputs"},
                     {"weight", real, "What it is worth"},
                     {"examples", integer, "The positions that it rests on"}}),
           .written = keeps_weights}};
}

Examination::Examination(const lookahead::Roots& held_out)
    : roots_(held_out), move_costs_(held_out.size()) {
  for (std::size_t root = 0; root < roots_.size(); ++root) {
    const std::vector<lookahead::TrueWorth> worths = roots_.true_worths(root);
    const std::int64_t best = std::ranges::max(worths, {}, &lookahead::TrueWorth::value).value;
    for (const auto& worth : worths) move_costs_[root].push_back(best - worth.value);
    const std::int64_t losses = count_losses(move_costs_[root]);
    critical_ += losses > 0 ? 1 : 0;
    random_losses_ += share(static_cast<double>(losses), std::ssize(worths));
  }
}

Examination::Costs Examination::costs(const Model& model, Workspace& workspace) const {
  constexpr std::size_t kStretches = 64;
  Costs costs(roots_.size());
  workspace.for_each(kStretches, [&](std::size_t stretch) {
    for (std::size_t root = costs.size() * stretch / kStretches;
         root < costs.size() * (stretch + 1) / kStretches; ++root) {
      costs[root] = move_costs_[root][*roots_.choose(root, {.model = &model}).move];
    }
  });
  return costs;
}

Row Examination::summary(const Costs& costs) const {
  const std::int64_t positions = std::ssize(costs);
  const std::int64_t costly = count_losses(costs);
  const auto total = static_cast<double>(std::reduce(costs.begin(), costs.end()));
  return extended(extended(Row{positions, critical_, costly}, estimated(costly, positions)),
                  {share(total, positions), share(random_losses_, positions)});
}

Row Examination::comparison(const Costs& linear, const Costs& signature) {
  std::int64_t linear_better = 0;
  std::int64_t signature_better = 0;
  for (std::size_t root = 0; root < linear.size(); ++root) {
    linear_better += linear[root] < signature[root] ? 1 : 0;
    signature_better += signature[root] < linear[root] ? 1 : 0;
  }
  return extended(Row{linear_better, signature_better},
                  estimated(signature_better, linear_better + signature_better));
}

}  // namespace gamesweep::learn
