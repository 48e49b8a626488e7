#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/games/bridge/deal.hpp"

namespace gamesweep::games::bridge {

struct BestPlay {
  // The tricks that the mover's side is proved to take, the one in progress included.
  int least = 0;
  int most = 0;
  std::optional<Card> card;  // Once the two meet.
  std::uint64_t nodes = 0;   // The position itself, and each card played.
};

// Is told the progress, and gives the count of nodes at which to be told again; or 0 to stop.
using Referee = std::function<std::uint64_t(const BestPlay&)>;

inline constexpr std::uint64_t kDoubleDummyBytes = std::uint64_t{64} << 20;

// Ginsberg's partition search (1996). It asks whether North and South can make so many tricks, and
// notes which cards won by their rank in the proof. The answer then holds for every position that
// differs only in lower cards.
BestPlay solve_double_dummy(const Position& position, Suit trump, const Referee& referee);

}  // namespace gamesweep::games::bridge
