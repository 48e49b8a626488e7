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
// operations. A row's place is its stem's rank among the multisets, and the first thread to need it
// fills it.
class StopTable {
  using Column = StopColumns::Column;
  using Cells = StopColumns::Cells;
  static constexpr std::size_t kLongestStem = 15;
  static constexpr Column kPastTheEnd = INT16_MAX;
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
    explicit Reader(const StopTable& table) : table_(table) {}

    // What each side gets by moving first. It is quickest when only the last part is new.
    BySide<Score> stops(std::span<const FollowerId> parts);

   private:
    // A move in a stem.
    struct Child {
      std::uint64_t rank;
      std::uint16_t slot;
      Side side;
      StopColumns::ColumnMove move;
    };

    const Cells* row_of(std::span<const FollowerId> parts);
    void fill(const Stem& stem, std::uint64_t rank);
    // Pushes the stem's moves, with their rows filled, and returns where they start.
    std::size_t push_children(const Stem& stem, std::uint64_t rank);
    // Pops them into `row`, which must be zero.
    void back_up(std::size_t first, Cells* row);

    const StopTable& table_;
    std::vector<Child> children_;  // A stack.
    std::vector<Cells> unkept_;
    std::vector<FollowerId> latest_parts_;
    const Cells* latest_row_ = nullptr;
  };

 private:
  enum class RowState : std::uint8_t { empty, being_written, ready };

  bool allocate(std::uint64_t most_bytes);
  // A stem's rank is the sum of these.
  [[nodiscard]] std::uint64_t term(std::size_t slot, Column column) const {
    return terms_[static_cast<std::size_t>(column)][slot];
  }
  [[nodiscard]] Cells* row_at(std::uint64_t rank) const {
    return rows_.as<Cells>().data() + (rank - first_kept_) * 2 * columns_.width();
  }
  [[nodiscard]] std::atomic_ref<RowState> state_at(std::uint64_t rank) const {
    return std::atomic_ref(states_.as<RowState>()[rank - first_kept_]);
  }
  [[nodiscard]] bool is_ready(std::uint64_t rank) const {
    return state_at(rank).load(std::memory_order_acquire) == RowState::ready;
  }

  std::size_t stem_length_;
  StopColumns columns_;
  std::vector<std::array<std::uint64_t, kLongestStem + 1>> terms_;
  // No move leads to the stems of lower rank, so their rows are not kept.
  std::uint64_t first_kept_;
  MemoryLease lease_;
  ZeroedPages states_;
  ZeroedPages rows_;
};

}  // namespace gamesweep::sums
