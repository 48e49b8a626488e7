#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/sums/choice/lanes.hpp"
#include "core/sums/packed/sliced/block.hpp"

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
  void push(const Item& item) {
    *room_for(1) = item;
    ++size_;
  }
  void drop_from(std::size_t first) { size_ = first; }

 private:
  [[gnu::noinline, gnu::cold]] void grow(std::size_t needed) { items_.resize(needed + needed / 2); }

  std::vector<Item> items_;
  std::size_t size_ = 0;
};

// A position with the opponent to move. These are what the cache holds.
struct Task {
  Position position;
  NarrowScores worst;
  std::uint64_t key;
};

// A position with the mover to move: after one of a task's moves, or at the start of a line.
struct Turn {
  Position position;
  NarrowScores best = NarrowScores::all(-NarrowScores::kLimit);  // With the gain.
  std::uint32_t task = 0;
  std::int16_t gain = 0;
};

// How an answer's scores reach its turn.
struct alignas(8) Link {
  std::uint32_t turn = 0;
  std::int16_t gain = 0;
  std::uint16_t rules = 0;  // A bit for each.
};

// The position after a move that some rules make on a turn. If it is new, it becomes a task.
struct Answer {
  Position position;
  Link link;
};

// An answer that the cache lacked.
struct Miss {
  std::uint64_t key;
  Link link;
  std::uint32_t task;
};

// One thread's work in hand. Its groups play one after another, so they share this.
struct Stacks {
  static constexpr unsigned kLatestBits = 12;

  Stack<Task> tasks;
  Stack<Turn> turns;
  Stack<Answer> answers;
  Stack<std::uint64_t> keys;  // Of the answers.
  Stack<Miss> misses;
  std::array<std::uint16_t, 1U << kLatestBits> latest_tasks{};  // In a batch, by a hash of the key.
};

}  // namespace gamesweep::sums::sliced
