#include "core/cgt/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep::cgt {
namespace {

using Kind = Token::Kind;

struct Spelling {
  std::string_view written;
  std::string_view meaning;  // Empty for white space.
};

// Where one spelling starts another, the longer wins.
constexpr auto kSpellings = std::to_array<Spelling>({
    {"+-", "+-"},        {"+−", "+-"},
    {"±", "+-"},         {"\\pm", "+-"},
    {"+", "+"},          {"-", "-"},
    {"−", "-"},          {"–", "-"},
    {"*", "*"},          {"∗", "*"},
    {"⋆", "*"},          {"\\ast", "*"},
    {"\\star", "*"},     {"^", "^"},
    {"↑", "^"},          {"\\uparrow", "^"},
    {"⇑", "^^"},         {"\\Uparrow", "^^"},
    {"↓", "v"},          {"\\downarrow", "v"},
    {"⇓", "vv"},         {"\\Downarrow", "vv"},
    {"|", "|"},          {"∣", "|"},
    {"\\mid", "|"},      {"\\middle", ""},
    {"\\vert", "|"},     {"‖", "||"},
    {"∥", "||"},         {"\\|", "||"},
    {"\\Vert", "||"},    {"\\parallel", "||"},
    {"{", "{"},          {"\\{", "{"},
    {"\\lbrace", "{"},   {"}", "}"},
    {"\\}", "}"},        {"\\rbrace", "}"},
    {"(", "("},          {")", ")"},
    {"[", "["},          {"]", "]"},
    {"<", "<"},          {">", ">"},
    {":", ":"},          {",", ","},
    {"/", "/"},          {"⁄", "/"},
    {"\\frac", "frac"},  {"\\tfrac", "frac"},
    {"\\dfrac", "frac"}, {"½", "0.5"},
    {"¼", "0.25"},       {"¾", "0.75"},
    {"⅛", "0.125"},      {"⅜", "0.375"},
    {"⅝", "0.625"},      {"⅞", "0.875"},
    {"\u00A0", ""},      {"\u202F", ""},
    {"\u2009", ""},      {"\u200B", ""},
    {"$", ""},           {"~", ""},
    {"\\,", ""},         {"\\;", ""},
    {"\\!", ""},         {"\\ ", ""},
    {"\\left", ""},      {"\\right", ""},
});

const Spelling* spelling_at_start_of(std::string_view text) {
  const Spelling* found = nullptr;
  for (const Spelling& spelling : kSpellings) {
    if (text.starts_with(spelling.written) &&
        (found == nullptr || spelling.written.size() > found->written.size())) {
      found = &spelling;
    }
  }
  return found;
}

bool is_arrow(const Spelling& spelling) {
  return (spelling.meaning.starts_with('^') || spelling.meaning.starts_with('v')) &&
         spelling.written != "^";
}

template <class Predicate>
std::size_t run_length(std::string_view text, const Predicate& belongs) {
  return static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), belongs) -
                                  text.begin());
}

// Its length with the dot, or 0. In 1.v and 1.Tiny(2), the dot only ends the number.
std::size_t method_at_start_of(std::string_view text) {
  if (!text.starts_with('.')) return 0;
  const std::string word = lower_case(text.substr(1, run_length(text.substr(1), is_letter)));
  const bool is_game =
      word.starts_with('v') || word == "tiny" || word == "miny" || word == "coupons";
  return word.empty() || is_game ? 0 : 1 + word.size();
}

