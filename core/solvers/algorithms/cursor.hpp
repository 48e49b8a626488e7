#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "core/solvers/algorithms/algorithm.hpp"

// A whole answer: a value, and the details that take further solving. It is the same work for every
// algorithm and game, and so sees a position only through a Cursor.
namespace gamesweep {

class Cursor {
 public:
  struct Branch {
    std::string move;
    std::int64_t gain = 0;
    bool again = false;
    std::unique_ptr<Cursor> next;
  };

  virtual ~Cursor() = default;

  [[nodiscard]] virtual Valuation valuation() const = 0;
  [[nodiscard]] virtual std::string text() const = 0;
  [[nodiscard]] virtual std::size_t move_count() const = 0;
  [[nodiscard]] virtual Branch play(std::size_t move) const = 0;
  [[nodiscard]] virtual Solution solve(const Errand& errand) const = 0;
};

template <Ruleset G>
class BoundCursor final : public Cursor {
 public:
  using Solver = std::function<Solution(const typename G::Position&, const Errand&)>;

  // The game and the solver must outlive it.
  BoundCursor(const G& game, typename G::Position position, const Solver& solver)
      : game_(game), position_(std::move(position)), solver_(solver) {}

  [[nodiscard]] Valuation valuation() const override { return valuation_of(game_, position_); }
  [[nodiscard]] std::string text() const override { return game_.text(position_); }
  [[nodiscard]] std::size_t move_count() const override {
    typename G::Moves moves;
    game_.moves(position_, moves);
    return moves.size();
  }
  [[nodiscard]] Branch play(std::size_t index) const override {
    const auto move = search::move_at(game_, position_, index);
    const auto step = game_.play(position_, move);
    return {game_.move_text(position_, move), step.gain, step.again,
            std::make_unique<BoundCursor>(game_, step.next, solver_)};
  }
  [[nodiscard]] Solution solve(const Errand& errand) const override {
    return solver_(position_, errand);
  }

 private:
  const G& game_;
  typename G::Position position_;
  const Solver& solver_;
};

// The searches for the details start from the table that the first has left, and each has the whole
// node budget. Their nodes are not reported.
Solution answer_by_search(const Cursor& root, const Method& method, const Means& means,
                          const std::vector<std::string>& stated_best = {});
// For a cursor that only reads a table.
Solution answer_from_table(const Cursor& root, Details details);

}  // namespace gamesweep
