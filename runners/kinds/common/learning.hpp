#pragma once

#include "core/catalog/catalog.hpp"
#include "core/solvers/learn/model.hpp"

// What the kinds learn and lookahead share.
namespace gamesweep::learn {

inline constexpr std::int64_t kMostSamples = 10'000'000;
inline constexpr std::int64_t kUsualSamples = 10'000;
// With its place in the draw, and in training.
inline constexpr std::uint64_t kBytesASample = 320;

inline void require_features(const Place& place, const GameEntry& game) {
  if (game.has_features) return;
  std::vector<std::string> names;
  for (const GameEntry& entry : game_catalog()) {
    if (entry.has_features) names.emplace_back(entry.name);
  }
  throw InputError(place, in_quotes(game.name) + " has no features to learn from; choose from " +
                              joined(names, ", ") + ", or a script with 'features'");
}

inline void require_examples(std::span<const Example> examples, std::string_view position) {
  if (examples.empty()) {
    throw InputError("the table of " + in_quotes(position) +
                     " has too few positions to learn from");
  }
}

}  // namespace gamesweep::learn
