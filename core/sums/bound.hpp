#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/rational.hpp"
#include "core/base/text.hpp"

namespace gamesweep::sums {

// What bounds and `group_by` can ask of a starting board.
enum class Feature : std::uint8_t { t1, t2, coolest, coolest_count, parts };

inline constexpr auto kFeatures = std::to_array<Term>({
    {"t1", "The largest temperature among the live parts"},
    {"t2", "The second-largest temperature, repeats counted"},
    {"coolest", "The least temperature among the live parts"},
    {"coolest_count", "How many live parts share the least temperature"},
    {"parts", "How many parts are live"},
});

using FeatureValues = std::array<Dyadic, kFeatures.size()>;

// An arithmetic expression over a board's features: "min(t2, 2*coolest)".
class Bound {
 public:
  static constexpr std::size_t kMaxLength = 1000;
  static constexpr int kMaxNesting = 100;

  static Bound parse(std::string_view text);
  [[nodiscard]] const std::string& text() const { return text_; }
  // Empty on division by zero.
  [[nodiscard]] std::optional<Rational> evaluate(const FeatureValues& features) const;

 private:
  class Parser;
  enum class Operation : std::uint8_t {
    constant,
    feature,
    add,
    subtract,
    multiply,
    divide,
    min,
    max
  };
  struct Instruction {
    Operation operation;
    Rational constant{};
    std::size_t feature = 0;
  };

  std::string text_;
  std::vector<Instruction> postfix_;
};

}  // namespace gamesweep::sums
