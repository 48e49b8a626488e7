#include "core/games/mcgs/test_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/options/codecs.hpp"
#include "core/util/text.hpp"

namespace gamesweep::games::mcgs {
namespace {

std::string with_single_spaces(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  return joined({words.begin(), words.end()}, " ");
}

class Reader {
 public:
  struct Token {
    char bracket;  // The opening one, or 0.
    std::string text;
  };

  explicit Reader(std::string_view text) : text_(text) {}

  // Where the last token starts.
  [[nodiscard]] int line() const { return line_; }

  std::optional<Token> next() {
    while (true) {
      for (; at_ < text_.size() && is_space(text_[at_]); ++at_)
        lines_ += text_[at_] == '\n' ? 1 : 0;
      line_ = lines_;
      if (!text_.substr(at_).starts_with("/*")) break;
      skip_comment();
    }
    if (at_ == text_.size()) return std::nullopt;
    const std::size_t start = at_;
    const std::size_t kind = std::string_view("[({").find(text_[start]);
    if (kind == std::string_view::npos) {
      move_to(std::min({text_.find_first_of(" \t\r\n{[", start), text_.size()}));
      return Token{0, std::string(text_.substr(start, at_ - start))};
    }
    const std::size_t end = text_.find("])}"[kind], start);
    if (end == std::string_view::npos)
      throw InputError(in_quotes(text_.substr(start, 1)) + " is never closed");
    move_to(end + 1);
    return Token{text_[start], with_single_spaces(text_.substr(start + 1, end - start - 1))};
  }

 private:
  // An end that stands in single quotes is only spoken of.
  void skip_comment() {
    std::size_t end = text_.find("*/", at_ + 2);
    while (end < text_.size() && text_.substr(end - 1).starts_with("'*/'"))
      end = text_.find("*/", end + 2);
    if (end == std::string_view::npos) throw InputError("a comment is never closed");
    move_to(end + 2);
  }
  void move_to(std::size_t end) {
    lines_ += static_cast<int>(std::ranges::count(text_.substr(at_, end - at_), '\n'));
    at_ = end;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int lines_ = 1;
  int line_ = 1;
};

// Split by the commas that are outside brackets.
std::vector<std::string> commands_in(std::string_view block) {
  std::vector<std::string> commands(1);
  bool is_inside = false;
  for (const char each : block) {
    is_inside = each == '(' || (is_inside && each != ')');
    each == ',' && !is_inside ? void(commands.emplace_back()) : commands.back().push_back(each);
  }
  for (std::string& command : commands) command = with_single_spaces(command);
  std::erase(commands, "");
  return commands;
}

void read_command(std::string_view command, Test& test) {
  const std::string lower = lower_case(command);
  std::vector<std::string_view> words = split_words(lower);
  if (words[0] == "thermograph") {
    test.stated.warning = "a thermograph is not checked: Black's outcome is found in its place";
    return;
  }
  const bool lists_moves = lower.starts_with("winning moves ");
  if (lists_moves) words.erase(words.begin(), words.begin() + 2);
  const std::string_view player = words[0];
  const std::string_view result = words.size() > 1 ? words[1] : "";
  if (player == "w") test.mover = Side::right;
  test.must_be_impartial = player == "n";
  bool is_known =
      (player == "b" || player == "w" || player == "n") && (lists_moves || words.size() <= 2);
  if (lists_moves && !result.empty()) {
    test.stated.score = result == "none" ? -1 : 1;
    if (result != "none")
      test.stated.warning = "winning moves are not checked, but only that there is one";
  } else if (player == "n" && !result.empty()) {
    test.nim_value = parse_integer(result);
    test.stated.is_nim_value = true;
    test.stated.score = -1;
    is_known = is_known && test.nim_value >= 0;
  } else if (!result.empty()) {
    test.stated.score = result == "win" ? 1 : -1;
    is_known = is_known && (result == "win" || result == "loss");
  }
  if (!is_known)
    throw InputError(in_quotes(command) + " is not a command, such as {B win}, {W} or {N 3}");
}

}  // namespace

Test Test::parse(std::string_view text) {
  constexpr std::string_view kImpartial = "impartial ";
  Test test;
  Part section;
  Reader reader(text);
  while (const auto token = reader.next()) {
    if (token->bracket == '[') {
      section.title = lower_case(token->text);
      section.is_impartial = section.title.starts_with(kImpartial);
      if (section.is_impartial) section.title.erase(0, kImpartial.size());
    } else if (token->bracket == '{') {
      const std::vector<std::string> commands = commands_in(token->text);
      if (commands.size() != 1 || reader.next())
        throw InputError("a position ends in one command; a file may have more");
      read_command(commands[0], test);
    } else {
      if (section.title.empty())
        throw InputError(in_quotes(token->text) + " needs a title before it, such as [clobber]");
      test.parts.emplace_back(section).position = token->text;
    }
  }
  return test;
}

Entries tests_in(std::string_view text, const std::string& file) {
  Entries tests(file);
  Reader reader(text);
  std::string title;
  std::string sum;
  std::string title_in_sum;
  try {
    while (const auto token = reader.next()) {
      if (token->bracket == '[') {
        title = "[" + token->text + "] ";
      } else if (token->bracket != '{') {
        if (std::exchange(title_in_sum, title) != title) sum += title;
        sum += token->bracket == '(' ? "(" + token->text + ") " : token->text + " ";
      } else if (!token->text.starts_with("version")) {
        for (const std::string& command : commands_in(token->text))
          tests.add(fmt::format("{}{{{}}}", sum, command), reader.line());
        if (tests.size() > kMaxSweep)
          throw InputError("too many tests: the limit is " + with_commas(kMaxSweep));
        sum = title_in_sum = "";
      }
    }
    if (!sum.empty())
      throw InputError(in_quotes(trimmed(sum)) + " has no command after it, such as {B, W}");
  } catch (const InputError& error) {
    throw InputError({file, reader.line()}, error.what());
  }
  return tests;
}

}  // namespace gamesweep::games::mcgs
