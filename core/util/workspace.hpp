#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace gamesweep {

class MemoryBudget;
class Shelf;

// What a long computation may ask of whoever runs it. This base class runs on one thread and
// keeps nothing.
class Workspace {
 public:
  using PostVisitor = std::function<void(std::string_view)>;

  virtual ~Workspace() = default;

  // Calls `task` with 0..count-1, in any order and on any threads, and waits for them all.
  virtual void for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
    for (std::size_t index = 0; index < count; ++index) task(index);
  }
  // How many of those can run at once.
  [[nodiscard]] virtual std::size_t threads() const { return 1; }

  // Keeps a message for later attempts at the same work, and for other processes that are at it
  // now. Any thread may call it.
  virtual void post(std::string_view /*message*/) {}
  // All that anyone has posted, each one's in order. One thread at a time may call these two.
  virtual void read_posts(const PostVisitor& /*visit*/) {}
  // What other processes have posted since either was last called.
  virtual void read_new_posts(const PostVisitor& /*visit*/) {}

  // Null when tables are not kept.
  virtual Shelf* shelf() { return nullptr; }
  // Fills `bytes` with a tier that a journal of format 1 holds. When it returns false, they are as
  // they were.
  virtual bool restore(std::uint32_t /*tier*/, std::span<std::byte> /*bytes*/) { return false; }

  // Says how much of the whole, from 0 to 1, is done.
  virtual void report(double /*fraction*/) {}

  // For work whose size cannot be planned. Null when there is no cap.
  virtual MemoryBudget* budget() { return nullptr; }
};

}  // namespace gamesweep
