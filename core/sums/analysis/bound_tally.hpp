#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/sums/analysis/feature_key.hpp"
#include "core/sums/packed/solver.hpp"

namespace gamesweep::sums {

// Holds the lines of some rules to some bounds. Those are evaluated once for each set of the values
// that they read, and not once a line.
class BoundTally {
 public:
  struct Witness {
    Score cost = 0;
    std::vector<std::size_t> board;
    Side mover = Side::left;
  };

  struct Record {
    std::int64_t exceeded = 0;
    std::int64_t met = 0;
    std::vector<Witness> witnesses;  // The costliest; among equals, the earliest.
  };

  struct Settings {
    std::size_t rules;
    std::span<const Bound> bounds;
    const Lineup& lineup;
    std::size_t witnesses;
    std::size_t counted_slots;  // As FeatureKey takes them.
    // Whether the earlier board is the first in a dictionary, rather than the first added.
    bool sorts_boards = false;
  };

  BoundTally(const Followers& followers, const Settings& settings);

  // `board` lists the members whose followers are `parts`. The scores are the lineup's.
  void add(std::span<const std::size_t> board, std::span<const FollowerId> parts,
           const BySide<LineScores>& lines);

  [[nodiscard]] const Record& record(std::size_t rule, std::size_t bound) const {
    return records_[rule * settings_.bounds.size() + bound];
  }

 private:
  // A bound, in the units of a Score.
  struct Threshold {
    Score highest_allowed = 0;
    bool is_exact = false;
  };
  struct Thresholds {
    std::vector<Threshold> by_bound;
    Score least_of_note = 0;  // A smaller cost neither meets a bound nor exceeds one.
  };

  const Thresholds& thresholds_of(const LineScores& line);
  [[nodiscard]] Thresholds evaluate(const LineScores& line) const;
  void offer(std::vector<Witness>& kept, Score cost, std::span<const std::size_t> board,
             Side mover) const;

  const Followers& followers_;
  Settings settings_;
  FeatureKey features_;
  std::vector<std::size_t> rivals_;  // Those of any bound.
  FeatureKey::Key key_;              // The features, and then the rivals' costs.
  std::map<FeatureKey::Key, Thresholds> known_;
  std::vector<Record> records_;
};

}  // namespace gamesweep::sums
