#pragma once

#include <algorithm>
#include <array>

#include "core/games/kalah/kalah.hpp"
#include "core/ruleset/evaluation.hpp"

namespace gamesweep::games {

template <std::size_t Words>
struct Features<Kalah<Words>> {
  static constexpr std::array kTerms{
      Term{"seeds", "The seeds in the mover's holes, less the opponent's"},
      Term{"reserve",
           "The steps that the mover's seeds have to go to the store, less the opponent's"},
      Term{"in-play", "The seeds in all the holes"},
      Term{"extra-turns", "The mover's moves that end in the store"},
      Term{"best-gain", "The most that any of the mover's moves banks"},
      Term{"moves", "The mover's moves"},
      Term{"their-extra-turns", "The same for the opponent, if it were their turn"},
      Term{"their-best-gain", "Likewise"},
      Term{"their-moves", "Likewise"}};

  static FeatureValues of(const KalahRules& game, const kalah::Board& board) {
    const Chances own = chances(game, board);
    const Chances theirs = chances(game, {board.theirs, board.mine});
    return {KalahRules::final_score(board),
            own.reserve - theirs.reserve,
            KalahRules::horizon(board),
            own.extra_turns,
            own.best_gain,
            own.moves,
            theirs.extra_turns,
            theirs.best_gain,
            theirs.moves};
  }

 private:
  struct Chances {
    std::int32_t reserve = 0;
    std::int32_t extra_turns = 0;
    std::int32_t best_gain = 0;
    std::int32_t moves = 0;
  };

  static Chances chances(const KalahRules& game, const kalah::Board& board) {
    Chances found;
    KalahRules::Moves moves;
    KalahRules::moves(board, moves);
    for (const KalahRules::Move hole : moves) {
      const auto step = game.play(board, hole);
      found.reserve +=
          static_cast<std::int32_t>(kalah::seeds_at(board.mine, hole) * (game.holes() - hole));
      found.extra_turns += step.again ? 1 : 0;
      found.best_gain = std::max(found.best_gain, step.gain);
      ++found.moves;
    }
    return found;
  }
};

}  // namespace gamesweep::games
