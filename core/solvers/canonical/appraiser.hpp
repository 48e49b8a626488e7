#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/cgt/digest.hpp"
#include "core/cgt/operators.hpp"
#include "core/memory/budget.hpp"
#include "core/solvers/canonical/position_values.hpp"

namespace gamesweep::cgt {

// A value, free of any store.
struct Appraisal {
  Digest digest{};
  std::optional<std::string> text;  // In nested braces; empty when too long.
  Dyadic mean;
  Dyadic temperature;
  std::vector<std::string> remarks;
};

// Whatever else is wanted of each value.
using Remarks = std::function<std::vector<std::string>(Operators&, Game)>;

// Appraises one position after another, and keeps what it learns until memory runs short. One
// thread at a time.
class Appraiser {
 public:
  Appraiser(const partizan::Rules& rules, std::size_t longest_text, MemoryBudget& memory,
            Remarks remarks = {})
      : rules_(rules), longest_text_(longest_text), memory_(memory), remarks_(std::move(remarks)) {}

  // The result lasts until the next call. Throws OutOfMemory if this position alone outgrows
  // what the budget has left.
  const Appraisal& of(const partizan::Board& board, const partizan::Position& position,
                      bool may_recur);

 private:
  struct Caches {
    Caches(const partizan::Rules& rules, MemoryBudget& memory)
        : lease(memory, 0, 0), values(store, rules, [this] { pay(); }) {}
    void pay();

    MemoryLease lease;
    GameStore store;
    PositionValues values;
    Operators operators{store};
    Digests digests{store};
    std::unordered_map<Game, Appraisal> appraisals;
  };

  [[nodiscard]] bool crowds_others() const;
  const Appraisal& appraise(const partizan::Board& board, const partizan::Position& position,
                            bool may_recur);

  const partizan::Rules& rules_;
  std::size_t longest_text_;
  MemoryBudget& memory_;
  Remarks remarks_;
  std::unique_ptr<Caches> caches_;
};

}  // namespace gamesweep::cgt
