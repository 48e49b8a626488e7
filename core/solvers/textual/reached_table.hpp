#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ruleset/space.hpp"
#include "core/solvers/algorithms/algorithm.hpp"
#include "core/solvers/textual/position_store.hpp"
#include "core/util/workspace.hpp"

namespace gamesweep::textual {

// The workspace's budget, or else one with no limit.
class WorkspaceMemory {
 public:
  explicit WorkspaceMemory(Workspace& workspace) : given_(workspace.budget()) {}
  MemoryBudget& get() { return given_ != nullptr ? *given_ : unlimited_; }

 private:
  MemoryBudget* given_;
  MemoryBudget unlimited_{UINT64_MAX};
};

// Retrograde analysis with no index: the values of all that some roots reach. Values are as in
// values.hpp, and nothing here depends on the threads.
class ReachedTable final : public Endgame {
 public:
  ReachedTable(const Rules& rules, std::span<const std::string> roots, Workspace& workspace);

  [[nodiscard]] std::uint64_t size() const { return store_->size(); }
  [[nodiscard]] bool has_cycles() const { return has_cycles_; }

  // These take a position of the table.
  [[nodiscard]] std::int64_t value(std::string_view position) const;
  // What each move is worth to its player.
  [[nodiscard]] std::vector<std::int64_t> worths(std::string_view position) const;
  // Its move is the first best that makes progress.
  [[nodiscard]] Solution solution(std::string_view position) const;

  struct Count {
    std::uint64_t positions = 0;
    const Node* first = nullptr;
  };
  [[nodiscard]] std::map<std::int64_t, Count> histogram(Workspace& workspace) const;
  // In the order of `comes_before`. Each one's `word` is its value.
  [[nodiscard]] std::vector<const Node*> sorted();

  // As Retrograde has them, for alpha-beta. The slot holds the value itself.
  template <class Position>
  bool seek(const Position& position, Slot& slot) const {
    const Node* const node = store_->find(position.node->text());
    if (node != nullptr) slot.index = static_cast<std::uint64_t>(node->word.load());
    return node != nullptr;
  }
  static std::int64_t value_at(Slot slot) { return static_cast<std::int64_t>(slot.index); }

 private:
  void solve(std::span<const std::string> roots, Workspace& workspace);
  std::vector<Node*> start_store(std::span<const std::string> roots);

  const Rules& rules_;
  WorkspaceMemory memory_;
  MemoryLease lease_;
  std::unique_ptr<PositionStore> store_;
  bool has_cycles_ = false;
};

Verdict verdict_of_value(const Rules& rules, std::int64_t value);

// The roots and all that they lead to, nearest first; empty if that is more than `most`.
std::optional<std::vector<std::string>> list_reachable(const Rules& rules,
                                                       std::span<const std::string> roots,
                                                       std::size_t most);

}  // namespace gamesweep::textual
