#include "core/sums/packed/stop_table.hpp"

#include <algorithm>
#include <bit>
#include <thread>

#include "core/memory/prefetch.hpp"
#include "core/numbers/multiset.hpp"
#include "core/sums/choice/lanes.hpp"

namespace gamesweep::sums {
namespace {

constexpr std::size_t kMostColumns = 4096;
// A row costs its bytes, and this much for each part of its stem.
constexpr std::uint64_t kWorkAPart = 32;
// With more than this for each line, a search is quicker.
constexpr std::uint64_t kMostWorkALine = 512;

bool gains_fit_a_byte(const Followers& followers) {
  for (FollowerId id = 1; id < followers.size(); ++id) {
    for (const std::vector<Move>& moves : followers[id].moves.both) {
      if (moves[0].gain > UINT8_MAX) return false;
    }
  }
  return true;
}

std::uint64_t stems_of(std::size_t columns, std::size_t length) {
  return count_multisets(columns, length).value_or(UINT64_MAX);
}

template <class Stem>
std::size_t count_below(const Stem& stem, StopColumns::Column column) {
  const auto [low, high] = std::bit_cast<std::array<NarrowScores, 2>>(stem);
  const Lanes counts = -((low.lanes < column) + (high.lanes < column));
  const auto [first, second] = std::bit_cast<std::array<std::uint64_t, 2>>(counts);
  return (first + second) * 0x0001'0001'0001'0001 >> 48;  // Adds up the lanes.
}

// `next` is less than what it replaces.
template <class Stem>
Stem replaced(const Stem& stem, std::size_t slot, StopColumns::Column next) {
  Stem result = stem;
  for (; slot > 0; --slot) result[slot] = std::max(stem[slot - 1], std::min(stem[slot], next));
  result[0] = std::min(stem[0], next);
  return result;
}

}  // namespace

std::unique_ptr<StopTable> StopTable::make(const Followers& followers, std::uint64_t lines,
                                           MemoryBudget& memory) {
  const std::size_t parts = followers.most_parts();
  if (parts < 2 || parts - 1 > kLongestStem || followers.size() > kMostColumns) return nullptr;
  const std::size_t row_bytes = 2 * StopColumns::width_for(followers) * sizeof(Cells);
  const Uint128 work =
      Uint128{stems_of(followers.size(), parts - 1)} * (row_bytes + kWorkAPart * (parts - 1));
  if (work > Uint128{lines} * kMostWorkALine || !gains_fit_a_byte(followers)) return nullptr;
  auto table = std::make_unique<StopTable>(followers, memory);
  return table->allocate(memory.total() / 4) ? std::move(table) : nullptr;
}

StopTable::StopTable(const Followers& followers, MemoryBudget& memory)
    : stem_length_(followers.most_parts() - 1),
      columns_(followers),
      terms_(columns_.size()),
      first_kept_(stems_of(columns_.starts(), stem_length_)),
      lease_(memory, 0, 0) {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    for (std::size_t slot = 0; slot < stem_length_; ++slot)
      terms_[column][slot] = stems_of(columns_.size() - 1 - column, stem_length_ - slot);
  }
}

bool StopTable::allocate(std::uint64_t most_bytes) {
  const std::uint64_t rows = stems_of(columns_.size(), stem_length_) - first_kept_;
  const std::uint64_t row_bytes = 2 * columns_.width() * sizeof(Cells);
  const std::uint64_t bytes_each = row_bytes + sizeof(Place);
  if (rows > std::min<std::uint64_t>(most_bytes / bytes_each, INT32_MAX) ||
      !lease_.raise_to(rows * bytes_each)) {
    return false;
  }
  places_ = ZeroedPages(rows * sizeof(Place));
  // A thread leaves fewer places unused than it uses, and those are never touched.
  rows_ = ZeroedPages((first_free_ + 2 * rows) * row_bytes);
  return true;
}

std::uint64_t StopTable::rank_of(const Stem& stem) const {
  std::uint64_t rank = 0;
  for (std::size_t slot = 0; slot < stem_length_; ++slot) rank += term(slot, stem[slot]);
  return rank;
}

BySide<Score> StopTable::Reader::stops(std::span<const FollowerId> parts) {
  if (parts.empty()) return {0, 0};
  const auto stem = parts.first(parts.size() - 1);
  if (latest_row_ == nullptr || !std::ranges::equal(stem, latest_parts_)) {
    latest_row_ = row_of(stem);
    latest_parts_.assign(stem.begin(), stem.end());
  }
  const auto column = static_cast<std::size_t>(table_.columns_.column_of(parts.back()));
  const Cells* const cells = latest_row_ + column / StopColumns::kCellsAtOnce;
  const std::size_t lane = column % StopColumns::kCellsAtOnce;
  return {cells[0][lane], cells[table_.columns_.width()][lane]};
}

