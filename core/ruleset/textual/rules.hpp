#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/ruleset/statement.hpp"
#include "core/util/error.hpp"
#include "core/util/side.hpp"

// Games that are known only at run time, such as users' scripts. A position is a string of bytes,
// and nothing else need be known: not how many there are, nor whether one can come round again.
// Any thread may call these functions, and any of them may throw InputError.
namespace gamesweep::textual {

inline constexpr std::size_t kLongestPosition = 10'000;
inline constexpr std::uint32_t kLongestPlay = 1U << 24;
inline constexpr std::int32_t kMostPoints = 1'000'000'000;  // In a gain or a final score.
inline constexpr std::int32_t kMostEvaluation = 500'000;    // In a win/loss game.

struct Move {
  std::string_view next;
  std::string_view name;  // Only for `move_text`.
  std::int32_t gain = 0;
  bool again = false;
};

// A game in which whoever cannot move loses, with positions that do not say whose turn it is.
class Partizan {
 public:
  virtual ~Partizan() = default;

  [[nodiscard]] virtual std::string start() const = 0;
  [[nodiscard]] virtual std::vector<std::string> options(std::string_view position,
                                                         Side side) const = 0;
  // Whether both players always have the same options.
  [[nodiscard]] virtual bool is_impartial() const = 0;
  // The same, from one position on.
  [[nodiscard]] virtual bool is_impartial_from(std::string_view /*position*/) const {
    return is_impartial();
  }
  // The regions whose sum it is. By default, itself.
  [[nodiscard]] virtual std::vector<std::string> parts(std::string_view position) const = 0;
  [[nodiscard]] virtual bool has_key() const = 0;
  // Equal only for positions of equal value. By default, itself.
  [[nodiscard]] virtual std::string key(std::string_view position) const = 0;
  [[nodiscard]] virtual Place place() const = 0;
};

struct Turn {
  std::string_view position;
  Side mover = Side::left;
};

// As Ruleset in ruleset.hpp, for the side to move.
class Rules {
 public:
  virtual ~Rules() = default;

  [[nodiscard]] virtual bool is_scoring() const = 0;
  [[nodiscard]] virtual std::string start() const = 0;
  // The moves' texts last until this thread next calls any such game, so they must be copied
  // before they are passed to one.
  virtual void moves(std::string_view position, std::vector<Move>& list) const = 0;
  [[nodiscard]] virtual std::int32_t final_score(std::string_view position) const = 0;

  [[nodiscard]] virtual std::string parse(std::string_view text) const = 0;
  [[nodiscard]] virtual std::string text(std::string_view position) const = 0;
  // What a text that `parse` takes says of the result.
  [[nodiscard]] virtual Statement statement(std::string_view /*text*/) const { return {}; }
  [[nodiscard]] virtual std::string move_text(const Move& move) const { return text(move.next); }
  // Where the game is defined, for messages.
  [[nodiscard]] virtual Place place() const = 0;

  [[nodiscard]] virtual bool is_known_to_cycle() const { return false; }
  [[nodiscard]] virtual bool has_symmetry() const { return false; }
  [[nodiscard]] virtual std::string symmetric_key(std::string_view position) const {
    return std::string(position);
  }
  [[nodiscard]] virtual std::int32_t evaluate(std::string_view /*position*/) const { return 0; }
  [[nodiscard]] virtual std::vector<std::int32_t> features(std::string_view /*position*/) const {
    return {};
  }

  // The same game with no turns; null unless whoever cannot move loses.
  [[nodiscard]] virtual const Partizan* partizan() const { return nullptr; }
  // A position in its terms.
  [[nodiscard]] virtual Turn turn(std::string_view position) const { return {position}; }
};

// The text of each move, and the position after it.
inline std::vector<std::pair<std::string, std::string>> named_moves(const Rules& rules,
                                                                    std::string_view position) {
  std::vector<Move> moves;
  rules.moves(position, moves);
  std::vector<std::pair<std::string, std::string>> named;
  named.reserve(moves.size());
  for (const Move& move : moves) named.emplace_back(rules.move_text(move), move.next);
  return named;
}

// Any bytes as UTF-8 with no NUL, by way of escapes such as \xff; and back.
std::string printable(std::string_view bytes);
// Throws InputError when it is past kLongestPosition.
std::string from_printable(std::string_view text);

}  // namespace gamesweep::textual
