#pragma once

#include <memory>
#include <vector>

#include "core/solvers/search/alpha_beta.hpp"
#include "core/solvers/search/approaches.hpp"

// Where a game's alpha-beta meets the ways to drive it.
namespace gamesweep::search {

template <Ruleset G>
class BoundScribe final : public Scribe {
  using Table = TableFor<G>;

 public:
  BoundScribe(const G& game, const typename G::Position& root, const Settings& settings,
              const Table& table)
      : sight_(game, settings, {}), table_(table), line_{root} {}

  bool go(std::size_t moves_kept, std::uint32_t move) override {
    line_.resize(moves_kept + 1);
    typename G::Moves moves;
    sight_.game().moves(line_.back(), moves);
    if (move >= moves.size()) return false;
    line_.push_back(sight_.game().play(line_.back(), moves[move]).next);
    return true;
  }
  [[nodiscard]] std::uint64_t hash_after(std::size_t moves) const override {
    return hash_key(sight_.key_of(line_[moves]));
  }
  void note_after(std::size_t moves, const Proof& proof) override {
    table_.store(Table::address_of(sight_.key_of(line_[moves]), proof.tag),
                 static_cast<typename G::Score>(proof.value), proof.note);
  }

 private:
  Foresight<G> sight_;
  Table table_;
  std::vector<typename G::Position> line_;
};

// Solves one position by alpha-beta, in the way that the settings ask for.
template <Ruleset G, class Endgame = NoEndgame>
Result solve(const G& game, const typename G::Position& root, const Settings& settings,
             TableMemory& memory, const Occasion& occasion, const Endgame* endgame = nullptr) {
  const std::int64_t horizon =
      G::kScoring || !occasion.horizon ? game.horizon(root) : *occasion.horizon;
  const Scale scale = Scale::of(G::kScoring, horizon, settings);
  const TableFor<G> table(memory, settings.table, occasion.tags, settings.parallel);
  Crew crew;
  const bool is_team = settings.parallel && table.exists() && settings.node_budget == UINT64_MAX;
  while (crew.probers.size() < (is_team ? occasion.workspace.threads() : 1)) {
    crew.probers.push_back(
        std::make_unique<AlphaBeta<G, Endgame>>(game, root, settings, scale, table, endgame));
  }
  if constexpr (!HasHistory<G>) {
    if (is_team) crew.scribe = std::make_unique<BoundScribe<G>>(game, root, settings, table);
  }
  return close_in(crew, settings, scale, occasion);
}

}  // namespace gamesweep::search
