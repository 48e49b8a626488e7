#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/memory/budget.hpp"
#include "core/solvers/algorithms/solution.hpp"
#include "core/solvers/algorithms/switch.hpp"
#include "core/solvers/search/approaches.hpp"

// How an algorithm of kind = "solve" describes itself. core/catalog/algorithms.hpp lists them.
namespace gamesweep {

namespace sums {
struct Rule;
class RuleBook;
}  // namespace sums

// What an algorithm visits. That decides how its work is planned, and which games are too large.
enum class Extent : std::uint8_t { whole_tree, pruned_tree, table };

// An entry of the list, as the runner knows it. The concepts below say what each field means.
struct Algorithm {
  std::size_t index;
  std::string_view name;
  Extent extent;
  bool takes_cycles;
  Switches switches;
  std::string_view refusal;
  bool stops_at_endgame;
  bool plays_rules;
  bool wants_counters;
  bool takes_margins;
  std::vector<std::string> names;  // What users write: its name, or the first word of a rule.
};

// What is wanted beside a value: the last three fields of a Solution.
struct Details {
  bool each_move = false;
  bool line = false;
  bool visits = false;
};

// An algorithm with one value for each key.
struct Method {
  const Algorithm* algorithm = nullptr;
  std::string name;
  search::Goal goal = search::Goal::distance;
  std::uint64_t node_budget = UINT64_MAX;
  Tuning tuning{};
  std::shared_ptr<const sums::Rule> rule;  // If the algorithm plays one.
  Details details;
};

// With the usual keys. `name` is one of the algorithm's, or a rule, which may be from the book.
Method method_of(const Algorithm& algorithm, const std::string& name, const sums::RuleBook& book);
Method method_of(const Algorithm& algorithm, const std::string& name);

// A solved retrograde table, for any number of threads to search down to.
class Endgame {
 public:
  virtual ~Endgame() = default;
};

// What the searches for one answer may use.
struct Means {
  search::TableMemory& table;
  MemoryBudget& memory;
  const Endgame* endgame = nullptr;
  Workspace* workspace = nullptr;  // For a parallel search.
  // Hears now and then, from any thread, of more nodes, and of what is proved: "value 0 to 1".
  std::function<void(std::uint64_t, const std::string&)> onlooker;
};

// One of those searches: of the position itself, or of one that its details need.
struct Errand {
  const Means& means;
  search::Occasion occasion;
  std::size_t plies = 0;  // From the position that was asked about.
};

// The bytes that one search cannot do without.
struct Footprint {
  std::uint64_t table = 0;  // In Means::table, which passes from search to search.
  std::uint64_t other = 0;
  bool grows = false;  // Whether it takes more from Means::memory as it goes on.
};

// An algorithm is a struct with these members, and with two templates over a game G:
//
//   kSolves<G>                             whether G has what it needs
//   solve(game, position, method, errand)  a Solution
//
// It may add `footprint(method)` or `footprint<G>(method)`, for the memory that it cannot do
// without.
template <class A>
concept DescribesItself = requires {
  { A::kName } -> std::convertible_to<std::string_view>;
  { A::kExtent } -> std::convertible_to<Extent>;
  { A::kTakesCycles } -> std::convertible_to<bool>;
  { A::kSwitches } -> std::convertible_to<Switches>;
  // The message for a game that it cannot solve, with {name} and {game} to be filled in.
  { A::kRefusal } -> std::convertible_to<std::string_view>;
};

// A base for an algorithm that needs no more than Ruleset.
struct SolvesAnyGame {
  template <class G>
  static constexpr bool kSolves = true;
  static constexpr std::string_view kRefusal{};
};

// An algorithm that reads Means::endgame.
template <class A>
concept StopsAtEndgame = A::kStopsAtEndgame;

// An algorithm that is there to be compared with others, by the counters of search::Effort.
template <class A>
concept WantsCounters = A::kWantsCounters;

// An algorithm that takes no scoring game. Of a script or a graph, only its parameters tell.
template <class A>
concept NeedsWinners = A::kNeedsWinners;

// An algorithm that follows a rule, which users name in its place. Its value and cost add up to
// the true value.
template <class A>
concept PlaysRules = requires {
  { A::names() } -> std::same_as<std::vector<std::string>>;
};

}  // namespace gamesweep
