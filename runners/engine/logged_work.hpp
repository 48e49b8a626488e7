#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runners/engine/record_log.hpp"
#include "runners/engine/row_codec.hpp"
#include "runners/engine/share.hpp"
#include "runners/model/job.hpp"

namespace gamesweep {

// One attempt at a shard, as one log has it.
struct LoggedShard {
  std::size_t log = 0;
  std::vector<Record> records;  // From the first, with none missing.

  [[nodiscard]] const RecordHeader& last() const { return records.back().header; }
  [[nodiscard]] bool is_finished() const {
    return !records.empty() && (last().kind == RecordKind::last_rows || is_recut());
  }
  [[nodiscard]] bool is_recut() const { return last().kind == RecordKind::last_recut_rows; }
  [[nodiscard]] bool has_tags() const { return last().format_version > 1; }
  [[nodiscard]] RowFormat row_format() const {
    return last().format_version > 2 ? kJournalRows : RowFormat{has_tags(), false};
  }
  [[nodiscard]] double seconds() const { return static_cast<double>(last().microseconds) / 1e6; }
};

// An index of the logs of one job, which must outlive it. While shards run, only `index`,
// `restore_step` and `read_posts` may be called, but from any thread.
class LoggedWork {
 public:
  explicit LoggedWork(const Job& job) : job_(job) {}

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& logs() const { return logs_; }

  // `answers` has the version that wrote each experiment's records, and may stop short at those of
  // version 1. Records whose answers have since been corrected are passed over.
  void add_log(const std::filesystem::path& path, std::span<const Record> records,
               std::span<const std::int64_t> answers);
  // Adds a record to the last log.
  void index(const Record& record);

  [[nodiscard]] bool is_empty() const {
    return shards_.empty() && steps_.empty() && posts_.empty();
  }
  [[nodiscard]] bool has_old_format() const { return has_old_format_; }
  // The experiments that had records passed over.
  [[nodiscard]] const std::set<std::uint32_t>& corrected() const { return corrected_; }
  // These last as long as the index does.
  [[nodiscard]] std::vector<const LoggedShard*> finished_shards(std::uint32_t experiment) const;
  // Each shard that has saved part of its work.
  [[nodiscard]] std::set<std::uint64_t> begun_shards(std::uint32_t experiment) const;
  void read_posts(ShardId id, const Workspace::PostVisitor& visit) const;
  [[nodiscard]] bool restore_step(ShardId id, std::uint32_t step, std::span<std::byte> bytes) const;

  // For each of the shard's points, whether the attempt worked on it. Empty when it did on all.
  [[nodiscard]] std::vector<bool> points_of(const LoggedShard& shard) const;
  // Opening is slow on a cluster, so `file` stays open for the next shard.
  void read_rows(const LoggedShard& shard, std::optional<File>& file,
                 const std::function<void(std::string_view)>& visit) const;
  [[nodiscard]] double seconds_reading() const { return seconds_reading_; }

 private:
  struct Step {
    std::size_t log = 0;
    Record record;
  };

  const Job& job_;
  std::vector<std::filesystem::path> logs_;
  std::set<std::uint32_t> corrected_;
  bool has_old_format_ = false;
  mutable std::atomic<double> seconds_reading_ = 0;
  mutable std::mutex mutex_;
  std::map<std::pair<ShardId, std::size_t>, LoggedShard> shards_;  // With the log.
  std::map<ShardId, std::map<std::uint32_t, Step>> steps_;
  std::map<ShardId, std::vector<Step>> posts_;
};

}  // namespace gamesweep
