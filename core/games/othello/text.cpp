// Othello's positions and moves as text.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <span>
#include <string>

#include "core/games/othello/othello.hpp"

namespace gamesweep::games {
namespace {

using othello::cell_at;
using othello::Cells;

constexpr std::string_view kBlackMarks = "xb*";
constexpr std::string_view kWhiteMarks = "ow";
constexpr std::string_view kEmptyMarks = "-._";

bool is_among(char mark, std::string_view marks) {
  return marks.find(mark) != std::string_view::npos;
}

std::string_view mover_name(const Othello::Position& position) {
  return position.black_to_move ? "Black" : "White";
}

std::string first_cell_name(Cells cells) {
  return Othello::move_text({}, static_cast<Othello::Move>(std::countr_zero(cells)));
}

// Takes a spelling of the pass off the front.
bool take_pass(std::string_view& text) {
  for (const std::string_view spelling : {"pass", "pa", "ps", "--"}) {
    if (text.starts_with(spelling)) {
      text.remove_prefix(spelling.size());
      return true;
    }
  }
  return false;
}

}  // namespace

Othello::Position Othello::parse(std::string_view text) const {
  std::string marks;
  for (std::string_view word : split_words(text)) {
    const std::size_t digits = word.find_first_not_of("0123456789");
    const bool has_move_number = digits > 0 && digits < word.size() && word[digits] == '.';
    marks += lower_case(word.substr(has_move_number ? digits + 1 : 0));
  }
  std::erase(marks, ',');
  const bool lists_moves = marks.empty() || marks.starts_with('p') ||
                           (marks.size() > 1 && is_letter(marks[0]) && is_digit(marks[1]));
  return lists_moves ? parse_moves(marks) : parse_cells(marks);
}

Othello::Position Othello::parse_moves(std::string_view text) const {
  Position position = start();
  Moves legal;
  for (int number = 1; !text.empty(); ++number) {
    moves(position, legal);
    const std::string name = fmt::format("move {}", number);
    if (legal.empty()) throw InputError(name + " comes after the end of the game");
    const bool passes = take_pass(text);
    if (legal[0] == kPass) {
      position = passed(position);
    } else if (passes) {
      throw InputError(fmt::format("{} is a pass, but {} can play {}", name, mover_name(position),
                                   move_text(position, legal[0])));
    }
    if (passes) continue;

    const std::string_view word = text.substr(0, text.find_first_not_of("0123456789", 1));
    text.remove_prefix(word.size());
    if (word.size() != 2 || word[0] < 'a' || word[0] >= 'a' + width_ || word[1] < '1' ||
        word[1] >= '1' + height_) {
      throw InputError(fmt::format("{} is not a cell from a1 to {}, or a pass", name,
                                   first_cell_name(cell_at(width_ - 1, height_ - 1))));
    }
    const Cells disc = cell_at(word[0] - 'a', word[1] - '1');
    if ((disc & position.filled()) != 0) {
      throw InputError(fmt::format("{} is {}, which is not empty", name, word));
    }
    if ((disc & placements(position)) == 0) {
      throw InputError(
          fmt::format("{} is {}, where {} flips no disc", name, word, mover_name(position)));
    }
    position = play(position, static_cast<Move>(std::countr_zero(disc))).next;
  }
  return position;
}

Othello::Position Othello::parse_cells(std::string_view text) const {
  if (text.ends_with(';')) text.remove_suffix(1);
  std::string marks;
  for (const char mark : text) {
    if (mark == '|' || mark == '/') {
      if (std::ssize(marks) % width_ == 0) continue;
      throw InputError(
          fmt::format("row {} is not {} cells wide", std::ssize(marks) / width_ + 1, width_));
    }
    if (!is_among(mark, kBlackMarks) && !is_among(mark, kWhiteMarks) &&
        !is_among(mark, kEmptyMarks)) {
      throw InputError(fmt::format(
          "mark {} is not X, O or '-'; a position is such cells, or moves such as f5 d6",
          marks.size() + 1));
    }
    marks += mark;
  }
  if (std::ssize(marks) != width_ * height_ + 1 || is_among(marks.back(), kEmptyMarks)) {
    throw InputError(
        fmt::format("there are {}, but a position is {} cells and then X or O for the side to move",
                    counted(marks.size(), "mark"), width_ * height_));
  }
  Position position;
  for (int cell = 0; cell < width_ * height_; ++cell) {
    const char mark = marks[static_cast<std::size_t>(cell)];
    if (is_among(mark, kEmptyMarks)) continue;
    (is_among(mark, kBlackMarks) ? position.mover : position.other) |=
        cell_at(cell % width_, cell / width_);
  }
  require_grown_from_centre(position.filled());
  return is_among(marks.back(), kBlackMarks) ? position : passed(position);
}

// Whatever the colours, each disc was placed in line with two that were already there.
void Othello::require_grown_from_centre(Cells filled) const {
  if (const Cells missing = centre_ & ~filled; missing != 0) {
    throw InputError(first_cell_name(missing) + " is empty, but play starts with a disc there");
  }
  Cells grown = centre_;
  for (Cells before = 0; grown != before;) {
    before = grown;
    grown |= othello::closers(grown, grown) & filled;
  }
  if (grown != filled) {
    throw InputError(fmt::format(
        "the disc on {} cannot have been played: in no order of play is it in line with two others",
        first_cell_name(filled ^ grown)));
  }
}

bool Othello::has_scores(std::string_view text) {
  return text.find(':', text.find(';')) != std::string_view::npos;
}

Statement Othello::split_statement(std::string_view& text) const {
  const std::vector<std::string_view> fields = split(text, ';');
  text = fields[0];
  if (fields.size() == 1) return {};
  const Position position = parse(text);
  Moves legal;
  moves(position, legal);
  Statement stated;
  for (std::string_view field : std::span(fields).subspan(1)) {
    field = trimmed(field);
    if (field.empty()) continue;
    if (field.starts_with('%')) break;  // A comment.
    const std::vector<std::string_view> halves = split(field, ':');
    const auto score = halves.size() == 2 ? parse_integer(trimmed(halves[1])) : std::nullopt;
    if (!score || *score > horizon(position) || *score < -horizon(position)) {
      throw InputError(in_quotes(field) + " is not a move and its score, such as D3:+2");
    }
    std::string move = lower_case(trimmed(halves[0]));
    if (std::string_view rest = move; take_pass(rest) && rest.empty()) move = move_text({}, kPass);
    if (std::ranges::none_of(legal, [&](Move each) { return move_text({}, each) == move; })) {
      throw InputError(
          fmt::format("{} cannot play {}", mover_name(position), in_quotes(halves[0])));
    }
    stated.score = std::max(*score, stated.score.value_or(*score));
  }
  if (stated.score && !shape_.empties_to_winner) {
    return {.warning =
                "OBF's scores give the empty cells to the winner, so with empties_to_winner = "
                "false they are not checked"};
  }
  return stated;
}

std::string Othello::text(const Position& position) const {
  const Position for_black = position.black_to_move ? position : passed(position);
  std::string text;
  for (Cells rest = shape_.board; rest != 0; rest &= rest - 1) {
    const Cells cell = subsets::lowest(rest);
    const char disc = (cell & for_black.mover) != 0 ? 'X' : 'O';
    text += (cell & position.filled()) != 0 ? disc : '-';
  }
  return text + (position.black_to_move ? " X" : " O");
}

std::string Othello::move_text(const Position& /*position*/, Move move) {
  if (move == kPass) return "pass";
  return {static_cast<char>('a' + move % othello::kMaxSide),
          static_cast<char>('1' + move / othello::kMaxSide)};
}

}  // namespace gamesweep::games
