#include "core/numbers/dyadic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/util/hash.hpp"

namespace gamesweep {
namespace {

// `value` must not be zero.
int trailing_zeros(Int128 value) {
  const auto low = static_cast<std::uint64_t>(value);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<std::uint64_t>(value >> 64));
}

Int128 shifted_up(Int128 value, int bits) {
  return bits == 0 ? value : checked_multiply(value, Int128{1} << bits);
}

std::strong_ordering order_of(Int128 a, Int128 b) {
  if (a == b) return std::strong_ordering::equal;
  return a < b ? std::strong_ordering::less : std::strong_ordering::greater;
}

}  // namespace

Dyadic Dyadic::fraction(Int128 numerator, int exponent) {
  Dyadic result;
  if (numerator == 0) return result;
  const int common = std::min(exponent, trailing_zeros(numerator));
  result.numerator_ = numerator >> common;
  result.exponent_ = exponent - common;
  constexpr Int128 kLimit = Int128{1} << kMaxBits;
  if (result.exponent_ > kMaxBits || result.numerator_ > kLimit || result.numerator_ < -kLimit) {
    refuse_overflow();
  }
  return result;
}

std::optional<Dyadic> Dyadic::from_ratio(Int128 numerator, Int128 denominator) {
  if (denominator <= 0) return std::nullopt;
  const int exponent = trailing_zeros(denominator);
  const Int128 odd_factor = denominator >> exponent;
  if (numerator % odd_factor != 0) return std::nullopt;
  return fraction(numerator / odd_factor, exponent);
}

std::int64_t Dyadic::scaled(int exponent) const {
  if (exponent < exponent_) refuse_overflow();
  const Int128 value = shifted_up(numerator_, exponent - exponent_);
  if (magnitude(value) > std::numeric_limits<std::int64_t>::max()) refuse_overflow();
  return static_cast<std::int64_t>(value);
}

double Dyadic::exact_double() const {
  const auto small = static_cast<std::int32_t>(numerator_);
  if (small == numerator_) {  // Far quicker than 128 bits.
    return is_integer() ? small : std::ldexp(small, -exponent_);
  }
  if (!fits_double()) {
    throw InputError("overflow: float64 cannot hold the score " + text() + " exactly");
  }
  return std::ldexp(static_cast<double>(numerator_), -exponent_);
}

std::string Dyadic::text() const {
  const std::string top = integer_text(numerator_);
  return is_integer() ? top : top + "/" + integer_text(Int128{1} << exponent_);
}

std::uint64_t Dyadic::hash() const {
  return hash_combine(
      static_cast<std::uint64_t>(numerator_),
      static_cast<std::uint64_t>(numerator_ >> 64) * 128 + static_cast<std::uint64_t>(exponent_));
}

Dyadic Dyadic::operator-() const {
  Dyadic result = *this;
  result.numerator_ = -numerator_;
  return result;
}

Dyadic& Dyadic::operator+=(const Dyadic& addend) {
  const int exponent = std::max(exponent_, addend.exponent_);
  return *this = fraction(checked_add(shifted_up(numerator_, exponent - exponent_),
                                      shifted_up(addend.numerator_, exponent - addend.exponent_)),
                          exponent);
}

Dyadic operator*(const Dyadic& a, const Dyadic& b) {
  return Dyadic::fraction(checked_multiply(a.numerator_, b.numerator_), a.exponent_ + b.exponent_);
}

std::strong_ordering operator<=>(const Dyadic& a, const Dyadic& b) {
  // Rounding the finer number down cannot overflow, and it lies strictly above its rounding.
  if (a.exponent_ == b.exponent_) return order_of(a.numerator_, b.numerator_);
  if (a.exponent_ > b.exponent_) {
    const bool below = (a.numerator_ >> (a.exponent_ - b.exponent_)) < b.numerator_;
    return below ? std::strong_ordering::less : std::strong_ordering::greater;
  }
  const bool above = (b.numerator_ >> (b.exponent_ - a.exponent_)) < a.numerator_;
  return above ? std::strong_ordering::greater : std::strong_ordering::less;
}

std::string integer_text(Int128 value) {
  if (magnitude(value) <= std::numeric_limits<std::int64_t>::max()) {
    return std::to_string(static_cast<std::int64_t>(value));
  }
  return integer_text(value / 10) + static_cast<char>('0' + magnitude(value % 10));
}

}  // namespace gamesweep
