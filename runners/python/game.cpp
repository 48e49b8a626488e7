#include "runners/python/game.hpp"

#include <algorithm>

#include "core/catalog/notation.hpp"
#include "core/cgt/methods.hpp"

namespace gamesweep::python {

std::shared_ptr<Game::World> Game::shared_world() {
  static std::weak_ptr<World> current;
  std::shared_ptr<World> world = current.lock();
  if (!world) current = world = std::make_shared<World>();
  return world;
}

cgt::GameStore& Game::store() const {
  world_->store.limit_work(cgt::kMaxPositionWork);
  return world_->store;
}

cgt::Operators& Game::operators() const {
  std::ignore = store();
  return world_->operators;
}

Game Game::parsed(std::string_view text) {
  const std::shared_ptr<World> world = shared_world();
  return {world, read_game(world->store, text)};
}

Game Game::of_options(const BySide<std::vector<Game>>& options) {
  Game made(shared_world(), {});
  cgt::Options forms;
  for (const Side side : kSides) {
    for (const Game& option : options[side]) forms[side].push_back(option.form_);
  }
  made.form_ = made.store().make(std::move(forms));
  return made;
}

std::string Game::text() const { return cgt::print(store(), form_); }

std::optional<std::string> Game::text_within(std::size_t bytes) const {
  return cgt::try_print(store(), form_, cgt::Style::compact, bytes);
}

char Game::outcome() const { return cgt::outcome(store(), form_); }

std::vector<Game> Game::games_of(const std::vector<cgt::Game>& forms) const {
  std::vector<Game> games;
  games.reserve(forms.size());
  for (const cgt::Game form : forms) games.push_back({world_, form});
  return games;
}

std::vector<Game> Game::options(Side side) const {
  return games_of(cgt::sorted_options(store(), form_, side));
}

const cgt::Thermograph& Game::thermograph() const { return operators().thermograph(form_); }

Game Game::plus(const Game& other) const { return {world_, store().add(form_, other.form_)}; }

Game Game::negative() const { return {world_, store().negate(form_)}; }

Game Game::after_method(std::string_view name, const std::vector<Game>& given) const {
  std::vector<cgt::Game> forms(given.size());
  std::ranges::transform(given, forms.begin(), &Game::form_);
  const cgt::Method& method =
      cgt::methods()[require_name("method", name, names_of(cgt::methods()))];
  return {world_, method.apply(operators(), form_, forms)};
}

Game Game::ordinal_sum(const Game& branch) const {
  return {world_, operators().ordinal_sum(form_, branch.form_)};
}

std::optional<Game> Game::atomic_weight() const {
  const std::optional<cgt::Game> weight = operators().atomic_weight(form_);
  return weight ? std::optional(Game(world_, *weight)) : std::nullopt;
}

std::vector<Game> Game::incentives(std::optional<Side> side) const {
  return games_of(operators().incentives(form_, side));
}

bool Game::is_at_most(const Game& other) const { return store().less_or_equal(form_, other.form_); }

}  // namespace gamesweep::python
