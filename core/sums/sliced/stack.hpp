#pragma once

#include <span>
#include <vector>

#include "core/sums/sliced/bytes.hpp"

namespace gamesweep::sums::sliced {

// A stack that is written through a pointer. A whole block can be read from any of its items.
template <class Item>
class Stack {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  Item& operator[](std::size_t index) { return items_[index]; }
  std::span<Item> from(std::size_t first) { return {items_.data() + first, size_ - first}; }

  // Returns the end, with room for `count` more. The items may move.
  Item* room_for(std::size_t count) {
    if (items_.size() < size_ + count + kBlock) grow(size_ + count + kBlock);
    return items_.data() + size_;
  }
  void end_at(const Item* end) { size_ = static_cast<std::size_t>(end - items_.data()); }
  void drop_from(std::size_t first) { size_ = first; }

 private:
  [[gnu::noinline, gnu::cold]] void grow(std::size_t needed) { items_.resize(needed + needed / 2); }

  std::vector<Item> items_;
  std::size_t size_ = 0;
};

}  // namespace gamesweep::sums::sliced
