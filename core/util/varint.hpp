#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/util/error.hpp"
#include "core/util/int128.hpp"

// Integers in as few bytes as they need: seven bits a byte, lowest first. Stored formats use this,
// so it may never change.
namespace gamesweep {

[[gnu::always_inline]] inline void put_count(std::string& bytes, Uint128 value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

// The sign goes in the lowest bit, so that small negative numbers stay short.
inline void put_signed(std::string& bytes, Int128 value) {
  put_count(bytes,
            value < 0 ? ~(static_cast<Uint128>(value) << 1) : static_cast<Uint128>(value) << 1);
}

// Throws ResourceError with `complaint` on bytes that those two did not write.
class ByteReader {
 public:
  ByteReader(std::string_view bytes, const char* complaint) : rest_(bytes), complaint_(complaint) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  void require(bool sound) const {
    if (!sound) complain();
  }

  std::string_view take(std::uint64_t count) {
    require(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint64_t count(std::uint64_t most = UINT64_MAX) {
    const Uint128 value = wide_count();
    require(value <= most);
    return static_cast<std::uint64_t>(value);
  }

  Int128 signed_number() {
    const Uint128 value = wide_count();
    return static_cast<Int128>((value & 1) != 0 ? ~(value >> 1) : value >> 1);
  }

 private:
  [[noreturn, gnu::noinline]] void complain() const { throw ResourceError(complaint_); }

  [[gnu::always_inline]] Uint128 wide_count() {
    const bool is_one_byte = !rest_.empty() && static_cast<unsigned char>(rest_[0]) < 0x80;
    return is_one_byte ? static_cast<unsigned char>(take(1)[0]) : long_count();
  }

  [[gnu::noinline]] Uint128 long_count() {
    Uint128 value = 0;
    for (int shift = 0;; shift += 7) {
      require(shift < 128);
      const auto byte = static_cast<unsigned char>(take(1)[0]);
      value |= Uint128{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
  }

  std::string_view rest_;
  const char* complaint_;
};

}  // namespace gamesweep
