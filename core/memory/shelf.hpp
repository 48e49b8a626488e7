#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/util/workspace.hpp"

namespace gamesweep {

// Where solved tiers of tables are kept, for any shard, process or run that needs them again.
class Shelf {
 public:
  static constexpr std::size_t kBlock = std::size_t{1} << 16;

  struct Label {
    std::string name;  // For people.
    // All else that decides the bytes. Only with `is_general` does that cover the game and its
    // parameters.
    std::string contents;
    bool is_general = false;
  };

  // A kept tier, which has passed its checksum.
  class Item {
   public:
    virtual ~Item() = default;
    [[nodiscard]] virtual std::uint64_t size() const = 0;
    [[nodiscard]] virtual const std::string& summary() const = 0;
    // Every block but the last has kBlock bytes. Any thread may call it.
    virtual void read(std::uint64_t block, std::span<std::byte> into) const = 0;
  };

  // The right to make a tier. Nothing shows on the shelf until it is finished.
  class Writer {
   public:
    virtual ~Writer() = default;
    virtual void write(std::span<const std::byte> bytes, Workspace& workspace) = 0;
    virtual void finish(std::string_view summary, Workspace& workspace) = 0;
  };

  // Zeroed memory with a file behind it, so that its pages may be dropped and come back.
  class Swap {
   public:
    virtual ~Swap() = default;
    [[nodiscard]] virtual std::span<std::byte> bytes() const = 0;
  };

  // One of the two, or neither where the shelf is only read.
  struct Turn {
    std::unique_ptr<Item> item;
    std::unique_ptr<Writer> writer;
  };

  virtual ~Shelf() = default;

  // Null when it is missing or damaged.
  virtual std::unique_ptr<Item> find(const Label& label) = 0;
  // Waits for anyone who is making the tier.
  virtual Turn find_or_make(const Label& label) = 0;

  // How many bytes of a table may be in memory. A larger one lives in a swap.
  [[nodiscard]] virtual std::uint64_t room() const = 0;
  virtual std::unique_ptr<Swap> make_swap(std::uint64_t bytes) = 0;
};

}  // namespace gamesweep
