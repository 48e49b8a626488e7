#include <algorithm>

#include "core/cgt/operators.hpp"

namespace gamesweep::cgt {
namespace {

// Beside infinitesimals, a number other than 0 settles the game just as very many ups would.
constexpr std::int64_t kWeightOfANumber = std::int64_t{1} << 62;

}  // namespace

Operators::Survey Operators::survey(Game game) {
  if (const std::optional<NumberUpStar>& name = store_.name(game)) {
    return {name->number == 0, (name->nimber | 1) + 1};
  }
  if (const auto known = surveys_.find(game); known != surveys_.end()) return known->second;
  const GameStore::Step step(store_);
  Survey whole;
  for (const Side side : kSides) {
    for (const Game option : store_.options(game, side)) {
      const Survey part = survey(option);
      whole = {whole.is_all_small && part.is_all_small, std::max(whole.remote, part.remote)};
    }
  }
  return surveys_[game] = whole;
}

// The furthest in `side`'s favour that is not as good for that side as any of the limits.
Game Operators::furthest_integer(Side side, const std::vector<Game>& limits) {
  Dyadic reach = in_favour_of(side, store_.stop(limits[0], side));
  for (const Game limit : limits)
    reach = std::min(reach, in_favour_of(side, store_.stop(limit, side)));
  for (reach = reach.floor();; reach += 1) {
    const Game next = store_.number(in_favour_of(side, reach));
    const auto is_matched = [&](Game limit) {
      return side == Side::left ? store_.less_or_equal(limit, next)
                                : store_.less_or_equal(next, limit);
    };
    if (std::ranges::any_of(limits, is_matched))
      return store_.number(in_favour_of(side, reach - 1));
    store_.charge(1);
  }
}

// The atomic weight calculus, which is right for every all-small game.
Game Operators::weight_by_calculus(Game game) {
  if (const std::optional<NumberUpStar>& name = store_.name(game)) {
    if (name->number == 0) return store_.number(name->ups);
    return store_.number(name->number > 0 ? kWeightOfANumber : -kWeightOfANumber);
  }
  if (const auto known = weights_.find(game); known != weights_.end()) return known->second;
  const GameStore::Step step(store_);
  Options options;
  for (const Side side : kSides) {
    const Game two = store_.number(in_favour_of(side, Dyadic(-2)));
    for (const Game option : store_.options(game, side))
      options[side].push_back(store_.add(weight_by_calculus(option), two));
  }
  Game weight = store_.make(options);
  if (store_.is_number(weight) && store_.stop(weight, Side::left).is_integer()) {
    const Relation relation = store_.compare(game, store_.named({0, 0, survey(game).remote}));
    const Side ahead = relation == Relation::greater ? Side::left : Side::right;
    weight = relation == Relation::confused ? store_.number(0)
                                            : furthest_integer(ahead, options[other(ahead)]);
  }
  return weights_[game] = weight;
}

// Two games play alike beside a remote star when their difference lies between a down and an up,
// each with that star.
std::optional<Game> Operators::atomic_weight(Game game) {
  if (store_.stop(game, Side::left) != 0 || store_.stop(game, Side::right) != 0)
    return std::nullopt;
  const Game weight = weight_by_calculus(game);
  if (survey(game).is_all_small) return weight;
  if (birthday(weight) > kWeightOfANumber / 2) return std::nullopt;
  const Game ups = norton_product(weight, store_.named({0, 1, 0}));
  const Game rest = store_.add(game, store_.negate(ups));
  const std::int64_t remote =
      std::max({survey(game).remote, survey(ups).remote, survey(rest).remote});
  const bool is_near = store_.compare(store_.named({0, -1, remote}), rest) == Relation::less &&
                       store_.compare(rest, store_.named({0, 1, remote})) == Relation::less;
  return is_near ? std::optional(weight) : std::nullopt;
}

}  // namespace gamesweep::cgt
