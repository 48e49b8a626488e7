#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "core/game/values.hpp"
#include "core/search/search.hpp"
#include "core/search/transposition_table.hpp"

namespace gamesweep::search {

// Fail-soft alpha-beta. A search with the window (alpha, beta) returns the value if it lies
// strictly inside; an upper bound if that is at most alpha; and a lower bound if at least beta.
//
// When distance counts, a win that comes n plies after the root scores horizon + 1 - n, so windows
// pass from ply to ply unchanged. The table holds such scores as they would be at the root.
template <Ruleset G>
class AlphaBeta {
  using Score = typename G::Score;
  using Position = typename G::Position;
  using Key = typename G::Key;
  using Table = TranspositionTable<Key, Score>;
  static constexpr Score kInfinity = std::numeric_limits<Score>::max() / 2;

 public:
  static constexpr std::size_t kEntryBytes = sizeof(typename Table::Entry);

  // An object solves one position, from an empty table.
  AlphaBeta(const G& game, const Settings& settings, TableMemory& memory)
      : game_(game),
        settings_(settings),
        counts_plies_(!G::kScoring && settings.goal == Goal::distance),
        table_(memory, settings.table) {}

  Result<G> solve(const Position& root) {
    limit_ = G::kScoring ? game_.horizon(root) : 1 + (counts_plies_ ? game_.horizon(root) : 0);
    const Score edge = settings_.window == Window::tight ? std::max<Score>(limit_, 1) : kInfinity;
    std::optional<Score> value = settings_.null_window ? bisect(root) : search(root, -edge, edge);
    if (!value) return {std::nullopt, std::nullopt, effort_};
    if (counts_plies_) *value += sign_of(*value) * (kWinNow - limit_);
    return {value, best_move_, effort_};
  }

 private:
  struct Frame {
    Position position{};
    typename G::Moves moves;
    Key key{};
    std::uint64_t nodes_before = 0;
    std::size_t next = 0;
    std::size_t best_index = 0;
    std::size_t promoted = 0;  // Where the move now first stood in the ordered list.
    Score alpha = 0;
    Score beta = 0;
    Score best = 0;
    Score gain = 0;
    bool again = false;
  };

  // Narrows the value by null windows. The last search to fail high names a best move.
  std::optional<Score> bisect(const Position& root) {
    Score low = -limit_ - 1;
    Score high = limit_;
    std::optional<typename G::Move> proven;
    while (low < high) {
      Score guess = low + (high - low) / 2;
      // A quick win or loss is the cheapest thing to rule out, so ask about those first.
      if (counts_plies_)
        guess = guess <= 0 ? std::min<Score>(guess, low / 2) : std::max<Score>(guess, high / 2);
      guess = std::clamp<Score>(guess, low, high - 1);
      const std::optional<Score> bound = search(root, guess, guess + 1);
      if (!bound || !best_move_) return bound;
      if (*bound > guess) proven = best_move_;
      (*bound > guess ? low : high) = *bound;
    }
    best_move_ = proven;
    return low;
  }

  std::optional<Score> search(const Position& root, Score alpha, Score beta) {
    if (effort_.nodes >= settings_.node_budget) return std::nullopt;
    Score value = 0;
    bool has_value = enter(root, alpha, beta, value);
    while (depth_ > 0) {
      Frame& frame = frames_[depth_ - 1];
      if (has_value) {
        const Score worth = frame.gain + (frame.again ? value : -value);
        if (worth > frame.best) frame.best_index = frame.next - 1;
        frame.best = std::max(frame.best, worth);
      }
      if (frame.best >= frame.beta || frame.next == frame.moves.size()) {
        value = leave(frame);
        has_value = true;
        continue;
      }
      if (effort_.nodes >= settings_.node_budget) return std::nullopt;
      const auto step = game_.play(frame.position, frame.moves[frame.next++]);
      frame.gain = step.gain;
      frame.again = step.again;
      const Score low = std::max(frame.alpha, frame.best) - step.gain;
      const Score high = frame.beta - step.gain;
      has_value =
          step.again ? enter(step.next, low, high, value) : enter(step.next, -high, -low, value);
    }
    return value;
  }

