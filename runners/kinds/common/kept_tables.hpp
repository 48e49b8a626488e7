#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/catalog/tables.hpp"
#include "runners/kinds/common/game_instances.hpp"

namespace gamesweep {

// The key `tables`, for every kind that solves retrograde tables.
class KeptTables {
 public:
  void declare(OptionSet& options);
  void prepare(const OptionSet& options, const Inputs& inputs);

  // The memory that a table cannot do without.
  [[nodiscard]] std::uint64_t least_bytes(std::uint64_t table_bytes) const;
  void describe(Plan& plan, bool has_tables) const;

  // For a shard that has leased `least_bytes`. The table may take all else that is free.
  [[nodiscard]] ShelfRequest request(const GameInstances& games,
                                     const GameInstances::Instance& instance,
                                     std::uint64_t table_bytes, MemoryBudget& memory) const;

 private:
  std::optional<std::string> folder_;
};

// Lends a shard to its table, which is only the first `share` of its progress. With none, it
// tells its own progress in a remark.
class TableWorkspace final : public Workspace {
 public:
  TableWorkspace(ShardContext& shard, const ShelfRequest& request, double share)
      : shard_(shard), shelf_(shard.open_shelf(request)), share_(share) {}

  void for_each(std::size_t count, const std::function<void(std::size_t)>& task) override {
    shard_.for_each(count, task);
  }
  Shelf* shelf() override { return shelf_.get(); }
  bool restore(std::uint32_t tier, std::span<std::byte> bytes) override {
    return shard_.restore(tier, bytes);
  }
  void report(double fraction) override;
  MemoryBudget* budget() override { return shard_.budget(); }

 private:
  ShardContext& shard_;
  std::unique_ptr<Shelf> shelf_;
  double share_;
};

}  // namespace gamesweep