// Appends the digits that are raised at the start of `text`, and returns their bytes.
std::size_t read_superscripts(std::string_view text, std::string& digits) {
  constexpr auto kRaised =
      std::to_array<std::string_view>({"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
  for (std::size_t length = 0;;) {
    const auto* raised = std::ranges::find_if(
        kRaised, [&](std::string_view digit) { return text.substr(length).starts_with(digit); });
    if (raised == kRaised.end()) return length;
    digits += static_cast<char>('0' + (raised - kRaised.begin()));
    length += raised->size();
  }
}

class Lexer {
 public:
  Lexer(std::string_view source, const PositionNotation& positions)
      : source_(source), positions_(positions) {}

  std::vector<Token> run() {
    while (offset_ < source_.size()) offset_ += read(source_.substr(offset_));
    emit(Kind::end, "");
    return std::move(tokens_);
  }

 private:
  // Each reader returns the bytes that it used.
  std::size_t read(std::string_view rest) {
    if (is_space(rest[0])) {
      spaced_ = true;
      return 1;
    }
    if (const std::size_t length = method_at_start_of(rest)) {
      emit(Kind::method, rest.substr(1, length - 1));
      return length;
    }
    if (auto length = run_length(rest, [](char c) { return is_digit(c) || c == '.'; })) {
      if (method_at_start_of(rest.substr(length - 1)) > 0) --length;
      emit(Kind::number, rest.substr(0, length));
      return length;
    }
    if (const std::size_t length = read_power(rest)) return length;
    return is_letter(rest[0]) ? read_letters(rest) : read_spelling(rest);
  }

  // Reads what raises an arrow to a power: ^2, ^{2}, ^{[2]} or ². Returns 0 for anything else.
  std::size_t read_power(std::string_view rest) {
    if (tokens_.empty() || !tokens_.back().is_arrow) return 0;
    if (rest.starts_with("^*") || rest.starts_with("^\\ast")) return 1;  // Only a raised star.
    std::string power;
    std::size_t length = 0;
    if (rest.starts_with("^{")) {
      length = std::min(rest.find('}'), rest.size() - 1) + 1;
      power = trimmed(rest.substr(2, length - std::min<std::size_t>(length, 3)));
    } else if (rest[0] == '^') {
      power = rest.substr(1, run_length(rest.substr(1), is_digit));
      length = 1 + power.size();
    } else {
      length = read_superscripts(rest, power);
    }
    if (power.empty()) return 0;
    if (tokens_.back().text.size() > 1) {
      refuse_notation(source_, offset_, "only a single arrow has powers; write a sum of them");
    }
    const bool is_sum = power.starts_with('[') && power.ends_with(']');
    if (is_sum) power = power.substr(1, power.size() - 2);
    if (!parse_integer(power)) refuse_notation(source_, offset_, "a power must be a whole number");
    emit(Kind::symbol, is_sum ? "[" : "<");
    emit(Kind::number, power);
    emit(Kind::symbol, is_sum ? "]" : ">");
    return length;
  }

  std::size_t read_letters(std::string_view rest) {
    // No name starts with a v, so one is always a down.
    if (rest[0] == 'v' || rest[0] == 'V') {
      emit(Kind::symbol, "v");
      return 1;
    }
    std::size_t position = 0;
    try {
      position = positions_.length_at_start_of(rest);
    } catch (const InputError& error) {
      refuse_notation(source_, offset_, error.what());
    }
    const std::size_t length = position > 0 ? position : run_length(rest, is_letter);
    emit(position > 0 ? Kind::position : Kind::word, rest.substr(0, length));
    return length;
  }

  std::size_t read_spelling(std::string_view rest) {
    const Spelling* found = spelling_at_start_of(rest);
    if (rest[0] == '"') refuse_quote();
    if (rest.starts_with("ω") || rest.starts_with("\\omega")) {
      emit(Kind::word, "omega");
      return rest[0] == '\\' ? std::string_view("\\omega").size() : std::string_view("ω").size();
    }
    if (found == nullptr) {
      const std::size_t length =
          1 + run_length(rest.substr(1), rest[0] == '\\' ? is_letter : is_utf8_continuation);
      refuse_notation(source_, offset_, "unexpected " + in_quotes(rest.substr(0, length)));
    }
    const std::string_view meaning = found->meaning;
    if (meaning.empty()) {
      spaced_ = true;
    } else if (meaning[0] != '|') {
      emit(is_digit(meaning[0]) ? Kind::vulgar_fraction : Kind::symbol, meaning);
      tokens_.back().is_arrow = is_arrow(*found);
    } else if (!spaced_ && !tokens_.empty() && tokens_.back().kind == Kind::bars) {
      tokens_.back().text += meaning;
    } else {
      emit(Kind::bars, meaning);
    }
    return found->written.size();
  }

  // Only a real game takes quotes, so what came before is likely a misspelt one.
  [[noreturn]] void refuse_quote() const {
    const std::size_t count = tokens_.size();
    if (count >= 2 && tokens_[count - 1].is("(") && tokens_[count - 2].kind == Kind::word) {
      const Token& word = tokens_[count - 2];
      refuse_notation(source_, word.offset,
                      unknown_name("game", word.text, positions_.game_names()));
    }
    refuse_notation(source_, offset_,
                    R"(unexpected '"': a position follows its game's name: Domineering("..|.."))");
  }

  void emit(Kind kind, std::string_view text) {
    tokens_.push_back({kind, std::string(text), offset_, std::exchange(spaced_, false)});
  }

  std::string_view source_;
  const PositionNotation& positions_;
  std::vector<Token> tokens_;
  std::size_t offset_ = 0;
  bool spaced_ = false;
};

}  // namespace

std::vector<Token> tokenise(std::string_view source, const PositionNotation& positions) {
  return Lexer(source, positions).run();
}

bool has_raised_arrow(std::string_view text) {
  if (text.find('^') == std::string_view::npos) return false;
  for (bool follows_arrow = false; text.size() > 1;) {
    if (follows_arrow && text[0] == '^' &&
        (is_digit(text[1]) || std::string_view("{*\\$").find(text[1]) != std::string_view::npos)) {
      return true;
    }
    const Spelling* found = spelling_at_start_of(text);
    const bool is_blank = found == nullptr ? is_space(text[0]) : found->meaning.empty();
    if (!is_blank) follows_arrow = found != nullptr && is_arrow(*found);
    text.remove_prefix(found == nullptr ? 1 : found->written.size());
  }
  return false;
}

void refuse_notation(std::string_view source, std::size_t offset, const std::string& cause) {
  throw InputError(fmt::format("in {} at column {}: {}", in_quotes(source),
                               count_characters(source.substr(0, offset)) + 1, cause));
}

}  // namespace gamesweep::cgt
