#pragma once

#include <optional>
#include <span>

#include "core/games/heaps/rules.hpp"

namespace gamesweep::heaps {

struct Period {
  std::size_t length = 0;
  std::size_t start = 0;      // The first heap from which the values repeat.
  std::size_t proved_at = 0;  // The largest heap that the proof needs.
};

// The least period that these values prove, by the theorem of Guy and Smith (1956). Let t be the
// most that a move takes, and s at least 1. If heaps n and n + p have equal values for
// s <= n < 2s + p + t, then they have for every n from s on. Where no move splits a heap, the first
// t of those n are enough. The theorem does not hold where the heaps must be unequal.
std::optional<Period> proved_period(const Rules& rules, std::span<const NimValue> values);

}  // namespace gamesweep::heaps
