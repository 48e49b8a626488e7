#pragma once

#include <span>
#include <string>

#include "core/memory/shelf.hpp"
#include "core/solvers/textual/position_store.hpp"

// A solved store as one tier on a shelf: each position's text, `word` and `note`.
namespace gamesweep::textual {

Shelf::Label label_for(std::span<const std::string> roots);

void keep_store(const PositionStore& store, bool has_cycles, Shelf::Writer& writer,
                Workspace& workspace);
// Returns whether the game has cycles.
bool read_kept_store(const Shelf::Item& item, PositionStore& store, Workspace& workspace);

}  // namespace gamesweep::textual
