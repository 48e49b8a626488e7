#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/util/side.hpp"

// MCGS's games, each played by our own rules or by a script that we ship.
namespace gamesweep::games::mcgs {

// Positions are in MCGS's symbols.
class Ruleset {
 public:
  virtual ~Ruleset() = default;

  // Throws InputError unless it is one.
  [[nodiscard]] virtual std::string checked(std::string_view position) const = 0;
  [[nodiscard]] virtual std::vector<std::string> options(std::string_view position,
                                                         Side side) const = 0;
  // Those whose sum it is.
  [[nodiscard]] virtual std::vector<std::string> parts(std::string_view position) const {
    return {std::string(position)};
  }
  // Equal only for positions that play alike.
  [[nodiscard]] virtual std::string key(std::string_view position) const {
    return std::string(position);
  }
};

struct Title {
  std::string_view name;
  std::string_view prefix;  // The parameters that each position must start with.
  std::shared_ptr<const Ruleset> rules;
  bool is_impartial = false;
};

std::span<const Title> titles();

}  // namespace gamesweep::games::mcgs
