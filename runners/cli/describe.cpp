#include <iostream>

#include "core/catalog/catalog.hpp"
#include "core/catalog/formulas.hpp"
#include "core/catalog/puzzles/puzzle.hpp"
#include "core/catalog/scripts.hpp"
#include "core/cgt/methods.hpp"
#include "core/sums/rules/bound.hpp"
#include "core/sums/rules/rule.hpp"
#include "runners/cli/bundled.hpp"
#include "runners/cli/commands.hpp"
#include "runners/cli/output/table_printer.hpp"
#include "runners/cli/scripts/script_file.hpp"
#include "runners/config/pool_recipe.hpp"
#include "runners/config/text_file.hpp"
#include "runners/kinds/chance/game.hpp"
#include "runners/kinds/kinds.hpp"
#include "runners/model/expectation.hpp"

namespace gamesweep::cli {
namespace {

// Headings, paragraphs and tables of text, for a terminal or as Markdown.
class Page {
 public:
  explicit Page(Format format) : format_(format) {}

  void heading(std::size_t level, std::string_view title, std::string_view help) const {
    if (format_ == Format::markdown) {
      std::cout << std::string(level, '#') << ' ' << title << "\n\n" << help << ".\n\n";
    } else {
      std::cout << title << ": " << help << "\n\n";
    }
  }

  void table(const std::vector<std::string>& names, const Rows& rows) const {
    if (rows.empty()) return;
    std::vector<Column> columns;
    columns.reserve(names.size());
    for (const std::string& name : names) columns.push_back({name, ColumnType::text});
    print_table(std::cout, format_, columns, rows);
    std::cout << '\n';
  }

  template <class Items>
  void terms(const std::string& what, const Items& items) const {
    Rows rows;
    for (const auto& item : items) rows.push_back({std::string(item.name), std::string(item.help)});
    table({what, "meaning"}, rows);
  }

  void options(const std::string& what, const OptionSet& options) const {
    Rows rows;
    for (const Option& option : options.all()) {
      rows.push_back({option.name, option.type,
                      option.is_required ? "required" : option.default_text, option.help});
    }
    table({what, "type", "default", "meaning"}, rows);
  }

  void schema(const TableSchema& table_schema) const {
    heading(3, "Table " + table_schema.name, table_schema.help);
    Rows rows;
    for (const Column& column : published(table_schema).columns) {
      rows.push_back({column.name, name_of(column.type), column.help});
    }
    table({"column", "type", "meaning"}, rows);
  }

