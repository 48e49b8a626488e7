#pragma once

#include <algorithm>
#include <span>

#include "core/catalog/tables.hpp"
#include "core/solvers/algorithms/cursor.hpp"
#include "core/solvers/retrograde/retrograde.hpp"

namespace gamesweep {

// Solves the roots' table, and reports on it in the terms of Tables::solve.
template <Indexed G>
class Tabulation {
  using Position = typename G::Position;
  using Histogram = retrograde::Histogram;

 public:
  Tabulation(const G& game, std::span<const Position> roots, Workspace& workspace,
             const TableVisitor& visitor)
      : game_(game), visitor_(visitor), solved_(game, roots, workspace) {
    report_.solutions.reserve(roots.size());
    for (std::uint32_t tier = 0; tier < solved_.tiers().size(); ++tier) {
      const Tier& whole = solved_.tiers()[tier];
      const std::vector<std::string> names =
          whole.sections.empty() ? std::vector{whole.name} : whole.sections;
      const std::uint64_t size = whole.size / names.size();
      for (std::size_t i = 0; i < names.size(); ++i) {
        const Histogram& histogram = solved_.histograms(tier, workspace)[i];
        add_section({names[i], size, {}}, tier, histogram);
        if (i == 0) longest_win_ = longest_win(tier, histogram);
        if (visitor.slot) visit_slots(names[i], {tier, i * size}, size);
      }
    }
  }

  // With `as_class`, it answers for the longest win of the last tier's first section instead.
  void answer(Position root, bool as_class) {
    if (as_class) {
      root = longest_win_.value_or(root);
      report_.class_example = game_.text(root);
    }
    const typename BoundCursor<G>::Solver look_up = [&](const Position& position, const Errand&) {
      return solution_of(game_, position,
                         {solved_.value(position), solved_.best_move(position), {positions_}});
    };
    report_.solutions.push_back(
        answer_from_table(BoundCursor(game_, root, look_up), visitor_.details));
    report_.solutions.back().shares_nodes = report_.solutions.size() > 1;
  }

  void check_moves(std::size_t index, const Position& root, const std::vector<std::string>& best) {
    if (best.empty()) return;
    typename G::Moves moves;
    game_.moves(root, moves);
    for (const auto& move : moves) {
      const std::string text = game_.move_text(root, move);
      if (std::ranges::find(best, text) == best.end()) continue;
      const auto step = game_.play(root, move);
      const auto worth = move_value<G>(step.gain, step.again, solved_.value(step.next));
      if (sign_of(worth) != sign_of(solved_.value(root)))
        report_.wrong_moves.emplace_back(index, text);
    }
  }

  SolvedTable take() { return std::move(report_); }

 private:
  void add_section(TableSection section, std::uint32_t tier, const Histogram& histogram) {
    for (const auto& [code, count] : histogram) {
      const Position example = *solved_.space().position_at({tier, count.first_index});
      section.counts.push_back({verdict_of(game_, example, retrograde::decode<G>(code)),
                                count.slots, visitor_.wants_examples ? game_.text(example) : ""});
      positions_ += count.slots;
    }
    if (visitor_.section) visitor_.section(std::move(section));
  }

  [[nodiscard]] std::optional<Position> longest_win(std::uint32_t tier,
                                                    const Histogram& histogram) const {
    const auto win = std::find_if(histogram.rbegin(), histogram.rend(), [](const auto& entry) {
      return retrograde::decode<G>(entry.first) > 0;
    });
    if (win == histogram.rend()) return std::nullopt;
    return solved_.space().position_at({tier, win->second.first_index});
  }

  void visit_slots(const std::string& section, Slot slot, std::uint64_t count) const {
    for (; count > 0; --count, ++slot.index) {
      const retrograde::Code code = solved_.table().get(slot);
      if (code == retrograde::kEmpty) continue;
      const Position position = *solved_.space().position_at(slot);
      visitor_.slot(section, game_.text(position),
                    verdict_of(game_, position, retrograde::decode<G>(code)));
    }
  }

  const G& game_;
  const TableVisitor& visitor_;
  retrograde::Retrograde<G> solved_;
  SolvedTable report_;
  std::uint64_t positions_ = 0;
  std::optional<Position> longest_win_;
};

}  // namespace gamesweep
