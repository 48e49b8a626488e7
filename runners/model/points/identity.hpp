#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/options/value.hpp"

struct XXH3_state_s;

namespace gamesweep {

// A hash of all that some work depends on. Both sides of a comparison are made by one program,
// from their configs. Only kept tiers store one, so the way of hashing may not change.
struct Identity {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  auto operator<=>(const Identity&) const = default;
};

class IdentityHasher {
 public:
  IdentityHasher();

  void add(std::string_view text);
  void add(const Identity& part) { add_bytes(&part, sizeof part); }
  // Not its place, nor its own name.
  void add(const Value& value);
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void add(Number number) {
    const auto word = static_cast<std::uint64_t>(number);
    add_bytes(&word, sizeof word);
  }
  template <class Part>
  void add(const std::optional<Part>& part) {
    add(part.has_value());
    if (part) add(*part);
  }
  template <class Part>
  void add(const std::vector<Part>& parts) {
    add(parts.size());
    for (const Part& part : parts) add(part);
  }

  [[nodiscard]] Identity identity() const;

 private:
  void add_bytes(const void* bytes, std::size_t count);

  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

// identify("census", game, depth)
template <class... Parts>
Identity identify(const Parts&... parts) {
  IdentityHasher hasher;
  (hasher.add(parts), ...);
  return hasher.identity();
}

}  // namespace gamesweep