  // True, with `value` set, when the position needs no search. Otherwise it goes on the stack.
  bool enter(const Position& position, Score alpha, Score beta, Score& value) {
    ++effort_.nodes;
    effort_.plies = std::max(effort_.plies, depth_);
    ValueRange<Score> known{-kInfinity, kInfinity};
    const auto settles = [&] {
      value = known.high <= alpha ? known.high : known.low;
      return known.high <= alpha || known.low >= beta || known.low == known.high;
    };
    // The root is always searched, since it must name a move.
    if constexpr (Bounded<G>) {
      if (settings_.game_bounds && depth_ > 0) {
        const ValueRange<Score> bounds = game_.bounds(position);
        known = {scored(bounds.low), scored(bounds.high)};
        if (settles()) return true;
      }
    }
    if (depth_ == frames_.size()) frames_.emplace_back();
    Frame& frame = frames_[depth_];
    frame.promoted = 0;
    if (table_.exists()) {
      frame.key = key_of(position);
      if (const auto* entry = table_.find(frame.key)) {
        if (entry->at_least != 0) known.low = std::max(known.low, at_this_ply(entry->value));
        if (entry->at_most != 0) known.high = std::min(known.high, at_this_ply(entry->value));
        if (depth_ > 0 && settles()) return true;
        if (settings_.ordering && entry->at_least != 0) frame.promoted = entry->move;
      }
    }
    list_moves(position, frame);
    if (frame.moves.empty()) {
      ++effort_.leaves;
      value = scored(final_value(game_, position));
      return true;
    }
    frame.position = position;
    frame.nodes_before = effort_.nodes;
    frame.next = 0;
    frame.alpha = alpha;
    frame.beta = std::min(beta, known.high);
    if (frame.beta <= alpha) frame.beta = beta;
    frame.best = std::numeric_limits<Score>::min();
    ++depth_;
    return false;
  }

  Score leave(const Frame& frame) {
    if (--depth_ == 0) best_move_ = frame.moves[frame.best_index];
    if (table_.exists()) {
      std::size_t move = frame.best_index;
      if (move <= frame.promoted) move = move == 0 ? frame.promoted : move - 1;
      const Score at_root = frame.best + (counts_plies_ ? sign_of(frame.best) * ply() : 0);
      table_.store(frame.key, at_root, frame.best > frame.alpha, frame.best < frame.beta, move,
                   effort_.nodes - frame.nodes_before);
    }
    return frame.best;
  }

  void list_moves(const Position& position, Frame& frame) const {
    if (Ordered<G> && settings_.ordering) {
      if constexpr (Ordered<G>) game_.ordered_moves(position, frame.moves);
    } else {
      game_.moves(position, frame.moves);
    }
    if (frame.promoted >= frame.moves.size()) frame.promoted = 0;
    if (frame.promoted == 0) return;
    const auto promoted = frame.moves.begin() + static_cast<std::ptrdiff_t>(frame.promoted);
    std::rotate(frame.moves.begin(), promoted, promoted + 1);
  }

  [[nodiscard]] Key key_of(const Position& position) const {
    if constexpr (Symmetric<G>) {
      if (settings_.symmetry) return game_.symmetric_key(position);
    }
    return game_.key(position);
  }

  [[nodiscard]] Score ply() const { return static_cast<Score>(depth_); }

  // A decided result keeps its sign even when a loose bound lies past the horizon.
  [[nodiscard]] Score at_this_ply(Score at_root) const {
    return counts_plies_ ? sign_of(at_root) * std::max<Score>(std::abs(at_root) - ply(), 1)
                         : at_root;
  }

  // From a game's value to the search's scale.
  [[nodiscard]] Score scored(Score value) const {
    if (G::kScoring) return value;
    if (!counts_plies_) return sign_of(value);
    return sign_of(value) * std::max<Score>(limit_ - ply() - (kWinNow - std::abs(value)), 1);
  }

  const G& game_;
  Settings settings_;
  bool counts_plies_;
  Table table_;
  Score limit_ = 0;  // No score is further from zero.
  std::vector<Frame> frames_;
  std::size_t depth_ = 0;
  Effort effort_;
  std::optional<typename G::Move> best_move_;
};

}  // namespace gamesweep::search
