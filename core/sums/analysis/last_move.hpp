#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/memory/budget.hpp"
#include "core/memory/hash_map.hpp"
#include "core/sums/choice/chooser.hpp"

namespace gamesweep::sums {

// Who wins a line when whoever cannot move loses. Once no part is live, the score decides; and at 0
// the last to have moved wins. One thread at a time.
class LastMove {
 public:
  // The mover follows `rule`, or else plays best. The opponent always plays best.
  LastMove(const Followers& followers, const Rule* rule, MemoryBudget& memory);

  // `mean` is the board's. Throws OutOfMemory if this line alone outgrows the budget.
  bool mover_wins(std::span<const FollowerId> parts, const Dyadic& mean, Side mover);

 private:
  struct State {
    Side mover;
    Side turn;
    unsigned last_slot;
    std::int32_t ambient;
  };

  // Twice the mover's score, and 1 more if the mover moves last.
  Score value(const State& state);
  Score best_for_turn(const State& state);
  Score after(const State& state, unsigned slot, const Move& move);
  [[nodiscard]] std::string key_of(const State& state) const;

  const Followers& followers_;
  std::optional<Chooser> chooser_;
  bool reads_ambient_;
  MemoryBudget& memory_;
  std::optional<MemoryLease> lease_;
  std::vector<FollowerId> parts_;
  HashMap<std::string, Score> known_;
};

}  // namespace gamesweep::sums
