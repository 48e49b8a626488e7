#include "runners/engine/tiers/tier_file.hpp"

#include <fcntl.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

#include "core/util/error.hpp"
#include "runners/engine/file.hpp"

namespace gamesweep {
namespace {

struct TierHeader {
  std::array<char, 8> magic{'\x89', 'G', 'S', 'T', 'I', 'E', 'R', '\n'};
  std::uint32_t format_version = kTierFormatVersion;
  std::uint32_t block_bytes = Shelf::kBlock;
  Identity identity;

  bool operator==(const TierHeader&) const = default;
};

struct TierFooter {
  std::uint64_t bytes = 0;
  std::uint64_t summary_bytes = 0;
  std::uint64_t checksum = 0;  // Of all before it.
};

static_assert(std::endian::native == std::endian::little && sizeof(TierHeader) == 32);

using Checksum = std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)>;

Checksum new_checksum() {
  Checksum state(XXH3_createState(), XXH3_freeState);
  XXH3_64bits_reset(state.get());
  return state;
}

template <class T>
std::string_view raw_bytes(const T* items, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

class TierReader final : public Shelf::Item {
 public:
  explicit TierReader(const std::filesystem::path& path) : file_(path, O_RDONLY) {}

  bool load(const Identity& identity) {
    const std::uint64_t length = file_.size();
    TierHeader header;
    if (length < sizeof header + sizeof footer_ || !file_.read_at(0, &header, sizeof header) ||
        header != TierHeader{.identity = identity} ||
        !file_.read_at(length - sizeof footer_, &footer_, sizeof footer_) ||
        checksum_up_to(length - sizeof footer_.checksum) != footer_.checksum) {
      return false;
    }
    const std::uint64_t blocks = (footer_.bytes + Shelf::kBlock - 1) / Shelf::kBlock;
    if (blocks > length || footer_.summary_bytes > length) return false;
    summary_.resize(footer_.summary_bytes);
    starts_.resize(blocks + 1);
    const std::size_t index_bytes = starts_.size() * sizeof starts_[0];
    if (index_bytes + summary_.size() + sizeof footer_ > length) return false;
    const std::uint64_t summary_start = length - sizeof footer_ - summary_.size();
    return file_.read_at(summary_start, summary_.data(), summary_.size()) &&
           file_.read_at(summary_start - index_bytes, starts_.data(), index_bytes) &&
           std::ranges::is_sorted(starts_) && starts_.back() == summary_start - index_bytes;
  }

  [[nodiscard]] std::uint64_t size() const override { return footer_.bytes; }
  [[nodiscard]] const std::string& summary() const override { return summary_; }

  void read(std::uint64_t block, std::span<std::byte> into) const override {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(
        ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::string frame(starts_.at(block + 1) - starts_[block], '\0');
    if (!file_.read_at(starts_[block], frame.data(), frame.size()) ||
        ZSTD_decompressDCtx(context.get(), into.data(), into.size(), frame.data(), frame.size()) !=
            into.size()) {
      throw ResourceError(file_.path().string() +
                          " was damaged during the run; run the same command again to repair it");
    }
  }

 private:
  [[nodiscard]] std::uint64_t checksum_up_to(std::uint64_t end) const {
    const Checksum sum = new_checksum();
    std::string buffer(std::min<std::uint64_t>(end, 1 << 18), '\0');
    for (std::uint64_t done = 0; done < end; done += buffer.size()) {
      buffer.resize(std::min<std::uint64_t>(buffer.size(), end - done));
      if (!file_.read_at(done, buffer.data(), buffer.size())) break;
      XXH3_64bits_update(sum.get(), buffer.data(), buffer.size());
    }
    return XXH3_64bits_digest(sum.get());
  }

  File file_;
  TierFooter footer_;
  std::vector<std::uint64_t> starts_;  // Of each block's frame, and then the end of the last.
  std::string summary_;
};

class TierWriter final : public Shelf::Writer {
 public:
  TierWriter(const std::filesystem::path& partial, std::filesystem::path name,
             const Identity& identity)
      : file_(partial, O_WRONLY | O_CREAT | O_TRUNC), name_(std::move(name)) {
    const TierHeader header{.identity = identity};
    append(raw_bytes(&header));
  }
  TierWriter(const TierWriter&) = delete;
  TierWriter& operator=(const TierWriter&) = delete;
  ~TierWriter() override {
    std::error_code ignored;
    if (!is_finished_) std::filesystem::remove(file_.path(), ignored);
  }

  // Only the last may be other than a whole number of blocks.
  void write(std::span<const std::byte> bytes, Workspace& workspace) override {
    constexpr std::size_t kBlocksAtOnce = 16;
    waiting_.append(raw_bytes(bytes.data(), bytes.size()));
    footer_.bytes += bytes.size();
    if (waiting_.size() >= kBlocksAtOnce * Shelf::kBlock) compress(workspace);
  }

  // It is not flushed to disk first: the checksum finds what a power cut leaves.
  void finish(std::string_view summary, Workspace& workspace) override {
    compress(workspace);
    starts_.push_back(end_);
    append(raw_bytes(starts_.data(), starts_.size()));
    append(summary);
    footer_.summary_bytes = summary.size();
    append(raw_bytes(&footer_).substr(0, offsetof(TierFooter, checksum)));
    footer_.checksum = XXH3_64bits_digest(checksum_.get());
    append(raw_bytes(&footer_.checksum));
    std::filesystem::rename(file_.path(), name_);
    is_finished_ = true;
  }

 private:
  void compress(Workspace& workspace) {
    std::vector<std::string> frames((waiting_.size() + Shelf::kBlock - 1) / Shelf::kBlock);
    workspace.for_each(frames.size(), [&](std::size_t i) {
      frames[i] = frame_of(std::string_view(waiting_).substr(i * Shelf::kBlock, Shelf::kBlock));
    });
    for (const std::string& frame : frames) {
      starts_.push_back(end_);
      append(frame);
    }
    waiting_.clear();
  }

  static std::string frame_of(std::string_view block) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
        ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(block.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), frame.size(), block.data(), block.size());
    if (ZSTD_isError(size) != 0) {
      throw ResourceError(std::string("cannot compress a tier: ") + ZSTD_getErrorName(size));
    }
    return frame.substr(0, size);
  }

  void append(std::string_view bytes) {
    file_.write_at(end_, bytes);
    XXH3_64bits_update(checksum_.get(), bytes.data(), bytes.size());
    end_ += bytes.size();
  }

  File file_;
  std::filesystem::path name_;
  Checksum checksum_ = new_checksum();
  std::uint64_t end_ = 0;
  std::string waiting_;
  std::vector<std::uint64_t> starts_;
  TierFooter footer_;
  bool is_finished_ = false;
};

}  // namespace

std::unique_ptr<Shelf::Item> open_tier(const std::filesystem::path& file,
                                       const Identity& identity) {
  auto reader = std::make_unique<TierReader>(file);
  return reader->load(identity) ? std::move(reader) : nullptr;
}

std::unique_ptr<Shelf::Writer> create_tier(const std::filesystem::path& partial,
                                           const std::filesystem::path& file,
                                           const Identity& identity) {
  return std::make_unique<TierWriter>(partial, file, identity);
}

}  // namespace gamesweep
