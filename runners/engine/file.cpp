#include "runners/engine/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "core/util/error.hpp"

namespace gamesweep {

File::File(std::filesystem::path path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail("open");
}

File::~File() { close(descriptor_); }

void File::fail(std::string_view action) const {
  const std::string cause = std::generic_category().message(errno);
  throw ResourceError(fmt::format("cannot {} {}: {}", action, path_.string(), cause));
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("inspect");
  return static_cast<std::uint64_t>(status.st_size);
}

bool File::has_its_name() const {
  struct stat held{};
  struct stat named{};
  return fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

bool File::read_at(std::uint64_t offset, void* into, std::size_t bytes) const {
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t count = pread(descriptor_, static_cast<char*>(into) + done, bytes - done,
                                static_cast<off_t>(offset + done));
    if (count == 0) return false;
    if (count < 0 && errno != EINTR) fail("read");
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return true;
}

void File::write_at(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                                 static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) fail("write");
    if (count > 0) done += static_cast<std::size_t>(count);
  }
}

void File::sync() const {
  // Some file systems cannot sync a folder, and say EINVAL.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

Locking File::lock(int operation) const {
  while (flock(descriptor_, operation) != 0) {
    if (errno != EINTR) return errno == EWOULDBLOCK ? Locking::busy : Locking::unavailable;
  }
  return Locking::taken;
}

void replace_file(const std::filesystem::path& finished, const std::filesystem::path& name) {
  File(finished, O_RDWR).sync();
  std::error_code absent;
  const auto permissions = std::filesystem::status(name, absent).permissions();
  if (!absent) std::filesystem::permissions(finished, permissions, absent);
  std::filesystem::rename(finished, name);
  File(std::filesystem::absolute(name).parent_path(), O_RDONLY).sync();
}

void write_whole_file(const std::filesystem::path& name, std::string_view text) {
  std::filesystem::create_directories(name.parent_path());
  const std::filesystem::path partial = name.parent_path() / (unique_suffix() + ".partial");
  File(partial, O_WRONLY | O_CREAT | O_EXCL).write_at(0, text);
  replace_file(partial, name);
}

std::string unique_suffix() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}", entropy(), entropy());
}

}  // namespace gamesweep
