#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/cgt/operators.hpp"
#include "core/cgt/printer.hpp"

namespace gamesweep::python {

// A canonical form that can be passed around by itself. All that are alive share one store, which
// goes with the last of them. Each call has the notation's limit on work. One thread at a time.
class Game {
 public:
  static Game parsed(std::string_view text);
  static Game of_options(const BySide<std::vector<Game>>& options);

  // Equal values have equal numbers, for as long as either is alive.
  [[nodiscard]] std::size_t number() const { return static_cast<std::size_t>(form_); }
  [[nodiscard]] std::string text() const;
  // Empty if it would be longer.
  [[nodiscard]] std::optional<std::string> text_within(std::size_t bytes) const;
  [[nodiscard]] bool is_number() const { return world_->store.is_number(form_); }
  [[nodiscard]] const Dyadic& stop(Side side) const { return world_->store.stop(form_, side); }
  [[nodiscard]] char outcome() const;
  [[nodiscard]] std::vector<Game> options(Side side) const;
  [[nodiscard]] const cgt::Thermograph& thermograph() const;

  [[nodiscard]] Game plus(const Game& other) const;
  [[nodiscard]] Game negative() const;
  // One of the notation's.
  [[nodiscard]] Game after_method(std::string_view name, const std::vector<Game>& given = {}) const;
  [[nodiscard]] Game ordinal_sum(const Game& branch) const;
  [[nodiscard]] std::optional<Game> atomic_weight() const;
  [[nodiscard]] std::vector<Game> incentives(std::optional<Side> side) const;
  [[nodiscard]] std::int64_t birthday() const { return operators().birthday(form_); }
  [[nodiscard]] cgt::Relation compare(const Game& other) const {
    return store().compare(form_, other.form_);
  }
  [[nodiscard]] bool is_at_most(const Game& other) const;

 private:
  struct World {
    cgt::GameStore store;
    cgt::Operators operators{store};
  };

  Game(std::shared_ptr<World> world, cgt::Game form) : world_(std::move(world)), form_(form) {}
  static std::shared_ptr<World> shared_world();
  // With a fresh allowance of work.
  [[nodiscard]] cgt::GameStore& store() const;
  [[nodiscard]] cgt::Operators& operators() const;
  [[nodiscard]] std::vector<Game> games_of(const std::vector<cgt::Game>& forms) const;

  std::shared_ptr<World> world_;
  cgt::Game form_;
};

}  // namespace gamesweep::python
