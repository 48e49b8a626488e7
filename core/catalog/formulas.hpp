#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/cgt/operators.hpp"
#include "core/cgt/printer.hpp"
#include "core/options/codecs.hpp"

// What users ask of every game of a pool or a table.
namespace gamesweep {

// The notation, with G for the game in hand: "G.Cool(1)". The G may be left off before a method.
class Formula {
 public:
  // Throws InputError if it cannot be read.
  static Formula parse(std::string_view text);

  [[nodiscard]] const std::string& text() const { return text_; }
  // Empty if the game has no such value.
  [[nodiscard]] std::optional<cgt::Game> of(cgt::GameStore& store, cgt::Game game) const;

 private:
  std::string text_;
};

// Two formulas compared by < <= = != >= > or ||; or one, which need only have a value.
class GameTest {
 public:
  static GameTest parse(std::string_view text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool holds(cgt::GameStore& store, cgt::Game game) const;

 private:
  std::string text_;
  Formula left_;
  Formula right_;
  unsigned relations_ = 0;  // A bit for each cgt::Relation that passes.
};

// A fact of a game that has a name: in `eval`, and as a column.
struct GameFact : Term {
  // Empty if the game has none. Throws InputError past the store's limit on work.
  std::optional<std::string> (*of)(cgt::Operators&, cgt::Game, cgt::Style);
  bool is_integer = false;
};
std::span<const GameFact> game_facts();

// An optional column of a table of games.
struct GameColumn {
  // A list of facts' names, or a table of names, each with a fact's name or a formula.
  static Codec<std::vector<GameColumn>> codec();

  [[nodiscard]] std::string definition() const {
    return fact != nullptr ? std::string(fact->name) : formula.text();
  }

  std::string name;
  const GameFact* fact = nullptr;
  Formula formula;
};

// A text for each, which is empty if the game has no such value.
std::vector<std::string> texts_for(const std::vector<GameColumn>& columns,
                                   cgt::Operators& operators, cgt::Game game);

// < > = or ||.
std::string_view symbol_of(cgt::Relation relation);

}  // namespace gamesweep
