#include "core/games/tree/tree.hpp"

#include <algorithm>
#include <numeric>

#include "core/util/error.hpp"

namespace gamesweep::games {
namespace {

void skip_spaces(std::string_view& rest) {
  while (!rest.empty() && is_space(rest.front())) rest.remove_prefix(1);
}

bool take_sign(std::string_view& rest, char sign) {
  skip_spaces(rest);
  if (!rest.starts_with(sign)) return false;
  rest.remove_prefix(1);
  return true;
}

std::int64_t take_leaf(std::string_view& rest) {
  const std::string_view word = rest.substr(0, rest.find_first_of("[], \t\r\n"));
  if (word.empty()) {
    throw InputError(rest.empty() ? "it ends where a leaf, a list or a ']' should come"
                                  : "a leaf or a list should come at " + in_quotes(rest));
  }
  const std::optional<std::int64_t> leaf = parse_integer(word);
  if (!leaf || *leaf > Tree::kLargestLeaf || *leaf < -Tree::kLargestLeaf) {
    throw InputError("a leaf must be an integer from -2^53 to 2^53, and " + in_quotes(word) +
                     " is not");
  }
  rest.remove_prefix(word.size());
  return *leaf;
}

}  // namespace

// The start is figure 5.2 of Russell and Norvig's third edition.
Tree::Tree(const Params& /*params*/) : start_(parse("[[3,12,8],[2,4,6],[14,5,2]]")) {}

void Tree::moves(Position node, Moves& moves) const {
  moves.resize(nodes_[node].children.size());
  std::iota(moves.begin(), moves.end(), 0);
}

Tree::Position Tree::parse(std::string_view text) {
  bool max_moves = true;
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    max_moves = require_name("mover", text.substr(0, colon), {"max", "min"}) == 0;
    text.remove_prefix(colon + 1);
  }
  const Position root = read(text, max_moves, 0);
  if (!trimmed(text).empty()) throw InputError(in_quotes(text) + " comes after the tree has ended");
  return root;
}

// Spaces may stand in for commas.
Tree::Position Tree::read(std::string_view& rest, bool max_moves, std::size_t depth) {
  if (depth > kMaxDepth)
    throw InputError("it is deeper than the limit of " + with_commas(kMaxDepth));
  Node node{max_moves, static_cast<Position>(nodes_.size())};
  if (take_sign(rest, '[')) {
    do {
      node.children.push_back(read(rest, !max_moves, depth + 1));
      node.largest = std::max(node.largest, nodes_.back().largest);
      take_sign(rest, ',');
    } while (!take_sign(rest, ']'));
  } else {
    node.leaf = take_leaf(rest);
    node.largest = std::abs(node.leaf);
  }
  nodes_.push_back(std::move(node));
  return static_cast<Position>(nodes_.size() - 1);
}

std::string Tree::text(Position node) const {
  return (nodes_[node].max_moves ? "" : "min: ") + lists_of(node);
}

std::string Tree::lists_of(Position node) const {
  if (nodes_[node].children.empty()) return std::to_string(nodes_[node].leaf);
  std::vector<std::string> lists;
  for (const Position child : nodes_[node].children) lists.push_back(lists_of(child));
  return "[" + joined(lists, ",") + "]";
}

}  // namespace gamesweep::games
