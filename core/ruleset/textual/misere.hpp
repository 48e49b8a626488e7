#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/ruleset/ruleset.hpp"
#include "core/ruleset/textual/rules.hpp"

namespace gamesweep::textual {

// The same game with every win and loss exchanged. Throws InputError for one that is scored.
std::shared_ptr<const Rules> misere(std::shared_ptr<const Rules> rules);

// A game's bare rules, played on the texts of its positions. It leaves behind the bounds and the
// orderings, which may assume who wins.
template <Ruleset G>
class PlainRules final : public Rules {
 public:
  explicit PlainRules(const typename G::Params& params) : game_(params) {}

  [[nodiscard]] bool is_scoring() const override { return G::kScoring; }
  [[nodiscard]] bool is_known_to_cycle() const override { return game_.has_cycles(); }
  [[nodiscard]] Place place() const override { return {}; }

  [[nodiscard]] std::string start() const override {
    if constexpr (MayLackStart<G>) {
      if (!game_.has_start()) throw InputError("misère play needs a 'position'");
    }
    return game_.text(game_.start());
  }

  void moves(std::string_view text, std::vector<Move>& list) const override {
    thread_local std::vector<std::pair<std::string, std::string>> named;
    const typename G::Position position = game_.parse(text);
    typename G::Moves own;
    game_.moves(position, own);
    named.resize(own.size());
    list.clear();
    for (std::size_t index = 0; index < own.size(); ++index) {
      const auto step = game_.play(position, own[index]);
      named[index] = {game_.text(step.next), game_.move_text(position, own[index])};
      list.push_back({named[index].first, named[index].second, 0, step.again});
    }
  }

  [[nodiscard]] std::int32_t final_score(std::string_view text) const override {
    return game_.final_score(game_.parse(text));
  }
  [[nodiscard]] std::string parse(std::string_view text) const override {
    return game_.text(game_.parse(text));
  }
  [[nodiscard]] std::string text(std::string_view position) const override {
    return std::string(position);
  }
  [[nodiscard]] std::string move_text(const Move& move) const override {
    return std::string(move.name);
  }

 private:
  G game_;
};

}  // namespace gamesweep::textual
