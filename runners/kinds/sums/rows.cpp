#include "runners/kinds/sums/rows.hpp"

#include <algorithm>

#include "core/numbers/multiset.hpp"
#include "runners/kinds/sums/unsolved.hpp"

namespace gamesweep::sums_kind {

using sums::Tally;

ShardRows::ShardRows(const Report& report, const Cast& cast, const Batch& batch,
                     sums::Solver::Worker& worker, ShardContext& context)
    : report_(report),
      points_(report),
      cast_(cast),
      batch_(batch),
      board_number_(batch.first),
      source_(*batch.source),
      context_(context),
      tally_(source_.followers, cast.numbers.size(), report.group_by, batch.parts),
      bounds_(source_.followers,
              {cast.numbers.size(), report.bounds, cast.lineup,
               static_cast<std::size_t>(report.witnesses), batch.parts, batch.goes_by_temperature}),
      board_costs_(report.boards.has_samples() ? cast.numbers.size() : 0) {
  for (std::size_t rule = 0; report.find_mistakes && rule < cast.numbers.size(); ++rule) {
    tracers_.emplace_back(source_.followers, worker, cast.lineup.rules[rule], rule);
  }
  if (!report.has_outcomes()) return;
  outcomes_.resize(cast.numbers.size());
  for (std::size_t rule = 0; rule <= outcomes_.size(); ++rule) {
    last_moves_.emplace_back(source_.followers,
                             rule < outcomes_.size() ? &cast.lineup.rules[rule] : nullptr,
                             context.memory());
  }
}

Row ShardRows::row_for(std::size_t rule, std::initializer_list<Cell> rest) const {
  Row row;
  row.reserve(source_.key.size() + 4 + rest.size());
  row = source_.key;
  row.insert(row.end(), {integer_cell(batch_.parts), integer_cell(cast_.numbers[rule])});
  row.insert(row.end(), rest);
  return row;
}

Row ShardRows::row_for(std::size_t rule, const Tally::Group& group) const {
  Row row = row_for(rule, std::initializer_list<Cell>{});
  for (const sums::Feature feature : report_.group_by) {
    const Dyadic& value = group.features[static_cast<std::size_t>(feature)];
    row.push_back(is_count(feature) ? Cell(value.scaled(0)) : Cell(value));
  }
  return row;
}

void ShardRows::add(std::span<const std::size_t> members, std::span<const sums::FollowerId> parts,
                    std::span<const BySide<sums::LineScores>> boards) {
  const std::size_t slots = batch_.slots();
  for (std::size_t i = 0; i < boards.size(); ++i, ++board_number_) {
    const auto board = members.subspan(i * slots, slots);
    const auto own_parts = parts.subspan(i * slots, slots);
    if (boards[i][Side::left].unsolved || boards[i][Side::right].unsolved) {
      emit_unsolved(board, boards[i]);
      continue;
    }
    const Tally::Group& group = tally_.add(own_parts, boards[i]);
    bounds_.add(board, own_parts, boards[i]);
    for (std::size_t rule = 0; rule < board_costs_.size(); ++rule) {
      board_costs_[rule].add(boards[i], rule);
    }
    if (report_.keeps_lines() || report_.find_mistakes || report_.has_outcomes()) {
      examine_lines(board, own_parts, boards[i], group);
    }
  }
}

void ShardRows::examine_lines(std::span<const std::size_t> board,
                              std::span<const sums::FollowerId> parts,
                              const BySide<sums::LineScores>& lines, const Tally::Group& group) {
  const sums::Followers& followers = source_.followers;
  Row row;  // One serves for all the board's lines.
  const bool has_outcomes = report_.has_outcomes();
  Dyadic mean = has_outcomes ? mean_of(board) : 0;
  for (const Side mover : kSides) {
    const sums::LineScores& line = lines[mover];
    const bool is_winnable = has_outcomes && last_moves_.back().mover_wins(parts, mean, mover);
    for (std::size_t rule = 0; rule < cast_.numbers.size(); ++rule) {
      const Dyadic cost = followers.unscaled(line.optimal - line.by_rule[rule]);
      sums::Mistake mistake;
      if (report_.find_mistakes && cost > 0) {
        mistake = tracers_[rule].first_mistake(parts, mover).value();
        ++mistakes_[{rule, extended(row_for(rule, group), {cost, integer_cell(mistake.turn),
                                                           integer_cell(mistake.was_tie)})}];
      }
      const bool is_won =
          has_outcomes && judge_outcome(rule, parts, mean, mover, is_winnable, cost == 0);
      if (report_.keep_lines == KeepLines::none ||
          (cost == 0 && is_won == is_winnable && report_.keep_lines == KeepLines::costly))
        continue;
      if (row.empty()) {
        row = row_for(rule, {source_.text_of(board)});
        mean = mean_of(board);
      }
      const auto for_left = [&](sums::Score own) {
        return mean + followers.unscaled(in_favour_of(mover, own));
      };
      const std::size_t rule_column = source_.key.size() + 1;
      row.resize(rule_column + 2);
      row[rule_column] = integer_cell(cast_.numbers[rule]);
      row.push_back(integer_cell(mover));
      for (const Dyadic& score : {for_left(line.optimal), for_left(line.by_rule[rule]), cost})
        row.emplace_back(score);
      if (report_.find_mistakes) {
        row.insert(row.end(), {integer_cell(mistake.turn), integer_cell(mistake.was_tie)});
      }
      if (has_outcomes) row.insert(row.end(), {integer_cell(is_winnable), integer_cell(is_won)});
      context_.emit_for({points_.of_lines(cast_.numbers[rule]), step_of(mover)}, kLines, row);
    }
  }
}

bool ShardRows::judge_outcome(std::size_t rule, std::span<const sums::FollowerId> parts,
                              const Dyadic& mean, Side mover, bool is_winnable, bool is_free) {
  Outcomes& counts = outcomes_[rule];
  ++counts.lines;
  if (!is_winnable) return false;
  ++counts.winnable;
  if (last_moves_[rule].mover_wins(parts, mean, mover)) return true;
  ++counts.thrown_away;
  counts.unseen += is_free ? 1 : 0;
  return false;
}

Dyadic ShardRows::mean_of(std::span<const std::size_t> board) const {
  Dyadic mean;
  for (const std::size_t member : board) mean += source_.followers.members()[member].mean;
  return mean;
}

void ShardRows::emit_unsolved(std::span<const std::size_t> board,
                              const BySide<sums::LineScores>& lines) {
  const std::string text = source_.text_of(board);
  for (const Side mover : kSides) {
    for (std::size_t rule = 0; rule < cast_.numbers.size(); ++rule) {
      const ProvedLine proved(source_.followers, lines[mover], rule, mover, mean_of(board));
      context_.emit_for(
          costs_tag(rule), kUnsolved,
          extended(row_for(rule, std::initializer_list<Cell>{}), proved.total_cells()));
      context_.emit_for({costs_tag(rule).point, step_of(mover)}, kUnsolvedLines,
                        extended(row_for(rule, {text, integer_cell(mover)}), proved.line_cells()));
    }
  }
}

void ShardRows::emit_costs(std::size_t rule) {
  std::int64_t lines = 0;
  std::int64_t costly = 0;
  Dyadic total;
  Dyadic worst;
  for (const auto& [features, group] : tally_.groups()) {
    Row row = row_for(rule, group);
    row.resize(row.size() + 2);
    for (const auto& [scaled, count] : group.costs(rule)) {
      const Dyadic cost = source_.followers.unscaled(scaled);
      lines += count;
      costly += scaled > 0 ? count : 0;
      total += cost * count;
      worst = std::max(worst, cost);
      row.end()[-2] = cost;
      row.back() = count;
      context_.emit_for(costs_tag(rule), kCosts, row);
    }
  }
  context_.emit_for(costs_tag(rule), kSummary, row_for(rule, {lines, costly, total, worst}));
}

void ShardRows::emit_bound(std::size_t rule, std::size_t bound) {
  const auto& [exceeded, met, witnesses] = bounds_.record(rule, bound);
  const std::size_t point = points_.of_bound(cast_.numbers[rule], bound);
  context_.emit_for({point}, kBounds, row_for(rule, {integer_cell(bound), exceeded, met}));
  for (const sums::BoundTally::Witness& witness : witnesses) {
    const std::span members(witness.board.data(), batch_.parts);
    const std::uint64_t step =
        batch_.goes_by_temperature ? rank_of_multiset(source_.members(), members) : 0;
    context_.emit_for(
        {point, step}, kWitnesses,
        row_for(rule, {integer_cell(bound), source_.text_of(witness.board),
                       integer_cell(witness.mover), source_.followers.unscaled(witness.cost)}));
  }
}

void ShardRows::finish() {
  for (std::size_t rule = 0; rule < cast_.numbers.size(); ++rule) {
    emit_costs(rule);
    for (std::size_t bound = 0; bound < report_.bounds.size(); ++bound) emit_bound(rule, bound);
    if (report_.has_outcomes()) {
      const auto& [lines, winnable, thrown_away, unseen] = outcomes_[rule];
      context_.emit_for(costs_tag(rule), kOutcomes,
                        row_for(rule, {lines, winnable, thrown_away, unseen}));
    }
    if (!report_.boards.has_samples()) continue;
    context_.emit_for(
        costs_tag(rule), kMeans,
        extended(row_for(rule, std::initializer_list<Cell>{}),
                 board_costs_[rule].cells(source_.followers, batch_.sample_seed.has_value())));
  }
  for (const auto& [key, count] : mistakes_) {
    context_.emit_for(costs_tag(key.first), kMistakes, extended(key.second, {count}));
  }
}

void play_batch(const Report& report, const Cast& cast, const Batch& batch,
                sums::Solver::Worker& worker, ShardContext& context) {
  constexpr std::uint64_t kBoardsAtOnce = 256;
  ShardRows rows(report, cast, batch, worker, context);
  const Source& source = *batch.source;
  const auto follower_of = [&](std::size_t member) {
    return source.followers.members()[member].follower;
  };
  std::vector<std::size_t> letters;
  std::vector<std::size_t> members;
  std::vector<sums::FollowerId> parts;
  std::vector<sums::FollowerId> as_swept;
  for (std::uint64_t offset = 0; offset < batch.boards;) {
    const std::size_t slots = batch.slots();
    members.resize(std::min(kBoardsAtOnce, batch.boards - offset) * slots);
    as_swept.resize(members.size());
    for (std::size_t first = 0; first < members.size(); first += slots) {
      batch.advance(offset++, letters);
      const std::span board(&members[first], slots);
      // An environment never changes, so it is swept first. Sorting puts it in the last slot.
      if (source.has_environment) board[0] = source.members();
      std::ranges::transform(letters, board.last(batch.parts).begin(),
                             [&](std::size_t letter) { return batch.member_for(letter); });
      std::ranges::transform(board, &as_swept[first], follower_of);
      std::ranges::sort(board);
    }
    parts.resize(members.size());
    std::ranges::transform(members, parts.begin(), follower_of);
    rows.add(members, parts, worker.solve_boards(parts, slots, as_swept));
  }
  rows.finish();
}

}  // namespace gamesweep::sums_kind
