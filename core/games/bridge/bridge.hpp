#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/games/bridge/double_dummy.hpp"
#include "core/options/options.hpp"
#include "core/ruleset/ruleset.hpp"

namespace gamesweep::games {

// The play of a bridge deal with all cards seen. Each player in turn must follow the suit led if
// they can. The highest trump, or else the highest card of that suit, takes the trick, and its
// player leads the next. A value is the tricks of the mover's side, less the other's.
class Bridge {
 public:
  struct Params {
    bridge::Suit trump = bridge::kNoTrumps;
    bridge::Seat leader = 0;
    std::int64_t cards = bridge::kRanks;
    std::int64_t seed = 1;

    void declare(OptionSet& options);
  };

  using Score = std::int32_t;
  using Position = bridge::Position;
  using Move = bridge::Card;
  using Moves = MoveList<Move, bridge::kRanks>;
  using Key = PositionKey<2>;
  static constexpr bool kScoring = true;
  static constexpr bool kGainsInPlay = true;

  explicit Bridge(const Params& params) : params_(params) {}

  static bool has_cycles() { return false; }
  // A random deal.
  [[nodiscard]] Position start() const;

  // By suit, and then from the top down.
  static void moves(const Position& position, Moves& moves);
  [[nodiscard]] Step<Position> play(const Position& position, Move card) const;
  static Score final_score(const Position& /*position*/) { return 0; }
  static Score horizon(const Position& position) { return position.tricks_left(); }
  static Key key(const Position& position);

  // Between tricks, only the order of the cards that are left counts.
  static Key symmetric_key(const Position& position);
  // One of each run of touching cards.
  void ordered_moves(const Position& position, Moves& moves) const;
  static ValueRange<Score> bounds(const Position& position) {
    return {-horizon(position), horizon(position)};
  }

  static constexpr std::uint64_t kPartitionBytes = bridge::kDoubleDummyBytes;
  [[nodiscard]] bridge::BestPlay search_partitions(const Position& position,
                                                   const bridge::Referee& referee) const {
    return bridge::solve_double_dummy(position, params_.trump, referee);
  }

  [[nodiscard]] Position parse(std::string_view text) const;
  [[nodiscard]] std::string text(const Position& position) const;
  static std::string move_text(const Position& position, Move card);

 private:
  Params params_;
};

}  // namespace gamesweep::games
