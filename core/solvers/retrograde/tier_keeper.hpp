#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/solvers/retrograde/value_table.hpp"

namespace gamesweep::retrograde {

// Fills a table's tiers: from the workspace's shelf where it has them, and else by having them
// solved, after which the shelf does have them.
class TierKeeper {
 public:
  // Is told whether the tier's bytes may be used with no touches.
  using Solver = std::function<void(std::uint32_t tier, bool is_held)>;

  // `family` is what the labels of all the tiers share. The rest must outlive the keeper.
  TierKeeper(const std::vector<Tier>& tiers, ValueTable& table, Shelf::Label family,
             Workspace& workspace);

  // `prepare` is called before the first tier is filled, unless none will need solving.
  void fill(const std::function<void()>& prepare, const Solver& solve, bool last_mover_wins);

  // One for each section of a filled tier. It is not for two threads at once.
  const std::vector<Histogram>& histograms(std::uint32_t tier, Workspace& workspace);

 private:
  [[nodiscard]] bool is_worth_keeping(std::uint32_t tier) const;
  [[nodiscard]] Shelf::Label label_of(std::uint32_t tier) const;
  void adopt(std::uint32_t tier, std::unique_ptr<Shelf::Item> item);
  bool restore_from_journal(std::uint32_t tier, bool last_mover_wins);
  void keep(std::uint32_t tier, Shelf::Writer& writer);

  const std::vector<Tier>& tiers_;
  ValueTable& table_;
  Shelf::Label family_;
  Workspace& workspace_;
  std::vector<std::vector<Histogram>> histograms_;  // Empty until known.
};

}  // namespace gamesweep::retrograde
