#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/numbers/expression.hpp"
#include "core/sums/rules/tie_breaks.hpp"

// Rules that users write as expressions, under [rules].
namespace gamesweep::sums {

// A name that such a rule may read of a part. A new one is one more entry.
struct PartMeasure : Term {
  Dyadic (*of)(const Candidate&);
};

inline Dyadic at_least_zero(const Dyadic& value) { return value < 0 ? 0 : value; }

inline constexpr auto kPartMeasures = std::to_array<PartMeasure>({
    {{"temperature", "The part's temperature"},
     [](const Candidate& part) { return part.temperature(); }},
    {{"follow_up", "The temperature that the mover's move there leaves, and at least 0"},
     [](const Candidate& part) { return at_least_zero(part.follow_up()); }},
    {{"reply", "The temperature that the opponent's move there would leave, and at least 0"},
     [](const Candidate& part) { return at_least_zero(part.reply()); }},
    {{"swing", "The part's left stop less its right stop"},
     [](const Candidate& part) { return part.swing(); }},
    {{"follow_up_swing", "The swing that the mover's move there leaves"},
     [](const Candidate& part) { return part.follow_up_swing(); }},
    {{"reply_swing", "The swing that the opponent's move there would leave"},
     [](const Candidate& part) { return part.reply_swing(); }},
    {{"local", "1 in the slot that the opponent just moved in, else 0"},
     [](const Candidate& part) { return passes(part.is_local()); }},
    {{"incentive", "The greatest mean of the mover's incentives there"},
     [](const Candidate& part) { return part.stakes().incentive; }},
    {{"atomic_weight",
      "The mean atomic weight of the part less its mean, in the mover's favour; 0 if it has none"},
     [](const Candidate& part) { return part.stakes().atomic_weight; }},
    {{"atomic_temperature", "The temperature of that atomic weight, and at least 0"},
     [](const Candidate& part) { return part.stakes().atomic_temperature; }},
    {{"atomic_incentive",
      "The most that a move of the mover's adds to `atomic_weight`; 0 if none leaves one"},
     [](const Candidate& part) { return part.stakes().atomic_incentive; }},
});

// Expressions name the temperatures of a board t1 to t9, hottest first.
inline constexpr std::size_t kNamedTemperatures = 9;
using TopTemperatures = std::array<Dyadic, kNamedTemperatures>;

// From those of a board's live parts. A missing one is 0.
TopTemperatures top_temperatures(std::vector<Dyadic> temperatures);

// The greatest is best. A division by zero has none, and so ranks last.
using Merit = std::optional<Rational>;

class UserRule {
 public:
  UserRule(std::string name, std::string_view expression);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& expression() const { return expression_.text(); }
  // How far down t1 to t9 it reads.
  [[nodiscard]] std::size_t temperatures_read() const;
  [[nodiscard]] Merit merit(const Candidate& part, const TopTemperatures& board) const;

 private:
  std::string name_;
  Expression expression_;
};

// The rules that one config defines.
class RuleBook {
 public:
  static constexpr std::size_t kMaxRules = 1000;
  static constexpr std::size_t kMaxNameBytes = 100;

  // `on_use` hears of each rule that is taken out.
  explicit RuleBook(std::function<void(const UserRule&)> on_use) : on_use_(std::move(on_use)) {}
  RuleBook() = default;

  // Refuses a name that is taken, or that could not be told from the text around it.
  void define(const std::string& name, std::string_view expression);
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::shared_ptr<const UserRule> take(std::size_t index) const;

 private:
  std::function<void(const UserRule&)> on_use_;
  std::vector<std::string> names_;
  std::vector<std::shared_ptr<const UserRule>> rules_;
};

}  // namespace gamesweep::sums
