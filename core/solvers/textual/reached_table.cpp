#include "core/solvers/textual/reached_table.hpp"

#include <algorithm>
#include <mutex>

#include "core/solvers/textual/descent.hpp"
#include "core/solvers/textual/kept_store.hpp"
#include "core/solvers/textual/loopy_values.hpp"

namespace gamesweep::textual {

ReachedTable::ReachedTable(const Rules& rules, std::span<const std::string> roots,
                           Workspace& workspace)
    : rules_(rules), memory_(workspace), lease_(memory_.get(), 0, 0) {
  Shelf::Turn turn;
  if (Shelf* const shelf = workspace.shelf()) turn = shelf->find_or_make(label_for(roots));
  if (turn.item) {
    start_store({});
    has_cycles_ = read_kept_store(*turn.item, *store_, workspace);
    return;
  }
  solve(roots, workspace);
  if (turn.writer) keep_store(*store_, has_cycles_, *turn.writer, workspace);
}

// Most games have no cycles, and then no move need be stored. One that has starts again.
void ReachedTable::solve(std::span<const std::string> roots, Workspace& workspace) {
  std::vector<Node*> nodes = start_store(roots);
  has_cycles_ = descend(rules_, *store_, nodes, workspace, memory_.get()).has_value();
  if (!has_cycles_) return;
  nodes = start_store(roots);
  MoveGraph graph(rules_, *store_, nodes, workspace, memory_.get());
  solve_loopy(rules_, graph, memory_.get());
}

std::vector<Node*> ReachedTable::start_store(std::span<const std::string> roots) {
  store_.reset();
  store_ = std::make_unique<PositionStore>(memory_.get(), PositionStore::kPartsForThreads);
  std::vector<Node*> nodes;
  nodes.reserve(roots.size());
  for (const std::string& root : roots) nodes.push_back(store_->intern(root));
  return nodes;
}

std::int64_t ReachedTable::value(std::string_view position) const {
  const Node* const node = store_->find(position);
  if (node == nullptr) throw InputError(rules_.place(), "a position's moves did not repeat");
  return node->word;
}

std::vector<std::int64_t> ReachedTable::worths(std::string_view position) const {
  std::vector<Move> moves;
  rules_.moves(position, moves);
  std::vector<std::int64_t> each;
  each.reserve(moves.size());
  for (const Move& move : moves) {
    each.push_back(worth_of_move(rules_.is_scoring(), move.gain, move.again, value(move.next)));
  }
  return each;
}

Solution ReachedTable::solution(std::string_view position) const {
  Solution solution{.verdict = verdict_of_value(rules_, value(position)), .effort = {size()}};
  const Node& node = *store_->find(position);
  const bool may_circle = has_cycles_ && rules_.is_scoring() && node.word > 0;
  std::vector<Move> moves;
  rules_.moves(position, moves);
  for (const Move& move : moves) {
    if (worth_of_move(rules_.is_scoring(), move.gain, move.again, value(move.next)) == node.word &&
        (!may_circle || store_->find(move.next)->note < node.note)) {
      solution.best_move = rules_.move_text(move);
      solution.best_index = static_cast<std::size_t>(&move - moves.data());
      break;
    }
  }
  return solution;
}

std::map<std::int64_t, ReachedTable::Count> ReachedTable::histogram(Workspace& workspace) const {
  const auto add = [](Count& count, const Count& more) {
    count.positions += more.positions;
    if (count.first == nullptr || comes_before(more.first, count.first)) count.first = more.first;
  };
  std::map<std::int64_t, Count> total;
  std::mutex mutex;
  workspace.for_each(store_->part_count(), [&](std::size_t part) {
    std::map<std::int64_t, Count> own;
    store_->for_each_in_part(part, [&](const Node* node) { add(own[node->word], {1, node}); });
    const std::scoped_lock lock(mutex);
    for (const auto& [value, count] : own) add(total[value], count);
  });
  return total;
}

std::vector<const Node*> ReachedTable::sorted() {
  require_room(lease_, size() * sizeof(Node*));
  std::vector<const Node*> nodes;
  nodes.reserve(size());
  for (std::size_t part = 0; part < store_->part_count(); ++part) {
    store_->for_each_in_part(part, [&](const Node* node) { nodes.push_back(node); });
  }
  std::ranges::sort(nodes, comes_before);
  return nodes;
}

Verdict verdict_of_value(const Rules& rules, std::int64_t value) {
  if (rules.is_scoring() || value == 0) return {value};
  return {sign_of(value), distance_of(value)};
}

std::optional<std::vector<std::string>> list_reachable(const Rules& rules,
                                                       std::span<const std::string> roots,
                                                       std::size_t most) {
  MemoryBudget unlimited(UINT64_MAX);
  PositionStore seen(unlimited, 1);
  std::vector<std::string> found;
  const auto add = [&](std::string_view position) {
    if (seen.intern(position)->number == found.size()) found.emplace_back(position);
  };
  for (const std::string& root : roots) add(root);
  std::vector<Move> moves;
  for (std::size_t done = 0; done < found.size(); ++done) {
    if (found.size() > most) return std::nullopt;
    rules.moves(found[done], moves);
    for (const Move& move : moves) add(move.next);
  }
  return found;
}

}  // namespace gamesweep::textual