 private:
  Format format_;
};

struct Topic {
  std::string_view name;
  std::string_view help;
  std::function<void(const Page&)> body;
};

void describe_kind(const ExperimentKind& kind, const Page& page) {
  const std::unique_ptr<Experiment> experiment = kind.make();
  OptionSet options;
  experiment->declare(options);
  page.options("key", options);
  for (const auto& [noun, terms] : kind.glossaries) page.terms(std::string(noun), terms);
  for (const TableSchema& schema : experiment->tables()) page.schema(schema);
}

void describe_game(const GameEntry& game, const Page& page) {
  std::cout << "Position: " << game.position_form << ".\n\n";
  const std::unique_ptr<GameParams> params = game.params();
  OptionSet options;
  params->declare(options);
  page.options("param", options);
  page.terms("strategy", game.strategies);
  page.terms("evaluation", game.evaluations);
  page.terms("feature", game.features);
}

void describe_puzzle(const puzzle::Entry& entry, const Page& page) {
  std::cout << "For the kind puzzle. Position: " << entry.position_form << ".\n\n";
  const std::unique_ptr<puzzle::PuzzleParams> params = entry.params();
  OptionSet options;
  params->declare(options);
  page.options("param", options);
  page.terms("heuristic", entry.heuristics);
}

void describe_script(const std::string& name, const Page& page) {
  const auto script = read_script(name);
  page.heading(2, name, rules_of(*script));
  describe_game(script_entry(name, script), page);
}

void describe_scripts(const Page& page) {
  Rows rows;
  for (const BundledConfig& file : bundled_scripts()) {
    rows.push_back({file.path.filename().string(),
                    joined(names_of(read_script(file.path.string())->defaults().items), ", ")});
  }
  page.table({"script", "params"}, rows);
}

void describe_chance_game(const ChanceGameEntry& entry, const Page& page) {
  std::cout << "For the kind chance. Position: " << entry.position_form << ".\n\n";
  const std::unique_ptr<ChanceGame> game = entry.make();
  OptionSet options;
  game->declare(options);
  page.options("param", options);
  for (TableSchema schema : chance_tables(*game)) {
    if (schema.lists_failures || schema.name == "timings") continue;  // As under the kind.
    schema.columns.erase(schema.columns.begin(),
                         schema.columns.begin() + std::ssize(options.all()));
    page.schema(schema);
  }
}

template <class Params>
Row game_row(std::string_view name, const std::unique_ptr<Params>& params) {
  OptionSet options;
  params->declare(options);
  return {std::string(name), joined(names_of(options.all()), ", ")};
}

void describe_games(const Page& page) {
  Rows rows;
  for (const GameEntry& game : game_catalog()) rows.push_back(game_row(game.name, game.params()));
  page.table({"game", "params"}, rows);
  rows.clear();
  for (const auto& game : chance_games()) rows.push_back(game_row(game.name, game.make()));
  page.table({"game of chance", "params"}, rows);
  const puzzle::Entry tiles = puzzle::sliding_tiles_entry();
  page.table({"puzzle", "params"}, {game_row(tiles.name, tiles.params())});
}

void describe_rules(const Page& page) {
  page.terms("strategy", sums::kStrategies);
  page.terms("tie-break", sums::kTieBreaks);
}

void describe_own_rules(const Page& page) {
  std::vector<Term> names(sums::kPartMeasures.begin(), sums::kPartMeasures.end());
  names.push_back({"t1 to t9", "The temperatures of the board as it now stands, hottest first"});
  page.terms("name in [rules]", names);
}

void describe_bounds(const Page& page) {
  std::vector<Term> names(sums::kFeatures.begin(), sums::kFeatures.end());
  names.push_back({"cost(RULE)", "The line's cost under that rule; not for group_by"});
  page.terms("name", names);
}

void describe_expect(const Page& page) {
  Expectation expectation;
  OptionSet options;
  expectation.declare(options);
  page.options("key", options);
  page.schema(Expectation::report_schema());
}

void describe_pools(const Page& page) {
  PoolRecipe recipe;
  OptionSet options;
  recipe.declare(options);
  page.options("key", options);
}

void describe_configs(const Page& page) {
  Rows rows;
  for (const BundledConfig& config : bundled_configs()) {
    const std::string text = read_text_file(config.path);
    const std::string_view first_line = split(text, '\n')[0];
    rows.push_back(
        {config.name, std::string(first_line.starts_with("# ") ? first_line.substr(2) : "")});
  }
  page.table({"config", "what it runs"}, rows);
}

std::vector<Topic> general_topics() {
  return {
      {"games", "For the kinds that take a `game`; chance and puzzle have their own",
       describe_games},
      {"pools", "Under [pools], a list of games or a table of these keys", describe_pools},
      {"operators",
       "Methods of the notation, as in {3|1}.Cool(1/2), and the facts that `eval` and `columns` "
       "give",
       [](const Page& page) {
         page.terms("method", cgt::methods());
         page.terms("fact", game_facts());
       }},
      {"rules",
       "A strategy, then tie-breaks, joined by +. Under [rules], NAME = \"expression\" defines one "
       "that may stand in either place, and keeps the parts of greatest value",
       [](const Page& page) {
         describe_rules(page);
         describe_own_rules(page);
       }},
      {"bounds",
       "Expressions in + - * /, min, max, abs, if and comparisons over these names, which also "
       "serve group_by",
       describe_bounds},
      {"expect", "Figures that an experiment of any kind must show, as [[experiment.expect]]",
       describe_expect},
      {"configs", "The configs that come with the program, which run by name from any folder",
       describe_configs},
      {"scripts", "The Lua scripts that come with the program; `describe FILE.lua` takes any",
       describe_scripts},
  };
}

void describe_all(const Page& page) {
  page.terms("kind", experiment_kinds());
  describe_games(page);
  describe_rules(page);
  page.terms("topic", general_topics());
  std::cout << "`gamesweep describe NAME` gives the keys and columns of any of these.\n";
}

}  // namespace

int describe(const std::string& name, const std::string& format) {
  const Page page(parse_format(format, {Format::text, Format::markdown}));
  if (name.empty() || same_name(name, "kinds")) {
    describe_all(page);
    return kDone;
  }
  if (script::is_script_name(name)) {
    describe_script(name, page);
    return kDone;
  }
  std::vector<Topic> topics;
  for (const ExperimentKind& kind : experiment_kinds()) {
    topics.push_back({kind.name, kind.help, [&kind](const Page& on) { describe_kind(kind, on); }});
  }
  for (Topic& topic : general_topics()) topics.push_back(std::move(topic));
  for (const GameEntry& game : game_catalog()) {
    topics.push_back({game.name, game.rules, [&game](const Page& on) { describe_game(game, on); }});
  }
  for (const ChanceGameEntry& game : chance_games()) {
    topics.push_back(
        {game.name, game.rules, [&game](const Page& on) { describe_chance_game(game, on); }});
  }
  const puzzle::Entry tiles = puzzle::sliding_tiles_entry();
  topics.push_back({tiles.name, tiles.rules, [&](const Page& on) { describe_puzzle(tiles, on); }});
  const auto print = [&](const Topic& topic) {
    page.heading(2, topic.name, topic.help);
    if (topic.body) topic.body(page);
  };
  if (same_name(name, "all")) {
    for (const Topic& topic : topics) print(topic);
    return kDone;
  }
  for (const Term& term : sums::kStrategies) topics.push_back({term.name, term.help, {}});
  for (const Term& term : sums::kTieBreaks) topics.push_back({term.name, term.help, {}});
  for (const Term& term : sums::kPartMeasures) topics.push_back({term.name, term.help, {}});
  for (const Term& term : sums::kFeatures) topics.push_back({term.name, term.help, {}});
  for (const ExperimentKind& kind : experiment_kinds()) {
    for (const Glossary& glossary : kind.glossaries) {
      for (const Term& term : glossary.terms) topics.push_back({term.name, term.help, {}});
    }
  }
  // A rule is described one name at a time.
  for (const std::string_view part : split(name, '+')) {
    print(topics[require_name("name", part, names_of(topics))]);
  }
  return kDone;
}

}  // namespace gamesweep::cli
