#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/sums/followers/followers.hpp"
#include "core/sums/rules/strategies.hpp"

namespace gamesweep::sums {

// Slot order matters only where it breaks a tie. Two neighbours *commute* when no tie can ever be
// between a follower of one and a different follower of the other: swapping them then changes no
// score. Boards that such swaps connect are solved once, in one order. This holds under any
// tie-break, since none sees a slot.
class Reordering {
 public:
  Reordering(const Followers& followers, Ties ties);
  // Each of `ties` lists followers that may tie with one another.
  Reordering(const Followers& followers, const std::vector<std::vector<FollowerId>>& ties);

  // Whether these moves give the same scores in either of two neighbours that are both `id`.
  [[nodiscard]] bool either_twin_serves(FollowerId id, std::span<const Move> moves) const {
    return std::ranges::all_of(moves, [&](const Move& move) {
      return move.next == 0 || !view().is_among(move.next, view().blockers_of(id));
    });
  }

  // Two followers commute unless one's `blocking` meets the other's `any`.
  struct TieSets {
    std::uint32_t any;
    std::uint32_t blocking;
  };
  [[nodiscard]] TieSets ties_of(FollowerId id) const {
    return {static_cast<std::uint32_t>(ties_[id]), static_cast<std::uint32_t>(ties_[id] >> 32)};
  }

  // Small enough for a loop to keep in a register.
  struct View {
    const std::uint64_t* ties;

    // The followers that `id` does not commute with. Follower 0 is always among them.
    [[nodiscard]] std::uint64_t blockers_of(FollowerId id) const {
      return std::rotl(ties[id], 32) | kEndOfBoard;
    }
    [[nodiscard]] bool is_among(FollowerId id, std::uint64_t blockers) const {
      return (ties[id] & blockers) != 0;
    }
  };
  [[nodiscard]] View view() const { return {ties_.data()}; }

 private:
  static constexpr unsigned kTieBits = 31;
  static constexpr std::uint64_t kEndOfBoard = 1U << kTieBits;  // The only tie of follower 0.

  void add_later_ties(const Followers& followers);

  // For each follower, two sets of the ties that can arise: in the low half those that its play can
  // reach, and in the high half those that it can reach as other than a plain switch that ties with
  // no other. Past kTieBits, ties share bits, which only forgoes some swaps.
  std::vector<std::uint64_t> ties_;
};

}  // namespace gamesweep::sums
