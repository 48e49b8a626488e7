#pragma once

#include <algorithm>
#include <limits>
#include <type_traits>

#include "core/ruleset/space.hpp"
#include "core/solvers/search/prober.hpp"

namespace gamesweep::search {

// Stands for the endgame table of a game that can have none.
struct NoEndgame {};

// A game that serves one thread's search gives each a copy of its own.
template <class G>
decltype(auto) game_for_one_thread(const G& game) {
  if constexpr (requires { game.branch(); }) {
    return game.branch();
  } else {
    return game;
  }
}

// What a search knows of a position without searching it, under its switches and in its scale.
template <Ruleset G, class Endgame = NoEndgame>
class Foresight {
  using Score = typename G::Score;
  using Position = typename G::Position;
  using Range = ValueRange<Score>;

 public:
  static constexpr Score kInfinity = std::numeric_limits<Score>::max() / 2;
  static constexpr Range kUnknown{-kInfinity, kInfinity};

  Foresight(const G& game, const Settings& settings, Scale scale, const Endgame* endgame = nullptr)
      : game_(game_for_one_thread(game)),
        endgame_(endgame),
        counts_plies_(scale.counts_plies),
        limit_(static_cast<Score>(scale.limit)),
        orders_(settings.ordering),
        // Under a depth, the first proof of a win must give its distance.
        uses_bounds_(settings.game_bounds && (G::kScoring || !settings.depth)),
        uses_symmetry_(settings.symmetry) {}

  [[nodiscard]] const G& game() const { return game_; }
  [[nodiscard]] bool can_settle() const {
    return endgame_ != nullptr || (Bounded<G> && uses_bounds_);
  }

  void list_moves(const Position& position, typename G::Moves& moves) const {
    if (Ordered<G> && orders_) {
      if constexpr (Ordered<G>) game_.ordered_moves(position, moves);
    } else {
      game_.moves(position, moves);
    }
  }

  [[nodiscard]] typename G::Key key_of(const Position& position) const {
    if constexpr (Symmetric<G>) {
      if (uses_symmetry_) return game_.symmetric_key(position);
    }
    return game_.key(position);
  }

  // Whether the endgame table has the position. If so, it sets `slot`.
  bool seek([[maybe_unused]] const Position& position, [[maybe_unused]] Slot& slot) const {
    if constexpr (std::is_same_v<Endgame, NoEndgame>) {
      return false;
    } else {
      return endgame_ != nullptr && endgame_->seek(position, slot);
    }
  }
  [[nodiscard]] Score endgame_value([[maybe_unused]] Slot slot) const {
    if constexpr (std::is_same_v<Endgame, NoEndgame>) {
      return 0;
    } else {
      return endgame_->value_at(slot);
    }
  }

  [[nodiscard]] bool can_finish([[maybe_unused]] const Position& position) const {
    if constexpr (Finishes<G>) return uses_bounds_ && game_.is_near_end(position);
    return false;
  }

  [[nodiscard]] Range bounds([[maybe_unused]] const Position& position,
                             [[maybe_unused]] std::size_t ply) const {
    if constexpr (Bounded<G>) {
      if (uses_bounds_) {
        const Range bounds = game_.bounds(position);
        return {scored(bounds.low, ply), scored(bounds.high, ply)};
      }
    }
    return kUnknown;
  }

  // For a position at the depth limit.
  [[nodiscard, gnu::noinline]] Score cut_short(const Position& position, bool is_favoured) const {
    if (!has_moves(position)) return scored(final_value(game_, position), 0);
    const Score most = G::kScoring ? game_.horizon(position) : 1;
    const Range known = bounds(position, 0);
    return is_favoured ? std::min(most, known.high) : std::max<Score>(-most, known.low);
  }

  // From a game's value to a score.
  [[nodiscard]] Score scored(Score value, std::size_t ply) const {
    if (G::kScoring) return value;
    if (!counts_plies_) return sign_of(value);
    const Score plies = static_cast<Score>(ply) + (kWinNow - std::abs(value));
    return sign_of(value) * std::max<Score>(limit_ - plies, 1);
  }

  // The table holds scores as they would be at the root.
  [[nodiscard]] Score at_root(Score score, std::size_t ply) const {
    return counts_plies_ ? score + sign_of(score) * static_cast<Score>(ply) : score;
  }
  // A decided result keeps its sign even when a loose bound lies past the horizon.
  [[nodiscard]] Score at_ply(Score stored, std::size_t ply) const {
    if (!counts_plies_) return stored;
    return sign_of(stored) * std::max<Score>(std::abs(stored) - static_cast<Score>(ply), 1);
  }

 private:
  [[nodiscard]] bool has_moves(const Position& position) const {
    if constexpr (TellsEnd<G>) {
      return game_.has_moves(position);
    } else {
      typename G::Moves moves;
      game_.moves(position, moves);
      return !moves.empty();
    }
  }

  decltype(game_for_one_thread(std::declval<const G&>())) game_;
  const Endgame* endgame_;
  bool counts_plies_;
  Score limit_;
  bool orders_;
  bool uses_bounds_;
  bool uses_symmetry_;
};

}  // namespace gamesweep::search
