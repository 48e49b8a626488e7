#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gamesweep {

// What a line of a test set says beside its position.
struct Statement {
  std::optional<std::int64_t> score;          // A margin; or else win_in, 0 or loss_in.
  std::map<std::size_t, std::int64_t> paths;  // Perft counts, by ply.
  std::vector<std::string> best_moves;        // As the game's `move_text` has them.
  bool is_nim_value = false;  // A nimber was added to the position, so that its mover should lose.
  std::string id;
  std::string warning;  // Why some of it cannot be checked.

  bool operator==(const Statement&) const = default;
};

}  // namespace gamesweep
