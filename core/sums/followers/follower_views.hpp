#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "core/sums/followers/followers.hpp"
#include "core/sums/rules/rule.hpp"

// Shows followers to the definitions of strategies and tie-breaks.
namespace gamesweep::sums {

inline constexpr std::int32_t kNoAmbient = INT32_MAX;

// The mover's turn, on a board with at least one live part. Numbers may stand among them.
struct Turn {
  std::span<const FollowerId> parts;
  Side mover;
  unsigned last_slot;    // Where the opponent just moved, or kNoSlot.
  std::int32_t ambient;  // The level in the position before, or kNoAmbient.
};

// What a strategy makes of a turn.
struct Named : NamedSlots {
  Score tax = 0;
  std::int32_t ambient = 0;  // The turn's own level. A strategy that ignores it leaves this alone.
};

// The tax under which a candidate's option is chosen.
inline Score tax_on(const Follower& part, Score named_tax) {
  return named_tax == kOwnTemperature ? part.temperature : named_tax;
}

using FollowerStrategy = void (*)(const Followers&, const Turn&, Named&);

FollowerStrategy on_followers(Strategy strategy);

Merit merit_of(const Preference& preference, const Followers& followers, FollowerId id, Side mover,
               bool is_local, const TopTemperatures& board = {});

// The levels of a board's hottest parts, hottest first, and -1 past the last.
using TopLevels = std::array<std::int32_t, kNamedTemperatures>;

// Finds only the first `count` of them.
inline TopLevels top_levels(const Followers& followers, std::span<const FollowerId> parts,
                            std::size_t count = kNamedTemperatures) {
  std::array<FollowerId, kNamedTemperatures> top{};
  for (FollowerId id : parts) {
    for (std::size_t i = 0; i < count; ++i) {
      id = std::min(id, std::exchange(top[i], std::max(top[i], id)));
    }
  }
  TopLevels levels;
  levels.fill(-1);
  for (std::size_t i = 0; i < count; ++i) levels[i] = followers[top[i]].level;
  return levels;
}

TopTemperatures temperatures_at(const Followers& followers, const TopLevels& levels);

}  // namespace gamesweep::sums
