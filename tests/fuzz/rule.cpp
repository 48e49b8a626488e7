#include "core/sums/rules/rule.hpp"

#include "tests/fuzz/fuzz.hpp"

namespace {

using gamesweep::Dyadic;

class SomePart final : public gamesweep::sums::Candidate {
 public:
  [[nodiscard]] Dyadic temperature() const override { return Dyadic::fraction(7, 2); }
  [[nodiscard]] Dyadic follow_up() const override { return -1; }
  [[nodiscard]] Dyadic reply() const override { return Dyadic::fraction(1, 40); }
  [[nodiscard]] bool is_local() const override { return true; }
  [[nodiscard]] Dyadic swing() const override { return 3; }
  [[nodiscard]] Dyadic follow_up_swing() const override { return 0; }
  [[nodiscard]] Dyadic reply_swing() const override { return 1; }
  [[nodiscard]] gamesweep::sums::Stakes stakes() const override { return {2, -1, 0, 1}; }
};

}  // namespace

// The first line is an expression. Any second is a rule, which may call it `mine`.
void fuzz(std::string_view input) {
  using namespace gamesweep::sums;
  const std::size_t end = std::min(input.find('\n'), input.size());
  const std::string expression(input.substr(0, end));
  RuleBook book;
  book.define("mine", expression);
  const TopTemperatures board{5, 2, 2};
  const Merit merit = book.take(0)->merit(SomePart(), board);
  const Merit negated = UserRule("other", "-(" + expression + ")").merit(SomePart(), board);
  invariant(merit ? negated == -*merit : !negated);
  const std::string text = Rule::parse(input.substr(end), book).text();
  invariant(Rule::parse(text, book).text() == text);
}
