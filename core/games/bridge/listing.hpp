#pragma once

#include "core/games/bridge/bridge.hpp"
#include "core/games/bridge/pbn.hpp"
#include "core/options/list_format.hpp"
#include "core/ruleset/listing.hpp"

namespace gamesweep::listings {

struct Bridge {
  using Game = Classes<games::Bridge>;
  static constexpr std::string_view kName = "bridge";
  static constexpr std::string_view kRules =
      "The play of a deal, double dummy: all cards are seen. The value is the tricks of the side "
      "to "
      "play, less the other's. With no position, the deal is a random one";
  static constexpr std::string_view kPositionForm =
      "A PBN deal with equal hands: `N:AK.2.. Q3..4. .AK.2. 2..A.3`. A leader and the cards of an "
      "unfinished trick may follow: `W SA S2`. A file may be PBN. A move is a card";
  static constexpr std::string_view kUsualAlgorithm = "partition-search";

  static void adapt(ListFormat& format) {
    format.fields[0].names.emplace_back("deal");
    format.read_whole = games::bridge::deals_in;
  }
};

}  // namespace gamesweep::listings
