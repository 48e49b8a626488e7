#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace gamesweep {

enum class Locking : std::uint8_t {
  taken,
  busy,
  unavailable,  // As on some NFS and Lustre mounts. Another process may or may not have the file.
};

// An open file. Every failure is a ResourceError that names it.
class File {
 public:
  // `flags` are those of open(2).
  File(std::filesystem::path path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::uint64_t size() const;
  // False once it has been removed or replaced.
  [[nodiscard]] bool has_its_name() const;
  // Returns false when the file ends too soon.
  bool read_at(std::uint64_t offset, void* into, std::size_t bytes) const;
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  void sync() const;
  // `operation` is that of flock(2). The lock lasts until the file is closed.
  Locking lock(int operation) const;

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int descriptor_;
};

// Gives a finished file its name, so that after a power cut the name holds the old file or the new.
void replace_file(const std::filesystem::path& finished, const std::filesystem::path& name);

// Makes its folder too. A reader finds the old text or the new.
void write_whole_file(const std::filesystem::path& name, std::string_view text);

// Differs between processes, even on different machines that share a folder.
std::string unique_suffix();

}  // namespace gamesweep
