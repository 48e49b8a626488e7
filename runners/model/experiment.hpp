#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/memory/budget.hpp"
#include "core/memory/shelf.hpp"
#include "core/options/options.hpp"
#include "core/util/text.hpp"
#include "core/util/workspace.hpp"
#include "runners/model/forecast.hpp"
#include "runners/model/inputs.hpp"
#include "runners/model/points/points.hpp"
#include "runners/model/table.hpp"

namespace gamesweep {

// Limits that every kind shares.
inline constexpr std::uint64_t kMaxWork = 100'000'000'000'000;
inline constexpr std::uint64_t kMaxRows = 100'000'000'000;

struct Shard {
  std::uint64_t work = 1;  // In the plan's unit.
  // Runs alone, with every thread behind Workspace::for_each and the whole memory budget.
  bool exclusive = false;
  // What it cannot run without. It waits until the cap has that much to spare.
  std::uint64_t bytes = 0;
  // Shards of one sort take about as long for each unit of work, so a sample tells of the rest.
  std::uint8_t sort = 0;
  bool continues = false;    // Whether it goes on with the points of the shard before.
  std::uint32_t points = 1;  // Or else it works on the next so many.
  bool is_joint = false;     // Whether tasks of a cluster job can work on it together, by posts.
  // Where neighbours share work: what each unit of it costs a task of a cluster, in any measure.
  std::uint32_t weight = 1;
  // Whether the kind has a better way to cut its points' work into the same number of shards, which
  // gives the same tables. Points that were begun the first way are finished that way.
  bool has_second_cut = false;
};

// Shards depend on the config alone, and never on threads or memory.
struct Plan {
  std::string unit;  // Singular: "line".
  std::vector<Shard> shards;
  std::vector<std::string> details;  // Lines for `plan` to print.
  double seconds = 0;                // A formula's rough guess, on one thread; 0 for none.
  std::uint64_t merge_bytes = 0;     // What the merge must hold, as far as that is known.
  bool memory_grows = false;         // Whether shards take more than their `bytes` as they go on.
  bool could_page = false;           // Whether they would need less with the key `tables`.
  // What each shard that runs should have of the budget. With less, fewer run at once.
  std::uint64_t room_for_each = 0;
  // Whether a shard reuses what those just before it left in caches.
  bool neighbours_share_work = false;

  [[nodiscard]] std::uint64_t work() const {
    std::uint64_t total = 0;
    for (const Shard& shard : shards) total += shard.work;
    return total;
  }
  [[nodiscard]] std::size_t point_count() const {
    std::size_t count = 0;
    for (const Shard& shard : shards) count += shard.continues ? 0 : shard.points;
    return count;
  }
  [[nodiscard]] std::uint64_t needed_bytes(bool exclusive) const {
    std::uint64_t most = 0;
    for (const Shard& shard : shards) {
      most = std::max(most, shard.exclusive == exclusive ? shard.bytes : 0);
    }
    return most;
  }
  [[nodiscard]] std::uint64_t needed_bytes() const {
    return std::max(needed_bytes(false), needed_bytes(true));
  }
};

struct ShelfRequest {
  std::filesystem::path folder;  // Empty for one that lasts only as long as the journal.
  std::string game_name;
  Identity game;  // With its parameters.
  std::uint64_t room = UINT64_MAX;
};

// A shard has run out of memory, but has finished rows that are worth having.
class PartlyDone : public OutOfMemory {
 public:
  struct Table {
    std::string experiment;  // The engine fills it in.
    TableSchema schema;
    Rows rows;
    std::string description;  // "plies 0 to 9"
  };

  PartlyDone(const std::string& cause, Table finished)
      : OutOfMemory(cause), table(std::make_shared<Table>(std::move(finished))) {}

