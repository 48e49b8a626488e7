#pragma once

#include <map>
#include <string>
#include <utility>

#include "runners/kinds/common/game_instances.hpp"

namespace gamesweep::solve_kind {

// Bridge's values as its players tabulate them: by declarer and strain, in tricks.
class Contracts {
 public:
  static constexpr std::string_view kGame = "bridge";

  static TableSchema table(bool is_written);
  // Passes over a position with a trick in progress.
  void add(const GameInstances::Instance& instance, std::size_t position, const Dyadic& value,
           Rows& rows);

 private:
  std::map<std::string, std::size_t> first_rows_;  // By deal.
};

}  // namespace gamesweep::solve_kind
