#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/memory/budget.hpp"
#include "core/sums/packed/stop_columns.hpp"

namespace gamesweep::sums {

// The stops of every board, for a sweep that plays a good share of all the boards that its
// followers can make. It needs no search and no hashing.
//
// A board less one part is a *stem*. A stem's row has both stops, a byte each, of the stem with
// each follower beside it. So one move in the stem is tried on a whole row, by a few vector
// operations. A row is found by its stem's rank among the multisets. The first thread to need it
// fills it, in the next free place, so rows that no board needs take no memory.
class StopTable {
  using Column = StopColumns::Column;
  using Cells = StopColumns::Cells;
  static constexpr std::size_t kLongestStem = 15;
  static constexpr Column kPastTheEnd = INT16_MAX;
  using Place = std::uint32_t;
  using Stem = std::array<Column, kLongestStem + 1>;  // In rising order, and then kPastTheEnd.

 public:
  // Null if a score needs more than a byte, if `lines` are too few to repay the work, or if the
  // table would take more than a quarter of `memory`, which must outlive it.
  static std::unique_ptr<StopTable> make(const Followers& followers, std::uint64_t lines,
                                         MemoryBudget& memory);
  StopTable(const Followers& followers, MemoryBudget& memory);

  // One thread's way in.
  class Reader {
   public:
    explicit Reader(StopTable& table) : table_(table) {}

    // What each side gets by moving first. It is quickest when only the last part is new.
    BySide<Score> stops(std::span<const FollowerId> parts);

   private:
    // A move in a stem.
    struct Child {
      std::uint64_t rank;
      Place place;
      std::uint16_t slot;
      Side side;
      StopColumns::ColumnMove move;
    };

    const Cells* row_of(std::span<const FollowerId> parts);
    Place filled(const Stem& stem, std::uint64_t rank) {
      const Place place = table_.place_of(rank);
      return place > kBeingWritten ? place : fill(stem, rank);
    }
    Place fill(const Stem& stem, std::uint64_t rank);
    Place take_place();
    // Pushes the stem's moves, with their rows filled, and returns where they start.
    std::size_t push_children(const Stem& stem, std::uint64_t rank);
    // Pops them into `row`, which must be zero.
    void back_up(std::size_t first, Cells* row);

    StopTable& table_;
    std::vector<Child> children_;  // A stack.
    std::vector<Cells> unkept_;
    Place next_place_ = 0;  // Of those that this thread has reserved.
    Place places_left_ = 0;
    Place places_taken_ = 0;
    std::vector<FollowerId> latest_parts_;
    const Cells* latest_row_ = nullptr;
  };

 private:
  // What stands for a row that has no place yet.
  static constexpr Place kEmpty = 0;
  static constexpr Place kBeingWritten = 1;

  bool allocate(std::uint64_t most_bytes);
  [[nodiscard]] std::uint64_t rank_of(const Stem& stem) const;
  // A stem's rank is the sum of these.
  [[nodiscard]] std::uint64_t term(std::size_t slot, Column column) const {
    return terms_[static_cast<std::size_t>(column)][slot];
  }
  [[nodiscard]] Cells* row_at(Place place) const {
    return rows_.as<Cells>().data() + std::size_t{place} * 2 * columns_.width();
  }
  [[nodiscard]] std::atomic_ref<Place> entry_of(std::uint64_t rank) const {
    return std::atomic_ref(places_.as<Place>()[rank - first_kept_]);
  }
  [[nodiscard]] Place place_of(std::uint64_t rank) const {
    return entry_of(rank).load(std::memory_order_acquire);
  }

  std::size_t stem_length_;
  StopColumns columns_;
  std::vector<std::array<std::uint64_t, kLongestStem + 1>> terms_;
  // No move leads to the stems of lower rank, so their rows are not kept.
  std::uint64_t first_kept_;
  MemoryLease lease_;
  ZeroedPages places_;
  ZeroedPages rows_;
  std::atomic<Place> first_free_ = kBeingWritten + 1;
};

}  // namespace gamesweep::sums
