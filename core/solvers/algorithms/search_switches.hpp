#pragma once

#include <array>

#include "core/solvers/algorithms/algorithm.hpp"

// The switches of alpha-beta, for any search that prunes.
namespace gamesweep::algorithms {

inline constexpr Switch kTable{
    .name = "table",
    .type = Switch::Type::count,
    .usual = 1 << 22,
    .help = "Entries in a search's transposition table; 0 for none",
    .column_help =
        "The table's entries; this and the next switches are off for algorithms that lack them",
    .is_always_a_column = true};

inline constexpr Switch kOrdering{.name = "ordering",
                                  .type = Switch::Type::flag,
                                  .usual = 1,
                                  .help = "Whether a search tries the likeliest moves first",
                                  .column_help = "Whether moves were ordered",
                                  .is_always_a_column = true};

inline constexpr Switch kGameBounds{
    .name = "game_bounds",
    .type = Switch::Type::flag,
    .usual = 1,
    .help = "Whether it also stops where the game can bound a value; off whenever ordering is",
    .column_help = "Whether the game's own bounds cut the search",
    .needs = &kOrdering,
    .is_always_a_column = true};

inline constexpr Switch kNullWindow{
    .name = "null_window",
    .type = Switch::Type::flag,
    .usual = 1,
    .help = "Whether it narrows the value by null-window searches; off by default for uniform-tree",
    .column_help = "Whether the value was narrowed by null windows",
    .is_always_a_column = true};

inline constexpr Switch kSymmetry{.name = "symmetry",
                                  .type = Switch::Type::flag,
                                  .usual = 1,
                                  .help = "Whether symmetric positions share a table entry",
                                  .column_help = "Whether symmetric positions shared an entry",
                                  .is_always_a_column = true};

// In the order of search::Window.
inline constexpr auto kWindowNames = std::to_array<std::string_view>({"infinite", "tight"});
inline constexpr Switch kWindow{
    .name = "window",
    .type = Switch::Type::choice,
    .usual = 0,
    .help = "The root's window without null_window: unbounded, or the range of possible values",
    .column_help = "The window at the root",
    .choices = kWindowNames,
    .is_always_a_column = true};

inline constexpr Switch kParallel{
    .name = "parallel",
    .type = Switch::Type::flag,
    .usual = 0,
    .help =
        "Whether one search has every thread, saves what it proves, and can be shared by the "
        "tasks of a cluster job",
    .column_help = "Whether one search had every thread; only where the key is given",
    .is_column_only_if_given = true};

inline constexpr Switch kDepth{
    .name = "depth",
    .type = Switch::Type::count,
    .usual = 0,
    .help = "The plies to search, and then give bounds; 0 for all. It allows a game with cycles",
    .column_help =
        "The plies searched; only where the key is given. It is named search_depth if "
        "the game has a parameter `depth`",
    .is_column_only_if_given = true,
    .most = 10'000};

// For a search so many plies past the position that was asked about.
inline search::Settings search_settings(const Method& method, std::size_t plies = 0) {
  const Tuning& tuning = method.tuning;
  search::Settings settings{
      .goal = method.goal,
      .node_budget = method.node_budget,
      .table = static_cast<std::uint64_t>(tuning[kTable]),
      .ordering = tuning.is_on(kOrdering),
      .game_bounds = tuning.is_on(kGameBounds),
      .symmetry = tuning.is_on(kSymmetry),
      .approach = tuning.is_on(kNullWindow) ? search::Approach::bisect : search::Approach::wide,
      .window = static_cast<search::Window>(tuning[kWindow]),
      .parallel = tuning.is_on(kParallel)};
  if (const auto depth = static_cast<std::size_t>(tuning[kDepth]); depth > 0) {
    settings.depth = depth - std::min(depth, plies);
  }
  return settings;
}

}  // namespace gamesweep::algorithms
