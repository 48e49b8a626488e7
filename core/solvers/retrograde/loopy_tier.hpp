#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/solvers/retrograde/played_moves.hpp"
#include "core/solvers/retrograde/tier_reader.hpp"
#include "core/solvers/retrograde/value_table.hpp"

namespace gamesweep::retrograde {

// Solves one tier with cycles, in rounds. Each round takes the slots that hold the least code due:
//
//   lost in d    Their predecessors are won in d + 1.
//   won in d     Their undecided predecessors become kUnsolved.
//   kUnsolved    Each is checked, by its own moves, for a loss: once, however many wins led to it.
//
// Undecided is stored as drawn, and what is never decided stays so. Nothing is stored but the
// values: a result that comes from an earlier tier waits in its slot until its code is reached.
// Threads that write one slot in one round write the same code, so they need no lock.
template <Ruleset G, class Space>
class LoopyTier {
  using Score = typename G::Score;
  using Position = typename G::Position;
  static constexpr std::uint64_t kBlock = kMostScanned;
  static constexpr Score kNoMove = std::numeric_limits<Score>::min();

 public:
  LoopyTier(const G& game, const Space& space, ValueTable& table, std::uint32_t tier,
            std::uint64_t size)
      : game_(game),
        space_(space),
        table_(table),
        tier_(tier),
        size_(size),
        due_((size + kBlock - 1) / kBlock) {}

  // `is_held` as in PagedBytes::hold.
  void solve(bool is_held, Workspace& workspace) {
    const auto for_each = [&](std::size_t count, const auto& visit) {
      constexpr std::size_t kBlocksAtOnce = 32;
      for_each_stretch(workspace, count, kBlocksAtOnce, [&](std::size_t first, std::size_t last) {
        for (; first < last; ++first) visit(first);
      });
    };
    for_each(due_.size(), [&](std::size_t block) { seed(block); });
    const bool in_bytes = is_held && table_.bytes_of(tier_).size() == size_;
    std::vector<std::size_t> blocks;
    for (Code code = least_due(blocks); code != kNoCode; code = least_due(blocks)) {
      reached_ = std::max(reached_, code);
      // Before the round, in which any block may schedule any other.
      for (const std::size_t block : blocks) due_[block].store(kNoCode, std::memory_order_relaxed);
      for_each(blocks.size(), [&](std::size_t i) {
        if (in_bytes) {
          take_round(ByteTierReader(table_, tier_), blocks[i], code);
        } else {
          take_round(TierReader(table_, tier_), blocks[i], code);
        }
      });
    }
  }

 private:
  using Indices = std::span<const std::uint64_t>;

  // Also true of kUnsolved.
  static constexpr bool is_loss(Code code) { return code % 2 == 1; }

  [[nodiscard]] decltype(auto) moves() const {
    if constexpr (SlotMoves<Space, Position>) {
      return (space_);
    } else {
      return PlayedMoves<G, Space>(game_, space_);
    }
  }

  [[nodiscard]] std::uint64_t end_of(std::size_t block) const {
    return std::min(size_, (block + 1) * kBlock);
  }

  // Also lists the blocks where it is due.
  Code least_due(std::vector<std::size_t>& blocks) const {
    Code least = kNoCode;
    for (std::size_t block = 0; block < due_.size(); ++block) {
      const Code due = due_[block].load(std::memory_order_relaxed);
      if (due < least) blocks.clear();
      if (due <= least && due != kNoCode) blocks.push_back(block);
      least = std::min(least, due);
    }
    return least;
  }

  void schedule(std::size_t block, Code code) {
    Code due = due_[block].load(std::memory_order_relaxed);
    while (code < due && !due_[block].compare_exchange_weak(due, code)) {
    }
  }

  void store(std::uint64_t index, Code code) {
    table_.set({tier_, index}, code);
    if (code != kDrawn) schedule(index / kBlock, code);
  }

  // The worth of the best move out of the tier, or kNoMove.
  [[nodiscard]] Score best_exit(const Position& position) const {
    Score best = kNoMove;
    moves().exits(tier_, position, [&](Slot next) {
      best = std::max(best, move_value<G>(0, false, decode<G>(table_.get(next))));
    });
    return best;
  }

  // Only a position that may have no move within the tier needs a first check. SlotMoves cannot
  // tell which of theirs are legal until every slot is seeded.
  [[nodiscard]] Code undecided([[maybe_unused]] const Position& position) const {
    if constexpr (!SlotMoves<Space, Position>) {
      if (moves().can_stay(tier_, position)) return kDrawn;
    }
    return kUnsolved;
  }

