#include "runners/kinds/common/kept_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace gamesweep {
namespace {

// No table that shares the machine is larger.
constexpr std::uint64_t kLeastRoom = std::uint64_t{8} << 20;

}  // namespace

void KeptTables::declare(OptionSet& options) {
  options.add("tables", folder_, codec::optional(codec::text()),
              "A folder in which retrograde tables are kept for other experiments, runs and "
              "shards. A table may then be larger than the memory");
}

void KeptTables::prepare(const OptionSet& options, const Inputs& inputs) {
  namespace fs = std::filesystem;
  if (!folder_) return;
  const Place& place = options["tables"].place;
  if (trimmed(*folder_).empty()) throw InputError(place, "'tables' must name a folder");
  const fs::path folder = fs::absolute(inputs.locate(Value::of_text(*folder_))).lexically_normal();
  std::error_code ignored;
  if (fs::exists(folder, ignored) && !fs::is_directory(folder, ignored)) {
    throw InputError(place, "'tables' must name a folder, but " + folder.string() + " is a file");
  }
  folder_ = folder.string();
}

std::uint64_t KeptTables::least_bytes(std::uint64_t table_bytes) const {
  return folder_ ? std::min(table_bytes, kLeastRoom) : table_bytes;
}

void KeptTables::describe(Plan& plan, bool has_tables) const {
  plan.could_page = has_tables && !folder_;
  if (has_tables && folder_) plan.details.push_back("tables are kept in " + *folder_);
}

ShelfRequest KeptTables::request(const GameInstances& games,
                                 const GameInstances::Instance& instance, std::uint64_t table_bytes,
                                 MemoryBudget& memory) const {
  // Some is left for compressing, and for the lists of what is due and of what is in memory.
  const std::uint64_t free = least_bytes(table_bytes) + memory.available();
  const std::uint64_t room = free - std::min(free, kLeastRoom / 2 + table_bytes / 100);
  const bool fits = table_bytes <= std::max(room, least_bytes(table_bytes));
  return {folder_.value_or(""), games.is_script() ? "script" : std::string(games.game().name),
          instance.identity, fits ? UINT64_MAX : room};
}

void TableWorkspace::report(double fraction) {
  shard_.report(fraction * share_);
  if (share_ > 0) return;
  shard_.remark(this, fraction < 1 ? fmt::format("{:.0f}% of a table", 100 * fraction) : "");
}

}  // namespace gamesweep
