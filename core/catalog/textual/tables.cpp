#include "core/catalog/textual/roots.hpp"
#include "core/solvers/algorithms/cursor.hpp"
#include "core/solvers/textual/interned_game.hpp"

namespace gamesweep::textual {
namespace {

// One table answers all of an arena's positions.
class TextTables final : public Tables {
 public:
  explicit TextTables(const Roots& roots) : roots_(roots) {}

  [[nodiscard]] TablePlan plan(std::size_t position) const override {
    return {.positions = {position}, .slots = 1, .is_sized = false};
  }

  [[nodiscard]] bool proves_small() const override {
    constexpr std::size_t kFewPositions = 250'000;
    std::vector<std::string> positions;
    positions.reserve(roots_.all.size());
    for (const Roots::Root& root : roots_.all) positions.push_back(root.position);
    return list_reachable(rules(), positions, kFewPositions).has_value();
  }

  [[nodiscard]] std::function<bool(std::size_t)> contains(std::size_t /*position*/) const override {
    return [](std::size_t /*candidate*/) { return true; };
  }

  [[nodiscard]] SolvedTable solve(const TablePlan& plan, Workspace& workspace,
                                  const TableVisitor& visitor) const override {
    const std::vector<std::string> positions = roots_.positions(plan.positions);
    ReachedTable table(rules(), positions, workspace);
    show(table, workspace, visitor);
    SolvedTable solved{std::vector<Solution>(positions.size())};
    workspace.for_each(positions.size(), [&](std::size_t i) {
      solved.solutions[i] = rules().is_scoring()
                                ? answer<true>(table, positions[i], visitor.details)
                                : answer<false>(table, positions[i], visitor.details);
      solved.solutions[i].shares_nodes = i > 0;
    });
    return solved;
  }

  TablePlan set_endgame(std::string_view text) override {
    endgame_ = rules().parse(text);
    return {.slots = 1, .is_sized = false};
  }

  [[nodiscard]] std::unique_ptr<const Endgame> solve_endgame(Workspace& workspace) const override {
    return std::make_unique<ReachedTable>(rules(), std::span(&endgame_, 1), workspace);
  }

 private:
  [[nodiscard]] const Rules& rules() const { return *roots_.rules; }

  template <bool Scoring>
  [[nodiscard]] Solution answer(const ReachedTable& table, const std::string& position,
                                Details details) const {
    if (!details.each_move && !details.line) return table.solution(position);
    using Game = InternedGame<Scoring>;
    MemoryBudget unlimited(UINT64_MAX);
    KnownMoves known(rules(), unlimited, 1, true);
    const Game game(known, nullptr);
    const typename BoundCursor<Game>::Solver look_up = [&](const auto& reached, const Errand&) {
      return table.solution(reached.node->text());
    };
    return answer_from_table(BoundCursor(game, game.at(position), look_up), details);
  }

  void show(ReachedTable& table, Workspace& workspace, const TableVisitor& visitor) const {
    const std::string name = "all positions";
    if (visitor.section) {
      TableSection section{name, table.size()};
      for (const auto& [value, count] : table.histogram(workspace)) {
        section.counts.push_back({verdict_of_value(rules(), value), count.positions,
                                  visitor.wants_examples ? rules().text(count.first->text()) : ""});
      }
      visitor.section(std::move(section));
    }
    if (!visitor.slot) return;
    for (const Node* const node : table.sorted()) {
      visitor.slot(name, rules().text(node->text()), verdict_of_value(rules(), node->word));
    }
  }

  const Roots& roots_;
  std::string endgame_;
};

}  // namespace

std::unique_ptr<Tables> make_tables(const Roots& roots) {
  return std::make_unique<TextTables>(roots);
}

}  // namespace gamesweep::textual
