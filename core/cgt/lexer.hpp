#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/cgt/position_notation.hpp"

namespace gamesweep::cgt {

// A symbol of the notation. Unicode and LaTeX spellings arrive in their ASCII form. A real
// game's position, such as Domineering("..|.."), is one token, and so is a method, without its dot.
struct Token {
  enum class Kind : std::uint8_t {
    number,
    vulgar_fraction,
    word,
    method,
    position,
    bars,
    symbol,
    end
  };

  Kind kind = Kind::end;
  std::string text;
  std::size_t offset = 0;  // In bytes, within the source.
  bool follows_space = false;
  bool is_arrow = false;  // An up or a down as papers print it, which a caret raises to a power.

  [[nodiscard]] bool is(std::string_view symbol) const {
    return kind == Kind::symbol && text == symbol;
  }
};

// The last token is always of kind `end`.
std::vector<Token> tokenise(std::string_view source, const PositionNotation& positions);

// Whether a caret raises something after an arrow, as in ↑^2. `text` need not be notation.
bool has_raised_arrow(std::string_view text);

// Throws an InputError that quotes the source and gives the column.
[[noreturn]] void refuse_notation(std::string_view source, std::size_t offset,
                                  const std::string& cause);

}  // namespace gamesweep::cgt
