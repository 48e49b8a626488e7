#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Impartial games on heaps, in which whoever cannot move loses.
namespace gamesweep::heaps {

using NimValue = std::uint16_t;

inline constexpr std::uint32_t kMostTaken = 1'000'000;

// Each list has the numbers of counters that a move may take, rising.
struct Rules {
  // An octal code such as 0.77 or 4.07, or "grundy". Throws InputError.
  static Rules of_code(std::string_view code);
  static Rules of_subtraction(std::vector<std::uint32_t> set);

  [[nodiscard]] std::uint32_t most_taken() const;

  std::string name;
  std::vector<std::uint32_t> leaving_none;
  std::vector<std::uint32_t> leaving_one;
  std::vector<std::uint32_t> leaving_two;
  bool needs_unequal = false;  // The two heaps must differ, as in Grundy's game.
};

// The codes that a pattern stands for, in order: each ? is any digit. Throws InputError past
// `most`.
std::vector<std::string> codes_matching(std::string_view pattern, std::size_t most);

}  // namespace gamesweep::heaps
