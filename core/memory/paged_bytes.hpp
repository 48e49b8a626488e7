#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/memory/budget.hpp"
#include "core/memory/shelf.hpp"

namespace gamesweep {

// Zeroed bytes that need not all be in memory. A block of a kept item is read when it is first
// touched. Past the shelf's room the bytes lie in a swap, and the blocks that came in longest ago
// are dropped. A dropped block loses nothing, so threads need no agreement on what they are using.
class PagedBytes {
 public:
  // `shelf` may be null.
  PagedBytes(std::uint64_t size, Shelf* shelf);

  [[nodiscard]] std::span<std::byte> all() const { return all_; }

  // Must come before each use of a byte. Any thread may call it.
  void touch(const std::byte* byte) const {
    if (!needs_touches_) [[likely]] {
      return;
    }
    const std::size_t block = block_of(byte);
    if (!is_in_[block].load(std::memory_order_acquire)) bring_in(block);
  }

  // No other thread may be at work during these.

  // A stretch of a block or more must start on one, and share none.
  void fill(std::span<std::byte> stretch, std::unique_ptr<Shelf::Item> item);
  // Reads now what would be read on demand, where it all fits.
  void read_ahead(Workspace& workspace);
  // Whether the stretch stays in memory until `release`, and so needs no touches. One at a time.
  bool hold(std::span<std::byte> stretch);
  void release();

 private:
  static constexpr std::size_t kBlock = Shelf::kBlock;

  [[nodiscard]] std::size_t block_of(const std::byte* byte) const {
    return static_cast<std::size_t>(byte - all_.data()) / kBlock;
  }
  void bring_in(std::size_t block) const;
  void read_if_unread(std::size_t block) const;
  void drop_down_to(std::size_t blocks) const;

  ZeroedPages pages_;
  std::unique_ptr<Shelf::Swap> swap_;
  std::span<std::byte> all_;
  bool needs_touches_ = false;
  std::map<std::size_t, std::unique_ptr<Shelf::Item>> items_;  // By their first blocks.
  std::size_t room_ = 0;                                       // In blocks, with a swap.
  std::size_t first_held_ = 0;
  std::size_t held_ = 0;

  mutable std::vector<std::atomic<bool>> is_in_;
  mutable std::mutex mutex_;  // For all below.
  mutable std::vector<std::uint8_t> is_unread_;
  mutable std::deque<std::size_t> arrivals_;
};

}  // namespace gamesweep