const StopTable::Cells* StopTable::Reader::row_of(std::span<const FollowerId> parts) {
  Stem stem;
  stem.fill(kPastTheEnd);
  const std::span columns(stem.data(), table_.stem_length_);
  for (std::size_t slot = 0; slot < columns.size(); ++slot)
    columns[slot] = table_.columns_.column_of(slot < parts.size() ? parts[slot] : 0);
  std::ranges::sort(columns);
  const std::uint64_t rank = table_.rank_of(stem);
  if (rank < table_.first_kept_) {
    unkept_.assign(2 * table_.columns_.width(), Cells{});
    back_up(push_children(stem, rank), unkept_.data());
    return unkept_.data();
  }
  return table_.row_at(filled(stem, rank));
}

StopTable::Place StopTable::Reader::take_place() {
  constexpr Place kMostAtOnce = 256;
  if (places_left_ == 0) {
    places_left_ = std::min(places_taken_ + 1, kMostAtOnce);
    next_place_ = table_.first_free_.fetch_add(places_left_);
  }
  --places_left_;
  ++places_taken_;
  return next_place_++;
}

StopTable::Place StopTable::Reader::fill(const Stem& stem, std::uint64_t rank) {
  const std::atomic_ref<Place> entry = table_.entry_of(rank);
  for (std::size_t slot = 1; slot < table_.stem_length_; ++slot) {
    if (stem[slot] != stem[slot - 1] || !table_.columns_.is_plain_switch(stem[slot])) continue;
    // Two equal plain switches cancel, so the row is that of the stem without them.
    const Stem rest = replaced(replaced(stem, slot, 0), slot, 0);
    const Place place = filled(rest, table_.rank_of(rest));
    entry.store(place, std::memory_order_release);
    return place;
  }
  const std::size_t first = push_children(stem, rank);
  Place place = kEmpty;
  if (entry.compare_exchange_strong(place, kBeingWritten)) {
    place = take_place();
    back_up(first, table_.row_at(place));
    entry.store(place, std::memory_order_release);
    return place;
  }
  children_.resize(first);
  // The writer waits on nothing.
  for (; place == kBeingWritten; place = table_.place_of(rank)) std::this_thread::yield();
  return place;
}

std::size_t StopTable::Reader::push_children(const Stem& stem, std::uint64_t rank) {
  const StopTable& table = table_;
  const StopColumns& columns = table.columns_;
  // What the rank gains if the parts before each slot all move up by one.
  std::array<std::uint64_t, kLongestStem + 1> shifted;
  shifted[0] = 0;
  StopColumns::Needless needless{};
  for (std::size_t slot = 0; slot < table.stem_length_; ++slot) {
    shifted[slot + 1] =
        shifted[slot] + table.term(slot + 1, stem[slot]) - table.term(slot, stem[slot]);
    for (const Side side : kSides) needless[side] |= columns.needless_beside(stem[slot])[side];
  }

  const std::size_t first = children_.size();
  for (const Side side : kSides) {
    std::uint32_t slots = 0;
    for (std::size_t slot = 0; slot < table.stem_length_; ++slot) {
      const auto column = static_cast<unsigned>(stem[slot]);
      const auto is_needless =
          static_cast<unsigned>(column < 64 ? needless[side] >> column & 1 : 0);
      const unsigned is_last_of_equals = stem[slot] != stem[slot + 1] ? 1 : 0;
      slots |= (is_last_of_equals & ~is_needless) << slot;
    }
    for (; slots != 0; slots &= slots - 1) {
      const auto slot = static_cast<std::uint16_t>(std::countr_zero(slots));
      const std::uint64_t without = rank - table.term(slot, stem[slot]) + shifted[slot];
      for (const StopColumns::ColumnMove& move : columns.moves(stem[slot], side)) {
        const std::size_t lower = count_below(stem, move.next);
        const std::uint64_t child = without + table.term(lower, move.next) - shifted[lower];
        prefetch_line(&table.places_.as<Place>()[child - table.first_kept_]);
        children_.push_back({child, kEmpty, slot, side, move});
      }
    }
  }
  for (std::size_t i = first, end = children_.size(); i < end; ++i) {
    const Child& child = children_[i];
    Place place = table.place_of(child.rank);
    prefetch_line(table.row_at(place) + columns.half_of(other(child.side)));
    if (place <= kBeingWritten)
      place = fill(replaced(stem, child.slot, child.move.next), child.rank);
    children_[i].place = place;  // The stack may have moved.
  }
  return first;
}

void StopTable::Reader::back_up(std::size_t first, Cells* row) {
  const StopColumns& columns = table_.columns_;
  const std::size_t width = columns.width();
  for (const auto& [rank, place, slot, side, move] : std::span(children_).subspan(first)) {
    const Cells* const replies = table_.row_at(place) + columns.half_of(other(side));
    Cells* const best = row + columns.half_of(side);
    const Cells gain = Cells{} + move.gain;
    for (std::size_t i = 0; i < width; ++i) StopColumns::offer(best[i], gain, replies[i]);
  }
  children_.resize(first);
  columns.offer_own_moves(row);
}

}  // namespace gamesweep::sums
