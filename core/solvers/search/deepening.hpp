#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "core/ruleset/values.hpp"
#include "core/solvers/search/tally.hpp"
#include "core/solvers/search/transposition_table.hpp"

namespace gamesweep::search {

template <class G>
concept Deepens =
    Ruleset<G> && HasHistory<G> && Ordered<G> && Bounded<G> && std::integral<typename G::Move>;

// Alpha-beta for a scoring game with a history. No value can be reused there, and one poor move can
// lead a search to the end into a tree too large to leave. So null-window searches go one ply
// deeper each time. Each has a prover, who at the depth limit gets only the least that the game's
// bounds promise: whatever the prover then secures is proved. The two players take turns as prover
// until their proofs meet. The table only suggests which move to try first.
template <Deepens G>
class Deepening {
  using Score = typename G::Score;
  using Position = typename G::Position;
  using Move = typename G::Move;
  using Key = PositionKey<std::tuple_size_v<typename G::Key> + 1>;
  using Table = TranspositionTable<Key, Move>;

 public:
  static constexpr std::size_t kEntryBytes = Table::kEntryBytes;

  Deepening(const G& game, const Settings& settings, TableMemory& memory, Tally& tally)
      : game_(game),
        tally_(tally),
        pacer_(settings.node_budget, tally),
        hints_(memory, settings.table) {}

  Result solve(const Position& root) {
    // The mover starts below any value, so that a search must name the move.
    Score low = -game_.horizon(root) - 1;
    Score high = game_.bounds(root).high;
    std::optional<Move> proven;
    for (depth_limit_ = 1; low < high && !out_of_nodes_; ++depth_limit_) {
      while (low < high) {
        const Score found = search(root, 0, true, low + 1);
        if (found <= low || out_of_nodes_) break;
        low = found;
        proven = root_move_;
        tally_.at_least(low);
      }
      while (low < high) {
        const Score found = search(root, 0, false, high);
        if (found >= high || out_of_nodes_) break;
        high = found;
        tally_.at_most(high);
      }
    }
    if (out_of_nodes_) return {.effort = effort_};
    if (!proven) return {low, std::nullopt, effort_};
    return {low, natural_index(game_, root, *proven), effort_};
  }

 private:
  // Fail-soft with the window (target - 1, target), for the side to move. The game may have no
  // gains and no extra turns.
  Score search(const Position& position, std::size_t ply, bool prover_moves, Score target) {
    out_of_nodes_ = pacer_.is_due(effort_.nodes) && !pacer_.goes_on(effort_.nodes);
    if (out_of_nodes_) return 0;
    const std::uint64_t nodes_before = effort_.nodes++;
    effort_.re_searches += ply == 0 && nodes_before > 0 ? 1U : 0U;
    effort_.plies = std::max(effort_.plies, ply);
    if (ply > 0) {
      const ValueRange<Score> known = game_.bounds(position);
      if (known.low >= target || known.high < target || ply == depth_limit_) {
        ++effort_.leaves;
        return prover_moves ? known.low : known.high;
      }
    }
    typename G::Moves moves;
    game_.ordered_moves(position, moves);
    if (moves.empty()) {
      ++effort_.leaves;
      return game_.final_score(position);
    }
    const auto address = Table::address_of(key_of(position, ply, prover_moves));
    effort_.probes += hints_.exists() ? 1U : 0U;
    if (const auto hint = hints_.exists() ? hints_.find(address) : std::nullopt) {
      ++effort_.hits;
      auto* const place = std::find(moves.begin(), moves.end(), hint->value);
      if (place != moves.end()) std::rotate(moves.begin(), place, place + 1);
    }
    Score best = std::numeric_limits<Score>::min();
    for (const Move move : moves) {
      const Position next = game_.play(position, move).next;
      best = std::max<Score>(best, -search(next, ply + 1, !prover_moves, 1 - target));
      if (out_of_nodes_) break;
      if (best < target) continue;
      if (ply == 0) root_move_ = move;
      ++effort_.cutoffs;
      effort_.first_move_cutoffs += move == moves[0] ? 1U : 0U;
      if (hints_.exists()) {
        hints_.store(address, move, Note::of(true, false, 0, effort_.nodes - nodes_before));
      }
      break;
    }
    return best;
  }

  [[nodiscard]] Key key_of(const Position& position, std::size_t ply, bool prover_moves) const {
    Key key{};
    std::ranges::copy(game_.key(position), key.begin());
    key.back() = ply % 2 * 2 + (prover_moves ? 1 : 0);
    return key;
  }

  const G& game_;
  Tally& tally_;
  Pacer pacer_;
  Table hints_;
  std::size_t depth_limit_ = 0;
  bool out_of_nodes_ = false;
  Effort effort_;
  std::optional<Move> root_move_;
};

}  // namespace gamesweep::search
