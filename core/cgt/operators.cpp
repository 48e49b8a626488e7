#include "core/cgt/operators.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/cgt/printer.hpp"
#include "core/cgt/undefined.hpp"
#include "core/numbers/checked.hpp"
#include "core/util/text.hpp"

namespace gamesweep::cgt {

template <class End>
Game Operators::rebuild(Game game, const std::vector<Game>& bonuses, const End& at_end,
                        Memo& memo) {
  if (const auto known = memo.find(game); known != memo.end()) return known->second;
  if (const std::optional<Game> end = at_end(game)) return memo[game] = *end;
  const GameStore::Step step(store_);
  Options options;
  for (const Side side : kSides) {
    for (const Game option : store_.options(game, side)) {
      const Game changed = rebuild(option, bonuses, at_end, memo);
      for (const Game bonus : bonuses) {
        options[side].push_back(
            store_.add(changed, side == Side::left ? bonus : store_.negate(bonus)));
      }
    }
  }
  const Game made = store_.make(std::move(options));
  return memo[game] = made;
}

Game Operators::cool(Game game, Game tax) {
  if (store_.is_number(tax)) return graphs_.cool(game, store_.stop(tax, Side::left));
  throw Undefined("a game is cooled by a number, and not by " +
                  try_print(store_, tax, Style::compact, 100).value_or("a game"));
}

Game Operators::freeze(Game game) {
  const Dyadic temperature = graphs_.of(game).temperature;
  return temperature == -1 ? game : graphs_.cool(game, temperature);
}

Game Operators::heat(Game game, Game bonus) {
  Memo memo;
  return rebuild(
      game, {bonus},
      [&](Game each) { return store_.is_number(each) ? std::optional(each) : std::nullopt; }, memo);
}

std::optional<Game> Operators::copies_if_integer(Game count, Game unit) {
  const Dyadic number = store_.stop(count, Side::left);
  if (!store_.is_number(count) || !number.is_integer()) return std::nullopt;
  if (number < 0) unit = store_.negate(unit);
  Game total = store_.number(0);
  for (Int128 left = (number < 0 ? -number : number).numerator(); left > 0; left /= 2) {
    if (left % 2 == 1) total = store_.add(total, unit);
    if (left > 1) unit = store_.add(unit, unit);
  }
  return total;
}

Game Operators::overheat(Game game, Game unit, Game bonus) {
  Memo memo;
  return rebuild(game, {bonus}, [&](Game each) { return copies_if_integer(each, unit); }, memo);
}

Game Operators::norton_product(Game game, Game unit) {
  std::vector<Game> bonuses = incentives(unit);
  for (Game& bonus : bonuses) bonus = store_.add(unit, bonus);
  Memo memo;
  return rebuild(game, bonuses, [&](Game each) { return copies_if_integer(each, unit); }, memo);
}

Game Operators::ordinal_sum(Game base, Game branch) {
  Memo memo;
  const auto on_base = [&](const auto& self, Game each) -> Game {
    if (const auto known = memo.find(each); known != memo.end()) return known->second;
    const GameStore::Step step(store_);
    Options options;
    for (const Side side : kSides) {
      options[side] = store_.options(base, side);
      for (const Game option : store_.options(each, side))
        options[side].push_back(self(self, option));
    }
    const Game made = store_.make(std::move(options));
    return memo[each] = made;
  };
  return on_base(on_base, branch);
}

// Calistrate's construction, as Grossman and Siegel (2009) prove it: heat by a star, and then drop
// each star that stands beside a number.
Game Operators::reduced(Game game) {
  const auto number_near = [&](Game each) {
    const Dyadic& stop = store_.stop(each, Side::left);
    return stop == store_.stop(each, Side::right) ? std::optional(store_.number(stop))
                                                  : std::nullopt;
  };
  if (const std::optional<Game> number = number_near(game)) return *number;
  const auto without_star = [&](Game each) {
    const std::optional<NumberUpStar>& name = store_.name(each);
    return name && name->ups == 0 && name->nimber <= 1 ? number_near(each) : std::nullopt;
  };
  Memo memo;
  return rebuild(heat(game, store_.named({0, 0, 1})), {store_.number(0)}, without_star, memo);
}

std::vector<Game> Operators::incentives(Game game, std::optional<Side> only) {
  std::vector<Game> best;
  for (const Side side : kSides) {
    if (only && side != *only) continue;
    for (const Game option : sorted_options(store_, game, side)) {
      const Game gain = side == Side::left ? store_.add(option, store_.negate(game))
                                           : store_.add(game, store_.negate(option));
      if (std::ranges::any_of(best, [&](Game rival) { return store_.less_or_equal(gain, rival); }))
        continue;
      std::erase_if(best, [&](Game rival) { return store_.less_or_equal(rival, gain); });
      best.push_back(gain);
    }
  }
  return best;
}

std::int64_t Operators::birthday(Game game) {
  if (const std::optional<NumberUpStar>& name = store_.name(game)) {
    const Dyadic size = name->number < 0 ? -name->number : name->number;
    const std::int64_t number =
        (size.floor() + (size.is_integer() ? 0 : 1 + size.exponent())).scaled(0);
    // Each up is a move that flips a star. The last leaves a nimber, and an up-star can leave a
    // star.
    const std::int64_t ups = std::abs(name->ups);
    const std::int64_t rest =
        ups == 0 ? name->nimber : ups + std::max<std::int64_t>(name->nimber ^ (ups & 1), 1);
    return checked_add(number, rest);
  }
  if (const auto known = birthdays_.find(game); known != birthdays_.end()) return known->second;
  const GameStore::Step step(store_);
  std::int64_t latest = 0;
  for (const Side side : kSides) {
    for (const Game option : store_.options(game, side))
      latest = std::max(latest, birthday(option));
  }
  return birthdays_[game] = checked_add(latest, std::int64_t{1});
}

}  // namespace gamesweep::cgt
