#include "core/catalog/formulas.hpp"

#include <algorithm>
#include <array>

#include "core/catalog/notation.hpp"
#include "core/cgt/methods.hpp"

namespace gamesweep {
namespace {

using cgt::Relation;

constexpr unsigned bit_of(Relation relation) { return 1U << static_cast<unsigned>(relation); }
constexpr unsigned kAnyRelation = 15;

// Where one starts another, the longer is first.
constexpr auto kComparisons = std::to_array<std::pair<std::string_view, unsigned>>({
    {"<=", bit_of(Relation::less) | bit_of(Relation::equal)},
    {"≤", bit_of(Relation::less) | bit_of(Relation::equal)},
    {">=", bit_of(Relation::greater) | bit_of(Relation::equal)},
    {"≥", bit_of(Relation::greater) | bit_of(Relation::equal)},
    {"!=", kAnyRelation ^ bit_of(Relation::equal)},
    {"==", bit_of(Relation::equal)},
    {"=", bit_of(Relation::equal)},
    {"<", bit_of(Relation::less)},
    {">", bit_of(Relation::greater)},
    {"||", bit_of(Relation::confused)},
});

// The length of a power of up, such as ^<2>, or else 0.
std::size_t power_at_start_of(std::string_view text) {
  const std::size_t end = text.find('>');
  const bool is_power = (text.starts_with("^<") || text.starts_with("v<")) && end < text.size() &&
                        parse_integer(text.substr(2, end - 2));
  return is_power ? end + 1 : 0;
}

std::optional<std::string> text_of(cgt::Operators& on, std::optional<cgt::Game> game,
                                   cgt::Style style) {
  return game ? std::optional(cgt::print(on.store(), *game, style)) : std::nullopt;
}

std::optional<std::string> incentives_text(cgt::Operators& on, cgt::Game game,
                                           std::optional<Side> side, cgt::Style style) {
  std::vector<std::string> texts;
  for (const cgt::Game each : on.incentives(game, side))
    texts.push_back(cgt::print(on.store(), each, style));
  std::ranges::sort(texts);
  return joined(texts, ", ");
}

GameColumn read_column(const Value& given, bool has_name) {
  const std::string& text = given.require(Value::Kind::text).text;
  const std::vector<std::string> known = names_of(game_facts());
  if (has_name && !find_name(text, known)) return {given.name, nullptr, Formula::parse(text)};
  const GameFact& fact = game_facts()[require_name("column", text, known)];
  return {has_name ? given.name : std::string(fact.name), &fact};
}

}  // namespace

Formula Formula::parse(std::string_view text) {
  Formula formula;
  formula.text_ = std::string(trimmed(text));
  if (formula.text_.size() > 1 && formula.text_[0] == '.' && is_letter(formula.text_[1]))
    formula.text_.insert(0, "G");
  cgt::GameStore store;
  std::ignore = formula.of(store, store.number(0));
  return formula;
}

std::optional<cgt::Game> Formula::of(cgt::GameStore& store, cgt::Game game) const {
  try {
    return cgt::parse_formula(store, text_, game, real_games());
  } catch (const cgt::Undefined&) {
    return std::nullopt;
  }
}

GameTest GameTest::parse(std::string_view text) {
  GameTest test;
  test.text_ = std::string(trimmed(text));
  test.relations_ = kAnyRelation;
  std::size_t left_end = text.size();
  std::size_t right_start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size();
       at += std::max<std::size_t>(power_at_start_of(text.substr(at)), 1)) {
    depth +=
        (text[at] == '(' || text[at] == '{' ? 1 : 0) - (text[at] == ')' || text[at] == '}' ? 1 : 0);
    for (const auto& [symbol, relations] : kComparisons) {
      if (depth != 0 || !text.substr(at).starts_with(symbol)) continue;
      if (right_start > 0) {
        throw InputError(in_quotes(text) + " has two comparisons; give a list of two tests");
      }
      left_end = at;
      right_start = at + symbol.size();
      at = right_start - 1;
      test.relations_ = relations;
      break;
    }
  }
  test.left_ = Formula::parse(text.substr(0, left_end));
  test.right_ = Formula::parse(text.substr(right_start));
  return test;
}

