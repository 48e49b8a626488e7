#include "core/cgt/parser.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/cgt/lexer.hpp"
#include "core/cgt/methods.hpp"
#include "core/cgt/work_error.hpp"
#include "core/numbers/rational.hpp"
#include "core/util/text.hpp"

namespace gamesweep::cgt {
namespace {

using Kind = Token::Kind;

// form := list (bars list)*      list := [sum ("," sum)*]
// sum  := ordinal (("+" | "-" | "+-") ordinal)*      ordinal := signed (":" signed)*
// term := [number | position | "{" form "}" | "(" form ")"] infinitesimal* method*
class Parser {
 public:
  Parser(GameStore& store, std::string_view source, const PositionNotation& positions,
         bool is_board, std::optional<Game> subject = {})
      : store_(store),
        source_(source),
        positions_(positions),
        is_board_(is_board),
        subject_(subject) {
    if (source.size() > kMaxNotationBytes) {
      throw InputError("the game's text is past the limit of " + size_text(kMaxNotationBytes));
    }
    tokens_ = tokenise(source, positions);
    const bool has_position = std::any_of(tokens_.begin(), tokens_.end(), [](const Token& token) {
      return token.kind == Kind::position;
    });
    if (has_position) value_of_position_ = positions.evaluator(store);
    store_.limit_work(has_position ? kMaxPositionWork : kMaxNotationWork);
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { store_.lift_work_limit(); }

  std::vector<Game> parts() {
    std::vector<Game> games{single(form())};
    while (accept("+")) games.push_back(single(form()));
    if (peek().kind != Kind::end) refuse(peek(), "unexpected " + in_quotes(peek().text));
    return games;
  }

 private:
  // Lists of games with the runs of bars between them.
  struct Form {
    std::vector<std::vector<Game>> lists;
    std::vector<const Token*> bars;
    const Token* start = nullptr;
  };

  [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
  const Token& take() { return tokens_[peek().kind == Kind::end ? next_ : next_++]; }
  bool accept(std::string_view symbol) {
    if (!peek().is(symbol)) return false;
    take();
    return true;
  }
  void expect(std::string_view symbol) {
    if (!accept(symbol)) refuse_next("expected " + in_quotes(symbol));
  }
  [[noreturn]] void refuse(const Token& token, const std::string& cause) const {
    refuse_notation(source_, token.offset, cause);
  }
  [[noreturn]] void refuse_next(const std::string& expectation) const {
    refuse(peek(),
           expectation + (peek().kind == Kind::end ? ", but the text ends"
                                                   : ", but found " + in_quotes(peek().text)));
  }
  void deepen() {
    if (++depth_ > kMaxNesting) {
      refuse(peek(), "nested too deep: the limit is " + std::to_string(kMaxNesting) + " levels");
    }
  }

  [[nodiscard]] bool at_slot_break() const {
    return is_board_ && depth_ == 0 && peek().is("+") && peek().follows_space &&
           tokens_[next_ + 1].follows_space;
  }

  Form form() {
    Form result;
    result.start = &peek();
    result.lists.push_back(list());
    while (peek().kind == Kind::bars) {
      result.bars.push_back(&take());
      result.lists.push_back(list());
    }
    return result;
  }

  std::vector<Game> list() {
    if (peek().kind == Kind::bars || peek().kind == Kind::end || peek().is("}") || peek().is(")") ||
        at_slot_break()) {
      return {};
    }
    std::vector<Game> games{sum()};
    while (accept(",")) games.push_back(sum());
    return games;
  }

  std::vector<Game> resolve(const Form& form, std::size_t first, std::size_t last) {
    if (first == last) return form.lists[first];
    const auto bars = std::span(form.bars).subspan(first, last - first);
    const auto longest = std::max_element(
        bars.begin(), bars.end(), [](auto* a, auto* b) { return a->text.size() < b->text.size(); });
    for (const Token* rival : std::span(longest + 1, bars.end())) {
      if (rival->text == (*longest)->text) {
        refuse(*rival, "ambiguous: two runs of bars are equally long; add braces or a bar");
      }
    }
    const std::size_t split = first + static_cast<std::size_t>(longest - bars.begin());
    deepen();
    Options options{{resolve(form, first, split), resolve(form, split + 1, last)}};
    --depth_;
    return {store_.make(std::move(options))};
  }

  std::vector<Game> resolve(const Form& form) { return resolve(form, 0, form.bars.size()); }

  Game single(const Form& form) {
    const std::vector<Game> games = resolve(form);
    if (games.empty()) refuse(*form.start, "expected a game");
    if (games.size() > 1) {
      refuse(*form.start, "a list of options needs a bar (a decimal takes a point, not a comma)");
    }
    return games[0];
  }

  Form bracketed() {
    const bool braces = take().is("{");
    deepen();
    Form inside = form();
    --depth_;
    expect(braces ? "}" : ")");
    return inside;
  }

  Game sum() {
    Game total = ordinal();
    while (true) {
      if (peek().is("+-") || (!at_slot_break() && accept("+"))) {
        total = store_.add(total, ordinal());
      } else if (accept("-")) {
        total = store_.add(total, store_.negate(ordinal()));
      } else {
        return total;
      }
    }
  }

  Game ordinal() {
    Game base = signed_term();
    while (accept(":")) base = operators_.ordinal_sum(base, signed_term());
    return base;
  }

  Game with_methods(Game game) {
    while (peek().kind == Kind::method) {
      const Token& name = take();
      const Method& method = method_called(name);
      const std::size_t first = next_;
      const std::vector<Game> given = peek().is("(") ? resolve(bracketed()) : std::vector<Game>();
      if (given.size() != method.arguments) {
        refuse(name, std::string(method.name) + " takes " + counted(method.arguments, "argument"));
      }
      try {
        game = method.apply(operators_, game, given);
      } catch (const InputError& error) {
        const bool may_suit_others = subject_ && (given.empty() || has_subject_since(first));
        if (may_suit_others && dynamic_cast<const Undefined*>(&error) != nullptr) throw;
        refuse(name, error.what());
      }
      after_method_ = next_;
    }
    return game;
  }

  [[nodiscard]] const Method& method_called(const Token& name) const {
    if (const auto index = find_name(name.text, names_of(methods()))) return methods()[*index];
    const std::string word = lower_case(name.text);
    if (word.starts_with("misere") || word == "genus") {
      refuse(name, in_quotes(name.text) +
                       " belongs to misère canonical forms, which are not supported; `solve` finds "
                       "outcomes with misere = true");
    }
    refuse(name, unknown_name("method", name.text, names_of(methods())));
  }

  void refuse_method_on_switch(const Token& sign) const {
    if (after_method_ != next_ && peek().kind != Kind::method) return;
    refuse(sign, "ambiguous: put brackets round what the method applies to, as in (+-1).Heat(1)");
  }

  Game signed_term() {
    if (!peek().is("+") && !peek().is("-") && !peek().is("+-")) return with_methods(term());
    const Token& sign = take();
    // The sign of -1^ belongs to the number alone.
    if (sign.is("-") && at_number())
      return with_methods(with_infinitesimals(store_.number(-number())));
    if (sign.is("+-") && (peek().is("{") || peek().is("("))) {
      const Form inside = bracketed();
      std::vector<Game> options = resolve(inside);
      if (options.empty()) refuse(*inside.start, "expected a game");
      const Game whole = with_infinitesimals(plus_or_minus(std::move(options)));
      refuse_method_on_switch(sign);
      return whole;
    }
    deepen();
    const Game operand = signed_term();
    --depth_;
    if (sign.is("+")) return operand;
    if (sign.is("+-")) refuse_method_on_switch(sign);
    return sign.is("-") ? store_.negate(operand) : plus_or_minus({operand});
  }

  Game plus_or_minus(std::vector<Game> left) {
    Options options;
    for (const Game option : left) options[Side::right].push_back(store_.negate(option));
    options[Side::left] = std::move(left);
    return store_.make(std::move(options));
  }

  [[nodiscard]] bool is_subject(const Token& token) const {
    return subject_ && token.kind == Kind::word && same_name(token.text, "G");
  }
  [[nodiscard]] bool has_subject_since(std::size_t first) const {
    return std::ranges::any_of(std::span(tokens_).subspan(first, next_ - first),
                               [&](const Token& token) { return is_subject(token); });
  }

  // Side by side, games are added. Whoever writes 2*G or G*2 means something else.
  [[noreturn]] void refuse_product() const {
    refuse(peek(),
           "a formula has no products: write G+G or 2.NortonProduct(G) for one, and a plus sign "
           "for a sum, as in G+*");
  }
  Game unless_product(Game game, std::size_t first) {
    if (at_infinitesimal() && has_subject_since(first)) refuse_product();
    return with_infinitesimals(game);
  }

  Game term() {
    const std::size_t first = next_;
    if (at_number()) return with_infinitesimals(store_.number(number()));
    if (peek().kind == Kind::position) return with_infinitesimals(position(take()));
    if (peek().is("{") || peek().is("(")) {
      const Token& opening = peek();
      const Form inside = bracketed();
      if (opening.is("{") && inside.bars.empty()) refuse(opening, "braces need a bar, as in {1|0}");
      return unless_product(single(inside), first);
    }
    if (!at_infinitesimal()) refuse_next("expected a game");
    return unless_product(infinitesimal(), first);
  }

  Game position(const Token& token) {
    try {
      return value_of_position_(token.text);
    } catch (const WorkError& error) {
      refuse(token,
             error.what() + std::string("; the kinds temperatures and solve have no such limit"));
    } catch (const InputError& error) {
      refuse(token, error.what());
    }
  }

  Game with_infinitesimals(Game game) {
    while (at_infinitesimal()) {
      if (is_subject(peek())) refuse_product();
      game = store_.add(game, infinitesimal());
    }
    return game;
  }

  [[nodiscard]] bool at_number() const {
    return peek().kind == Kind::number || peek().kind == Kind::vulgar_fraction || peek().is("frac");
  }

  Rational decimal() {
    if (peek().kind != Kind::number && peek().kind != Kind::vulgar_fraction) {
      refuse_next("expected a number");
    }
    const Token& digits = take();
    std::optional<Rational> value;
    try {
      value = Rational::from_decimal(digits.text);
    } catch (const InputError& overflow) {
      refuse(digits, overflow.what());
    }
    if (!value) refuse(digits, in_quotes(digits.text) + " is not a number");
    return *value;
  }

  Rational divided(const Rational& top, const Rational& bottom) {
    if (bottom.numerator() == 0) refuse(tokens_[next_ - 1], "division by zero");
    return top / bottom;
  }

  Rational latex_argument() {
    expect("{");
    const Rational value = decimal();
    expect("}");
    return value;
  }

  Rational written_fraction() {
    if (!accept("frac")) return decimal();
    const Rational top = latex_argument();
    return divided(top, latex_argument());
  }

  Dyadic number() {
    const Token& start = peek();
    Rational value = written_fraction();
    if (accept("/")) {
      value = divided(value, decimal());
    } else if (start.kind == Kind::number && at_number() && peek().kind != Kind::number) {
      value = value + written_fraction();
    }
    const auto dyadic = Dyadic::from_ratio(value.numerator(), value.denominator());
    if (!dyadic) {
      refuse(start, integer_text(value.numerator()) + "/" + integer_text(value.denominator()) +
                        " is not dyadic: its denominator is not a power of two");
    }
    return *dyadic;
  }

  [[nodiscard]] bool at_infinitesimal() const {
    const Token& token = peek();
    return token.kind == Kind::word || token.is("*") || token.is("^") || token.is("v") ||
           token.is("^^") || token.is("vv");
  }

  std::int64_t whole_number() {
    if (peek().kind != Kind::number) refuse_next("expected a whole number");
    const Token& digits = take();
    if (digits.text.find('.') != std::string::npos) refuse(digits, "expected a whole number");
    const auto value = parse_integer(digits.text);
    if (!value) refuse(digits, "overflow: the count is too large");
    return *value;
  }

  std::int64_t attached_count() {
    return peek().kind == Kind::number && !peek().follows_space ? whole_number() : 1;
  }

  Game infinitesimal() {
    const Token& token = take();
    if (token.kind == Kind::word) return named_function(token);
    if (token.is("*")) return store_.named({0, 0, attached_count()});
    Game up{};
    if (token.text.size() == 1 && (peek().is("<") || peek().is("["))) {
      up = power_of_up();
    } else {
      up = store_.named({0, token.text.size() == 2 ? 2 : attached_count(), 0});
    }
    return token.text[0] == '^' ? up : store_.negate(up);
  }

  // ^[n] is {^[n-1] | *}, the sum of the powers ^<1> to ^<n>. ^<n> is {0 | v[n-1]*}.
  Game power_of_up() {
    const bool is_sum = take().is("[");
    const Token& digits = peek();
    const std::int64_t power = whole_number();
    expect(is_sum ? "]" : ">");
    if (power < 1 || power > kMaxNesting) {
      refuse(digits, "the power must be from 1 to " + std::to_string(kMaxNesting));
    }
    const Game zero = store_.number(0);
    const Game star = store_.named({0, 0, 1});
    Game total = zero;
    for (std::int64_t n = is_sum ? 0 : 1; n < power; ++n) {
      total = store_.make({{{{total}, {star}}}});
    }
    return is_sum ? total : store_.make({{{{zero}, {store_.add(store_.negate(total), star)}}}});
  }

  Game named_function(const Token& word) {
    if (is_subject(word)) return *subject_;
    if (find_name(word.text, {"omega", "inf"})) {
      refuse(word,
             in_quotes(word.text) + " is a transfinite value, and only short games are supported");
    }
    if (find_name(word.text, {"on", "off", "over", "under", "dud", "upon", "downon", "hot", "oof",
                              "ono", "tis", "tisn", "pass"})) {
      refuse(word, in_quotes(word.text) + " is a loopy value, and only short games are supported");
    }
    const std::vector<std::string> names{"Tiny", "Miny", "Coupons"};
    const auto index = find_name(word.text, names);
    if (!index) {
      std::vector<std::string> all = positions_.game_names();
      all.insert(all.begin(), names.begin(), names.end());
      refuse(word, unknown_name("name", word.text, all));
    }
    if (!peek().is("(")) refuse_next("expected '('");
    if (names[*index] == "Coupons") return coupons(word);
    const Game subscript = single(bracketed());
    const Game zero = store_.number(0);
    const Game threat = store_.make({{{{zero}, {store_.negate(subscript)}}}});
    const Game tiny = store_.make({{{{zero}, {threat}}}});
    return *index == 0 ? tiny : store_.negate(tiny);
  }

  Game coupons(const Token& word) {
    const std::vector<Game> given = resolve(bracketed());
    if (given.size() != 2 || !store_.is_number(given[0]) || !store_.is_number(given[1])) {
      refuse(word, "Coupons takes two numbers, the top and the step, as in Coupons(10, 1/2)");
    }
    const Dyadic top = store_.stop(given[0], Side::left);
    const Dyadic step = store_.stop(given[1], Side::left);
    if (step <= 0) refuse(word, "the step between coupons must be above 0");
    const Rational count = Rational(top) / Rational(step);
    if (top < 0 || count.denominator() != 1) {
      refuse(word, "the top coupon, " + top.text() + ", is not a whole number of steps of " +
                       step.text());
    }
    if (count.numerator() > GameStore::kMaxCoupons) {
      refuse(word, "too many coupons: the limit is " + std::to_string(GameStore::kMaxCoupons));
    }
    store_.name_stacks_of(step);
    return store_.stacked({0, step, static_cast<int>(count.numerator())});
  }

  GameStore& store_;
  std::string_view source_;
  const PositionNotation& positions_;
  bool is_board_;
  std::optional<Game> subject_;
  Operators operators_{store_};
  std::size_t after_method_ = 0;  // The token that follows the last one.
  std::vector<Token> tokens_;
  PositionNotation::Evaluator value_of_position_;
  std::size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace

Game parse_game(GameStore& store, std::string_view text, const PositionNotation& positions) {
  return Parser(store, text, positions, false).parts().front();
}

Game parse_formula(GameStore& store, std::string_view text, Game subject,
                   const PositionNotation& positions) {
  return Parser(store, text, positions, false, subject).parts().front();
}

std::vector<Game> parse_board(GameStore& store, std::string_view text,
                              const PositionNotation& positions) {
  std::vector<Game> parts = Parser(store, text, positions, true).parts();
  if (parts.size() > kMaxBoardParts) {
    throw InputError("the board has " + counted(parts.size(), "part") + ": the limit is " +
                     std::to_string(kMaxBoardParts));
  }
  return parts;
}

}  // namespace gamesweep::cgt
