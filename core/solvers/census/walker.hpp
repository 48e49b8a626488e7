#pragma once

#include <algorithm>
#include <utility>
#include <variant>
#include <vector>

#include "core/ruleset/ruleset.hpp"
#include "core/solvers/census/ply_count.hpp"

namespace gamesweep::search {

// With this many positions in hand, walking from each keeps every thread busy.
inline constexpr std::int64_t kEnoughToSpread = 2000;

// A game whose moves gain points that it does not bank. Paths to one position then differ in who
// is ahead, so a census has to carry that.
template <class G>
concept GainsInPlay = G::kGainsInPlay;

template <Ruleset G>
typename G::Key census_key(const G& game, const typename G::Position& position,
                           [[maybe_unused]] const CensusSettings& settings) {
  if constexpr (Symmetric<G>) {
    if (settings.symmetry) return game.symmetric_key(position);
  }
  return game.key(position);
}

struct SeeNothing {
  void operator()(const auto& /*position*/, std::size_t /*ply*/) const {}
};

// One thread's counts of paths and finished games. Its plies count from wherever it begins.
template <Ruleset G>
class Walker {
 public:
  struct Visit {
    typename G::Position position;
    std::int64_t paths;
    bool first_player_moves;
    // What the side to move is ahead by.
    [[no_unique_address]] std::conditional_t<GainsInPlay<G>, typename G::Score, std::monostate>
        lead{};
  };

  explicit Walker(const G& game) : game_(game) {}

  [[nodiscard, gnu::always_inline]] Visit after(const Visit& visit,
                                                const typename G::Move& move) const {
    auto step = game_.play(visit.position, move);
    Visit next{std::move(step.next), visit.paths, visit.first_player_moves == step.again};
    if constexpr (GainsInPlay<G>) next.lead = (visit.lead + step.gain) * (step.again ? 1 : -1);
    return next;
  }

  // Counts the visit, and gives its moves, which last until the next call.
  const typename G::Moves& count(const Visit& visit, std::size_t ply) {
    game_.moves(visit.position, moves_);
    add_paths(at(ply).paths, visit.paths);
    if (moves_.empty()) count_end(visit, ply);
    return moves_;
  }

  // Counts a visit whose moves are not wanted.
  void count_last(const Visit& visit, std::size_t ply) {
    add_paths(at(ply).paths, visit.paths);
    if (is_over(visit.position)) count_end(visit, ply);
  }

  // Counts the tree from `root` to `depth`, and calls `see` with each node's position and ply.
  template <class See = SeeNothing>
  void walk(const Visit& root, std::size_t depth, const See& see = {}) {
    see(root.position, 0);
    if (depth == 0) return count_last(root, 0);
    stack_.emplace_back(root, 0);
    while (!stack_.empty()) {
      const Visit visit = std::move(stack_.back().first);
      const std::size_t ply = stack_.back().second;
      stack_.pop_back();
      if (count(visit, ply).empty()) continue;
      if (ply + 1 == depth) {
        count_children(visit, depth, see);
        continue;
      }
      for (const auto& move : moves_) {
        see(stack_.emplace_back(after(visit, move), ply + 1).first.position, ply + 1);
      }
    }
  }

  void add_to(std::vector<PlyCount>& total, std::size_t first_ply) const {
    total.resize(std::max(total.size(), first_ply + counts_.size()));
    for (std::size_t ply = 0; ply < counts_.size(); ++ply) total[first_ply + ply] += counts_[ply];
  }

 private:
  PlyCount& at(std::size_t ply) {
    if (counts_.size() <= ply) counts_.resize(ply + 1);
    return counts_[ply];
  }

  [[gnu::always_inline]] bool is_over(const typename G::Position& position) {
    if constexpr (TellsEnd<G>) {
      return !game_.has_moves(position);
    } else {
      game_.moves(position, replies_);
      return replies_.empty();
    }
  }

  void count_end(const Visit& visit, std::size_t ply) {
    auto score = game_.final_score(visit.position);
    if constexpr (Scaled<G>) {
      const Dyadic points = game_.points(visit.position, score);
      score = (points > 0 ? 1 : 0) - (points < 0 ? 1 : 0);
    } else if constexpr (Banked<G>) {
      score += game_.banked(visit.position);
    } else if constexpr (GainsInPlay<G>) {
      score += visit.lead;
    }
    add_paths(at(ply).results[result_index(visit.first_player_moves ? score : -score)],
              visit.paths);
  }

  // Most nodes are at the last ply, so these go on no stack. The rare end of a game is played
  // again, which lets the compiler leave out all of a child that `is_over` does not look at.
  template <class See>
  void count_children(const Visit& parent, std::size_t ply, const See& see) {
    std::int64_t paths = 0;
    const bool overflows = __builtin_mul_overflow(parent.paths, moves_.size(), &paths);
    add_paths(at(ply).paths, overflows ? -1 : paths);
    if constexpr (ForeseesEnd<G> && std::is_same_v<See, SeeNothing>) {
      const auto final_moves = game_.final_moves(parent.position);
      for (const auto& move : moves_) {
        if (final_moves.may_include(move) && is_over(game_.play(parent.position, move).next))
          count_end(after(parent, move), ply);
      }
    } else {
      for (const auto& move : moves_) {
        const auto step = game_.play(parent.position, move);
        see(step.next, ply);
        if (is_over(step.next)) count_end(after(parent, move), ply);
      }
    }
  }

  const G& game_;
  typename G::Moves moves_;
  typename G::Moves replies_;
  std::vector<std::pair<Visit, std::size_t>> stack_;
  std::vector<PlyCount> counts_;
};

}  // namespace gamesweep::search
