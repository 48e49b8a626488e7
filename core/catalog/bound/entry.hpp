#pragma once

#include <memory>
#include <tuple>

#include "core/catalog/bound/arena.hpp"
#include "core/catalog/catalog.hpp"
#include "core/catalog/notation.hpp"
#include "core/ruleset/listing.hpp"
#include "core/ruleset/textual/misere.hpp"

// From a game's listing to its entry. The build compiles this file once for each listing.
namespace gamesweep {

template <Ruleset G, Ruleset... Wider>
class BoundParams final : public GameParams {
 public:
  explicit BoundParams(typename G::Params params) : params_(std::move(params)) {}

  void declare(OptionSet& options) override { params_.declare(options); }
  void read_files([[maybe_unused]] const ListReader& read) override {
    if constexpr (requires { params_.read_files(read); }) params_.read_files(read);
    if constexpr (requires { params_.complete(); }) params_.complete();
  }
  [[nodiscard]] std::unique_ptr<Arena> make() const override {
    if constexpr (requires { params_.text_rules(); }) {
      if (auto rules = params_.text_rules()) return make_text_arena(std::move(rules));
    }
    return first_to_fit<G, Wider...>();
  }
  [[nodiscard]] std::unique_ptr<Arena> make_widest() const override {
    return first_to_fit<Widest>();
  }
  [[nodiscard]] std::unique_ptr<Arena> make_misere() const override {
    if constexpr (G::kScoring || requires { G::kIsJudgedAtTheEnd; }) {
      throw InputError("what is left at the end decides it, and not the last move");
    } else if constexpr (requires { params_.misere; }) {
      typename G::Params reversed = params_;
      reversed.misere = true;
      return std::make_unique<BoundArena<G>>(reversed);
    } else {
      std::shared_ptr<const textual::Rules> rules;
      if constexpr (requires { params_.text_rules(); }) rules = params_.text_rules();
      if (!rules) rules = std::make_shared<textual::PlainRules<Widest>>(params_);
      return make_text_arena(textual::misere(std::move(rules)));
    }
  }

 private:
  using Widest = std::tuple_element_t<sizeof...(Wider), std::tuple<G, Wider...>>;

  template <Ruleset First, Ruleset... Rest>
  [[nodiscard]] std::unique_ptr<Arena> first_to_fit() const {
    if constexpr (sizeof...(Rest) > 0) {
      if (!First::fits(params_)) return first_to_fit<Rest...>();
    }
    return std::make_unique<BoundArena<First>>(params_);
  }

  typename G::Params params_;
};

// Fills in all that follows from the game's classes. `defaults` makes its Params.
template <Ruleset G, Ruleset... Wider, class Defaults>
GameEntry bound(GameEntry entry, listings::Classes<G, Wider...> /*classes*/, Defaults defaults) {
  entry.params = [defaults] { return std::make_unique<BoundParams<G, Wider...>>(defaults()); };
  entry.is_solved_by = algorithms_that_solve<G>();
  if constexpr (HasStrategies<G>) entry.strategies = G::kStrategies;
  if constexpr (games::Evaluated<G>) entry.evaluations = games::Evaluation<G>::kTerms;
  if constexpr (games::Featured<G>) entry.features = games::Features<G>::kTerms;
  entry.has_features = games::Featured<G>;
  entry.has_dice = Diced<G>;
  entry.has_parts = HasParts<G>;
  entry.has_bounds = Bounded<G>;
  entry.has_history = HasHistory<G>;
  return entry;
}

template <class L>
GameEntry described() {
  GameEntry entry{L::kName, L::kRules, L::kPositionForm};
  if constexpr (requires { L::kSwitchesOff; }) entry.switches_off = L::kSwitchesOff;
  if constexpr (requires { L::kUsualAlgorithm; }) entry.usual_algorithm = L::kUsualAlgorithm;
  if constexpr (requires { L::kIsTraced; }) entry.is_traced = L::kIsTraced;
  if constexpr (requires { &L::adapt; }) entry.adapt = L::adapt;
  if constexpr (requires { &L::implied_params; }) entry.implied_params = L::implied_params;
  return entry;
}

template <listings::Listing L>
GameEntry listed_entry() {
  return bound(described<L>(), typename L::Game(), [] {
    typename L::Game::Narrowest::Params params;
    if constexpr (requires { params.notation; }) params.notation = &real_games();
    return params;
  });
}

// All partizan games share one copy of each solver.
GameEntry partizan_entry(const partizan::Rules& rules);

template <class Listing>
GameEntry entry_of() {
  if constexpr (listings::TextListing<Listing>) {
    return text_entry(described<Listing>(), Listing::kMake);
  } else if constexpr (listings::PartizanListing<Listing>) {
    return partizan_entry(Listing::kRules());
  } else {
    return listed_entry<Listing>();
  }
}

}  // namespace gamesweep
