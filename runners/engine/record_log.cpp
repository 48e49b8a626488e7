#include "runners/engine/record_log.hpp"

#include <fcntl.h>
#include <isa-l/crc.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <optional>

#include "core/util/error.hpp"

namespace gamesweep {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(RecordHeader) == 56);
using HeaderBytes = std::array<char, sizeof(RecordHeader)>;

constexpr std::size_t kBlock = std::size_t{1} << 20;

std::uint32_t checksum(const void* bytes, std::size_t count, std::uint32_t so_far = 0) {
  return crc32_gzip_refl(so_far, static_cast<const unsigned char*>(bytes), count);
}

std::uint32_t checksum_of(const RecordHeader& header) {
  return checksum(&header, offsetof(RecordHeader, header_checksum));
}

std::optional<RecordHeader> header_at(const File& file, std::uint64_t offset) {
  RecordHeader header;
  if (!file.read_at(offset, &header, sizeof header) || header.magic != RecordHeader::kMagic ||
      header.header_checksum != checksum_of(header)) {
    return std::nullopt;
  }
  return header;
}

bool payload_holds(const File& file, const Record& record, std::string& buffer) {
  std::uint32_t sum = 0;
  for (std::uint64_t done = 0; done < record.header.payload_bytes; done += kBlock) {
    buffer.resize(std::min<std::uint64_t>(kBlock, record.header.payload_bytes - done));
    if (!file.read_at(record.payload_offset + done, buffer.data(), buffer.size())) return false;
    sum = checksum(buffer.data(), buffer.size(), sum);
  }
  return sum == record.header.payload_checksum;
}

// The next offset from `from` at which a sound header stands, or `end`.
std::uint64_t next_header(const File& file, std::uint64_t from, std::uint64_t end,
                          std::string& buffer) {
  constexpr auto kMagic = std::bit_cast<std::array<char, 4>>(RecordHeader::kMagic);
  const std::string_view magic(kMagic.data(), kMagic.size());
  for (; from < end; from += kBlock) {
    buffer.resize(std::min<std::uint64_t>(kBlock + magic.size(), end - from));
    if (!file.read_at(from, buffer.data(), buffer.size())) break;
    for (std::size_t at = buffer.find(magic); at != std::string::npos;
         at = buffer.find(magic, at + 1)) {
      if (header_at(file, from + at)) return from + at;
    }
  }
  return end;
}

}  // namespace

LogWriter::LogWriter(const std::filesystem::path& path) : file_(path, O_WRONLY | O_CREAT | O_EXCL) {
  file_.lock(LOCK_EX | LOCK_NB);
}

bool is_being_written(const std::filesystem::path& path) {
  try {
    return File(path, O_RDONLY).lock(LOCK_SH | LOCK_NB) == Locking::busy;
  } catch (const ResourceError&) {
    return false;  // It is gone.
  }
}

std::optional<std::uint64_t> fingerprint_of_work(const std::filesystem::path& path) {
  try {
    const File file(path, O_RDONLY);
    const std::optional<RecordHeader> first = header_at(file, 0);
    if (first && file.size() > sizeof *first + first->payload_bytes) return first->fingerprint;
  } catch (const ResourceError&) {
    if (std::filesystem::exists(path)) throw;
  }
  return std::nullopt;
}

Record LogWriter::append(RecordHeader header, std::string_view payload) {
  header.payload_bytes = payload.size();
  header.payload_checksum = checksum(payload.data(), payload.size());
  header.header_checksum = checksum_of(header);
  const auto header_bytes = std::bit_cast<HeaderBytes>(header);

  const std::scoped_lock lock(mutex_);
  const Record record{header, end_ + sizeof header};
  try {
    file_.write_at(end_, {header_bytes.data(), header_bytes.size()});
    file_.write_at(record.payload_offset, payload);
  } catch (const ResourceError&) {
    // If this fails too, the torn record is found and dropped by the next scan.
    [[maybe_unused]] const int status = ftruncate(file_.descriptor(), static_cast<off_t>(end_));
    throw;
  }
  end_ = record.payload_offset + payload.size();
  return record;
}

LogContents scan_log(const File& file, std::uint64_t from) {
  LogContents contents;
  std::string buffer;
  const std::uint64_t end = file.size();
  for (std::uint64_t offset = from; offset < end;) {
    const std::optional<RecordHeader> header = header_at(file, offset);
    if (!header || header->payload_bytes > end - std::min(end, offset + sizeof *header)) {
      contents.damage.push_back(offset);
      offset = next_header(file, offset + 1, end, buffer);
      continue;
    }
    const Record record{*header, offset + sizeof *header};
    if (payload_holds(file, record, buffer)) {
      contents.records.push_back(record);
    } else {
      contents.damage.push_back(offset);
    }
    offset = record.end();
  }
  return contents;
}

void read_payload(const File& file, const Record& record, void* into) {
  const std::size_t bytes = record.header.payload_bytes;
  if (!file.read_at(record.payload_offset, into, bytes) ||
      checksum(into, bytes) != record.header.payload_checksum) {
    throw ResourceError(file.path().string() +
                        " was damaged during the run; run the same command again to repair it");
  }
}

std::string payload_of(const File& file, const Record& record) {
  std::string bytes(record.header.payload_bytes, '\0');
  read_payload(file, record, bytes.data());
  return bytes;
}

}  // namespace gamesweep
