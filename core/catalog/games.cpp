#include <vector>

#include "core/catalog/arena.hpp"
#include "core/catalog/catalog.hpp"

namespace gamesweep {
namespace listings {

template <class... Each>
struct List {
  static std::vector<GameEntry> entries() { return {entry_of<Each>()...}; }
};

// The one list of games, in the order of the alphabet. Each is in core/games/NAME/listing.hpp.
// NOLINTBEGIN(bugprone-forward-declaration-namespace)
using All = List<struct Amazons,           //
                 struct Backgammon,        //
                 struct Bridge,            //
                 struct Checkers,          //
                 struct Chess,             //
                 struct Clobber,           //
                 struct ConnectFour,       //
                 struct Corridor,          //
                 struct DivisorIncrement,  //
                 struct Domineering,       //
                 struct EndNumbers,        //
                 struct Go,                //
                 struct Graph,             //
                 struct Kalah,             //
                 struct LeaveEmDifferent,  //
                 struct Mcgs,              //
                 struct Mnk,               //
                 struct Othello,           //
                 struct Snort,             //
                 struct Sum,               //
                 struct ToadsAndFrogs,     //
                 struct Tree,              //
                 struct UniformTree>;
// NOLINTEND(bugprone-forward-declaration-namespace)

}  // namespace listings

std::unique_ptr<Arena> GameParams::make_widest() const { return make(); }

std::span<const GameEntry> game_catalog() {
  static const std::vector<GameEntry> kCatalog = listings::All::entries();
  return kCatalog;
}

std::span<const partizan::Rules* const> partizan_games() {
  static const auto kGames = [] {
    std::vector<const partizan::Rules*> games;
    for (const GameEntry& entry : game_catalog()) {
      if (entry.partizan != nullptr) games.push_back(entry.partizan);
    }
    return games;
  }();
  return kGames;
}

}  // namespace gamesweep
