#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/memory/budget.hpp"
#include "core/sums/followers/followers.hpp"

namespace gamesweep::sums {

// The stops of every board, for a sweep that plays a good share of all the boards that its
// followers can make. It needs no search and no hashing.
//
// A board less one part is a *stem*. A stem's row has both stops, a byte each, of the stem with
// each follower beside it. So one move in the stem is tried on a whole row, by a few vector
// operations. A row's place is its stem's rank among the multisets, and the first thread to need it
// fills it.
class StopTable {
  // A follower's column: after those of all that it can reach, and last if no move leads to it.
  using Column = std::uint16_t;
  static constexpr std::size_t kLongestStem = 15;
  using Stem = std::array<Column, kLongestStem + 1>;  // In rising order.
  static constexpr std::size_t kCellsAtOnce = 16;
  using Cells = std::uint8_t __attribute__((vector_size(kCellsAtOnce)));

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
    const Cells* row_of(std::span<const FollowerId> parts);
    void fill(const Stem& stem, std::uint64_t place);
    // Pushes the stem's moves, with their rows filled, and returns where they start.
    std::size_t push_children(const Stem& stem);
    // Pops them into `row`, which must be zero.
    void back_up(std::size_t first, Cells* row);

    // A move in a stem.
    struct Child {
      Stem stem;
      std::uint64_t place;
      Side side;
      std::uint8_t gain;
    };

    const StopTable& table_;
    std::vector<Child> children_;  // A stack.
    std::vector<Cells> unkept_;
    std::vector<FollowerId> latest_parts_;
    const Cells* latest_row_ = nullptr;
  };

 private:
  enum class RowState : std::uint8_t { empty, being_written, ready };

  struct StemMove {
    Column next;
    Side side;
    std::uint8_t gain;
  };

  // A move in the part beside the stem, between two bytes of a row.
  struct RowMove {
    std::uint32_t from;
    std::uint32_t to;
    std::uint8_t gain;
  };

  void list_moves(const Followers& followers, const std::vector<FollowerId>& ids);
  bool allocate(std::uint64_t most_bytes);
  [[nodiscard]] std::uint64_t rank_of(const Stem& stem) const;
  [[nodiscard]] std::size_t half_of(Side side) const { return side == Side::left ? 0 : width_; }
  [[nodiscard]] Cells* row_at(std::uint64_t place) const {
    return rows_.as<Cells>().data() + place * 2 * width_;
  }
  [[nodiscard]] std::atomic_ref<RowState> state_at(std::uint64_t place) const {
    return std::atomic_ref(states_.as<RowState>()[place]);
  }

  std::size_t stem_length_;
  std::size_t width_;                              // In Cells, of one side's half of a row.
  std::vector<Column> columns_;                    // By id.
  std::vector<std::vector<StemMove>> stem_moves_;  // By column.
  std::vector<RowMove> row_moves_;                 // Each after those that it depends on.
  std::vector<std::uint64_t> rank_terms_;          // By place in the stem, then by column.
  // No move leads to the stems of lower rank, so their rows are not kept.
  std::uint64_t first_kept_ = 0;
  MemoryLease lease_;
  ZeroedPages states_;
  ZeroedPages rows_;
};

}  // namespace gamesweep::sums