  // Gives each position the win that it has by leaving the tier, if any.
  [[gnu::flatten]] void seed(std::size_t block) {
    due_[block] = kNoCode;
    for (std::uint64_t first = block * kBlock; first < end_of(block); first += 64) {
      SlotRow row;
      if constexpr (SlotRows<Space>) row = space_.survey_row({tier_, first});
      if (size_ - first < 64) row.empty |= UINT64_MAX << (size_ - first);
      if (row.enclosed != 0) schedule(block, kUnsolved);
      for_each_slot(first, row.enclosed,
                    [&](std::uint64_t index) { table_.set({tier_, index}, kUnsolved); });
      for_each_slot(first, ~(row.empty | row.enclosed), [&](std::uint64_t index) {
        if (const std::optional<Position> position = space_.position_at({tier_, index})) {
          const Score best = best_exit(*position);
          store(index, best > 0 ? encode<G>(best) : undecided(*position));
        }
      });
    }
  }

  static void for_each_slot(std::uint64_t first, std::uint64_t bits, const auto& visit) {
    for (; bits != 0; bits &= bits - 1)
      visit(first + static_cast<unsigned>(std::countr_zero(bits)));
  }

  template <class Reader>
  void take_round(Reader reader, std::size_t block, Code code) {
    Scan scan = reader.scan(block * kBlock, end_of(block), code, reached_);
    schedule(block, scan.least_later);
    if (code == kUnsolved) {
      check(reader, block, {scan.matches.data(), scan.count});
    } else if (is_loss(code)) {
      const Code won = encode<G>(move_value<G>(0, false, decode<G>(code)));
      spread(reader, scan.found(), won, [won](Code held) { return held == kDrawn || held > won; });
    } else {
      spread(reader, scan.found(), kUnsolved, [](Code held) { return held == kDrawn; });
    }
  }

  // Stores `code` in those predecessors of `slots` whose own code it `replaces`. No branch could
  // predict which they are, so they are first gathered with none.
  template <class Reader, class Replaces>
  [[gnu::flatten]] GAMESWEEP_ALSO_FOR_AVX2 void spread(Reader reader, Indices slots, Code code,
                                                       Replaces replaces) {
    std::array<std::uint64_t, kBlock> gathered;
    std::size_t count = 0;
    for (const std::uint64_t index : slots) {
      moves().predecessors({tier_, index}, [&](std::uint64_t earlier) {
        gathered[count] = earlier;
        count += replaces(reader.get(earlier)) ? 1 : 0;
        if (count == gathered.size()) store_all({gathered.data(), std::exchange(count, 0)}, code);
      });
    }
    store_all({gathered.data(), count}, code);
  }

  [[gnu::noinline]] void store_all(Indices slots, Code code) {
    for (const std::uint64_t index : slots) store(index, code);
  }

  // A win in this tier is final only once its code is reached, since it may yet get shorter.
  template <class Reader>
  [[gnu::flatten]] GAMESWEEP_ALSO_FOR_AVX2 void check(Reader reader,
                                                      [[maybe_unused]] std::size_t block,
                                                      std::span<std::uint64_t> slots) {
    const auto is_open = [reader, reached = reached_](std::uint64_t next) -> bool {
      const Code held = reader.get(next);
      return (held == kDrawn) | is_loss(held) | (held > reached);
    };
    if constexpr (SlotRows<Space>) {
      // Each common move clears most of the slots that are left, with no branch.
      for (const std::int64_t offset : space_.common_moves({tier_, block * kBlock})) {
        std::size_t kept = 0;
        for (const std::uint64_t index : slots) {
          const bool open = is_open(index + static_cast<std::uint64_t>(offset));
          reader.set(index, open ? kDrawn : kUnsolved);
          slots[kept] = index;
          kept += open ? 0 : 1;
        }
        slots = slots.first(kept);
      }
    }
    for (const std::uint64_t index : slots) {
      const bool open = moves().any_successor({tier_, index}, is_open);
      if (open) {
        reader.set(index, kDrawn);
      } else {
        store(index, encode<G>(closed_value(index)));
      }
    }
  }

  // For a position with no move within the tier that is still open. In the first round, it then has
  // none at all. Later they all lose, the slowest by the win that led to this check.
  [[nodiscard, gnu::noinline, gnu::flatten]] Score closed_value(std::uint64_t index) const {
    const Score staying =
        reached_ > kDrawn ? move_value<G>(0, false, decode<G>(reached_)) : kNoMove;
    if constexpr (SlotRows<Space>) {
      const SlotRow row = space_.survey_row({tier_, index / 64 * 64});
      if (staying != kNoMove && (row.enclosed >> index % 64 & 1) != 0) return staying;
    }
    const Position position = *space_.position_at({tier_, index});
    const Score best = std::max(staying, best_exit(position));
    return best == kNoMove ? final_value(game_, position) : best;
  }

  const G& game_;
  const Space& space_;
  ValueTable& table_;
  std::uint32_t tier_;
  std::uint64_t size_;
  std::vector<std::atomic<Code>> due_;  // By block: the least code whose round is yet to come.
  Code reached_ = kDrawn;               // The greatest code that has had its round.
};

}  // namespace gamesweep::retrograde
