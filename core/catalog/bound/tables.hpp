#pragma once

#include <memory>

#include "core/catalog/bound/positions.hpp"
#include "core/catalog/bound/tabulation.hpp"
#include "core/solvers/algorithms/retrograde.hpp"

namespace gamesweep {

template <class G>
class BoundTables final : public Tables {
  using Position = typename G::Position;

 public:
  explicit BoundTables(BoundPositions<G>& roots) : roots_(roots) {}

  [[nodiscard]] TablePlan plan(std::size_t position) const override {
    TablePlan plan = size_of_table(roots_.at(position));
    plan.positions = {position};
    return plan;
  }

  [[nodiscard]] std::function<bool(std::size_t)> contains(std::size_t position) const override {
    const auto space = std::make_shared<typename retrograde::Retrograde<G>::Space>(
        roots_.game().space(roots_.at(position)));
    return [this, space](std::size_t candidate) { return space->contains(roots_.at(candidate)); };
  }

  [[nodiscard]] SolvedTable solve(const TablePlan& plan, Workspace& workspace,
                                  const TableVisitor& visitor) const override {
    std::vector<Position> positions;
    positions.reserve(plan.positions.size());
    for (const std::size_t position : plan.positions) positions.push_back(roots_.at(position));
    Tabulation<G> table(roots_.game(), positions, workspace, visitor);
    for (const std::size_t position : plan.positions) {
      table.answer(roots_.at(position), roots_.stands_for_class(position));
      if constexpr (ReadsStatements<G>) {
        table.check_moves(position, roots_.at(position), roots_.statement(position).best_moves);
      }
    }
    return table.take();
  }

  TablePlan set_endgame(std::string_view text) override {
    endgame_ = roots_.parse(text);
    return size_of_table(endgame_);
  }

  [[nodiscard]] std::unique_ptr<const Endgame> solve_endgame(Workspace& workspace) const override {
    return std::make_unique<algorithms::EndgameOf<G>>(roots_.game(), endgame_, workspace);
  }

 private:
  [[nodiscard]] TablePlan size_of_table(const Position& root) const {
    const auto space = roots_.game().space(root);
    TablePlan plan{.fills_space = !decltype(space)::kReachableOnly};
    for (const Tier& tier : space.tiers()) {
      plan.slots += tier.size;
      plan.bytes += tier.size * retrograde::ValueTable::slot_bytes_for(tier, space.value_limit());
    }
    return plan;
  }

  BoundPositions<G>& roots_;
  Position endgame_{};
};

}  // namespace gamesweep
