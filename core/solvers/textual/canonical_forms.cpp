#include "core/solvers/textual/canonical_forms.hpp"

#include <algorithm>
#include <utility>

#include "core/solvers/textual/descent.hpp"

namespace gamesweep::textual {
namespace {

// The mark of a key's node, whose `word` is then its form.
enum Progress : std::uint8_t { kNotBegun, kBegun, kHasForm };

}  // namespace

CanonicalForms::CanonicalForms(cgt::GameStore& store, const Partizan& rules, MemoryBudget& memory,
                               Shortcuts shortcuts, std::uint64_t node_budget)
    : store_(store),
      rules_(rules),
      shortcuts_(shortcuts),
      node_budget_(node_budget),
      lease_(memory, 0, 0),
      keys_(memory, 1),
      parts_(memory, 1) {}

cgt::Game CanonicalForms::of(std::string_view position) {
  Sum whole = sum_for(position);
  while (!whole.parts.empty()) {
    Sum& sum = frames_.empty() ? whole : frames_.back().option;
    sum.parts.empty() ? advance() : take_part(sum);
  }
  return whole.total;
}

CanonicalForms::Sum CanonicalForms::sum_for(std::string_view position) {
  return {shortcuts_.parts ? rules_.parts(position) : std::vector{std::string(position)},
          store_.number(0)};
}

void CanonicalForms::take_part(Sum& sum) {
  const std::string& part = sum.parts.back();
  Node* node = parts_.intern(part);
  if (shortcuts_.key && rules_.has_key()) {
    if (node->word == 0)
      node->word = reinterpret_cast<std::int64_t>(keys_.intern(rules_.key(part)));
    node = reinterpret_cast<Node*>(node->word.load());  // NOLINT(performance-no-int-to-ptr)
  }
  if (node->mark == kBegun) {
    throw Cycle(rules_.place(), "the game has a cycle through " + in_quotes(printable(part)) +
                                    ", so it has no canonical form");
  }
  if (node->mark == kNotBegun) {
    enter(*node, part);
    return;
  }
  sum.total = store_.add(sum.total, static_cast<cgt::Game>(node->word.load()));
  sum.parts.pop_back();
}

void CanonicalForms::enter(Node& node, const std::string& part) {
  if (nodes_ == node_budget_) throw OutOfNodes();
  if (frames_.size() >= kLongestPlay) refuse_long_play(rules_.place());
  ++nodes_;
  node.mark = kBegun;
  Frame frame{&node, rules_.is_impartial_from(part)};
  frame.bytes = sizeof frame;
  for (const Side side : kSides) {
    if (side == Side::right && frame.is_impartial) break;
    frame.options[side] = rules_.options(part, side);
    for (const std::string& option : frame.options[side]) frame.bytes += option.size() + 56;
  }
  require_room(lease_, 2 * store_.bytes() + (frame_bytes_ += frame.bytes));
  frames_.push_back(std::move(frame));
}

void CanonicalForms::advance() {
  Frame& frame = frames_.back();
  if (frame.side) {
    std::vector<cgt::Game>& values = frame.values[*frame.side];
    if (frame.is_impartial || std::ranges::count(values, frame.option.total) == 0)
      values.push_back(frame.option.total);
  }
  for (const Side side : kSides) {
    if (frame.options[side].empty()) continue;
    frame.side = side;
    frame.option = sum_for(frame.options[side].back());
    frame.options[side].pop_back();
    return;
  }
  frame.node->word =
      static_cast<std::int64_t>(frame.is_impartial ? least_missing(frame.values[Side::left])
                                                   : store_.make(std::move(frame.values)));
  frame.node->mark = kHasForm;
  frame_bytes_ -= frame.bytes;
  frames_.pop_back();
}

// The theorem of Sprague and Grundy.
cgt::Game CanonicalForms::least_missing(const std::vector<cgt::Game>& nimbers) {
  std::vector<bool> is_seen(nimbers.size() + 1);
  for (const cgt::Game game : nimbers) {
    const auto nimber = static_cast<std::size_t>(store_.name(game).value().nimber);
    if (nimber < is_seen.size()) is_seen[nimber] = true;
  }
  return store_.named({0, 0, std::ranges::find(is_seen, false) - is_seen.begin()});
}

// Left wins moving first unless the value is at most 0, and Right unless it is at least 0.
Solution solve_by_forms(const Rules& rules, std::string_view root, std::uint64_t node_budget,
                        MemoryBudget& memory) {
  cgt::GameStore store;
  CanonicalForms forms(store, *rules.partizan(), memory, {}, node_budget);
  const auto mover_loses = [&](std::string_view position) {
    const Turn turn = rules.turn(position);
    const cgt::Game value = forms.of(turn.position);
    return turn.mover == Side::left ? store.less_or_equal(value, store.number(0))
                                    : store.less_or_equal(store.number(0), value);
  };
  Solution solution;
  try {
    const bool loses = mover_loses(root);
    const auto moves = named_moves(rules, root);
    for (std::size_t index = 0; index < moves.size(); ++index) {
      if (!loses && !mover_loses(moves[index].second)) continue;
      solution.best_move = moves[index].first;
      solution.best_index = index;
      break;
    }
    solution.verdict = {loses ? -1 : 1, Verdict::kNotAsked};
  } catch (const CanonicalForms::OutOfNodes&) {
    solution.verdict.reset();
  }
  solution.effort.nodes = forms.nodes();
  return solution;
}

}  // namespace gamesweep::textual
