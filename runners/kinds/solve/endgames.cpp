#include "runners/kinds/solve/endgames.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/kinds/common/kept_tables.hpp"

namespace gamesweep::solve_kind {

void Endgames::declare(OptionSet& options) {
  options.add("endgame", text_, codec::optional(codec::text()),
              "A position whose retrograde table is solved first; alpha-beta stops at every "
              "position in it");
}

void Endgames::prepare(const OptionSet& options, const GameInstances& games, const Methods& methods,
                       Plan& plan) {
  if (!text_) return;
  const Place& place = options["endgame"].place;
  if (std::ranges::none_of(methods.all(), &Algorithm::stops_at_endgame, &Method::algorithm)) {
    throw InputError(place, "'endgame' needs the algorithm " +
                                algorithms_where([](auto& each) { return each.stops_at_endgame; }));
  }
  std::uint64_t slots = 0;
  std::uint64_t largest = 0;
  plans_.reserve(games.instances().size());
  for (const GameInstances::Instance& instance : games.instances()) {
    try {
      plans_.push_back(instance.arena->tables().set_endgame(*text_));
    } catch (const InputError& error) {
      throw InputError(
          place, fmt::format("{} has no endgame table from {}: {}", games.description(instance),
                             in_quotes(*text_), error.what()));
    }
    largest = std::max(largest, plans_.back().bytes);
    slots += plans_.back().slots;
    if (slots > kMaxWork) {
      throw InputError(place, "the endgame tables pass the limit of " + counted(kMaxWork, "slot"));
    }
  }
  plan.seconds += static_cast<double>(slots) * kSecondsPerSlot;
  if (!plans_.back().is_sized) {
    plan.details.push_back("endgame: " + counted(plans_.size(), "table") +
                           ", of a size that only solving can tell");
    return;
  }
  plan.details.push_back(fmt::format("endgame: {} with {}; the largest takes {} of memory",
                                     counted(plans_.size(), "table"), counted(slots, "slot"),
                                     size_text(largest)));
}

Endgames::Solved Endgames::take(const Arena& arena, const ShelfRequest& shelf,
                                ShardContext& context) {
  if (!text_) return {};
  if (Solved spare = spares_.take(); spare.arena == &arena) return spare;
  TableWorkspace unreported(context, shelf, 0);  // A shard's progress is counted in searches.
  return {&arena, arena.tables().solve_endgame(unreported)};
}

}  // namespace gamesweep::solve_kind
