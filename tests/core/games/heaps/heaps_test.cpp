#include <gtest/gtest.h>

#include <algorithm>

#include "core/games/heaps/nim_sequence.hpp"
#include "core/games/heaps/period.hpp"

namespace gamesweep::heaps {
namespace {

std::vector<NimValue> sparse_values(const Rules& rules, std::size_t count) {
  std::vector<NimValue> values{0};
  SparseSpace sparse(rules);
  while (values.size() < count) values.push_back(static_cast<NimValue>(sparse.next_value(values)));
  return values;
}

void expect_plain_values(const std::string& code, std::size_t count, std::size_t stride) {
  const Rules rules = Rules::of_code(code);
  const std::vector<NimValue> values = sparse_values(rules, count);
  for (std::size_t heap = 1; heap < count; heap += stride) {
    ASSERT_EQ(values[heap], plain_next_value(rules, std::span(values).first(heap)))
        << code << ' ' << heap;
  }
}

TEST(SparseSpace, GivesWhatEveryMoveDoes) {
  for (const std::string& code : codes_matching("?.??", 128)) expect_plain_values(code, 700, 1);
  for (const char* code :
       {"grundy", "0.16", "0.56", "0.127", "0.104", "0.106", "0.376", "0.6", "4.045"}) {
    expect_plain_values(code, 40'000, 97);
  }
}

TEST(Period, OnceProvedGoesOnAndIsTheLeast) {
  std::size_t proved = 0;
  for (const std::string& code : codes_matching("?.???", 1024)) {
    const Rules rules = Rules::of_code(code);
    const std::vector<NimValue> values = sparse_values(rules, 500);
    const std::optional<Period> period = proved_period(rules, std::span(values).first(200));
    if (!period) continue;
    ++proved;
    const auto [length, start, proved_at] = *period;
    const auto repeats_from = [&](std::size_t first, std::size_t shift) {
      return std::ranges::equal(std::span(values).subspan(first + shift),
                                std::span(values).subspan(first, values.size() - first - shift));
    };
    EXPECT_TRUE(repeats_from(start, length)) << code;
    EXPECT_TRUE(start == 0 || !repeats_from(start - 1, length)) << code;
    for (std::size_t shorter = 1; shorter < length; ++shorter)
      EXPECT_FALSE(repeats_from(start, shorter)) << code;
    EXPECT_TRUE(proved_period(rules, std::span(values).first(proved_at + 1))) << code;
    EXPECT_FALSE(proved_period(rules, std::span(values).first(proved_at))) << code;
  }
  EXPECT_GT(proved, 400U);
}

}  // namespace
}  // namespace gamesweep::heaps
