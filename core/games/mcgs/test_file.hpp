#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/options/entries.hpp"
#include "core/ruleset/statement.hpp"
#include "core/util/side.hpp"

// The input of MCGS, the Minimax-based Combinatorial Game Solver of the University of Alberta, up
// to its version 1.7: [titles] of games, positions, and {commands} for the sum of those before.
namespace gamesweep::games::mcgs {

// A sum and one command.
struct Test {
  struct Part {
    std::string title;  // Without `impartial`.
    bool is_impartial = false;
    std::string position;
  };

  // With no command, Black is to move. Throws InputError.
  static Test parse(std::string_view text);

  std::vector<Part> parts;
  Side mover = Side::left;
  bool must_be_impartial = false;
  std::optional<std::int64_t> nim_value;
  Statement stated;  // With a nim value, of the sum and that nimber.
};

// A text for Test::parse from each command of a file.
Entries tests_in(std::string_view text, const std::string& file);

}  // namespace gamesweep::games::mcgs
