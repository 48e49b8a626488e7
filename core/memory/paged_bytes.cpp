#include "core/memory/paged_bytes.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace gamesweep {

PagedBytes::PagedBytes(std::uint64_t size, Shelf* shelf) {
  const std::size_t blocks = (size + kBlock - 1) / kBlock;
  if (shelf != nullptr && size > shelf->room()) {
    // The system maps the neighbours of a page within an aligned stretch of one block's size.
    swap_ = shelf->make_swap((blocks + 1) * kBlock);
    void* start = swap_->bytes().data();
    std::size_t space = swap_->bytes().size();
    all_ = {static_cast<std::byte*>(std::align(kBlock, blocks * kBlock, start, space)), size};
    room_ = std::max<std::size_t>(shelf->room() / kBlock, 16);
    needs_touches_ = true;
  } else {
    pages_ = ZeroedPages(size);
    all_ = pages_.as<std::byte>();
  }
  if (shelf == nullptr) return;
  is_in_ = std::vector<std::atomic<bool>>(blocks);
  is_unread_.resize(blocks);
}

void PagedBytes::fill(std::span<std::byte> stretch, std::unique_ptr<Shelf::Item> item) {
  constexpr std::size_t kMostOpen = 256;
  if (stretch.empty()) return;
  if (stretch.size() < kBlock || items_.size() == kMostOpen) {
    for (std::size_t done = 0; done < stretch.size(); done += kBlock) {
      const auto part = stretch.subspan(done, std::min(kBlock, stretch.size() - done));
      touch(&part.front());
      touch(&part.back());
      item->read(done / kBlock, part);
    }
    return;
  }
  for (std::size_t block = block_of(&stretch.front()); block <= block_of(&stretch.back());
       ++block) {
    is_unread_[block] = 1;
    is_in_[block] = false;
  }
  items_[block_of(stretch.data())] = std::move(item);
  needs_touches_ = true;
}

void PagedBytes::read_ahead(Workspace& workspace) {
  constexpr std::size_t kAtOnce = kHugePage / kBlock;
  if (swap_ || items_.empty()) return;
  workspace.for_each((is_unread_.size() + kAtOnce - 1) / kAtOnce, [&](std::size_t task) {
    const std::size_t end = std::min(is_unread_.size(), (task + 1) * kAtOnce);
    for (std::size_t block = task * kAtOnce; block < end; ++block) read_if_unread(block);
  });
  items_.clear();
  needs_touches_ = false;
}

bool PagedBytes::hold(std::span<std::byte> stretch) {
  if (!swap_ || stretch.empty()) return true;
  const std::size_t first = block_of(&stretch.front());
  const std::size_t count = block_of(&stretch.back()) + 1 - first;
  if (count > room_ / 4 * 3) return false;
  drop_down_to(0);
  first_held_ = first;
  held_ = count;
  for (std::size_t block = first; block < first + count; ++block) is_in_[block] = true;
  return true;
}

void PagedBytes::release() {
  for (; held_ > 0; --held_) arrivals_.push_back(first_held_++);
}

void PagedBytes::bring_in(std::size_t block) const {
  const std::scoped_lock lock(mutex_);
  if (is_in_[block]) return;
  if (swap_) {
    const std::size_t most = room_ - held_;
    if (arrivals_.size() >= most) drop_down_to(most - most / 4);
    arrivals_.push_back(block);
  }
  read_if_unread(block);
  is_in_[block].store(true, std::memory_order_release);
}

void PagedBytes::read_if_unread(std::size_t block) const {
  if (std::exchange(is_unread_[block], 0) == 0) return;
  const auto& [first, item] = *std::prev(items_.upper_bound(block));
  const std::uint64_t left = item->size() - (block - first) * kBlock;
  item->read(block - first, all_.subspan(block * kBlock, std::min<std::uint64_t>(kBlock, left)));
}

// Also drops all else between the blocks that stay: a thread may have used a block just after it
// last went.
void PagedBytes::drop_down_to(std::size_t blocks) const {
  for (; arrivals_.size() > blocks; arrivals_.pop_front()) is_in_[arrivals_.front()] = false;
  std::vector<std::pair<std::size_t, std::size_t>> staying{{first_held_, held_},
                                                           {is_in_.size(), 0}};
  for (const std::size_t block : arrivals_) staying.emplace_back(block, 1);
  std::ranges::sort(staying);
  std::size_t from = 0;
  for (const auto& [first, count] : staying) {
    if (first > from) madvise(all_.data() + from * kBlock, (first - from) * kBlock, MADV_DONTNEED);
    from = std::max(from, first + count);
  }
}

}  // namespace gamesweep
