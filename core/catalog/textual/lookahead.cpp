#include "core/solvers/lookahead/lookahead.hpp"

#include <optional>

#include "core/catalog/bound/table_positions.hpp"
#include "core/catalog/textual/roots.hpp"
#include "core/solvers/textual/loose_game.hpp"
#include "core/solvers/textual/reached_table.hpp"

namespace gamesweep::textual {
namespace {

class TextRoots final : public lookahead::Roots {
 public:
  // `solved` may be null.
  TextRoots(const Rules& rules, const ReachedTable* solved) : rules_(rules), solved_(solved) {}

  void add(textual::Roots::Root root) { roots_.push_back(std::move(root)); }
  void clear() { roots_.clear(); }

  [[nodiscard]] std::size_t size() const override { return roots_.size(); }
  [[nodiscard]] std::string text(std::size_t root) const override { return roots_[root].text; }
  [[nodiscard]] std::string move_text(std::size_t root, std::size_t move) const override {
    return named_moves(rules_, roots_[root].position).at(move).first;
  }

  [[nodiscard]] std::vector<lookahead::TrueWorth> true_worths(std::size_t root) const override {
    std::vector<lookahead::TrueWorth> worths;
    if (solved_ == nullptr) return worths;
    for (const std::int64_t worth : solved_->worths(roots_[root].position)) {
      const Verdict verdict = verdict_of_value(rules_, worth);
      worths.push_back({verdict.value.scaled(0), verdict.distance});
    }
    return worths;
  }

  [[nodiscard]] lookahead::Choice choose(std::size_t root,
                                         const lookahead::Settings& settings) const override {
    return rules_.is_scoring() ? choose_in(LooseGame<true>(rules_), root, settings)
                               : choose_in(LooseGame<false>(rules_), root, settings);
  }

 private:
  template <class Game>
  [[nodiscard]] lookahead::Choice choose_in(const Game& game, std::size_t root,
                                            const lookahead::Settings& settings) const {
    // The game's own evaluation is the first, if it has one, and `none` is the last.
    const auto evaluate = [&](const std::string& position) {
      if (settings.model != nullptr) return settings.model->evaluate(rules_.features(position));
      return settings.evaluation == 0 ? rules_.evaluate(position) : 0;
    };
    lookahead::Search search(game, evaluate, settings, roots_[root].position);
    // NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): a Choice holds only numbers.
    return search.choose();
  }

  const Rules& rules_;
  const ReachedTable* solved_;
  std::vector<textual::Roots::Root> roots_;
};

class TextSearches final : public lookahead::Searches {
 public:
  explicit TextSearches(const Roots& given) : given_(given) {}

  [[nodiscard]] std::vector<double> estimate_paths(std::size_t position, int depth) const override {
    return lookahead::estimate_paths(LooseGame<true>(*given_.rules), given_.all[position].position,
                                     depth);
  }

  void visit_roots(const lookahead::Task& task, std::size_t batch_size, Workspace& workspace,
                   const lookahead::RootsVisitor& visit) const override {
    const Rules& rules = *given_.rules;
    std::optional<ReachedTable> solved;
    if (task.table) solved.emplace(rules, given_.positions(task.positions), workspace);
    TextRoots batch(rules, solved ? &*solved : nullptr);
    std::uint64_t added = 0;
    const auto add = [&](Roots::Root root, std::uint64_t all) {
      batch.add(std::move(root));
      if (++added < all && batch.size() < batch_size) return;
      visit(batch, static_cast<double>(added) / static_cast<double>(all));
      batch.clear();
    };
    if (!task.table_scope) {
      for (const std::size_t root : task.positions) add(given_.all[root], task.positions.size());
      return;
    }
    const std::vector<const Node*> unfinished = unfinished_in(*solved);
    lookahead::Sample sample(*task.table_scope, unfinished.size());
    for (const Node* const node : unfinished) {
      if (!sample.takes_next()) continue;
      add({std::string(node->text()), rules.text(node->text())}, sample.size());
    }
  }

  void visit_samples(std::string_view position, const learn::Sampling& sampling,
                     Workspace& workspace, const lookahead::SampleVisitor& visit) const override {
    const Rules& rules = *given_.rules;
    ReachedTable solved(rules, std::array{rules.parse(position)}, workspace);
    const std::vector<const Node*> unfinished = unfinished_in(solved);
    for (const std::uint64_t seed : sampling.seeds) {
      learn::Draw<std::string_view> draw(sampling, seed);
      for (const Node* const node : unfinished)
        draw.offer(hash_text(rules.symmetric_key(node->text())), node->text());
      std::vector<learn::Example> examples;
      for (const auto& [hash, each] : draw.training()) {
        const std::int64_t value = solved.value(each);
        examples.push_back(
            {rules.features(each), rules.is_scoring() ? value : sign_of(value) * learn::kWinWorth});
      }
      TextRoots held_out(rules, &solved);
      for (const auto& [hash, each] : draw.held_out())
        held_out.add({std::string(each), rules.text(each)});
      visit(examples, held_out);
    }
  }

 private:
  [[nodiscard]] std::vector<const Node*> unfinished_in(ReachedTable& solved) const {
    std::vector<const Node*> nodes = solved.sorted();
    std::vector<Move> moves;
    std::erase_if(nodes, [&](const Node* node) {
      given_.rules->moves(node->text(), moves);
      return moves.empty();
    });
    return nodes;
  }

  const Roots& given_;
};

}  // namespace

std::unique_ptr<lookahead::Searches> make_lookahead(const Roots& roots) {
  return std::make_unique<TextSearches>(roots);
}

}  // namespace gamesweep::textual
