#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/games/chess/final_moves.hpp"
#include "core/games/chess/material.hpp"
#include "core/games/chess/moves.hpp"
#include "core/games/chess/space.hpp"
#include "core/options/options.hpp"
#include "core/ruleset/ruleset.hpp"

namespace gamesweep::games {

// Chess, with castling, en passant and promotion. Checkmate wins; stalemate and endless play draw.
// Nothing else ends a game: not the fifty-move rule, repetition, or too few men to give mate.
class Chess {
 public:
  struct Params {
    std::string material;

    void declare(OptionSet& options);
  };

  using Score = std::int32_t;
  using Position = chess::Position;
  using Move = chess::Move;
  using Moves = chess::Moves;
  using Key = PositionKey<4>;
  static constexpr bool kScoring = false;
  static constexpr bool kLastMoverWins = true;

  explicit Chess(const Params& params);

  [[nodiscard]] static bool has_cycles() { return true; }
  [[nodiscard]] bool has_start() const { return !material_; }
  [[nodiscard]] Position start() const;

  static void moves(const Position& position, Moves& moves) {
    moves.clear();
    chess::MoveGenerator(position, moves).add_all();
  }
  // Checks, then captures.
  static void ordered_moves(const Position& position, Moves& moves);
  [[nodiscard, gnu::always_inline]] static bool has_moves(const Position& position) {
    return chess::has_plain_pawn_move(position) || lists_moves(position);
  }
  [[nodiscard]] static chess::FinalMoves final_moves(const Position& position) {
    return chess::FinalMoves(position);
  }
  [[nodiscard, gnu::always_inline]] static Step<Position> play(const Position& position,
                                                               Move move) {
    return {chess::after(position, move)};
  }
  [[nodiscard]] static Score final_score(const Position& position) {
    return chess::checkers(position, position.mover) != 0 ? -1 : 0;
  }
  // The draw rules, which only playouts apply: fifty moves each with no capture or pawn move, and
  // too few men for either side to give mate.
  static constexpr std::size_t kQuietPliesToDraw = 100;
  [[nodiscard]] static bool is_progress(const Position& before, const Position& after);
  [[nodiscard]] static bool is_dead(const Position& position);
  // Play has no limit.
  [[nodiscard]] static Score horizon(const Position& /*position*/) { return kWinNow / 2; }

  // Each square has one bit in each word. The first three words say what is there:
  //
  //   000 nothing   001 pawn     010 bishop   100 rook    111 a rook that may castle,
  //   101 king      011 knight   110 queen                    or the en passant square
  //
  // The last holds the men of the side that has just moved, and the empty squares if that is White.
  [[nodiscard]] static Key key(const Position& position) {
    const chess::Bitboard kings = position.occupied() ^ position.all_but_kings();
    return {position.rights | position.straight | kings,
            position.rights | position.diagonal | position.knights,
            position.rights | position.pawns | position.knights | kings,
            position.mover == chess::Colour::white ? position.theirs : ~position.ours};
  }
  // The board has eight symmetries, two with pawns, and one with castling rights. Colours stay.
  [[nodiscard]] static Key symmetric_key(const Position& position);

  [[nodiscard]] static std::string table_family() { return "chess"; }
  [[nodiscard]] static chess::EndingSpace space(const Position& root) {
    return chess::EndingSpace(root);
  }

  [[nodiscard]] Position parse(std::string_view text) const;
  [[nodiscard]] static Statement split_statement(std::string_view& text);
  [[nodiscard]] static std::string text(const Position& position);
  // As in UCI: "e2e4", "e1g1" for castling, "e7e8q".
  [[nodiscard]] static std::string move_text(const Position& position, Move move);

 private:
  // By value, so that the caller's position can stay in registers.
  static bool lists_moves(Position position);

  std::optional<chess::Material> material_;
};

}  // namespace gamesweep::games