  std::shared_ptr<Table> table;
};

// One shard's way to its rows and to the machine. It counts its own points from 0.
class ShardContext : public Workspace {
 public:
  // `table` indexes Experiment::tables.
  virtual void emit_for(Tag tag, std::size_t table, const Row& row) = 0;
  // For a shard of one point.
  void emit(std::size_t table, const Row& row) { emit_for({}, table, row); }
  Emit emitter(std::size_t point) {
    return [this, point](std::size_t table, const Row& row) { emit_for({point}, table, row); };
  }
  // False for a point that is kept from earlier work. Any rows for it are dropped.
  [[nodiscard]] virtual bool needs(std::size_t /*point*/) const { return true; }
  // Whether to use the second cut, if the shard has one.
  [[nodiscard]] virtual bool is_recut() const { return true; }
  virtual MemoryBudget& memory() = 0;
  MemoryBudget* budget() final { return &memory(); }
  // How much of the experiment's work this process has to do, from 0 to 1, for sizing caches alone.
  [[nodiscard]] virtual double share_of_work() const = 0;
  // The time since the shard began, for `timings` tables alone.
  [[nodiscard]] virtual double seconds() const = 0;

  // Null when this shard keeps no tables.
  virtual std::unique_ptr<Shelf> open_shelf(const ShelfRequest& /*request*/) { return nullptr; }
  // For the progress of long searches. Any thread may call these. See Activity::remark.
  virtual void count_nodes(std::uint64_t /*nodes*/) {}
  virtual void remark(const void* /*speaker*/, const std::string& /*text*/) {}
};

// A kind raises its version whenever it corrects a wrong answer or numbers its points otherwise.
// The other two are the oldest versions that gave this experiment what it would get now.
struct AnswersVersion {
  std::int64_t now = 1;
  std::int64_t of_rows = 1;    // As the shards emit them.
  std::int64_t of_tables = 1;  // As they are published.

  [[nodiscard]] bool keeps_rows(std::int64_t version) const {
    return version >= of_rows && version <= now;
  }
  [[nodiscard]] bool keeps_tables(std::int64_t version) const {
    return version >= of_tables && keeps_rows(version);
  }
};

class Backlog;
class Trial;

// One [[experiment]] of a config. The engine calls `declare`, reads the keys, calls `prepare`, runs
// the shards in any order and in any processes, merges their rows, and calls `finish`.
class Experiment {
 public:
  virtual ~Experiment() = default;

  virtual void declare(OptionSet& options) = 0;
  // For keys whose meaning depends on the rest of the config.
  virtual void before_reading(Inputs& /*inputs*/) {}
  // Refuses all bad input, and puts what it read from files back into the options' fields, so that
  // the resolved config stands alone.
  virtual Plan prepare(const OptionSet& options, Inputs& inputs) = 0;
  // Before `prepare`, the tables as `describe` shows them.
  [[nodiscard]] virtual std::vector<TableSchema> tables() const = 0;
  // Called from many threads at once. A shard's rows must be the same every time, times aside.
  virtual void run_shard(std::size_t shard, ShardContext& context) = 0;
  // Drops what shards have left for later ones. Others may still be running.
  virtual void release_memory() {}
  // Without them, an update keeps all of the experiment or none.
  [[nodiscard]] virtual const Points* points() const { return nullptr; }
  [[nodiscard]] virtual AnswersVersion answers() const { return {}; }
  // For `plan`, where a sample of the shards that are left would mislead.
  virtual std::optional<Forecast> forecast(Trial& /*trial*/, const Backlog& /*left*/) {
    return std::nullopt;
  }
  // Fills the derived tables from the merged ones.
  virtual void finish(std::vector<Rows>& /*tables*/) const {}
  // May give a function that sees each row of a `stream` or `sorted` table as it is written, and
  // adds to derived tables that come later.
  [[nodiscard]] virtual RowVisitor reviewer(std::size_t /*table*/,
                                            std::vector<Rows>& /*tables*/) const {
    return {};
  }
};

// Names that users write in one kind, for `describe` to explain.
struct Glossary {
  std::string_view noun;  // What each is: "strategy".
  std::span<const Term> terms;
};

// What a kind says of itself, in its own folder.
struct ExperimentKind {
  std::string_view name;
  std::string_view help;
  std::unique_ptr<Experiment> (*make)();
  std::vector<Glossary> glossaries;
};

template <class Kind>
std::unique_ptr<Experiment> make_experiment() {
  return std::make_unique<Kind>();
}

}  // namespace gamesweep
