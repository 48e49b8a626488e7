#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/cgt/game_store.hpp"
#include "core/solvers/algorithms/algorithm.hpp"
#include "core/solvers/textual/position_store.hpp"

namespace gamesweep::textual {

// Canonical forms of one game's positions. A position is the sum of its parts, and each part is
// worked out once for each key. One thread at a time, and not again once it has thrown.
class CanonicalForms {
 public:
  struct OutOfNodes {};
  // It may need one player to move twice running, and so be none for the other solvers.
  struct Cycle : InputError {
    using InputError::InputError;
  };
  // Checks turn these off.
  struct Shortcuts {
    bool parts = true;
    bool key = true;
  };

  CanonicalForms(cgt::GameStore& store, const Partizan& rules, MemoryBudget& memory,
                 Shortcuts shortcuts, std::uint64_t node_budget = UINT64_MAX);

  // Throws Cycle, OutOfMemory, and OutOfNodes.
  cgt::Game of(std::string_view position);
  // The parts worked out so far.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  // A sum whose parts are being valued.
  struct Sum {
    std::vector<std::string> parts;
    cgt::Game total;
  };
  // A part whose options are being valued.
  struct Frame {
    Node* node;
    bool is_impartial;
    BySide<std::vector<std::string>> options;
    cgt::Options values;
    Sum option;  // The one in hand, if it has a side.
    std::optional<Side> side;
    std::uint64_t bytes = 0;
  };

  Sum sum_for(std::string_view position);
  // Adds the last part, or else enters it.
  void take_part(Sum& sum);
  void enter(Node& node, const std::string& part);
  // Notes the option in hand, and takes the next, or else leaves.
  void advance();
  cgt::Game least_missing(const std::vector<cgt::Game>& nimbers);

  cgt::GameStore& store_;
  const Partizan& rules_;
  Shortcuts shortcuts_;
  std::uint64_t node_budget_;
  std::uint64_t nodes_ = 0;
  MemoryLease lease_;
  PositionStore keys_;
  PositionStore parts_;  // Each one's `word` is the address of its key's node.
  std::deque<Frame> frames_;
  std::uint64_t frame_bytes_ = 0;
};

// The algorithm `canonical`, for rules that have a Partizan.
Solution solve_by_forms(const Rules& rules, std::string_view root, std::uint64_t node_budget,
                        MemoryBudget& memory);

}  // namespace gamesweep::textual
