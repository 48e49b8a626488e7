#pragma once

#include "core/solvers/algorithms/algorithm.hpp"

namespace gamesweep::algorithms {

// The mover follows a rule for sums, such as hottest+local, against the best reply.
struct Rule {
  static constexpr std::string_view kName = "a rule";
  static constexpr Extent kExtent = Extent::whole_tree;
  static constexpr bool kTakesCycles = false;
  static constexpr Switches kSwitches{};

  template <class G>
  static constexpr bool kSolves = requires { &G::play_rule; };
  static constexpr std::string_view kRefusal = "the rule {name} can play only the game 'sum'";

  static std::vector<std::string> names();

  template <Ruleset G>
  static Footprint footprint(const Method& /*method*/) {
    return {.other = G::kRuleBytes};
  }

  template <Ruleset G>
  static Solution solve(const G& game, const typename G::Position& root, const Method& method,
                        const Errand& /*errand*/) {
    const auto played = game.play_rule(root, *method.rule, method.node_budget);
    if (!played) return {.effort = {.nodes = method.node_budget}};
    return {Verdict{played->score}, played->first_move, {.nodes = played->positions}, played->cost};
  }
};

}  // namespace gamesweep::algorithms
