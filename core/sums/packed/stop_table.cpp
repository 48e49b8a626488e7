#include "core/sums/packed/stop_table.hpp"

#include <algorithm>
#include <thread>

#include "core/memory/prefetch.hpp"
#include "core/numbers/multiset.hpp"

namespace gamesweep::sums {
namespace {

constexpr std::size_t kMostColumns = 4096;
// With more bytes of rows than this to work out for each line, a search is quicker.
constexpr std::uint64_t kMostBytesALine = 160;

std::size_t half_row_bytes(const Followers& followers) { return (followers.size() + 15) / 16 * 16; }

bool gains_fit_a_byte(const Followers& followers) {
  for (FollowerId id = 1; id < followers.size(); ++id) {
    for (const std::vector<Move>& moves : followers[id].moves.both) {
      if (moves[0].gain > UINT8_MAX) return false;
    }
  }
  return true;
}

// Appends all that a move leads to from `id`, each after those that it leads to.
void list_options(const Followers& followers, FollowerId id, std::vector<FollowerId>& listed,
                  std::vector<bool>& is_listed) {
  for (const std::vector<Move>& moves : followers[id].moves.both) {
    for (const Move& move : moves) {
      if (is_listed[move.next]) continue;
      is_listed[move.next] = true;
      list_options(followers, move.next, listed, is_listed);
      listed.push_back(move.next);
    }
  }
}

std::uint64_t stems_of(std::size_t columns, std::size_t length) {
  if (length == 0) return 1;
  return columns == 0 ? 0 : count_multisets(columns, length).value_or(UINT64_MAX);
}

}  // namespace

std::unique_ptr<StopTable> StopTable::make(const Followers& followers, std::uint64_t lines,
                                           MemoryBudget& memory) {
  const std::size_t parts = followers.most_parts();
  if (parts < 2 || parts - 1 > kLongestStem || followers.size() > kMostColumns) return nullptr;
  const Uint128 work = Uint128{stems_of(followers.size(), parts - 1)} * half_row_bytes(followers);
  if (2 * work > Uint128{lines} * kMostBytesALine || !gains_fit_a_byte(followers)) return nullptr;
  auto table = std::make_unique<StopTable>(followers, memory);
  return table->allocate(memory.total() / 4) ? std::move(table) : nullptr;
}

StopTable::StopTable(const Followers& followers, MemoryBudget& memory)
    : stem_length_(followers.most_parts() - 1),
      width_(half_row_bytes(followers) / kCellsAtOnce),
      columns_(followers.size()),
      lease_(memory, 0, 0) {
  std::vector<FollowerId> ids{0};
  std::vector<bool> is_option(followers.size());
  is_option[0] = true;
  for (FollowerId id = 1; id < followers.size(); ++id) list_options(followers, id, ids, is_option);
  first_kept_ = stems_of(followers.size() - ids.size(), stem_length_);
  for (FollowerId id = 1; id < followers.size(); ++id) {
    if (!is_option[id]) ids.push_back(id);
  }
  for (std::size_t column = 0; column < ids.size(); ++column)
    columns_[ids[column]] = static_cast<Column>(column);
  list_moves(followers, ids);

  for (std::size_t place = 0; place < stem_length_; ++place) {
    for (std::size_t column = 0; column < ids.size(); ++column)
      rank_terms_.push_back(stems_of(ids.size() - 1 - column, stem_length_ - place));
  }
}

// No stop is below the mean, so a move that gains nothing can be left out.
void StopTable::list_moves(const Followers& followers, const std::vector<FollowerId>& ids) {
  const auto byte_of = [&](Side side, FollowerId id) {
    return static_cast<std::uint32_t>(half_of(side) * kCellsAtOnce + columns_[id]);
  };
  for (const FollowerId id : ids) {
    std::vector<StemMove>& moves = stem_moves_.emplace_back();
    for (const Side side : kSides) {
      for (const Move& move : followers[id].moves[side]) {
        if (move.gain <= 0) continue;
        const auto gain = static_cast<std::uint8_t>(move.gain);
        moves.push_back({columns_[move.next], side, gain});
        row_moves_.push_back({byte_of(side, id), byte_of(other(side), move.next), gain});
      }
    }
  }
}

bool StopTable::allocate(std::uint64_t most_bytes) {
  const std::uint64_t rows = stems_of(columns_.size(), stem_length_) - first_kept_;
  const std::uint64_t row_bytes = 2 * width_ * kCellsAtOnce;
  if (rows > most_bytes / (row_bytes + 1) || !lease_.raise_to(rows * (row_bytes + 1))) return false;
  states_ = ZeroedPages(rows);
  rows_ = ZeroedPages(rows * row_bytes);
  return true;
}

std::uint64_t StopTable::rank_of(const Stem& stem) const {
  std::uint64_t rank = 0;
  for (std::size_t i = 0; i < stem_length_; ++i) rank += rank_terms_[i * columns_.size() + stem[i]];
  return rank;
}

BySide<Score> StopTable::Reader::stops(std::span<const FollowerId> parts) {
  if (parts.empty()) return {0, 0};
  const auto stem = parts.first(parts.size() - 1);
  if (latest_row_ == nullptr || !std::ranges::equal(stem, latest_parts_)) {
    latest_row_ = row_of(stem);
    latest_parts_.assign(stem.begin(), stem.end());
  }
  const std::size_t column = table_.columns_[parts.back()];
  const Cells* const cells = latest_row_ + column / kCellsAtOnce;
  return {cells[0][column % kCellsAtOnce], cells[table_.width_][column % kCellsAtOnce]};
}

const StopTable::Cells* StopTable::Reader::row_of(std::span<const FollowerId> parts) {
  Stem stem{};
  for (std::size_t i = 0; i < parts.size(); ++i) stem[i] = table_.columns_[parts[i]];
  std::sort(stem.begin(), stem.begin() + static_cast<std::ptrdiff_t>(table_.stem_length_));
  const std::uint64_t rank = table_.rank_of(stem);
  if (rank < table_.first_kept_) {
    unkept_.assign(2 * table_.width_, Cells{});
    back_up(push_children(stem), unkept_.data());
    return unkept_.data();
  }
  fill(stem, rank - table_.first_kept_);
  return table_.row_at(rank - table_.first_kept_);
}

void StopTable::Reader::fill(const Stem& stem, std::uint64_t place) {
  const std::atomic_ref<RowState> state = table_.state_at(place);
  if (state.load(std::memory_order_acquire) == RowState::ready) return;
  for (const Side side : kSides) prefetch_line(table_.row_at(place) + table_.half_of(side));
  const std::size_t first = push_children(stem);
  RowState seen = RowState::empty;
  if (state.compare_exchange_strong(seen, RowState::being_written)) {
    back_up(first, table_.row_at(place));
    state.store(RowState::ready, std::memory_order_release);
    return;
  }
  children_.resize(first);
  // The writer waits on nothing.
  while (state.load(std::memory_order_acquire) != RowState::ready) std::this_thread::yield();
}

std::size_t StopTable::Reader::push_children(const Stem& stem) {
  const std::size_t first = children_.size();
  for (std::size_t slot = 0; slot < table_.stem_length_; ++slot) {
    if (slot > 0 && stem[slot] == stem[slot - 1]) continue;
    for (const StemMove& move : table_.stem_moves_[stem[slot]]) {
      Child& child = children_.emplace_back(stem, 0, move.side, move.gain);
      for (std::size_t i = slot; i > 0; --i)
        child.stem[i] = std::max(stem[i - 1], std::min(stem[i], move.next));
      child.stem[0] = std::min(stem[0], move.next);
      child.place = table_.rank_of(child.stem) - table_.first_kept_;
      prefetch_line(table_.row_at(child.place) + table_.half_of(other(move.side)));
    }
  }
  for (std::size_t i = first, end = children_.size(); i < end; ++i) {
    const Child child = children_[i];  // The stack may move.
    fill(child.stem, child.place);
  }
  return first;
}

void StopTable::Reader::back_up(std::size_t first, Cells* row) {
  const std::size_t width = table_.width_;
  for (const Child& child : std::span(children_).subspan(first)) {
    const Cells* const replies = table_.row_at(child.place) + table_.half_of(other(child.side));
    Cells* const best = row + table_.half_of(child.side);
    const Cells gain = Cells{} + child.gain;
    for (std::size_t i = 0; i < width; ++i) {
      const Cells net = gain - (replies[i] < gain ? replies[i] : gain);
      best[i] = best[i] > net ? best[i] : net;
    }
  }
  children_.resize(first);
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(row, 2 * width));
  for (const auto& [from, to, gain] : table_.row_moves_) {
    bytes[from] = static_cast<std::byte>(
        std::max(std::to_integer<int>(bytes[from]), gain - std::to_integer<int>(bytes[to])));
  }
}

}  // namespace gamesweep::sums
