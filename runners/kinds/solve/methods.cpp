#include "runners/kinds/solve/methods.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/solvers/algorithms/canonical.hpp"
#include "core/solvers/algorithms/search_switches.hpp"
#include "core/sums/rules/rule.hpp"
#include "runners/model/sweep.hpp"

namespace gamesweep::solve_kind {
namespace {

constexpr std::size_t kMostTableSizes = 1000;

std::vector<std::string> goal_names() { return {"distance", "outcome"}; }

Codec<std::int64_t> codec_of(const Switch& key) {
  if (key.type == Switch::Type::count) return codec::integer(0, key.most);
  if (key.type == Switch::Type::choice) {
    return codec::choice<std::int64_t>({key.choices.begin(), key.choices.end()});
  }
  return {codec::boolean().type,
          [](const Value& value) { return value.require(Value::Kind::boolean).integer; },
          [](std::int64_t flag) { return Value::of_boolean(flag != 0); }};
}

Column column_of(const Switch& key) {
  constexpr std::array kTypes{ColumnType::boolean, ColumnType::integer, ColumnType::text};
  return {.name = std::string(key.name),
          .type = kTypes.at(static_cast<std::size_t>(key.type)),
          .help = std::string(key.column_help),
          .labels = {key.choices.begin(), key.choices.end()}};
}

Sweep sweep_of(const Algorithm& algorithm, const OptionSet& options) {
  std::vector<std::string> keys{"goal"};
  for (const Switch* key : algorithm.switches) keys.emplace_back(key->name);
  return {options, keys};
}

Method method_named(const std::string& name, const GameInstances& games,
                    const sums::RuleBook& book) {
  const GameEntry& game = games.game();
  const bool has_margins = std::ranges::any_of(
      games.instances(), [](const auto& instance) { return instance.arena->is_scoring(); });
  if (find_name(name, book.names()) && find_name(name, names_of(algorithm_catalog()))) {
    throw InputError(in_quotes(name) + " names both an algorithm and a rule; rename the rule");
  }
  std::vector<std::string> known;
  for (const Algorithm& algorithm : algorithm_catalog()) {
    const bool applies =
        game.is_solved_by[algorithm.index] && (algorithm.takes_margins || !has_margins);
    const auto names =
        algorithm.plays_rules ? extended(algorithm.names, book.names()) : algorithm.names;
    if (find_name(algorithm.plays_rules ? split(name, '+')[0] : name, names)) {
      if (applies && games.has_misere() && algorithm.name == algorithms::Canonical::kName) {
        throw InputError(
            "misère canonical forms are not supported; a search such as alpha-beta finds the "
            "outcome");
      }
      if (applies) return method_of(algorithm, name, book);
      throw InputError(fmt::format(fmt::runtime(algorithm.refusal),
                                   fmt::arg("name", in_quotes(name)), fmt::arg("game", game.name)));
    }
    if (applies) known = extended(known, names);
  }
  throw InputError(unknown_name("algorithm", name, known));
}

bool takes(const Algorithm& algorithm, const Switch& key) {
  return std::ranges::count(algorithm.switches, &key) > 0;
}

std::string algorithms_that_take(const Switch& key) {
  return algorithms_where([&](const Algorithm& each) { return takes(each, key); });
}

// Only a table can find the position that stands for a class.
void refuse_classes(const GameInstances& games, const Place& place, const std::string& algorithm) {
  for (const GameInstances::Instance& instance : games.instances()) {
    if (!games.uses_start() || instance.arena->has_start()) continue;
    throw InputError(place, fmt::format("{} has no start for {} to search: give 'position'",
                                        games.description(instance), algorithm));
  }
}

const GameInstances::Instance* first_with_cycles(const GameInstances& games) {
  const auto found = std::ranges::find_if(
      games.instances(), [](const auto& instance) { return instance.arena->has_cycles(); });
  return found == games.instances().end() ? nullptr : &*found;
}

}  // namespace

std::string algorithms_where(const std::function<bool(const Algorithm&)>& test) {
  std::vector<std::string> names;
  for (const Algorithm& algorithm : algorithm_catalog()) {
    if (test(algorithm)) names.emplace_back(algorithm.name);
  }
  return joined(names, " or ");
}

Methods::Methods() {
  for (const Algorithm& algorithm : algorithm_catalog()) {
    for (const Switch* key : algorithm.switches) {
      if (std::ranges::find(keys_, key, &Key::declared) != keys_.end()) continue;
      keys_.push_back({key, {key->usual}, key->is_always_a_column});
    }
  }
}

Methods::Key& Methods::key_of(const Switch& declared) {
  return *std::ranges::find(keys_, &declared, &Key::declared);
}

void Methods::declare(OptionSet& options) {
  using namespace codec;
  Codec<std::string> algorithm = text();
  algorithm.type = joined(names_of(algorithm_catalog()), " | ");
  options.add("algorithm", names_, sweep(algorithm),
              "The default is alpha-beta, or retrograde for a script or a game with cycles. "
              "proof-number gives no distance, nor does canonical, which finds a partizan game's "
              "outcome from its canonical form");
  options.add("goal", goals_, sweep(choice<search::Goal>(goal_names())),
              "Whether a win's distance is wanted too");
  for (Key& key : keys_) {
    const Switch& declared = *key.declared;
    options.add(std::string(declared.name), key.values, sweep(codec_of(declared)),
                std::string(declared.help));
  }
  options.add("node_budget", node_budget_, optional(integer(1, INT64_MAX)),
              "A search that needs more nodes stops, with the status `budget`");
  options.add("each_move", each_move_, optional(boolean()),
              "Whether to find the value of every move too, for the table `moves`");
  options.add("keep_line", keep_line_, optional(boolean()),
              "Whether to follow best play to the end, for the column `line`");
  options.add("trace", trace_, optional(boolean()),
              "Whether minimax and the forms of alpha-beta list the first 10,000 positions that "
              "they enter, in the table `trace`; true by default for the game `tree`");
  options.add("counters", counters_, optional(boolean()),
              "Whether `positions` has the columns from `probes` to `re_searches`; true by default "
              "with pvs, mtdf or proof-number");
}

std::size_t Methods::most(const OptionSet& options) const {
  const std::vector<std::string> known = names_of(algorithm_catalog());
  const auto tunings = [&](std::string_view name) {
    const auto index = find_name(name, known);
    return index ? sweep_of(algorithm_catalog()[*index], options).size() : goals_.size();
  };
  std::size_t count = names_.empty() ? tunings(usual_algorithm(false)) : 0;
  for (const std::string& name : names_) count += tunings(name);
  return count;
}

void Methods::prepare(const OptionSet& options, const GameInstances& games, Inputs& inputs) {
  details_ = {each_move_.value_or(false), keep_line_.value_or(false),
              trace_.value_or(games.game().is_traced)};
  has_depth_param_ = find_name("depth", names_of(games.columns({}))).has_value();
  for (Key& key : keys_) {
    const std::string_view name = key.declared->name;
    if (!options[name].is_given && std::ranges::count(games.game().switches_off, name) > 0) {
      key.values = {0};
    }
  }
  if (Sweep(options, {"table"}).size() > kMostTableSizes) {
    throw InputError(options["table"].place,
                     "too many table sizes: the limit is " + with_commas(kMostTableSizes));
  }
  const GameInstances::Instance* loopy = first_with_cycles(games);
  // A script may turn out to have cycles, so it is searched only if a key of searches is given.
  const bool wants_search = node_budget_ || is_tuned(options);
  const bool has_depth = std::ranges::count(key_of(algorithms::kDepth).values, 0) == 0;
  const bool may_have_cycles = loopy != nullptr ? !has_depth : games.is_script() && !wants_search;
  if (names_.empty()) {
    const bool has_own =
        !games.game().usual_algorithm.empty() && !is_tuned(options) && !games.has_misere();
    names_.emplace_back(has_own ? games.game().usual_algorithm : usual_algorithm(may_have_cycles));
  }
  const Place& place = options["algorithm"].place;
  for (std::string& name : names_) {
    Method method = at_place(place, [&] { return method_named(name, games, inputs.rules()); });
    if (find_name(method.name, names_of(methods_))) {
      throw InputError(place, "'algorithm' lists " + in_quotes(name) + " twice");
    }
    name = method.name;
    const bool stops = has_depth && takes(*method.algorithm, algorithms::kDepth);
    if (loopy != nullptr && !method.algorithm->takes_cycles && !stops) {
      throw InputError(
          place, fmt::format("{} cannot solve {} exactly: the game has cycles, so a search from "
                             "the top never ends; use {}, or give {} a 'depth'",
                             name, games.description(*loopy),
                             algorithms_where([](auto& each) { return each.takes_cycles; }),
                             algorithms_that_take(algorithms::kDepth)));
    }
    if (method.algorithm->extent != Extent::table) refuse_classes(games, place, name);
    if (node_budget_) {
      method.node_budget = static_cast<std::uint64_t>(*node_budget_);
    } else if (method.algorithm->extent != Extent::table && !stops) {
      games.require_searchable(method.algorithm->extent == Extent::pruned_tree, "'node_budget'");
    }
    method.details = details_;
    add_each_tuning(method, options);
  }
  warn_of_idle_switches(options, games, inputs);
  for (Key& key : keys_) {
    if (!key.is_column) key.values.clear();  // It then stays out of the resolved config.
  }
  for (const Method& method : methods_) cells_.push_back(cells_of(method));
}

bool Methods::is_tuned(const OptionSet& options) const {
  return options["endgame"].is_given || std::ranges::any_of(keys_, [&](const Key& key) {
           return options[key.declared->name].is_given;
         });
}

void Methods::warn_of_idle_switches(const OptionSet& options, const GameInstances& games,
                                    Inputs& inputs) const {
  for (const Key& key : keys_) {
    const Option& option = options[key.declared->name];
    if (!key.declared->is_column_only_if_given || key.is_column || !option.is_given) continue;
    inputs.warn(option.place,
                fmt::format("{} has no effect here; it is for {}", in_quotes(option.name),
                            algorithms_that_take(*key.declared)));
  }
  if (!has_parallel()) return;
  const Place& place = options["parallel"].place;
  const auto lacks_table = [](const Method& method) {
    const search::Settings settings = algorithms::search_settings(method);
    return settings.parallel &&
           (settings.table == 0 || (settings.depth && settings.table < 8 * (*settings.depth + 1)));
  };
  if (details_.visits) inputs.warn(place, "a parallel search leaves no trace");
  if (games.game().has_history) {
    inputs.warn(place,
                "values in this game depend on its history, so threads cannot share them: "
                "each search has one thread, and does not resume");
  } else if (node_budget_) {
    inputs.warn(place,
                "where 'node_budget' stops a search may not depend on the threads, so each "
                "search has one thread, and does not resume");
  } else if (std::ranges::any_of(methods_, lacks_table)) {
    inputs.warn(place,
                "threads share their work through the table, so a search with no table, or too "
                "small a one for its depth, "
                "has one thread, and does not resume");
  }
}

bool is_parallel(const Method& method) { return method.tuning.is_on(algorithms::kParallel); }

bool Methods::has_parallel() const { return std::ranges::any_of(methods_, is_parallel); }

bool Methods::may_fall_short() const {
  return has_budget() || std::ranges::any_of(methods_, [](const Method& method) {
           return method.tuning.is_on(algorithms::kDepth);
         });
}

bool Methods::has_counters() const {
  return counters_.value_or(
      std::ranges::any_of(methods_, &Algorithm::wants_counters, &Method::algorithm));
}

void Methods::add_each_tuning(const Method& plain, const OptionSet& options) {
  const Switches switches = plain.algorithm->switches;
  for (const Switch* key : switches) {
    key_of(*key).is_column = !key->is_column_only_if_given || options[key->name].is_given;
  }
  for (const SweepPoint& point : sweep_of(*plain.algorithm, options)) {
    Method method = plain;
    method.goal = point.pick("goal", goals_);
    for (const Switch* key : switches) {
      method.tuning.set(*key, point.pick(key->name, key_of(*key).values));
    }
    const bool repeats = std::ranges::any_of(switches, [&](const Switch* key) {
      return key->needs != nullptr && !method.tuning.is_on(*key->needs) &&
             point.index(key->name) > 0;
    });
    if (!repeats) methods_.push_back(std::move(method));
  }
}

Identity Methods::identity(std::size_t method) const {
  const auto& [algorithm, name, goal, node_budget, tuning, rule, details] = methods_[method];
  IdentityHasher hasher;
  hasher.add(algorithm->name);
  hasher.add(rule ? rule->definition() : name);
  hasher.add(identify(goal, details.each_move, details.line, details.visits, has_counters()));
  if (algorithm->extent != Extent::table) hasher.add(node_budget);
  for (const Switch* key : algorithm->switches) hasher.add(tuning[*key]);
  return hasher.identity();
}

Row Methods::cells_of(const Method& method) const {
  Row cells{method.name, integer_cell(method.goal)};
  for (const Key& key : keys_) {
    if (key.is_column) cells.emplace_back(method.tuning[*key.declared]);
  }
  return cells;
}

std::vector<Column> Methods::columns() const {
  std::vector<Column> result{
      {"algorithm", ColumnType::text, "The algorithm, or the rule"},
      {"goal", ColumnType::text, "What was asked for", Reduce::keep_first, goal_names()}};
  for (const Key& key : keys_) {
    if (!key.is_column && !methods_.empty()) continue;
    result.push_back(column_of(*key.declared));
    if (key.declared == &algorithms::kDepth && has_depth_param_)
      result.back().name = "search_depth";
  }
  for (std::size_t i = 1; i < result.size(); ++i) {
    const auto differ = [i](const Row& a, const Row& b) { return a[0] == b[0] && a[i] != b[i]; };
    result[i].in_headline = std::ranges::adjacent_find(cells_, differ) != cells_.end();
  }
  return result;
}

}  // namespace gamesweep::solve_kind
