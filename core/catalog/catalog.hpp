#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/options/list_format.hpp"
#include "core/options/options.hpp"
#include "core/util/text.hpp"

namespace gamesweep {

class Arena;
struct Algorithm;
namespace partizan {
class Rules;
}  // namespace partizan
namespace textual {
class Rules;
}  // namespace textual

// One point of a game's `params` grid.
class GameParams {
 public:
  virtual ~GameParams() = default;
  // Each parameter takes one value. Sweeps are the runner's business.
  virtual void declare(OptionSet& options) = 0;
  // Copies the files that parameters name into other parameters, so that they stand alone, and
  // fills in those that follow from others.
  virtual void read_files(const ListReader& read) = 0;
  // Throws InputError on values that do not go together.
  [[nodiscard]] virtual std::unique_ptr<Arena> make() const = 0;
  // For positions that the arena from `make` finds TooWide.
  [[nodiscard]] virtual std::unique_ptr<Arena> make_widest() const;
  // With wins and losses exchanged. Throws InputError unless the last move decides the game.
  [[nodiscard]] virtual std::unique_ptr<Arena> make_misere() const = 0;
};

// A game as the runner knows it. core/ruleset/listing.hpp says what the first fields mean.
struct GameEntry {
  std::string_view name;
  std::string_view rules;
  std::string_view position_form;
  std::span<const std::string_view> switches_off;
  std::function<std::unique_ptr<GameParams>()> params;
  std::vector<bool> is_solved_by;  // By Algorithm::index.
  std::span<const Term> strategies;
  std::span<const Term> evaluations;  // Its static evaluations, for looking ahead.
  bool has_dice = false;              // Its tree can be counted, but it has no minimax value.
  bool has_parts = false;             // Its positions are boards of games.
  bool has_bounds = false;            // It can tell a search how much a position is worth at most.
  bool has_history = false;           // Its values cannot be kept in a table.
  bool is_traced = false;             // Searches list the positions that they enter, unasked.
  std::string_view usual_algorithm;
  std::span<const Term> features;  // For learning. A script has no names for its own.
  bool has_features = false;
  const partizan::Rules* partizan = nullptr;
  void (*adapt)(ListFormat&) = nullptr;
  Value (*implied_params)(std::string_view) = nullptr;
};

// Every value that `game` can take.
std::span<const GameEntry> game_catalog();
// Those of them that are in the notation, and in kind = "temperatures".
std::span<const partizan::Rules* const> partizan_games();

// Every value that `algorithm` can take in kind = "solve", and its default.
std::span<const Algorithm> algorithm_catalog();
std::string_view usual_algorithm(bool has_cycles);

// All games whose positions are texts share one copy of each solver.
std::unique_ptr<Arena> make_text_arena(std::shared_ptr<const textual::Rules> rules);

// Completes the entry of such a game.
GameEntry text_entry(GameEntry entry, std::shared_ptr<const textual::Rules> (*rules)());

// Defined in core/catalog/bound/entry.hpp, and compiled in a unit of its own for each listing.
template <class Listing>
GameEntry entry_of();

}  // namespace gamesweep
