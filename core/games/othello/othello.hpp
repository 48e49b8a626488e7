#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/games/othello/ending.hpp"
#include "core/numbers/subsets.hpp"
#include "core/options/options.hpp"
#include "core/ruleset/ruleset.hpp"

namespace gamesweep::games {

class OthelloSpace;

// Othello. Black moves first. A disc must be placed so that it closes at least one straight run of
// the opponent's discs, and every run that it closes is flipped. A player with no such move must
// pass, and play ends when neither has one. The value is the margin of discs.
class Othello {
 public:
  struct Params {
    std::int64_t size = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;
    bool empties_to_winner = false;

    void declare(OptionSet& options);
    // With all three lengths filled in, so that a board has one spelling in tables.
    [[nodiscard]] Params resolved() const;
    void complete() { *this = resolved(); }
  };

  struct Position {
    othello::Cells mover = 0;
    othello::Cells other = 0;
    bool black_to_move = true;

    [[nodiscard]] othello::Cells filled() const { return mover | other; }
  };

  using Score = std::int32_t;
  using Move = std::uint8_t;  // A cell, or kPass.
  using Moves = MoveList<Move, 60>;
  using Key = PositionKey<2>;
  static constexpr bool kScoring = true;
  static constexpr Move kPass = 64;

  explicit Othello(const Params& params);

  static bool has_cycles() { return false; }
  [[nodiscard]] Position start() const;

  void moves(const Position& position, Moves& moves) const {
    moves.clear();
    for (othello::Cells rest = placements(position); rest != 0; rest &= rest - 1) {
      moves.push_back(static_cast<Move>(std::countr_zero(rest)));
    }
    if (moves.empty() && placements(passed(position)) != 0) moves.push_back(kPass);
  }

  static Step<Position> play(const Position& position, Move move) {
    if (move == kPass) return {passed(position)};
    const othello::Cells disc = othello::Cells{1} << move;
    const othello::Cells flipped = othello::flips(disc, position.mover, position.other);
    return {{position.other ^ flipped, position.mover | flipped | disc, !position.black_to_move}};
  }

  [[nodiscard]] Score final_score(const Position& position) const {
    const Score margin = subsets::size_of(position.mover) - subsets::size_of(position.other);
    if (!shape_.empties_to_winner || margin == 0) return margin;
    const Score empties = subsets::size_of(shape_.board ^ position.filled());
    return margin > 0 ? margin + empties : margin - empties;
  }

  // The centre is always filled, so its bits in the second word are free to say who moves.
  [[nodiscard]] Key key(const Position& position) const {
    return {position.mover, position.black_to_move ? position.other | centre_  //
                                                   : position.other & ~centre_};
  }
  [[nodiscard]] Score horizon(const Position& /*position*/) const { return width_ * height_; }

  // Under the board's reflections, and a swap of the colours.
  [[nodiscard]] Key symmetric_key(const Position& position) const;
  void ordered_moves(const Position& position, Moves& moves) const;
  [[nodiscard]] ValueRange<Score> bounds(const Position& position) const {
    if (is_near_end(position)) return {-shape_.cells, shape_.cells};  // `finish` sees to it.
    return {-othello::most_margin(shape_, position.other, position.mover),
            othello::most_margin(shape_, position.mover, position.other)};
  }
  [[nodiscard]] bool is_near_end(const Position& position) const {
    return shape_.cells - subsets::size_of(position.filled()) <= othello::kEmptiesNearEnd;
  }
  Score finish(const Position& position, Score alpha, Score beta, std::uint64_t& nodes) const {
    return othello::search_to_end(shape_, position.mover, position.other, alpha, beta, nodes);
  }
  [[nodiscard]] OthelloSpace space(const Position& root) const;

  // The moves played, or the cells and the side to move.
  [[nodiscard]] Position parse(std::string_view text) const;
  // Reads the scores of moves that follow a semicolon in OBF, the Othello Board File: "D3:+0;".
  [[nodiscard]] Statement split_statement(std::string_view& text) const;
  static bool has_scores(std::string_view text);
  [[nodiscard]] std::string text(const Position& position) const;
  static std::string move_text(const Position& position, Move move);

  // Where the side to move may put a disc.
  [[nodiscard]] othello::Cells placements(const Position& position) const {
    return othello::closers(position.mover, position.other) & (shape_.board ^ position.filled());
  }
  static Position passed(const Position& position) {
    return {position.other, position.mover, !position.black_to_move};
  }
  [[nodiscard]] othello::Cells board() const { return shape_.board; }
  [[nodiscard]] othello::Cells corners() const { return shape_.corners; }

 private:
  [[nodiscard]] Position parse_moves(std::string_view text) const;
  [[nodiscard]] Position parse_cells(std::string_view text) const;
  void require_grown_from_centre(othello::Cells filled) const;

  int width_;
  int height_;
  othello::Shape shape_;
  othello::Cells centre_;
};

}  // namespace gamesweep::games
