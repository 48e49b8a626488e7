#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/games/chess/position.hpp"

namespace gamesweep::games::chess {

// "White" or "Black".
std::string name_of(Colour colour);
// As in FEN: upper case for White.
char letter_of(Man man);
std::optional<Man> man_of(char letter);

// Why no promotions could have given a side its men, if that is so.
std::optional<std::string> miscount(const Position& position);

// The men besides the two kings: White's first, and each side's in the order QRBNP.
class Material {
 public:
  explicit Material(const Position& position);
  // Reads "KQKR" or "KQvKR", in either case. Throws InputError, also for a `miscount`.
  static Material parse(std::string_view text);

  [[nodiscard]] const std::vector<Man>& men() const { return men_; }
  [[nodiscard]] std::string text() const;
  // What one capture or one promotion can leave.
  [[nodiscard]] std::vector<Material> successors() const;
  // A legal position, with White to move.
  [[nodiscard]] Position example() const;
  bool operator==(const Material&) const = default;

 private:
  explicit Material(std::vector<Man> men);

  std::vector<Man> men_;
};

}  // namespace gamesweep::games::chess
