#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace gamesweep {

// A key of kind = "solve" that tunes the algorithms that list it. It sweeps, and is a column.
// Every value is an integer, and 0 is off.
struct Switch {
  enum class Type : std::uint8_t { flag, count, choice };

  std::string_view name;
  Type type;
  std::int64_t usual;
  std::string_view help;
  std::string_view column_help;
  std::span<const std::string_view> choices;
  const Switch* needs = nullptr;  // It is off whenever that one is.
  // False for a new switch, which must leave the journals of configs that do not use it as they
  // are.
  bool is_always_a_column = false;
  // For a new switch of an old algorithm, likewise: it is a column only where it is given.
  bool is_column_only_if_given = false;
  std::int64_t most = std::int64_t{1} << 40;  // Of a count.
};

using Switches = std::span<const Switch* const>;

// A value for each switch. Those that were never set are off.
class Tuning {
 public:
  [[nodiscard]] std::int64_t operator[](const Switch& key) const {
    if (key.needs != nullptr && (*this)[*key.needs] == 0) return 0;
    for (const auto& [each, value] : values_) {
      if (each == &key) return value;
    }
    return 0;
  }
  [[nodiscard]] bool is_on(const Switch& key) const { return (*this)[key] != 0; }

  // Once for each switch.
  void set(const Switch& key, std::int64_t value) { values_.emplace_back(&key, value); }

 private:
  std::vector<std::pair<const Switch*, std::int64_t>> values_;
};

}  // namespace gamesweep
