#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/options/options.hpp"
#include "core/ruleset/partizan/rules.hpp"
#include "core/ruleset/ruleset.hpp"

namespace gamesweep::partizan {

// A position, and who is to move in it.
struct Turn {
  Position cells;
  Board board;
  Side mover = Side::left;
};

// Any of these games played alone, turn by turn, as the general solvers take it.
class AlternatingGame {
 public:
  using Score = std::int32_t;
  using Position = Turn;
  using Move = partizan::Move;
  using Moves = std::vector<Move>;
  using Key = PositionKey<4>;
  static constexpr bool kScoring = false;

  // A size of 0 is not given.
  struct Params {
    const Rules* rules = nullptr;
    Rulesets known;  // Every game that a position's text might name.
    std::int64_t size = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;
    Side mover = Side::left;
    bool misere = false;  // The catalog sets it.

    void declare(OptionSet& options);
    // Fills in the width and height that `size` stands for. Throws InputError on a conflict.
    void complete();
  };

  explicit AlternatingGame(Params params);

  [[nodiscard]] const Rules& rules() const { return *params_.rules; }
  [[nodiscard]] static bool has_cycles() { return false; }
  [[nodiscard]] Position start() const;

  void moves(const Position& position, Moves& list) const {
    list.clear();
    rules().moves(position.board, position.cells, position.mover, list);
  }
  [[nodiscard]] Step<Position> play(const Position& position, Move move) const {
    const auto& [cells, board, mover] = position;
    return {{rules().play(board, cells, mover, move), board, other(mover)}};
  }
  [[nodiscard]] Score final_score(const Position& /*position*/) const {
    return params_.misere ? 1 : -1;
  }
  [[nodiscard]] Score horizon(const Position& position) const {
    return rules().longest_play(position.cells);
  }

  [[nodiscard]] static Key key(const Position& position);
  [[nodiscard]] Key symmetric_key(Position position) const;
  void ordered_moves(const Position& position, Moves& list) const;
  [[nodiscard]] ValueRange<Score> bounds(const Position& position) const;
  void require_searchable(const Position& position, bool prunes) const;

  // "right: ..|.#" names its own mover.
  Position parse(std::string_view text);
  [[nodiscard]] std::string text(const Position& position) const;
  [[nodiscard]] static std::string move_text(const Position& position, Move move);

 private:
  Params params_;
  std::vector<std::shared_ptr<const Graph>> graphs_;
};

}  // namespace gamesweep::partizan
