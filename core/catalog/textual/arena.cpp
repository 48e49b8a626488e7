#include "core/catalog/arena.hpp"

#include <map>
#include <stdexcept>

#include "core/catalog/bound/searches.hpp"
#include "core/catalog/catalog.hpp"
#include "core/catalog/textual/roots.hpp"
#include "core/solvers/algorithms/cursor.hpp"
#include "core/solvers/textual/canonical_forms.hpp"
#include "core/solvers/textual/interned_game.hpp"

namespace gamesweep {
namespace textual {
namespace {

// Each search interns its own positions, so that its keys, and with them its count of nodes, do
// not depend on any other.
template <bool Scoring>
class TextArena final : public Arena {
  using Game = InternedGame<Scoring>;

 public:
  explicit TextArena(std::shared_ptr<const Rules> rules) : roots_{std::move(rules)} {}

  [[nodiscard]] bool has_cycles() const override { return rules().is_known_to_cycle(); }
  [[nodiscard]] bool has_start() const override { return true; }
  [[nodiscard]] bool is_scoring() const override { return Scoring; }
  void require_searchable(bool /*prunes*/) const override {}

  void add_position(std::string_view text) override {
    roots_.all.push_back({rules().parse(text), std::string(text)});
    Statement stated = rules().statement(text);
    if (stated != nothing_stated_) statements_.emplace(roots_.all.size() - 1, std::move(stated));
  }
  void add_start() override { add(rules().start()); }
  void add_reachable(std::size_t most) override {
    auto found = list_reachable(rules(), std::vector{rules().start()}, most);
    if (!found) throw InputError("too many reachable positions: the limit is " + with_commas(most));
    for (std::string& position : *found) add(std::move(position));
  }

  [[nodiscard]] std::size_t position_count() const override { return roots_.all.size(); }
  [[nodiscard]] const std::string& position_text(std::size_t position) const override {
    return roots_.all[position].text;
  }
  [[nodiscard]] const Statement& statement(std::size_t position) const override {
    const auto found = statements_.find(position);
    return found == statements_.end() ? nothing_stated_ : found->second;
  }
  // Only the value is stated, and never a distance.
  [[nodiscard]] std::optional<Verdict> claim(std::size_t position) const override {
    const std::optional<std::int64_t>& value = statement(position).score;
    return value ? std::optional(Verdict{*value, Verdict::kNotAsked}) : std::nullopt;
  }
  [[nodiscard]] std::size_t parts(std::size_t /*position*/) const override { return 0; }

  [[nodiscard]] std::vector<std::pair<std::string, std::string>> successors(
      std::size_t position) const override {
    auto moves = named_moves(rules(), roots_.all[position].position);
    for (auto& [name, next] : moves) next = rules().text(next);
    return moves;
  }

  [[nodiscard]] Solution solve(std::size_t position, const Method& method,
                               const Means& means) const override {
    const search::Settings settings = algorithms::search_settings(method);
    const bool comes_back = method.algorithm->name != algorithms::Memo::kName;
    KnownMoves known(rules(), means.memory, settings.parallel ? PositionStore::kPartsForThreads : 1,
                     comes_back);
    const Game game(known,
                    settings.depth ? nullptr : std::make_shared<SearchLine>(rules(), means.memory));
    const typename BoundCursor<Game>::Solver solver = [&](const auto& root, const Errand& errand) {
      if (method.algorithm->name == algorithms::Canonical::kName) {
        return solve_by_forms(rules(), root.node->text(), method.node_budget, means.memory);
      }
      const auto search = kSearches<Game>.at(method.algorithm->index).solve;
      if (search == nullptr) throw std::logic_error(method.name + " cannot search this game");
      return search(game, root, method, errand);
    };
    const BoundCursor root(game, game.at(roots_.all[position].position), solver);
    return answer_by_search(root, method, means);
  }

  [[nodiscard]] Footprint footprint(const Method& method) const override {
    Footprint footprint = kSearches<Game>.at(method.algorithm->index).footprint(method);
    footprint.grows = true;
    return footprint;
  }

  [[nodiscard]] Tables& tables() override { return *tables_; }
  [[nodiscard]] const Tables& tables() const override { return *tables_; }
  [[nodiscard]] const Counts& counts() const override { return *counts_; }
  [[nodiscard]] const lookahead::Searches& lookahead() const override { return *lookahead_; }
  [[nodiscard]] const Strategies& strategies() const override {
    throw InputError("this game has no stated strategies");
  }

 private:
  [[nodiscard]] const Rules& rules() const { return *roots_.rules; }

  void add(std::string position) {
    std::string text = rules().text(position);
    roots_.all.push_back({std::move(position), std::move(text)});
  }

  Roots roots_;
  std::map<std::size_t, Statement> statements_;
  Statement nothing_stated_;
  std::unique_ptr<Tables> tables_ = make_tables(roots_);
  std::unique_ptr<Counts> counts_ = make_counts(roots_);
  std::unique_ptr<lookahead::Searches> lookahead_ = make_lookahead(roots_);
};

}  // namespace

std::vector<bool> algorithms_for_texts(bool has_canonical_forms) {
  std::vector<bool> solves = algorithms_that_solve<InternedGame<false>>();
  for (const Algorithm& algorithm : algorithm_catalog()) {
    if (algorithm.extent == Extent::table) solves[algorithm.index] = true;
    if (algorithm.name == algorithms::Canonical::kName) {
      solves[algorithm.index] = has_canonical_forms;
    }
  }
  return solves;
}

}  // namespace textual

std::unique_ptr<Arena> make_text_arena(std::shared_ptr<const textual::Rules> rules) {
  if (rules->is_scoring()) return std::make_unique<textual::TextArena<true>>(std::move(rules));
  return std::make_unique<textual::TextArena<false>>(std::move(rules));
}

}  // namespace gamesweep
