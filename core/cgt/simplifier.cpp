// From a list of options to the canonical form.
#include <algorithm>
#include <utility>

#include "core/cgt/game_store.hpp"

namespace gamesweep::cgt {
namespace {

struct End {
  Dyadic at;
  bool included = false;
};

// The numbers between two ends. A missing end is infinite.
struct Interval {
  BySide<std::optional<End>> ends;

  [[nodiscard]] bool clears(Side side, const Dyadic& x) const {
    const std::optional<End>& end = ends[side];
    if (!end) return true;
    return x == end->at ? end->included : (x > end->at) == (side == Side::left);
  }

  [[nodiscard]] std::optional<Dyadic> simplest() const {
    const std::optional<End>& low = ends[Side::left];
    const std::optional<End>& high = ends[Side::right];
    if (low && high && !(clears(Side::right, low->at) && clears(Side::left, high->at))) {
      return std::nullopt;
    }
    // Move out from zero in whole steps, and then in ever smaller ones.
    const Side side = clears(Side::left, 0) ? Side::right : Side::left;
    const std::optional<End>& near = ends[side];
    if (!near || clears(side, 0)) return Dyadic(0);
    Dyadic short_of = in_favour_of(side, near->at).floor();
    if (clears(side, in_favour_of(side, short_of))) return in_favour_of(side, short_of);
    for (Dyadic step = 1;; step = step.half()) {
      const Dyadic x = in_favour_of(side, short_of + step);
      if (!clears(side, x)) {
        short_of += step;
      } else if (clears(other(side), x)) {
        return x;
      }
    }
  }
};

}  // namespace

class Simplifier {
 public:
  Simplifier(GameStore& store, Options options) : store_(store), options_(std::move(options)) {}

  Game run() {
    for (const Side side : kSides) drop_dominated(side);
    if (const auto value = fitting_numbers().simplest()) return store_.number(*value);
    stops_ = store_.stops_of(options_);
    Options simpler;
    for (const Side side : kSides) {
      std::vector<Game> seen;
      for (const Game option : options_[side]) bypass_reversible(side, option, seen, simpler[side]);
    }
    const bool bypassed = simpler != options_;
    options_ = std::move(simpler);
    if (bypassed) {
      for (const Side side : kSides) drop_dominated(side);
    }
    return store_.intern(std::move(options_));
  }

 private:
  // Whether `side` likes `a` at least as well as `b`.
  bool prefers(Side side, Game a, Game b) {
    return side == Side::left ? store_.less_or_equal(b, a) : store_.less_or_equal(a, b);
  }

  void drop_dominated(Side side) {
    std::vector<Game> kept;
    for (const Game option : options_[side]) {
      const auto beats_option = [&](Game rival) { return prefers(side, rival, option); };
      if (std::any_of(kept.begin(), kept.end(), beats_option)) continue;
      std::erase_if(kept, [&](Game rival) { return prefers(side, option, rival); });
      kept.push_back(option);
    }
    options_[side] = std::move(kept);
  }

  // The simplicity theorem: the game is the simplest number that no option matches, if any is.
  Interval fitting_numbers() {
    Interval interval;
    for (const Side side : kSides) {
      for (const Game option : options_[side]) {
        const Dyadic& at = store_.stop(option, other(side));
        if (interval.clears(side, at)) {
          interval.ends[side] = End{at, !prefers(side, option, store_.number(at))};
        }
      }
    }
    return interval;
  }

  void bypass_reversible(Side side, Game option, std::vector<Game>& seen, std::vector<Game>& kept) {
    if (std::find(seen.begin(), seen.end(), option) != seen.end()) return;
    seen.push_back(option);
    const GameStore::Step step(store_);
    for (const Game reply : store_.options(option, other(side))) {
      if (!whole_is_preferred(side, reply)) continue;
      for (const Game next : store_.options(reply, side)) bypass_reversible(side, next, seen, kept);
      return;
    }
    kept.push_back(option);
  }

  // Whether `side` likes the game being simplified, which is no number, at least as well as
  // `rival`.
  bool whole_is_preferred(Side side, Game rival) {
    store_.charge(1);
    const auto exceeds = [side](const Dyadic& a, const Dyadic& b) {
      return side == Side::left ? a > b : a < b;
    };
    if (exceeds(stops_[other(side)], store_.stop(rival, side))) return true;
    for (const Side first : kSides) {
      if (exceeds(store_.stop(rival, first), stops_[first])) return false;
    }
    if (const auto known = preferred_[side].find(rival); known != preferred_[side].end()) {
      return known->second;
    }
    const GameStore::Step step(store_);
    const std::vector<Game>& replies = options_[other(side)];
    bool result = std::none_of(replies.begin(), replies.end(),
                               [&](Game reply) { return prefers(side, rival, reply); });
    if (result && !store_.is_number(rival)) {
      const std::vector<Game>& moves = store_.options(rival, side);
      result = std::none_of(moves.begin(), moves.end(),
                            [&](Game move) { return whole_is_preferred(other(side), move); });
    }
    preferred_[side].emplace(rival, result);
    return result;
  }

  GameStore& store_;
  Options options_;
  BySide<Dyadic> stops_;
  BySide<std::unordered_map<Game, bool>> preferred_;
};

Game GameStore::make(Options options) { return Simplifier(*this, std::move(options)).run(); }

}  // namespace gamesweep::cgt
