#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/catalog/catalog.hpp"
#include "core/solvers/lookahead/settings.hpp"
#include "runners/model/sweep.hpp"
#include "runners/model/table.hpp"

// The ways in which kind = "lookahead" searches each position.
namespace gamesweep::lookahead {

enum class Algorithm : std::uint8_t { generate_and_test, minimax, alpha_beta };

struct Method {
  Algorithm algorithm = Algorithm::minimax;
  std::string evaluation;
  Settings settings{};
  std::optional<std::size_t> learner;  // For an evaluation that is learned.

  static std::vector<Column> columns();
  [[nodiscard]] Row cells() const;
  // "alpha-beta in random order"
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool must_agree_with(const Method& other) const {
    return evaluation == other.evaluation && settings.depth == other.settings.depth;
  }

  // From the paths at each ply: the fewest nodes to hope for, and a guess at the positions entered.
  [[nodiscard]] double least_nodes(const std::vector<double>& paths) const;
  [[nodiscard]] double likely_nodes(const std::vector<double>& paths) const;
};

class MethodOptions {
 public:
  void declare(OptionSet& options);
  // Every combination, with those that must agree side by side. Orderings are swept for alpha-beta
  // alone. Refuses a game with no static evaluation.
  std::vector<Method> prepare(const OptionSet& options, const GameEntry& game);

  [[nodiscard]] std::uint64_t seed() const { return static_cast<std::uint64_t>(seed_); }

 private:
  // Resolves the names in place.
  void resolve_evaluations(const Place& place, const GameEntry& game);
  // Rising, and with the one depth of generate-and-test.
  [[nodiscard]] SweepAxis depth_axis() const;
  [[nodiscard]] bool runs_at(Algorithm algorithm, std::int64_t depth) const;

  std::vector<std::string> evaluations_;
  std::vector<std::int64_t> depths_{1, 2, 3, 4};
  std::vector<Algorithm> algorithms_{Algorithm::minimax, Algorithm::alpha_beta};
  std::vector<Ordering> orderings_{Ordering::natural};
  std::int64_t seed_ = 1;
  std::optional<std::int64_t> node_budget_;
};

}  // namespace gamesweep::lookahead
