#include "runners/kinds/lookahead/methods.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/solvers/learn/model.hpp"

namespace gamesweep::lookahead {
namespace {

std::vector<std::string> algorithm_names() {
  return {"generate-and-test", "minimax", "alpha-beta"};
}
std::vector<std::string> ordering_names() {
  return {"natural", "random", "evaluation", "best", "worst"};
}

// Also reads the true and false that `solve` takes for this key.
Codec<Ordering> ordering_codec() {
  Codec<Ordering> ordering = codec::choice<Ordering>(ordering_names());
  ordering.read = [read = ordering.read](const Value& value) {
    if (value.kind != Value::Kind::boolean) return read(value);
    return value.integer != 0 ? Ordering::evaluation : Ordering::natural;
  };
  return ordering;
}

double nodes_at(const Settings& settings, const std::vector<double>& paths, double exponent) {
  double nodes = 0;
  for (std::size_t ply = 0; ply <= static_cast<std::size_t>(settings.depth); ++ply) {
    nodes += std::pow(paths[ply], settings.prunes ? exponent : 1);
  }
  return std::min(nodes, static_cast<double>(settings.node_budget));
}

[[noreturn]] void refuse_game(const Place& place, const GameEntry& game) {
  std::vector<std::string> evaluated;
  for (const GameEntry& entry : game_catalog()) {
    if (!entry.evaluations.empty()) evaluated.emplace_back(entry.name);
  }
  throw InputError(place, in_quotes(game.name) + " has no static evaluation; choose from " +
                              joined(evaluated, ", "));
}

std::vector<std::string> evaluations_of(const GameEntry& game) {
  return extended(names_of(game.evaluations),
                  game.has_features ? names_of(learn::kLearners) : std::vector<std::string>());
}

}  // namespace

std::vector<Column> Method::columns() {
  using enum ColumnType;
  return {{"evaluation", text, "The static evaluation"},
          {"depth", integer, "Plies looked ahead; an extra turn or a pass is one"},
          {"algorithm", text, "The algorithm", Reduce::keep_first, algorithm_names()},
          {"ordering", text, "The order in which moves were tried", Reduce::keep_first,
           ordering_names()}};
}

Row Method::cells() const {
  return {evaluation, integer_cell(settings.depth), integer_cell(algorithm),
          integer_cell(settings.ordering)};
}

std::string Method::name() const {
  return algorithm_names()[static_cast<std::size_t>(algorithm)] + " in " +
         ordering_names()[static_cast<std::size_t>(settings.ordering)] + " order";
}

double Method::least_nodes(const std::vector<double>& paths) const {
  return nodes_at(settings, paths, settings.ordering == lookahead::Ordering::worst ? 0.9 : 0.5);
}

double Method::likely_nodes(const std::vector<double>& paths) const {
  // By ordering, with the work that it takes to order.
  constexpr std::array kExponents{0.75, 0.75, 0.7, 0.85, 1.1};
  return nodes_at(settings, paths, kExponents[static_cast<std::size_t>(settings.ordering)]);
}

void MethodOptions::declare(OptionSet& options) {
  using namespace codec;
  options.add("evaluation", evaluations_, sweep(text()),
              "The static evaluation; `describe GAME` lists them, and the first is the default. A "
              "game with features also has linear and signature");
  options.add("depth", depths_, sweep(integer(1, kMaxDepth)), "Plies to look ahead");
  options.add("algorithm", algorithms_, sweep(choice<Algorithm>(algorithm_names())),
              "generate-and-test looks one ply ahead, whatever the depth");
  options.add("ordering", orderings_, sweep(ordering_codec()),
              "The order in which alpha-beta tries moves: the game's own; shuffled; by the "
              "evaluation of each child; or by the values that they will back up");
  options.add("seed", seed_, integer(0, INT64_MAX), "For the random ordering, and for `samples`");
  options.add("node_budget", node_budget_, optional(integer(1, INT64_MAX)),
              "A search that needs more nodes, those for ordering included, stops with the status "
              "`budget`");
}

void MethodOptions::resolve_evaluations(const Place& place, const GameEntry& game) {
  const std::vector<std::string> known = evaluations_of(game);
  if (evaluations_.empty()) evaluations_ = {known[0]};
  std::set<std::size_t> seen;
  for (std::string& name : evaluations_) {
    const std::size_t index = at_place(place, [&] {
      return require_name("evaluation of " + std::string(game.name), name, known);
    });
    if (!seen.insert(index).second) {
      throw InputError(place, "'evaluation' lists " + in_quotes(name) + " twice");
    }
    name = known[index];
  }
}

SweepAxis MethodOptions::depth_axis() const {
  std::set<std::int64_t> depths(depths_.begin(), depths_.end());
  depths.insert(1);
  std::vector<Value> values(depths.size());
  std::ranges::transform(depths, values.begin(), Value::of_integer);
  return SweepAxis::of("depth", std::move(values));
}

bool MethodOptions::runs_at(Algorithm algorithm, std::int64_t depth) const {
  return algorithm == Algorithm::generate_and_test ? depth == 1
                                                   : std::ranges::count(depths_, depth) > 0;
}

std::vector<Method> MethodOptions::prepare(const OptionSet& options, const GameEntry& game) {
  const std::vector<std::string> known = names_of(game.evaluations);
  if (known.empty()) refuse_game(options["game"].place, game);
  resolve_evaluations(options["evaluation"].place, game);

  const Sweep searches(
      {SweepAxis::of(options["evaluation"]), depth_axis(), SweepAxis::of(options["algorithm"])});
  const SweepAxis orderings = SweepAxis::of(options["ordering"]);
  std::vector<Method> methods;
  for (const SweepPoint& point : searches) {
    Method method{point.pick("algorithm", algorithms_),
                  point.pick("evaluation", evaluations_),
                  {.seed = seed()}};
    Settings& settings = method.settings;
    settings.depth = static_cast<int>(point["depth"].integer);
    if (!runs_at(method.algorithm, settings.depth)) continue;
    settings.evaluation = find_name(method.evaluation, known).value_or(0);
    method.learner = find_name(method.evaluation, names_of(learn::kLearners));
    settings.prunes = method.algorithm == Algorithm::alpha_beta;
    if (node_budget_) settings.node_budget = static_cast<std::uint64_t>(*node_budget_);
    if (!settings.prunes) {
      settings.ordering = Ordering::natural;
      methods.push_back(method);
      continue;
    }
    for (const SweepPoint& ordered : point.then({orderings})) {
      settings.ordering = ordered.pick("ordering", orderings_);
      methods.push_back(method);
    }
  }
  return methods;
}

}  // namespace gamesweep::lookahead