bool GameTest::holds(cgt::GameStore& store, cgt::Game game) const {
  const std::optional<cgt::Game> left = left_.of(store, game);
  const std::optional<cgt::Game> right = right_.of(store, game);
  return left && right && (relations_ & bit_of(store.compare(*left, *right))) != 0;
}

std::span<const GameFact> game_facts() {
  using cgt::Game, cgt::Operators, cgt::Style;
  static constexpr auto kFacts = std::to_array<GameFact>({
      {{"birthday", "The longest run of moves in the canonical form"},
       [](Operators& on, Game game, Style /*style*/) {
         return std::optional(std::to_string(on.birthday(game)));
       },
       true},
      {{"incentives",
        "What the moves of either player gain, but for dominated ones; split by commas"},
       [](Operators& on, Game game, Style style) { return incentives_text(on, game, {}, style); }},
      {{"left_incentives", "The same, of Left's moves"},
       [](Operators& on, Game game, Style style) {
         return incentives_text(on, game, Side::left, style);
       }},
      {{"right_incentives", "The same, of Right's"},
       [](Operators& on, Game game, Style style) {
         return incentives_text(on, game, Side::right, style);
       }},
      {{"reduced_form", "The reduced canonical form"},
       [](Operators& on, Game game, Style style) { return text_of(on, on.reduced(game), style); }},
      {{"atomic_weight", "The atomic weight, if there is one"},
       [](Operators& on, Game game, Style style) {
         return text_of(on, on.atomic_weight(game), style);
       }},
  });
  return kFacts;
}

Codec<std::vector<GameColumn>> GameColumn::codec() {
  const auto read = [](const Value& given) {
    constexpr std::size_t kMostColumns = 100;
    std::vector<GameColumn> columns;
    const auto add = [&](const Value& each, bool has_name) {
      GameColumn column = at_place(each.place, [&] { return read_column(each, has_name); });
      if (trimmed(column.name).empty()) throw InputError("a column needs a name");
      if (find_name(column.name, names_of(columns)))
        throw InputError("'columns' lists " + in_quotes(column.name) + " twice");
      if (columns.size() == kMostColumns)
        throw InputError("'columns' is past the limit of " + counted(kMostColumns, "column"));
      columns.push_back(std::move(column));
    };
    for (const Value& item : given.as_list()) {
      if (item.kind != Value::Kind::table) add(item, false);
      for (const Value& named : item.items) add(named, true);
    }
    return columns;
  };
  const auto write = [](const std::vector<GameColumn>& columns) {
    std::vector<Value> tables(columns.size());  // One table would not keep their order.
    for (std::size_t i = 0; i < columns.size(); ++i)
      tables[i].set(columns[i].name, Value::of_text(columns[i].definition()));
    return Value::of_list(tables);
  };
  return {"a fact, or a table of facts and formulas; or a list", read, write};
}

std::vector<std::string> texts_for(const std::vector<GameColumn>& columns,
                                   cgt::Operators& operators, cgt::Game game) {
  constexpr cgt::Style kStyle = cgt::Style::nested;
  std::vector<std::string> texts;
  texts.reserve(columns.size());
  for (const auto& [name, fact, formula] : columns) {
    const std::optional<std::string> text =
        fact != nullptr ? fact->of(operators, game, kStyle)
                        : text_of(operators, formula.of(operators.store(), game), kStyle);
    texts.push_back(text.value_or(""));
  }
  return texts;
}

std::string_view symbol_of(Relation relation) {
  return std::to_array<std::string_view>({"<", "=", ">", "||"})[static_cast<std::size_t>(relation)];
}

}  // namespace gamesweep
