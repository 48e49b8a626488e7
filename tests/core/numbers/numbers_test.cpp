#include <gtest/gtest.h>

#include <cmath>

#include "core/numbers/dyadic.hpp"
#include "core/numbers/multiset.hpp"
#include "core/numbers/rational.hpp"
#include "core/util/random.hpp"
#include "tests/support/refusal.hpp"

namespace gamesweep {
namespace {

using testing_support::refuses;

TEST(Dyadic, AgreesWithFloat64WhereThatIsExact) {
  Random random(1);
  const auto any = [&] {
    return Dyadic::fraction(random.between(-5000, 5000), random.between(0, 12));
  };
  for (int trial = 0; trial < 5000; ++trial) {
    const Dyadic a = any();
    const Dyadic b = any();
    ASSERT_EQ((a + b).exact_double(), a.exact_double() + b.exact_double());
    ASSERT_EQ((a - b).exact_double(), a.exact_double() - b.exact_double());
    ASSERT_EQ((a * b).exact_double(), a.exact_double() * b.exact_double());
    ASSERT_EQ(a < b, a.exact_double() < b.exact_double());
    ASSERT_EQ(a.floor().exact_double(), std::floor(a.exact_double()));
  }
}

TEST(Dyadic, IsRightOrRefusedAtItsLimits) {
  const Dyadic huge = Dyadic::fraction(Int128{1} << 120, 0);
  const Dyadic tiny = Dyadic::fraction(1, 120);
  EXPECT_EQ((Dyadic(INT64_MAX) + 1).text(), "9223372036854775808");
  EXPECT_EQ((-huge).text(), "-1329227995784915872903807060280344576");
  EXPECT_TRUE(tiny < huge && -huge < -tiny);
  EXPECT_TRUE(refuses([&] { return huge + 1; }, "overflow"));
  EXPECT_TRUE(refuses([&] { return huge + tiny; }, "overflow"));
  EXPECT_TRUE(refuses([&] { return huge * huge; }, "overflow"));
  EXPECT_TRUE(refuses([&] { return tiny.half(); }, "overflow"));
  EXPECT_TRUE(
      refuses([] { return Dyadic((std::int64_t{1} << 53) + 1).exact_double(); }, "float64"));
}

TEST(Rational, ReadsDecimalsAndRoundsDown) {
  EXPECT_TRUE(Rational::from_decimal("0.1250") == Rational(1, 8));
  EXPECT_TRUE(Rational::from_decimal("0.00000000023283064365386962890625") ==
              Rational(1, Int128{1} << 32));
  EXPECT_FALSE(Rational::from_decimal("1.2.3"));
  EXPECT_FALSE(Rational::from_decimal("."));
  EXPECT_TRUE(Rational(-7, 2).floor() == -4 && Rational(7, 2).floor() == 3 &&
              Rational(6, -2).floor() == -3);
}

TEST(Rational, ComparesFractionsWhoseCrossProductsOverflow) {
  const Int128 large = Int128{1} << 100;
  EXPECT_TRUE(Rational(large - 1, large) < Rational(large, large + 1));
  EXPECT_FALSE(Rational(large, large + 1) < Rational(large - 1, large));
  EXPECT_TRUE(Rational(-large, large + 1) < Rational(1 - large, large));
  EXPECT_FALSE(Rational(large, large + 1) < Rational(large, large + 1));
}

TEST(Multiset, RanksFollowTheOrderOfEnumeration) {
  std::vector<std::size_t> items(4);
  std::uint64_t rank = 0;
  do {
    ASSERT_EQ(rank_of_multiset(7, items), rank);
    ASSERT_EQ(nth_multiset(7, 4, rank++), items);
  } while (next_multiset(7, items));
  EXPECT_EQ(rank, 210U);
  EXPECT_EQ(count_multisets(16, 8), 980'628U / 2);
  EXPECT_FALSE(count_multisets(1000, 100));
}

}  // namespace
}  // namespace gamesweep
