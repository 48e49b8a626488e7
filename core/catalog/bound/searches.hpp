#pragma once

#include <array>
#include <concepts>
#include <vector>

#include "core/catalog/algorithms.hpp"
#include "core/ruleset/random_play.hpp"

namespace gamesweep {

// One algorithm, made for one game.
template <Ruleset G>
struct BoundSearch {
  bool solves = false;
  // Null unless it solves the game one position at a time.
  Solution (*solve)(const G&, const typename G::Position&, const Method&, const Errand&) = nullptr;
  Footprint (*footprint)(const Method&) = [](const Method& /*method*/) { return Footprint(); };
};

template <class A>
concept HasPlainFootprint = requires(const Method& method) { A::footprint(method); };
template <class A, class G>
concept HasFootprintFor = requires(const Method& method) { A::template footprint<G>(method); };

template <Ruleset G, DescribesItself A>
constexpr BoundSearch<G> bind_search() {
  constexpr bool kSolves = A::template kSolves<G> && !Diced<G>;
  BoundSearch<G> bound{.solves = kSolves};
  if constexpr (kSolves && !std::same_as<A, algorithms::Retrograde>) {
    static_assert(A::kExtent != Extent::table, "every table is made by retrograde analysis");
    bound.solve = A::solve;
    if constexpr (HasPlainFootprint<A>) bound.footprint = A::footprint;
    if constexpr (HasFootprintFor<A, G>) bound.footprint = A::template footprint<G>;
  }
  return bound;
}

template <Ruleset G, class... Each>
constexpr auto bind_searches(algorithms::List<Each...> /*list*/) {
  return std::array{bind_search<G, Each>()...};
}

// By Algorithm::index.
template <Ruleset G>
constexpr auto kSearches = bind_searches<G>(algorithms::All());

template <Ruleset G>
std::vector<bool> algorithms_that_solve() {
  std::vector<bool> solves;
  solves.reserve(kSearches<G>.size());
  for (const BoundSearch<G>& search : kSearches<G>) solves.push_back(search.solves);
  return solves;
}

}  // namespace gamesweep
