#include "runners/engine/tiers/tier_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/mman.h>

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "runners/engine/file.hpp"
#include "runners/engine/tiers/tier_file.hpp"

namespace gamesweep {
namespace {

namespace fs = std::filesystem;

// Its file has no name, so nothing is left behind by a kill.
class FileSwap final : public Shelf::Swap {
 public:
  FileSwap(const fs::path& folder, std::uint64_t bytes)
      : file_(folder / (unique_suffix() + ".swap"), O_RDWR | O_CREAT | O_EXCL), bytes_(bytes) {
    fs::remove(file_.path());
    // Or else a full disk would show as a crash.
    int error = posix_fallocate(file_.descriptor(), 0, static_cast<off_t>(bytes));
    if (error == 0) {
      start_ = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_.descriptor(), 0);
      if (start_ == MAP_FAILED) error = errno;
    }
    if (error != 0) {
      throw ResourceError(
          fmt::format("a table that is larger than the memory needs {} of disk in {}: {}",
                      size_text(bytes), folder.string(), std::generic_category().message(error)));
    }
    madvise(start_, bytes, MADV_RANDOM);  // Reading ahead would bring in pages that nobody counts.
  }
  FileSwap(const FileSwap&) = delete;
  FileSwap& operator=(const FileSwap&) = delete;
  ~FileSwap() override { munmap(start_, bytes_); }

  [[nodiscard]] std::span<std::byte> bytes() const override {
    return {static_cast<std::byte*>(start_), bytes_};
  }

 private:
  File file_;
  std::size_t bytes_;
  void* start_ = nullptr;
};

// A lock whose file is gone afterwards. Without locks everyone goes on, and at worst repeats work.
class TierLock {
 public:
  TierLock(const fs::path& path, const std::function<void()>& before_waiting) {
    do {
      file_ = std::make_unique<File>(path, O_RDWR | O_CREAT);
      Locking outcome = file_->lock(LOCK_EX | LOCK_NB);
      if (outcome == Locking::busy) {
        before_waiting();
        outcome = file_->lock(LOCK_EX);
      }
      is_held_ = outcome == Locking::taken;
    } while (!file_->has_its_name());
  }
  TierLock(const TierLock&) = delete;
  TierLock& operator=(const TierLock&) = delete;
  ~TierLock() {
    std::error_code ignored;
    fs::remove(file_->path(), ignored);
  }

  [[nodiscard]] bool is_held() const { return is_held_; }

 private:
  std::unique_ptr<File> file_;
  bool is_held_ = false;
};

class LockedWriter final : public Shelf::Writer {
 public:
  LockedWriter(std::unique_ptr<TierLock> lock, std::function<std::unique_ptr<Writer>()> create)
      : lock_(std::move(lock)), create_(std::move(create)) {}

  void write(std::span<const std::byte> bytes, Workspace& workspace) override {
    file().write(bytes, workspace);
  }
  void finish(std::string_view summary, Workspace& workspace) override {
    file().finish(summary, workspace);
  }

 private:
  // Made late, so that a kill while the tier is solved leaves no part of a file.
  Writer& file() {
    if (!file_) file_ = create_();
    return *file_;
  }

  std::unique_ptr<TierLock> lock_;
  std::function<std::unique_ptr<Writer>()> create_;
  std::unique_ptr<Writer> file_;
};

class TierFolder final : public Shelf {
 public:
  TierFolder(ShelfRequest request, Activity* activity)
      : request_(std::move(request)), activity_(activity) {}

  std::unique_ptr<Item> find(const Label& label) override {
    const fs::path file = path_of(label);
    std::error_code ignored;
    if (!fs::exists(file, ignored)) return nullptr;
    std::unique_ptr<Item> item = open_tier(file, identity_of(label));
    if (activity_ == nullptr) return item;
    if (item) {
      ++activity_->tiers_read;
    } else if (damaged_.insert(file).second) {
      activity_->warn(file.string() + " is damaged, so that tier is solved again");
    }
    return item;
  }

  Turn find_or_make(const Label& label) override {
    if (auto item = find(label); item || activity_ == nullptr) return {std::move(item)};
    create_folder();
    const fs::path file = path_of(label);
    auto lock = std::make_unique<TierLock>(file.string() + ".lock", [&] {
      activity_->inform("Waiting for the tier " + in_quotes(label.name) +
                        ", which is being solved elsewhere");
    });
    if (auto item = find(label)) return {std::move(item)};
    ++activity_->tiers_solved;
    // Under a lock it has one name, and so replaces what a kill has left.
    const fs::path partial =
        file.string() + (lock->is_held() ? "" : "." + unique_suffix()) + ".partial";
    const auto create = [partial, file, identity = identity_of(label)] {
      return create_tier(partial, file, identity);
    };
    return {.writer = std::make_unique<LockedWriter>(std::move(lock), create)};
  }

  [[nodiscard]] std::uint64_t room() const override {
    return activity_ != nullptr ? request_.room : UINT64_MAX;
  }
  std::unique_ptr<Swap> make_swap(std::uint64_t bytes) override {
    create_folder();
    return std::make_unique<FileSwap>(request_.folder, bytes);
  }

 private:
  void create_folder() const {
    std::error_code error;
    fs::create_directories(request_.folder, error);
    if (!error) return;
    throw ResourceError("cannot create " + request_.folder.string() + ": " + error.message());
  }

  [[nodiscard]] Identity identity_of(const Label& label) const {
    return identify(label.is_general ? Identity() : request_.game, label.name, label.contents);
  }

  [[nodiscard]] fs::path path_of(const Label& label) const {
    std::string stem = abbreviated(request_.game_name, 40) + "-" + abbreviated(label.name, 40);
    std::ranges::replace_if(stem, [](char c) { return !is_letter(c) && !is_digit(c); }, '-');
    return request_.folder /
           fmt::format("{}-{:016x}.tier{}", stem, identity_of(label).high, kTierFormatVersion);
  }

  ShelfRequest request_;
  Activity* activity_;
  std::set<fs::path> damaged_;
};

}  // namespace

std::unique_ptr<Shelf> open_tier_folder(const ShelfRequest& request, Activity* activity) {
  return std::make_unique<TierFolder>(request, activity);
}

}  // namespace gamesweep
