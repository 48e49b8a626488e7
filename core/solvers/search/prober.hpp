#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/ruleset/values.hpp"
#include "core/solvers/search/search.hpp"
#include "core/solvers/search/transposition_table.hpp"

// Alpha-beta with its game hidden. All that happens once a search or once in many nodes is written
// in these terms, and so is compiled once for all games.
namespace gamesweep::search {

// A search's scores. When plies count, a win that comes n plies after the root scores limit - n, so
// that windows pass from ply to ply unchanged.
struct Scale {
  bool is_scoring = false;
  bool counts_plies = false;
  std::int64_t limit = 1;  // No score is further from zero.

  static Scale of(bool is_scoring, std::int64_t horizon, const Settings& settings) {
    if (is_scoring) return {true, false, horizon};
    if (settings.goal == Goal::outcome || settings.depth) return {};
    return {false, true, horizon + 1};
  }
  [[nodiscard]] std::int64_t game_value(std::int64_t score) const {
    score = std::clamp(score, -limit, limit);
    return counts_plies ? score + sign_of(score) * (kWinNow - limit) : score;
  }
};

// Play stops after so many plies. An unfinished game then goes as well as it could for one player,
// so that the value is a bound on the true one.
struct DepthLimit {
  std::uint32_t plies = 0;
  bool favours_root = false;

  // As many as the table needs.
  static std::size_t tags_for(const Settings& settings) {
    return settings.depth ? 2 * *settings.depth + 2 : 1;
  }
};

// The answer is the value if it lies strictly inside the window; an upper bound if that is at most
// alpha; and a lower bound if at least beta.
struct Question {
  std::int64_t alpha = 0;
  std::int64_t beta = 0;
  std::optional<DepthLimit> limit;
};

struct Answer {
  std::int64_t value = 0;
  std::optional<std::uint32_t> move;  // None if the root had none to try.
};

// A table's entry for the position at the end of some path.
struct Proof {
  std::uint32_t tag = 0;
  std::int64_t value = 0;
  Note note;
};

// Positions that someone is searching, by their hashes. It only steers, so it may be wrong.
class BusySet {
 public:
  explicit BusySet(std::size_t size) : hashes_(size) {}

  [[nodiscard]] bool has(std::uint64_t hash) const {
    return hashes_[scale_hash(hash, hashes_.size())].load(std::memory_order_relaxed) == hash;
  }
  void add(std::uint64_t hash) {
    hashes_[scale_hash(hash, hashes_.size())].store(hash, std::memory_order_relaxed);
  }
  void remove(std::uint64_t hash) {
    hashes_[scale_hash(hash, hashes_.size())].compare_exchange_strong(hash, 0);
  }

 private:
  std::vector<std::atomic<std::uint64_t>> hashes_;
};

class Prober;

// Goes along with one thread's search, and is called when its fields say so.
class Escort {
 public:
  virtual ~Escort() = default;

  // Before a position is entered, once the count of nodes has reached `next_look`. False ends the
  // search.
  virtual bool look(Prober& search) = 0;
  // The line has become this short, which is less than `watched_plies`.
  virtual void shortened(std::size_t /*plies*/) {}
  // The position at the end of the search's path took at least `nodes_worth_saving`.
  virtual void proved(Prober& /*search*/, const Proof& /*proof*/) {}

  std::uint64_t next_look = 0;
  std::size_t watched_plies = 0;
  std::uint64_t nodes_worth_saving = UINT64_MAX;
  const BusySet* busy = nullptr;  // Moves to these wait until the others have been tried.
  std::uint8_t hopes = 0;         // But not among so many first moves, where a cut-off is expected.
};

// One thread's search of one root.
class Prober {
 public:
  virtual ~Prober() = default;

  // Empty when the escort ended it.
  virtual std::optional<Answer> ask(const Question& question, Escort& escort) = 0;
  [[nodiscard]] virtual const Effort& effort() const = 0;

  // The rest is for the escort. The line has a position at each ply from 0, and a move from each.
  [[nodiscard]] virtual std::size_t plies() const = 0;
  [[nodiscard]] virtual std::uint64_t hash_at(std::size_t ply) const = 0;
  [[nodiscard]] virtual std::uint64_t nodes_under(std::size_t ply) const = 0;
  virtual const Path& path() = 0;
  // What the root's finished moves have shown that it is worth at least.
  [[nodiscard]] virtual std::optional<std::int64_t> secured() const = 0;

  // These leave the position at a ply past 0, and say whether they could. The first can if the
  // table now settles it, and the second if its parent has other moves to try meanwhile.
  virtual bool leave_if_settled(std::size_t ply) = 0;
  virtual bool postpone(std::size_t ply) = 0;
};

// Follows paths from the root, to put what others have proved in the table.
class Scribe {
 public:
  virtual ~Scribe() = default;

  // Cuts its line to so many moves, and adds one. False if there is no such move.
  virtual bool go(std::size_t moves_kept, std::uint32_t move) = 0;
  // These are of the position after so many moves of its line.
  [[nodiscard]] virtual std::uint64_t hash_after(std::size_t moves) const = 0;
  virtual void note_after(std::size_t moves, const Proof& proof) = 0;
};

}  // namespace gamesweep::search
