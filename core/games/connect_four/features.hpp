#pragma once

#include <array>

#include "core/games/connect_four/evaluation.hpp"

namespace gamesweep::games {

template <class Bits>
struct Features<ConnectFour<Bits>> {
  static constexpr std::array kTerms{
      Term{"wins", "The mover's threats that can be played now"},
      Term{"dangers", "The opponent's"},
      Term{"safe-moves", "The moves that are not just under a threat of the opponent's"},
      Term{"own-threats", "The mover's threats in the rows that filling the board would give them"},
      Term{"their-threats", "The same for the opponent"},
      Term{"other-threats", "The mover's threats in the other rows, less the opponent's"},
      Term{"lines", "The fours that the mover can still make, less the opponent's"},
      Term{"centre", "The mover's stones in the middle columns, less the opponent's"},
      Term{"empty", "The empty cells"}};

  static FeatureValues of(const ConnectFour<Bits>& game,
                          const typename ConnectFour<Bits>::Position& position) {
    using subsets::size_of;
    const auto& board = game.board();
    const Bits playable = board.playable(position.filled);
    const Bits own_rows = position.empty_count % 2 == 1 ? board.top_parity : ~board.top_parity;
    const Bits centre =
        board.column_cells(board.width / 2) | board.column_cells((board.width - 1) / 2);
    const Bits own = position.mover_threats;
    const Bits theirs = position.other_threats;
    return {size_of(own & playable),
            size_of(theirs & playable),
            size_of(playable & ~(theirs >> 1)),
            size_of(own & own_rows),
            size_of(theirs & ~own_rows),
            size_of(own & ~own_rows) - size_of(theirs & own_rows),
            Evaluation<ConnectFour<Bits>>(game, 0)(position),
            size_of(centre & position.mover) - size_of(centre & (position.filled ^ position.mover)),
            position.empty_count};
  }
};

}  // namespace gamesweep::games
