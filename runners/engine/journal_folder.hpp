#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "runners/engine/file.hpp"
#include "runners/engine/journal_claim.hpp"

namespace gamesweep {

// The folder FILE.journal, held for as long as this lives. No two processes ever write one file in
// it, so they can harm each other only by removing files. Locks keep them apart. Where there are
// none they all go on, and a file stays unless the claims show that nobody can be using it.
class JournalFolder {
 public:
  enum class Access : std::uint8_t {
    read_only,  // Creates and locks nothing. The folder need not exist.
    shared,     // For the tasks of a cluster job.
    exclusive,  // For whoever may write the result.
  };
  using Paths = std::vector<std::filesystem::path>;

  static std::filesystem::path path_for(const std::filesystem::path& result);
  // These two take a journal's path, which need not exist.
  static Paths logs_in(const std::filesystem::path& journal);
  static Paths stages_in(const std::filesystem::path& journal);

  // Creates the folder. Throws ResourceError when another run has locked it.
  JournalFolder(const std::filesystem::path& result, Access access);
  JournalFolder(const JournalFolder&) = delete;
  JournalFolder& operator=(const JournalFolder&) = delete;
  // With exclusive access, removes unfinished results, and the folder too if it has no logs.
  ~JournalFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool is_exclusive() const { return access_ == Access::exclusive; }
  [[nodiscard]] bool lacks_locks() const { return lacks_locks_; }
  [[nodiscard]] Paths logs() const { return logs_in(path_); }
  [[nodiscard]] std::filesystem::path new_log_path(const std::string& writer) const;
  [[nodiscard]] std::filesystem::path new_result_path() const;
  // For the tables of experiments that name no folder. It goes with the last log.
  [[nodiscard]] std::filesystem::path tiers_path() const;
  // Waits until no other holder of the folder has a turn, calling `before_waiting` if one has. The
  // turn lasts as long as the file is kept. Without locks, nobody waits.
  [[nodiscard]] std::unique_ptr<File> wait_for_turn(
      const std::function<void()>& before_waiting) const;

  // Whether a process that no lock would reveal may be writing the log, or merging from it.
  [[nodiscard]] bool may_be_in_use(const std::filesystem::path& log) const;
  // Removes the spent logs, and if that is all of them the journals of stages, which are folders
  // inside this one. Returns false if any has to stay. Needs exclusive access.
  bool remove_logs(const std::function<bool(const std::filesystem::path&)>& is_spent) const;
  // Tells other processes that this one will use the folder no more.
  void withdraw_claim() const;

 private:
  bool try_to_hold();
  // The claims of other processes that may be running, and that this one's lock says nothing of.
  [[nodiscard]] std::vector<Claim> rivals() const;
  // Whether the lock or the file's name can show that its maker is done with it.
  [[nodiscard]] bool is_accounted_for(const std::filesystem::path& file) const;
  void remove_leftovers() const;

  std::filesystem::path path_;
  Access access_;
  std::unique_ptr<File> lock_;
  bool lacks_locks_ = false;
  std::filesystem::path claim_;
};

}  // namespace gamesweep
