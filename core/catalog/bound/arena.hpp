#pragma once

#include <stdexcept>
#include <type_traits>

#include "core/catalog/bound/counts.hpp"
#include "core/catalog/bound/lookahead.hpp"
#include "core/catalog/bound/searches.hpp"
#include "core/catalog/bound/strategies.hpp"
#include "core/catalog/bound/tables.hpp"
#include "core/solvers/algorithms/cursor.hpp"

namespace gamesweep {

// Where a game meets every solver that applies to it.
template <Ruleset G>
class BoundArena final : public BoundPositions<G> {
 public:
  using BoundPositions<G>::BoundPositions;

  [[nodiscard]] Solution solve(std::size_t position, const Method& method,
                               const Means& means) const override {
    const auto search = kSearches<G>.at(method.algorithm->index).solve;
    if (search == nullptr) throw std::logic_error(method.name + " cannot search this game");
    const typename BoundCursor<G>::Solver solver = [&](const auto& root, const Errand& errand) {
      return search(this->game(), root, method, errand);
    };
    return answer_by_search(BoundCursor(this->game(), this->at(position), solver), method, means,
                            this->statement(position).best_moves);
  }

  [[nodiscard]] Footprint footprint(const Method& method) const override {
    return kSearches<G>.at(method.algorithm->index).footprint(method);
  }

  [[nodiscard]] Tables& tables() override { return tables_of(*this); }
  [[nodiscard]] const Tables& tables() const override { return tables_of(*this); }
  [[nodiscard]] const Counts& counts() const override { return counts_; }

  [[nodiscard]] const Strategies& strategies() const override {
    if constexpr (HasStrategies<G>) return strategies_;
    throw InputError("this game has no stated strategies");
  }

  [[nodiscard]] const lookahead::Searches& lookahead() const override {
    if constexpr (games::Evaluated<G>) return lookahead_;
    throw InputError("this game has no static evaluation");
  }

 private:
  struct Absent {
    explicit Absent(const BoundPositions<G>& /*roots*/) {}
  };
  template <bool Applies, class Family>
  using If = std::conditional_t<Applies, Family, Absent>;

  template <class Self>
  static auto tables_of([[maybe_unused]] Self& self)
      -> std::conditional_t<std::is_const_v<Self>, const Tables&, Tables&> {
    if constexpr (Indexed<G>) return self.tables_;
    throw InputError("this game has no dense index of its positions");
  }

  If<Indexed<G>, BoundTables<G>> tables_{*this};
  BoundCounts<G> counts_{*this};
  If<HasStrategies<G>, BoundStrategies<G>> strategies_{*this};
  If<games::Evaluated<G>, lookahead::BoundSearches<G>> lookahead_{*this};
};

}  // namespace gamesweep
