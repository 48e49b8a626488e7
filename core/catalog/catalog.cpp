#include <vector>

#include "core/catalog/entry.hpp"

namespace gamesweep {

// Each is defined in the file of its game. Keep both lists in the order of the alphabet.
GameEntry graph_entry();
GameEntry sum_entry();

std::span<const GameEntry> game_catalog() {
  static const std::vector<GameEntry> kCatalog{
      graph_entry(),  //
      sum_entry(),    //
  };
  return kCatalog;
}

}  // namespace gamesweep
