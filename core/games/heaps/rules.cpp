#include "core/games/heaps/rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep::heaps {

Rules Rules::of_code(std::string_view code) {
  constexpr std::size_t kMostDigits = 1000;
  if (same_name(code, "grundy"))
    return {.name = "grundy", .leaving_two = {0}, .needs_unequal = true};
  Rules rules{std::string(trimmed(code))};
  if (const std::size_t dot = rules.name.find("·"); dot < rules.name.size())
    rules.name.replace(dot, std::string_view("·").size(), ".");
  if (rules.name.starts_with('.')) rules.name.insert(0, "0");
  if (!(rules.name.starts_with("0.") || rules.name.starts_with("4.")) ||
      rules.name.find_first_not_of("01234567", 2) < rules.name.size()) {
    throw InputError(
        in_quotes(code) +
        R"( is not an octal code: write "0." or "4." and then digits from 0 to 7, as in "0.77"; or "grundy")");
  }
  if (rules.name.size() > kMostDigits + 2)
    throw InputError("the code is past the limit of " + counted(kMostDigits, "digit"));
  if (rules.name[0] == '4') rules.leaving_two.push_back(0);
  for (std::uint32_t taken = 1; taken + 1 < rules.name.size(); ++taken) {
    const int digit = rules.name[taken + 1] - '0';
    if ((digit & 1) != 0) rules.leaving_none.push_back(taken);
    if ((digit & 2) != 0) rules.leaving_one.push_back(taken);
    if ((digit & 4) != 0) rules.leaving_two.push_back(taken);
  }
  return rules;
}

Rules Rules::of_subtraction(std::vector<std::uint32_t> set) {
  std::ranges::sort(set);
  set.erase(std::unique(set.begin(), set.end()), set.end());
  return {fmt::format("{{{}}}", fmt::join(set, ",")), set, set};
}

std::uint32_t Rules::most_taken() const {
  std::uint32_t most = 0;
  for (const auto* list : {&leaving_none, &leaving_one, &leaving_two})
    most = std::max(most, list->empty() ? 0 : list->back());
  return most;
}

std::vector<std::string> codes_matching(std::string_view pattern, std::size_t most) {
  std::vector<std::string> codes{std::string(pattern)};
  const std::size_t point = pattern.find('.');
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '?') continue;
    const std::string_view digits = at < point ? "04" : "01234567";
    if (codes.size() * digits.size() > most)
      throw InputError(in_quotes(pattern) + " is past the limit of " + counted(most, "game"));
    for (std::string& code : std::exchange(codes, {})) {
      for (const char digit : digits) codes.push_back(code.replace(at, 1, 1, digit));
    }
  }
  return codes;
}

}  // namespace gamesweep::heaps
