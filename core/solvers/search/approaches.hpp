#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/solvers/search/prober.hpp"
#include "core/solvers/search/tally.hpp"
#include "core/util/workspace.hpp"

namespace gamesweep::search {

// The searches of one root: a single one, or a team with a scribe.
struct Crew {
  std::vector<std::unique_ptr<Prober>> probers;
  std::unique_ptr<Scribe> scribe;
};

// One search among those for the same answer, which may share a table.
struct Occasion {
  Tally& tally;
  Workspace& workspace;
  std::size_t number = 0;
  // These two are the first search's, since its entries depend on them.
  std::optional<std::int64_t> horizon;
  std::size_t tags = 1;
};

// Asks the crew one question after another, until the value is known.
Result close_in(Crew& crew, const Settings& settings, Scale scale, const Occasion& occasion);

}  // namespace gamesweep::search
