#include "runners/storage/chunk_encoder.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <stdexcept>

namespace gamesweep {
namespace {

constexpr std::size_t kTile = 16;
using TileRow = char __attribute__((vector_size(kTile)));

// Four perfect shuffles of its halves turn a tile's rows into its columns.
void transpose_tile(const char* from, std::size_t from_step, std::uint8_t* to,
                    std::size_t to_step) {
  std::array<TileRow, kTile> tile;
  for (std::size_t row = 0; row < kTile; ++row)
    std::memcpy(&tile[row], from + row * from_step, kTile);
#pragma GCC unroll 4
  for (int round = 0; round < 4; ++round) {
    const std::array<TileRow, kTile> old = tile;
    for (std::size_t row = 0; row < kTile / 2; ++row) {
      const TileRow a = old[row];
      const TileRow b = old[row + kTile / 2];
      tile[2 * row] =
          __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      tile[2 * row + 1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13,
                                                  29, 14, 30, 15, 31);
    }
  }
  for (std::size_t row = 0; row < kTile; ++row) std::memcpy(to + row * to_step, &tile[row], kTile);
}

// The first byte of every row, then the second, and so on.
void shuffle_bytes(const char* from, std::size_t rows, std::size_t width, std::uint8_t* to) {
  if (rows < kTile || width < kTile) {
    for (std::size_t byte = 0; byte < width; ++byte) {
      for (std::size_t row = 0; row < rows; ++row)
        *to++ = static_cast<std::uint8_t>(from[row * width + byte]);
    }
    return;
  }
  // The last tile each way overlaps the one before.
  for (std::size_t across = 0; across < width; across += kTile) {
    const std::size_t byte = std::min(across, width - kTile);
    for (std::size_t down = 0; down < rows; down += kTile) {
      const std::size_t row = std::min(down, rows - kTile);
      transpose_tile(from + row * width + byte, width, to + byte * rows + row, rows);
    }
  }
}

// Of big-endian words, in ones' complement: only zero comes to zero.
std::uint32_t fletcher32(std::span<const std::uint8_t> bytes) {
  const auto folded = [](std::uint32_t sum) { return (sum & 0xFFFF) + (sum >> 16); };
  const auto at = [&](std::size_t index) -> std::uint32_t {
    return index < bytes.size() ? bytes[index] : 0;
  };
  std::uint32_t words = 0;
  std::uint32_t sums = 0;
  for (std::size_t index = 0; index < bytes.size(); index += 2) {
    words = folded(words + (at(index) << 8 | at(index + 1)));
    sums = folded(sums + words);
  }
  return sums << 16 | words;
}

}  // namespace

ChunkEncoder::ChunkEncoder(std::size_t rows, std::size_t row_bytes)
    : row_bytes_(row_bytes),
      plain_(rows * row_bytes),
      shuffled_(plain_.size()),
      scratch_(ISAL_DEF_LVL1_SMALL),
      // Deflate adds five bytes to each 64 KiB that it cannot shrink.
      stored_(plain_.size() + plain_.size() / 1024 + 1024) {}

std::span<const std::uint8_t> ChunkEncoder::encode() {
  shuffle_bytes(plain_.data(), plain_.size() / row_bytes_, row_bytes_, shuffled_.data());
  isal_zstream stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = scratch_.data();
  stream.level_buf_size = static_cast<std::uint32_t>(scratch_.size());
  stream.gzip_flag = IGZIP_ZLIB;
  stream.next_in = shuffled_.data();
  stream.avail_in = static_cast<std::uint32_t>(shuffled_.size());
  stream.next_out = stored_.data();
  stream.avail_out = static_cast<std::uint32_t>(stored_.size() - sizeof(std::uint32_t));
  if (isal_deflate_stateless(&stream) != COMP_OK)
    throw std::logic_error("a chunk outgrew its room");
  const std::uint32_t checksum = fletcher32({stored_.data(), stream.total_out});
  std::memcpy(&stored_[stream.total_out], &checksum, sizeof checksum);
  return {stored_.data(), stream.total_out + sizeof checksum};
}

}  // namespace gamesweep
