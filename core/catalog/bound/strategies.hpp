#pragma once

#include "core/catalog/bound/positions.hpp"
#include "core/catalog/strategies.hpp"
#include "core/solvers/search/following.hpp"
#include "core/solvers/search/minimax.hpp"

namespace gamesweep {

template <class G>
class BoundStrategies final : public Strategies {
 public:
  explicit BoundStrategies(const BoundPositions<G>& roots) : roots_(roots) {}

  [[nodiscard]] StrategyResult follow(std::size_t position, std::size_t strategy, bool moves_first,
                                      MemoryBudget& memory) const override {
    constexpr std::size_t kLongestLine = 500;
    const G& game = roots_.game();
    const typename G::Position& root = roots_.at(position);
    const auto for_follower = [&](std::int64_t value) {
      const Dyadic points = verdict_of(game, root, value).value;
      return moves_first ? points : -points;
    };
    StrategyResult result;
    result.optimal = for_follower(*search::Minimax(game, &memory).solve(root).value);

    typename search::Following<G>::Position reached{root, moves_first};
    const search::Following<G> following(game, strategy, root);
    search::Minimax bound(following, &memory);
    auto found = bound.solve(reached);
    result.value = for_follower(*found.value);
    if (result.value == result.optimal) return result;

    std::vector<std::string> moves;
    for (; found.best_move && moves.size() < kLongestLine; found = bound.solve(reached)) {
      const auto move = search::move_at(following, reached, *found.best_move);
      moves.push_back(game.move_text(reached.board, move));
      reached = following.play(reached, move).next;
    }
    if (found.best_move) moves.emplace_back("...");
    result.line = joined(moves, " ");
    return result;
  }

 private:
  const BoundPositions<G>& roots_;
};

}  // namespace gamesweep
