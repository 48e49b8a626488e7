#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/options/options.hpp"
#include "core/ruleset/space.hpp"

namespace gamesweep::games {

// A tree whose leaves are written out. A position is a node of one of the trees that the game has
// parsed. They are numbered so that each subtree is a stretch that ends with its root.
class Tree {
 public:
  struct Params {
    static void declare(OptionSet& /*options*/) {}
  };

  using Score = std::int64_t;
  using Position = std::uint32_t;
  using Move = std::uint32_t;
  using Moves = std::vector<Move>;
  using Key = PositionKey<1>;
  static constexpr bool kScoring = true;

  static constexpr Score kLargestLeaf = Score{1} << 53;
  static constexpr std::size_t kMaxDepth = 200;

  class Space {
   public:
    static constexpr bool kReachableOnly = false;

    Space(Position first, Position root, Score horizon)
        : first_(first), root_(root), horizon_(horizon) {}

    [[nodiscard]] std::vector<Tier> tiers() const {
      return {{"all nodes", root_ - first_ + 1, TierShape::ordered}};
    }
    [[nodiscard]] bool contains(Position node) const { return node >= first_ && node <= root_; }
    [[nodiscard]] Slot locate(Position node) const { return {0, node - first_}; }
    [[nodiscard]] std::optional<Position> position_at(Slot slot) const {
      return first_ + static_cast<Position>(slot.index);
    }
    [[nodiscard]] std::int64_t value_limit() const { return horizon_; }

   private:
    Position first_;
    Position root_;
    Score horizon_;
  };

  explicit Tree(const Params& params);

  static bool has_cycles() { return false; }
  [[nodiscard]] Position start() const { return start_; }

  void moves(Position node, Moves& moves) const;
  [[nodiscard]] Step<Position, Score> play(Position node, Move move) const {
    return {nodes_[node].children[move]};
  }
  [[nodiscard]] Score final_score(Position node) const {
    return nodes_[node].max_moves ? nodes_[node].leaf : -nodes_[node].leaf;
  }
  static Key key(Position node) { return {node}; }
  [[nodiscard]] Score horizon(Position node) const { return nodes_[node].largest; }
  [[nodiscard]] Space space(Position root) const {
    return {nodes_[root].first, root, horizon(root)};
  }

  Position parse(std::string_view text);
  [[nodiscard]] std::string text(Position node) const;
  static std::string move_text(Position /*node*/, Move move) { return std::to_string(move + 1); }

 private:
  struct Node {
    bool max_moves = true;
    Position first = 0;  // Of its subtree.
    Score leaf = 0;
    Score largest = 0;  // The greatest magnitude of a leaf in its subtree.
    std::vector<Position> children;
  };

  // Takes a tree off the start of `rest`.
  Position read(std::string_view& rest, bool max_moves, std::size_t depth);
  [[nodiscard]] std::string lists_of(Position node) const;

  std::vector<Node> nodes_;
  Position start_;
};

}  // namespace gamesweep::games
