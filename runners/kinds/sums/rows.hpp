#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/sums/analysis/bound_tally.hpp"
#include "core/sums/analysis/last_move.hpp"
#include "core/sums/analysis/tally.hpp"
#include "core/sums/analysis/tracer.hpp"
#include "runners/kinds/sums/means.hpp"
#include "runners/kinds/sums/points.hpp"

namespace gamesweep::sums_kind {

// Turns one shard's lines into rows. All its boards have the same pool and number of parts. A rule
// goes by its place in the cast.
class ShardRows {
 public:
  ShardRows(const Report& report, const Cast& cast, const Batch& batch,
            sums::Solver::Worker& worker, ShardContext& context);

  // Takes several boards, one after another.
  void add(std::span<const std::size_t> members, std::span<const sums::FollowerId> parts,
           std::span<const BySide<sums::LineScores>> boards);
  void finish();

 private:
  struct Outcomes {
    std::int64_t lines = 0;
    std::int64_t winnable = 0;
    std::int64_t thrown_away = 0;
    std::int64_t unseen = 0;
  };

  [[nodiscard]] Row row_for(std::size_t rule, std::initializer_list<Cell> rest) const;
  [[nodiscard]] Row row_for(std::size_t rule, const sums::Tally::Group& group) const;
  [[nodiscard]] Tag costs_tag(std::size_t rule) const {
    return {points_.of_costs(cast_.numbers[rule])};
  }
  // Where the present board's line comes among all its source's.
  [[nodiscard]] std::uint64_t step_of(Side mover) const {
    return 2 * board_number_ + static_cast<std::uint64_t>(mover);
  }
  void examine_lines(std::span<const std::size_t> board, std::span<const sums::FollowerId> parts,
                     const BySide<sums::LineScores>& lines, const sums::Tally::Group& group);
  // Counts the line, and says whether the rule wins it.
  bool judge_outcome(std::size_t rule, std::span<const sums::FollowerId> parts, const Dyadic& mean,
                     Side mover, bool is_winnable, bool is_free);
  [[nodiscard]] Dyadic mean_of(std::span<const std::size_t> board) const;
  void emit_unsolved(std::span<const std::size_t> board, const BySide<sums::LineScores>& lines);
  void emit_costs(std::size_t rule);
  void emit_bound(std::size_t rule, std::size_t bound);

  const Report& report_;
  SumsPoints points_;
  const Cast& cast_;
  const Batch& batch_;
  std::uint64_t board_number_;
  const Source& source_;
  ShardContext& context_;
  sums::Tally tally_;
  sums::BoundTally bounds_;
  std::vector<sums::Tracer> tracers_;                             // By rule, with `find_mistakes`.
  std::map<std::pair<std::size_t, Row>, std::int64_t> mistakes_;  // With the rule.
  std::vector<BoardCosts> board_costs_;                           // By rule, with `samples`.
  std::deque<sums::LastMove> last_moves_;  // With `outcomes`: by rule, and then for best play.
  std::vector<Outcomes> outcomes_;
};

// Plays the batch, and emits its rows, all but that of `timings`.
void play_batch(const Report& report, const Cast& cast, const Batch& batch,
                sums::Solver::Worker& worker, ShardContext& context);

}  // namespace gamesweep::sums_kind
