#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/sums/followers/followers.hpp"
#include "core/sums/pools/gaps.hpp"
#include "core/sums/rules/rule.hpp"
#include "runners/model/experiment.hpp"

// Which boards the kinds `sums` and `tournament` play, and how they are cut into shards.
namespace gamesweep::sums_kind {

inline constexpr std::size_t kMaxShards = 4 * kMaxSweep;

enum class SlotOrder : std::uint8_t { pool, reversed, shuffled };
inline std::vector<std::string> slot_order_names() { return {"pool", "reversed", "shuffled"}; }

// A pool's games in slot order.
std::vector<cgt::Game> arranged(std::vector<cgt::Game> games, SlotOrder order, std::uint64_t seed);

// A pool in slot order, or the parts of one named board; and then any environment.
struct Source {
  Source(cgt::GameStore& store, cgt::Thermographs& graphs, const std::vector<cgt::Game>& games,
         std::size_t most_parts, bool ends_in_environment);

  // Those that boards are drawn from.
  [[nodiscard]] std::size_t members() const { return texts.size() - (has_environment ? 1 : 0); }
  // `board` lists members, and then any environment.
  [[nodiscard]] std::string text_of(std::span<const std::size_t> board) const;

  bool has_environment;
  sums::Followers followers;
  std::uint64_t worker_bytes;
  std::vector<std::string> texts;
  std::vector<std::size_t> coolest_first;  // The members; those of one temperature in slot order.
  Row key;                                 // The pool, and each setting that is swept beside it.
  std::string environment;                 // As written, for a fresh board to read.
  SlotOrder order = SlotOrder::pool;
  std::uint64_t seed = 1;
  // If it is set, each board has new parts, and the members are only typical of them.
  std::shared_ptr<const pools::GapShape> fresh;
  std::uint64_t fresh_bytes = 0;  // What a shard needs to draw its boards.
  bool is_named_board = false;
  std::uint64_t lines = 0;
  Identity identity;  // Of `texts`.
};

// A run of boards: of all the multisets in dictionary order, or of a seeded sample.
struct Batch {
  const Source* source = nullptr;
  std::size_t parts = 0;
  std::uint64_t first = 0;
  std::uint64_t boards = 0;
  std::optional<std::uint64_t> sample_seed;
  bool is_searched_by_line = false;
  // Whether the dictionary's letters are Source::coolest_first. Play leaves the cool parts for
  // last, so a run of boards that agree in those has few sub-boards in common with other runs.
  bool goes_by_temperature = false;

  [[nodiscard]] std::size_t slots() const { return parts + (source->has_environment ? 1 : 0); }
  // Of which boards they are, for a batch that is all of a source's boards of one size.
  [[nodiscard]] Identity identity() const;
  // Its cells up to the parts.
  [[nodiscard]] Row key() const { return extended(source->key, {integer_cell(parts)}); }
  // `keys` start with the columns of those cells, and `rest` are the cells that follow them.
  [[nodiscard]] std::string name(const TableSchema& keys, const Row& rest) const;
  // The numbers from which a sample draws the board at `offset`.
  [[nodiscard]] Random stream_of(std::uint64_t offset) const;
  [[nodiscard]] std::size_t member_for(std::size_t letter) const {
    return goes_by_temperature ? source->coolest_first[letter] : letter;
  }
  // Turns `board`, a list of letters, from the board before into the one at `offset`. The
  // environment is not among them.
  void advance(std::uint64_t offset, std::vector<std::size_t>& board) const;
};

// What a kind asks of its solvers.
struct SolverWork {
  std::span<const sums::Rule> rules;
  std::optional<std::uint64_t> node_budget;
};

// Sets `is_searched_by_line`, and returns what a worker of that solver needs.
std::uint64_t choose_solver(Batch& batch, const SolverWork& work);
// Cuts `whole` into batches, and adds each to the plan as a shard that needs `bytes`. They all work
// on the same `points`.
void cut_into_shards(const Batch& whole, std::uint64_t bytes, std::size_t points,
                     std::vector<Batch>& batches, Plan& plan);
// Both of those, with the estimates for solving every line. Unless `lines_keep_order`, a sweep of
// all the boards goes by temperature, as its shards' second cut.
void plan_batches(Batch whole, const SolverWork& work, bool lines_keep_order, std::size_t points,
                  std::vector<Batch>& batches, Plan& plan);

}  // namespace gamesweep::sums_kind
