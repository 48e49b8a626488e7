#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runners/engine/journal_folder.hpp"
#include "runners/engine/logged_work.hpp"
#include "runners/engine/share.hpp"
#include "runners/model/job.hpp"

namespace gamesweep {

// Why no config can use a log.
inline constexpr const char* kNewerJournal = "a newer gamesweep wrote it";
inline constexpr const char* kDamagedConfig = "its record of the config is damaged";

// The first line of a log's config. It changes whenever a record would mean something else: other
// shards, or other columns.
std::string journal_layout(const Job& job);
// The versions of the experiments' answers, from a log's config. Format 1 has none.
std::vector<std::int64_t> answers_in(std::string_view config);

// The finished work of one job, across every process that has worked on it. Any thread may add to
// it.
class Journal {
 public:
  // Says why a log is not the job's, if it is not, given its layout line and resolved config. It is
  // asked only when those are not spelt exactly as the job's.
  using Comparison = std::function<std::optional<std::string>(const std::string&)>;

  // Reads the folder's logs. The folder must outlive the journal.
  Journal(const JournalFolder& folder, const Job& job, const Comparison& compare);

  // Set when the folder holds finished work of a different config.
  [[nodiscard]] const std::optional<std::string>& conflict() const { return conflict_; }
  [[nodiscard]] bool has_newer_format() const { return has_newer_format_; }
  struct Damage {
    std::filesystem::path log;
    std::uint64_t offset = 0;
  };
  [[nodiscard]] const std::vector<Damage>& damage() const { return damage_; }
  // Throws ResourceError while a run is writing a different config's log.
  void refuse_conflicting_writer() const;
  // Removes the logs that hold a different config's work. Refuses while one is being written.
  // Where no lock can tell, one that may be in use stays, and is passed over.
  void discard_conflicting();
  // Removes the logs that it read, of any config, and the stages, once they are of no more use.
  // Returns false if anything stays because it may be another run's. Needs exclusive access, and is
  // the journal's last use.
  [[nodiscard]] bool remove_spent() const;

  [[nodiscard]] const JournalFolder& folder() const { return folder_; }
  // The N of the latest log's share, or 0 when there is no log.
  [[nodiscard]] std::size_t task_count() const { return task_count_; }
  // The config as the latest log spells it.
  [[nodiscard]] const std::string& latest_config() const;

  // Starts this process's log, if it has none yet.
  void open_for_writing(Share share);
  // A shard's records are numbered; it is finished when the last and all before are here. One that
  // works on only some of its points says which, in its first.
  void add_points(ShardId id, const std::vector<bool>& points);
  void add_rows(ShardId id, std::uint32_t sequence, RecordKind kind, double seconds,
                std::string_view bytes);
  void add_post(ShardId id, std::string_view message);
  // By log, how much of it a reader has had, where that is more than this journal has indexed.
  using Bookmarks = std::map<std::filesystem::path, std::uint64_t>;
  // Visits what the other tasks of a cluster job have posted past the bookmarks, and moves those.
  void read_new_posts(ShardId id, Bookmarks& bookmarks, const Workspace::PostVisitor& visit) const;
  void sync() const;
  // Leaves the log whole and on disk, and lets nothing more be written. For use just before exit.
  void freeze() const;

  // The time that this process's workers have spent writing to it, and its merge reading from it.
  [[nodiscard]] double seconds_spent() const { return seconds_writing_ + work_.seconds_reading(); }

  // The index of this job's logs, with what this process has added.
  [[nodiscard]] const LoggedWork& work() const { return work_; }

 private:
  void read_log(const std::filesystem::path& path, const Comparison& compare);
  [[nodiscard]] bool is_spelt_as_ours(const RecordHeader& first) const;
  void append(RecordKind kind, ShardId id, std::uint32_t sequence, double seconds,
              std::string_view bytes);

  const JournalFolder& folder_;
  std::string identity_;  // The layout and the answers' versions, then the resolved config.
  std::uint64_t fingerprint_;
  LoggedWork work_;
  Bookmarks indexed_;
  std::vector<std::filesystem::path> conflicting_logs_;
  std::optional<std::string> conflict_;
  bool has_newer_format_ = false;
  std::vector<Damage> damage_;
  std::size_t task_count_ = 0;
  std::string latest_spelling_;  // Empty when it is `identity_`.
  std::filesystem::file_time_type latest_log_time_ = std::filesystem::file_time_type::min();
  std::unique_ptr<LogWriter> writer_;
  std::atomic<double> seconds_writing_ = 0;
};

}  // namespace gamesweep
