#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gamesweep {

// Does the work of HDF5's shuffle, deflate and fletcher32 filters, in that order. It is quicker
// than they are, and calls no HDF5, so that any thread may run it.
class ChunkEncoder {
 public:
  ChunkEncoder(std::size_t rows, std::size_t row_bytes);

  // Room for the rows of one chunk.
  std::span<char> rows() { return plain_; }
  // The chunk as it is stored. It lasts until the next call.
  std::span<const std::uint8_t> encode();

 private:
  std::size_t row_bytes_;
  std::vector<char> plain_;
  std::vector<std::uint8_t> shuffled_;
  std::vector<std::uint8_t> scratch_;
  std::vector<std::uint8_t> stored_;
};

}  // namespace gamesweep
