#include "runners/engine/journal_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "core/util/error.hpp"

namespace gamesweep {

namespace fs = std::filesystem;

namespace {

constexpr const char* kTiersFolder = "tiers";

JournalFolder::Paths entries_of(const fs::path& folder) {
  JournalFolder::Paths entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

JournalFolder::Paths files_ending(const fs::path& folder, const std::string& extension) {
  JournalFolder::Paths files = entries_of(folder);
  std::erase_if(files, [&](const fs::path& file) { return file.extension() != extension; });
  return files;
}

void remove_quietly(const fs::path& path) {
  std::error_code ignored;
  if (path.filename() == kTiersFolder) {
    fs::remove_all(path, ignored);
  } else {
    fs::remove(path, ignored);
  }
}

}  // namespace

fs::path JournalFolder::path_for(const fs::path& result) { return result.string() + ".journal"; }

JournalFolder::Paths JournalFolder::logs_in(const fs::path& journal) {
  return files_ending(journal, ".log");
}

JournalFolder::Paths JournalFolder::stages_in(const fs::path& journal) {
  return files_ending(journal, ".journal");
}

JournalFolder::JournalFolder(const fs::path& result, Access access)
    : path_(path_for(result)), access_(access) {
  if (access_ == Access::read_only) return;
  // A run that is finishing removes the folder and its lock file, perhaps between our steps.
  for (int attempt = 0; !try_to_hold(); ++attempt) {
    if (attempt == 100) throw ResourceError("cannot lock " + path_.string());
  }
  if (is_exclusive()) remove_leftovers();
}

bool JournalFolder::try_to_hold() {
  const auto create = [&](const fs::path& file) -> std::unique_ptr<File> {
    try {
      return std::make_unique<File>(file, O_RDWR | O_CREAT);
    } catch (const ResourceError&) {
      if (fs::exists(path_)) throw;
      return nullptr;
    }
  };
  fs::create_directories(path_);
  lock_ = create(path_ / "lock");
  if (!lock_) return false;
  const Locking outcome = lock_->lock((is_exclusive() ? LOCK_EX : LOCK_SH) | LOCK_NB);
  if (outcome == Locking::busy) {
    throw ResourceError("another run is using " + path_.string() +
                        "; wait for it to end, or choose another file with -o");
  }
  lacks_locks_ = outcome == Locking::unavailable;
  if (!lock_->has_its_name()) return false;
  // Even with a lock, since another machine may mount the folder without them.
  claim_ = path_ / Claim{Maker::current(), is_exclusive(), !lacks_locks_}.new_file_name();
  return create(claim_) != nullptr;
}

JournalFolder::~JournalFolder() {
  withdraw_claim();
  if (!is_exclusive()) return;
  remove_leftovers();
  if (!logs().empty() || !rivals().empty()) return;
  remove_quietly(tiers_path());
  remove_quietly(lock_->path());
  lock_.reset();  // NFS keeps an open file in the folder under another name.
  remove_quietly(path_);
}

void JournalFolder::withdraw_claim() const {
  if (!claim_.empty()) remove_quietly(claim_);
}

fs::path JournalFolder::new_log_path(const std::string& writer) const {
  return path_ / (writer + Maker::current().new_stem() + ".log");
}

fs::path JournalFolder::tiers_path() const { return path_ / kTiersFolder; }

fs::path JournalFolder::new_result_path() const {
  return path_ / ("result-" + Maker::current().new_stem() + ".partial");
}

std::unique_ptr<File> JournalFolder::wait_for_turn(
    const std::function<void()>& before_waiting) const {
  auto turn = std::make_unique<File>(path_ / "turn", O_RDWR | O_CREAT);
  if (turn->lock(LOCK_EX | LOCK_NB) == Locking::busy) {
    before_waiting();
    turn->lock(LOCK_EX);
  }
  return turn;
}

std::vector<Claim> JournalFolder::rivals() const {
  std::vector<Claim> claims;
  for (const fs::path& file : files_ending(path_, Claim::kExtension)) {
    const std::optional<Claim> claim = Claim::of(file);
    if (claim && file != claim_ && (lacks_locks_ || !claim->has_lock) &&
        !claim->maker.has_ended()) {
      claims.push_back(*claim);
    }
  }
  return claims;
}

bool JournalFolder::is_accounted_for(const fs::path& file) const {
  return !lacks_locks_ || Maker::of(file).has_value();
}

bool JournalFolder::may_be_in_use(const fs::path& log) const {
  return !is_accounted_for(log) || std::ranges::any_of(rivals(), [&](const Claim& rival) {
    return rival.is_exclusive || rival.maker == Maker::of(log);
  });
}

// A process makes its claim before its files. So these two list the files before the claims, and
// remove only what they have listed.

void JournalFolder::remove_leftovers() const {
  const Paths files = entries_of(path_);
  const std::vector<Claim> others = rivals();
  for (const fs::path& file : files) {
    const bool is_work = file.extension() != ".partial" && file.extension() != Claim::kExtension;
    if (is_work || file == claim_ || !is_accounted_for(file)) continue;
    const auto made_it = [&](const Claim& rival) { return rival.maker == Maker::of(file); };
    if (std::ranges::none_of(others, made_it)) remove_quietly(file);
  }
}

bool JournalFolder::remove_logs(const std::function<bool(const fs::path&)>& is_spent) const {
  const Paths job_logs = logs();
  Paths of_stages;
  for (const fs::path& stage : stages_in(path_)) {
    for (fs::path& file : entries_of(stage)) of_stages.push_back(std::move(file));
    of_stages.push_back(stage);
  }
  withdraw_claim();  // Or two runs that end together would each leave it all to the other.
  if (!rivals().empty()) return false;  // They may be counting on any log.

  const auto is_kept = [&](const fs::path& file) {
    return file.extension() == ".log" && !is_accounted_for(file);
  };
  bool keeps_any = std::ranges::any_of(of_stages, is_kept);
  for (const fs::path& log : job_logs) {
    if (is_kept(log) || !is_spent(log)) {
      keeps_any = true;
    } else {
      remove_quietly(log);
    }
  }
  if (!keeps_any) std::ranges::for_each(of_stages, remove_quietly);
  return !keeps_any;
}

}  // namespace gamesweep
