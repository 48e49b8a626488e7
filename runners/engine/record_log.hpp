#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runners/engine/file.hpp"

// A file of checksummed records that one process appends to. See docs/formats.md.
namespace gamesweep {

enum class RecordKind : std::uint16_t {
  config = 1,
  rows = 2,
  last_rows = 3,
  step = 4,  // No longer written.
  points = 5,
  post = 6,
  last_recut_rows = 7,  // In place of last_rows. See Shard::has_second_cut.
};

struct RecordHeader {
  static constexpr std::uint32_t kMagic = 0x4A534789;  // "\x89GSJ"
  static constexpr std::uint16_t kFormatVersion = 3;

  std::uint32_t magic = kMagic;
  std::uint16_t format_version = kFormatVersion;
  RecordKind kind = RecordKind::config;
  std::uint64_t fingerprint = 0;
  std::uint32_t experiment = 0;
  std::uint32_t sequence = 0;
  std::uint64_t shard = 0;
  std::uint64_t microseconds = 0;  // Since the shard began.
  std::uint64_t payload_bytes = 0;
  std::uint32_t payload_checksum = 0;
  std::uint32_t header_checksum = 0;
};

struct Record {
  RecordHeader header;
  std::uint64_t payload_offset = 0;

  [[nodiscard]] std::uint64_t end() const { return payload_offset + header.payload_bytes; }
};

class LogWriter {
 public:
  // The file must not exist.
  explicit LogWriter(const std::filesystem::path& path);

  // Fills in the size and checksums. Thread-safe. After a failure the file ends as it did before.
  Record append(RecordHeader header, std::string_view payload);
  void sync() const { file_.sync(); }
  // Waits for a record that is being written, and lets no other begin. For use just before exit.
  void freeze() { mutex_.lock(); }

 private:
  File file_;
  std::mutex mutex_;
  std::uint64_t end_ = 0;
};

// Whether a LogWriter has the file. False where the file system has no locks.
bool is_being_written(const std::filesystem::path& path);

// From the log's first header, if that is sound and anything follows its record.
std::optional<std::uint64_t> fingerprint_of_work(const std::filesystem::path& path);

struct LogContents {
  std::vector<Record> records;        // Those whose checksums hold.
  std::vector<std::uint64_t> damage;  // The offset of each stretch that holds no sound record.
};

// Damage costs only the records that it touches: the scan finds the next sound one.
LogContents scan_log(const File& file, std::uint64_t from = 0);
// Reads into `header.payload_bytes` bytes, and throws ResourceError if they have since changed.
void read_payload(const File& file, const Record& record, void* into);
std::string payload_of(const File& file, const Record& record);

}  // namespace gamesweep
