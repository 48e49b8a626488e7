#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/catalog/bound/positions.hpp"
#include "core/catalog/bound/table_positions.hpp"
#include "core/catalog/lookahead.hpp"
#include "core/ruleset/evaluation.hpp"
#include "core/solvers/lookahead/lookahead.hpp"

// Where a game and its static evaluations meet the depth-limited search.
namespace gamesweep::lookahead {

template <Indexed G>
class BoundRoots final : public Roots {
  using Position = typename G::Position;

 public:
  // `solved` may be null.
  BoundRoots(const G& game, const retrograde::Retrograde<G>* solved)
      : game_(game), solved_(solved) {}

  // `text` is the position as the user wrote it, or else null.
  void add(const Position& position, const std::string* text) {
    roots_.push_back({position, text});
  }
  void clear() { roots_.clear(); }

  [[nodiscard]] std::size_t size() const override { return roots_.size(); }

  [[nodiscard]] std::string text(std::size_t root) const override {
    return roots_[root].text != nullptr ? *roots_[root].text : game_.text(roots_[root].position);
  }

  [[nodiscard]] std::string move_text(std::size_t root, std::size_t move) const override {
    typename G::Moves moves;
    game_.moves(roots_[root].position, moves);
    return game_.move_text(roots_[root].position, moves[move]);
  }

  [[nodiscard]] std::vector<TrueWorth> true_worths(std::size_t root) const override {
    if (solved_ == nullptr) return {};
    const Position& position = roots_[root].position;
    typename G::Moves moves;
    game_.moves(position, moves);
    std::vector<TrueWorth> worths;
    worths.reserve(moves.size());
    for (const auto& move : moves) {
      const auto step = game_.play(position, move);
      const Verdict verdict = verdict_of(
          game_, position, move_value<G>(step.gain, step.again, solved_->value(step.next)));
      worths.push_back({verdict.value.scaled(0), verdict.distance});
    }
    return worths;
  }

  [[nodiscard]] Choice choose(std::size_t root, const Settings& settings) const override {
    const games::Evaluation<G> written(game_, settings.evaluation);
    const auto evaluate = [&](const Position& position) -> typename G::Score {
      if constexpr (games::Featured<G>) {
        if (settings.model != nullptr)
          return settings.model->evaluate(games::Features<G>::of(game_, position));
      }
      return written(position);
    };
    return Search(game_, evaluate, settings, roots_[root].position).choose();
  }

 private:
  struct Root {
    Position position;
    const std::string* text;
  };

  const G& game_;
  const retrograde::Retrograde<G>* solved_;
  std::vector<Root> roots_;
};

template <class G>
class BoundSearches final : public Searches {
  using Position = typename G::Position;

 public:
  explicit BoundSearches(const BoundPositions<G>& given) : given_(given) {}

  [[nodiscard]] std::vector<double> estimate_paths(std::size_t position, int depth) const override {
    return lookahead::estimate_paths(given_.game(), given_.at(position), depth);
  }

  void visit_roots(const Task& task, std::size_t batch_size, Workspace& workspace,
                   const RootsVisitor& visit) const override {
    std::optional<retrograde::Retrograde<G>> solved;
    if (task.table) {
      std::vector<Position> roots{given_.at(*task.table)};
      for (const std::size_t position : task.positions) roots.push_back(given_.at(position));
      solved.emplace(given_.game(), roots, workspace);
      solved->read_ahead(workspace);
    }
    BoundRoots<G> batch(given_.game(), solved ? &*solved : nullptr);
    std::uint64_t added = 0;
    const auto add = [&](const Position& position, std::uint64_t all,
                         const std::string* text = nullptr) {
      batch.add(position, text);
      if (++added < all && batch.size() < batch_size) return;
      visit(batch, static_cast<double>(added) / static_cast<double>(all));
      batch.clear();
    };
    if (task.table_scope) {
      for_each_in_scope(given_.game(), *solved, *task.table_scope, add);
      return;
    }
    for (const std::size_t position : task.positions) {
      add(given_.at(position), task.positions.size(), &given_.position_text(position));
    }
  }

  void visit_samples([[maybe_unused]] std::string_view position,
                     [[maybe_unused]] const learn::Sampling& sampling,
                     [[maybe_unused]] Workspace& workspace,
                     [[maybe_unused]] const SampleVisitor& visit) const override {
    if constexpr (games::Featured<G>) {
      const G& game = given_.game();
      retrograde::Retrograde<G> solved(game, std::array{game.parse(position)}, workspace);
      solved.read_ahead(workspace);
      for (const std::uint64_t seed : sampling.seeds) {
        learn::Draw<Position> draw(sampling, seed);
        for_each_unfinished(game, solved, [&](const Position& each) {
          draw.offer(hash_key(game.key(each)), each);
        });
        std::vector<learn::Example> examples;
        for (const auto& [hash, each] : draw.training()) {
          const auto value = solved.value(each);
          examples.push_back({games::Features<G>::of(game, each),
                              G::kScoring ? value : sign_of(value) * learn::kWinWorth});
        }
        BoundRoots<G> held_out(game, &solved);
        for (const auto& [hash, each] : draw.held_out()) held_out.add(each, nullptr);
        visit(examples, held_out);
      }
    }
  }

 private:
  const BoundPositions<G>& given_;
};

}  // namespace gamesweep::lookahead
