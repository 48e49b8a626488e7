#pragma once

#include <deque>
#include <map>
#include <set>
#include <utility>

#include "core/catalog/arena.hpp"

namespace gamesweep {

// The half of an arena that needs no solver.
template <Ruleset G>
class BoundPositions : public Arena {
  using Position = typename G::Position;

 public:
  explicit BoundPositions(const typename G::Params& params) : game_(params) {}

  [[nodiscard]] const G& game() const { return game_; }
  [[nodiscard]] const Position& at(std::size_t position) const { return roots_[position].position; }
  [[nodiscard]] bool stands_for_class(std::size_t position) const {
    return roots_[position].stands_for_class;
  }
  Position parse(std::string_view text) { return game_.parse(text); }

  [[nodiscard]] bool has_cycles() const override { return game_.has_cycles(); }
  [[nodiscard]] bool is_scoring() const override { return G::kScoring; }
  [[nodiscard]] bool has_start() const override {
    if constexpr (MayLackStart<G>) return game_.has_start();
    return true;
  }

  void require_searchable([[maybe_unused]] bool prunes) const override {
    if constexpr (LimitsSearch<G>) {
      for (const Root& root : roots_) game_.require_searchable(root.position, prunes);
    }
  }

  void add_position(std::string_view text) override {
    Statement stated;
    if constexpr (ReadsStatements<G>) stated = game_.split_statement(text);
    roots_.push_back({game_.parse(text), std::string(trimmed(text))});
    if (stated != nothing_stated_) statements_.emplace(roots_.size() - 1, std::move(stated));
  }

  void add_start() override {
    add(game_.start());
    roots_.back().stands_for_class = !has_start();
  }

  void add_reachable(std::size_t most) override {
    if constexpr (HasHistory<G>) {
      throw InputError("'reachable' cannot list this game's positions, since each has a history");
    }
    add(game_.start());
    std::set<typename G::Key> seen{game_.key(roots_.back().position)};
    typename G::Moves moves;
    for (std::size_t done = 0; done < roots_.size(); ++done) {
      const Position position = roots_[done].position;
      game_.moves(position, moves);
      for (const auto& move : moves) {
        const Position next = game_.play(position, move).next;
        if (seen.insert(game_.key(next)).second) roots_.push_back({next});
      }
      if (roots_.size() > most) {
        throw InputError("too many reachable positions: the limit is " + with_commas(most));
      }
    }
    for (Root& root : roots_) root.text = game_.text(root.position);
  }

  [[nodiscard]] std::size_t position_count() const override { return roots_.size(); }
  [[nodiscard]] const std::string& position_text(std::size_t position) const override {
    return roots_[position].text;
  }

  [[nodiscard]] const Statement& statement(std::size_t position) const override {
    const auto found = statements_.find(position);
    return found == statements_.end() ? nothing_stated_ : found->second;
  }

  [[nodiscard]] std::optional<Verdict> claim(std::size_t position) const override {
    const std::optional<std::int64_t>& score = statement(position).score;
    if (!score) return std::nullopt;
    return verdict_of(game_, at(position), *score);
  }

  [[nodiscard]] std::size_t parts([[maybe_unused]] std::size_t position) const override {
    if constexpr (HasParts<G>) return game_.parts(at(position));
    return 0;
  }

  [[nodiscard]] std::vector<std::pair<std::string, std::string>> successors(
      std::size_t position) const override {
    typename G::Moves moves;
    game_.moves(at(position), moves);
    std::vector<std::pair<std::string, std::string>> texts;
    texts.reserve(moves.size());
    for (const auto& move : moves) {
      texts.emplace_back(game_.move_text(at(position), move),
                         game_.text(game_.play(at(position), move).next));
    }
    return texts;
  }

 private:
  struct Root {
    Position position;
    std::string text;
    bool stands_for_class = false;
  };

  void add(const Position& position) { roots_.push_back({position, game_.text(position)}); }

  G game_;
  std::deque<Root> roots_;  // A vector would hold two copies while it grew.
  std::map<std::size_t, Statement> statements_;
  Statement nothing_stated_;
};

}  // namespace gamesweep
