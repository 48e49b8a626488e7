#pragma once

#include <memory>

#include "core/games/mcgs/test_file.hpp"
#include "core/options/list_format.hpp"
#include "core/ruleset/textual/rules.hpp"

namespace gamesweep::games::mcgs {
std::shared_ptr<const textual::Rules> make_sums();
}  // namespace gamesweep::games::mcgs

namespace gamesweep::listings {

struct Mcgs {
  static constexpr auto kMake = games::mcgs::make_sums;
  static constexpr std::string_view kName = "mcgs";
  static constexpr std::string_view kRules =
      "A sum of positions of several games, as the solver MCGS writes it. Black is Left, and "
      "whoever cannot move loses";
  static constexpr std::string_view kPositionForm =
      "Titles, games and one command: `[clobber_1xn] XOXO [integer_game] -1 {B loss}`. `{N 2}` "
      "adds *2, so that the "
      "mover must lose. A file is one of MCGS's, and what it states is checked";
  static constexpr std::string_view kUsualAlgorithm = "canonical";

  static void adapt(ListFormat& format) { format.read_whole = games::mcgs::tests_in; }
};

}  // namespace gamesweep::listings
