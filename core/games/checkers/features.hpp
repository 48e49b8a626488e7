#pragma once

#include <algorithm>
#include <array>

#include "core/games/checkers/checkers.hpp"
#include "core/ruleset/evaluation.hpp"

namespace gamesweep::games {

template <>
struct Features<Checkers> {
  static constexpr std::array kTerms{
      Term{"pieces", "The mover's pieces, less the opponent's"},
      Term{"captures", "The mover's pieces that can capture"},
      Term{"exposed", "The opponent's that could, if it were their turn"},
      Term{"kings", "The mover's kings, less the opponent's"},
      Term{"advancement", "The rows that the mover's men have come, less the opponent's"},
      Term{"opposition",
           "1 if the mover has `the move`: an odd count of pieces in every second row"},
      Term{"mobility", "The mover's steps after which the piece cannot be taken"},
      Term{"their-mobility", "The same for the opponent"},
      Term{"centre", "The mover's pieces off the edge, less the opponent's"}};

  static FeatureValues of(const Checkers& /*game*/, const checkers::Position& own) {
    using subsets::size_of;
    const checkers::Position theirs{own.other, own.mover, own.kings, !own.black_to_move};
    const auto lead = [&](checkers::Squares among) {
      return size_of(own.mover & among) - size_of(own.other & among);
    };
    constexpr checkers::Squares kOddRows = 0xFULL | 0xFULL << 9 | 0xFULL << 18 | 0xFULL << 27;
    checkers::Squares inner = checkers::kBoard;
    for (const int step : checkers::kSteps) inner &= checkers::stepped(checkers::kBoard, step);
    return {lead(checkers::kBoard),
            size_of(own.jumpers()),
            size_of(theirs.jumpers()),
            lead(own.kings),
            advancement(own) - advancement(theirs),
            size_of((own.mover | own.other) & kOddRows) % 2,
            safe_steps(own),
            safe_steps(theirs),
            lead(inner)};
  }

 private:
  static int advancement(const checkers::Position& position) {
    int rows = 0;
    for (checkers::Squares rest = position.mover & ~position.kings; rest != 0; rest &= rest - 1) {
      const int row = (checkers::first_number(rest) - 1) / 4;
      rows += position.black_to_move ? row : 7 - row;
    }
    return rows;
  }

  static int safe_steps(const checkers::Position& position) {
    int count = 0;
    for (const int step : checkers::kSteps) {
      for (auto rest = checkers::stepped(position.facing(step), step) & position.empty(); rest != 0;
           rest &= rest - 1) {
        const checkers::Squares to = subsets::lowest(rest);
        const checkers::Squares empty = position.empty() ^ to ^ checkers::stepped(to, -step);
        const checkers::Position reply{position.other, to, position.kings, !position.black_to_move};
        const bool is_taken = std::ranges::any_of(checkers::kSteps, [&](int jump) {
          return (checkers::stepped(reply.facing(jump), jump) & to &
                  checkers::stepped(empty, -jump)) != 0;
        });
        count += is_taken ? 0 : 1;
      }
    }
    return count;
  }
};

}  // namespace gamesweep::games
