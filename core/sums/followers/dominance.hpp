#pragma once

#include "core/sums/followers/followers.hpp"

namespace gamesweep::sums {

// Whether, on any board with both parts, `side` does as well under best play by making `move` in
// `part` as by any move in `rival`. It compares the incentives by a short search, and says no if
// that does not settle it.
bool dominates(const Followers& followers, Side side, FollowerId part, const Move& move,
               FollowerId rival);

}  // namespace gamesweep::sums
