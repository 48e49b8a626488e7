#include "runners/kinds/sums/boards.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/cgt/printer.hpp"
#include "core/numbers/multiset.hpp"
#include "core/sums/lines/line_solver.hpp"
#include "core/sums/packed/solver.hpp"
#include "core/util/random.hpp"
#include "runners/kinds/sums/shard_weights.hpp"
#include "runners/model/sweep.hpp"

namespace gamesweep::sums_kind {
namespace {

// About 256 shards, and up to 8,192 for a long sweep, whose first shards fill the caches and so
// take several times the mean. None is too small to be worth its record or too long to lose, unless
// that would make too many. Journals depend on this, so it may not change.
std::uint64_t boards_per_shard(std::uint64_t boards, std::size_t parts) {
  const std::uint64_t least = std::max<std::uint64_t>(4096 / (parts * parts), 1);
  const std::uint64_t most = std::clamp<std::uint64_t>(boards / 8192 + 1, 4096, 65536);
  return std::max(std::clamp<std::uint64_t>(boards / 256 + 1, least, most), (boards >> 16) + 1);
}

// A rough fit to runs of the benchmark pools. Boards that stand alone share little.
double positions_per_line(const Batch& batch) {
  const Source& source = *batch.source;
  const auto parts = static_cast<double>(batch.parts);
  const double followers_each = std::max(
      1.0, static_cast<double>(source.followers.size()) / static_cast<double>(source.texts.size()));
  if (source.is_named_board || batch.sample_seed) return std::pow(1 + followers_each / 2, parts);
  return std::pow(1.25 * std::pow(followers_each, 0.2), parts);
}

double options_per_side(const sums::Followers& followers) {
  std::size_t options = 1;
  for (sums::FollowerId id = 1; id < followers.size(); ++id) {
    options += followers[id].moves[Side::left].size();
  }
  return static_cast<double>(options) / static_cast<double>(followers.size());
}

// Every multiset is as likely: Floyd's choice of distinct places among members + parts - 1, each
// less its rank.
void draw_board(Random random, std::size_t members, std::vector<std::size_t>& board) {
  for (std::size_t drawn = 0; drawn < board.size(); ++drawn) {
    const auto end = board.begin() + static_cast<std::ptrdiff_t>(drawn);
    const std::size_t place = random.below(members + drawn);
    *end = std::find(board.begin(), end, place) == end ? place : members + drawn - 1;
  }
  std::sort(board.begin(), board.end());
  for (std::size_t slot = 0; slot < board.size(); ++slot) board[slot] -= slot;
}

}  // namespace

std::vector<cgt::Game> arranged(std::vector<cgt::Game> games, SlotOrder order, std::uint64_t seed) {
  if (order == SlotOrder::reversed) std::ranges::reverse(games);
  Random random(seed, UINT64_MAX);
  for (std::size_t left = games.size(); order == SlotOrder::shuffled && left > 1; --left) {
    std::swap(games[left - 1], games[random.below(left)]);
  }
  return games;
}

Source::Source(cgt::GameStore& store, cgt::Thermographs& graphs,
               const std::vector<cgt::Game>& games, std::size_t most_parts,
               bool ends_in_environment)
    : has_environment(ends_in_environment),
      followers(store, graphs, games, most_parts + (has_environment ? 1 : 0)),
      worker_bytes(sums::Solver::worker_bytes(followers)) {
  texts.reserve(games.size());
  for (const cgt::Game game : games) texts.push_back(cgt::print(store, game, cgt::Style::nested));
  coolest_first.resize(members());
  std::iota(coolest_first.begin(), coolest_first.end(), 0);
  std::ranges::stable_sort(coolest_first, {}, [&](std::size_t member) {
    return followers.temperature_of(followers.members()[member].follower);
  });
}

std::string Source::text_of(std::span<const std::size_t> board) const {
  std::string text;
  for (const std::size_t member : board) {
    if (!text.empty()) text += " + ";
    text += texts[member];
  }
  return text;
}

Identity Batch::identity() const {
  IdentityHasher hasher;
  hasher.add(identify(source->identity, source->has_environment, source->is_named_board, parts,
                      boards, sample_seed));
  if (!source->fresh) return hasher.identity();
  hasher.add(identify(source->fresh->depth, source->order));
  for (const auto [least, most] : source->fresh->gaps) hasher.add(identify(least, most));
  return hasher.identity();
}

std::string Batch::name(const TableSchema& keys, const Row& rest) const {
  constexpr std::size_t kLongestBoard = 80;
  std::string settings = key_text(keys, extended(key(), rest));
  if (!source->is_named_board) return settings;
  return listed({settings, "board = " + abbreviated(joined(source->texts, " + "), kLongestBoard)});
}

Random Batch::stream_of(std::uint64_t offset) const {
  return Random(sample_seed.value_or(0), (first + offset) << 8 | parts);
}

void Batch::advance(std::uint64_t offset, std::vector<std::size_t>& board) const {
  const std::size_t members = source->members();
  board.resize(parts);
  if (source->is_named_board) {
    std::iota(board.begin(), board.end(), 0);
  } else if (sample_seed) {
    draw_board(stream_of(offset), members, board);
  } else if (offset == 0) {
    board = nth_multiset(members, parts, first);
  } else {
    next_multiset(members, board);
  }
}

std::uint64_t choose_solver(Batch& batch, const SolverWork& work) {
  const Source& source = *batch.source;
  if (work.node_budget) sums::require_room_for_lines(source.followers);
  batch.is_searched_by_line =
      work.node_budget || ((source.is_named_board || batch.sample_seed) &&
                           sums::suits_line_solver(source.followers, batch.slots()));
  return batch.is_searched_by_line
             ? sums::line_worker_bytes(source.followers, work.rules.size(), work.node_budget)
             : source.worker_bytes;
}

void cut_into_shards(const Batch& whole, std::uint64_t bytes, std::size_t points,
                     std::vector<Batch>& batches, Plan& plan) {
  const std::uint64_t size = boards_per_shard(whole.boards, whole.parts);
  for (std::uint64_t first = 0; first < whole.boards; first += size) {
    Batch& batch = batches.emplace_back(whole);
    batch.first = first;
    batch.boards = std::min(size, whole.boards - first);
    plan.shards.push_back({.work = 2 * batch.boards,
                           .bytes = bytes + whole.source->fresh_bytes,
                           .continues = first > 0,
                           .points = static_cast<std::uint32_t>(points),
                           .has_second_cut = whole.goes_by_temperature});
  }
  limit_sweep(batches.size(), kMaxShards, "shard");
}

void plan_batches(Batch whole, const SolverWork& work, bool lines_keep_order, std::size_t points,
                  std::vector<Batch>& batches, Plan& plan) {
  const Source& source = *whole.source;
  const std::uint64_t bytes = choose_solver(whole, work);
  const bool shares_work = !source.is_named_board && !source.fresh && !whole.is_searched_by_line;
  whole.goes_by_temperature = shares_work && !whole.sample_seed && !lines_keep_order;
  const std::size_t earlier = plan.shards.size();
  cut_into_shards(whole, bytes, points, batches, plan);
  weigh_shards(whole, std::span(plan.shards).subspan(earlier));
  plan.neighbours_share_work |= shares_work;

  std::set<sums::Strategy> strategies;
  for (const sums::Rule& rule : work.rules) strategies.insert(rule.strategy);
  const double positions =
      2 * static_cast<double>(whole.boards * strategies.size()) * positions_per_line(whole);
  const double options = options_per_side(whole.source->followers);
  plan.seconds += positions * static_cast<double>(whole.parts) * options * options * 50e-9;
  plan.memory_grows = true;
}

}  // namespace gamesweep::sums_kind
