#pragma once

#include <memory>

#include "core/sums/packed/hottest_parts.hpp"
#include "core/sums/packed/layout.hpp"
#include "core/sums/packed/rule_play.hpp"

namespace gamesweep::sums {

namespace sliced {
struct Stacks;
}

// The tables with which a group of rules is played on 32 boards at once, a byte of an AVX2 register
// for each. That suits the usual sweep: many parts, from a pool with few followers.
class SlicedGroup {
 public:
  // Null where the processor, the followers or the rules do not allow it. The boards must fit
  // CompactLayout. `hottest` is null unless that is the strategy.
  static std::unique_ptr<SlicedGroup> make(const Followers& followers, const RuleGroup& rules,
                                           const HottestParts* hottest);

  virtual ~SlicedGroup() = default;
  // It must not outlive the group. `stacks` may start null, and serves all of one thread's players.
  virtual std::unique_ptr<RulePlay<CompactLayout>> player(
      ScoreCache& cache, std::shared_ptr<sliced::Stacks>& stacks) const = 0;
};

}  // namespace gamesweep::sums
