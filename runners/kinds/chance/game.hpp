#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/solvers/dp/solution.hpp"
#include "runners/model/experiment.hpp"

namespace gamesweep {

// A game of kind = "chance", at one set of its parameters. The kind puts the parameters in front of
// every row.
class ChanceGame {
 public:
  struct Size {
    std::uint64_t positions = 0;
    std::uint64_t bytes = 0;
    double seconds = 0;
  };
  struct Layout {
    std::vector<Column> summary;
    std::vector<TableSchema> details;  // One named kTable is written only with keep_table.
  };
  struct Run {
    chance::Method method;
    Workspace& workspace;
    // Takes an index into Layout::details. Empty when only the summary is wanted.
    std::function<void(std::size_t, const Row&)> emit;
    bool keep_table = false;
  };
  struct Result {
    Rows summary;
    std::uint64_t evaluated = 0;  // The positions that the summary took.
  };

  static constexpr std::string_view kTable = "table";

  virtual ~ChanceGame() = default;

  virtual void declare(OptionSet& params) = 0;
  [[nodiscard]] virtual Layout layout() const = 0;
  // Throws InputError on a size past the limit.
  [[nodiscard]] virtual Size size() const = 0;
  // Throws InputError with the rule that the text breaks. With none, `solve` takes the start.
  virtual void add_position(std::string_view text) = 0;
  [[nodiscard]] virtual Result solve(const Run& run) const = 0;
};

struct ChanceGameEntry {
  std::string_view name;
  std::string_view rules;
  std::string_view position_form;
  std::unique_ptr<ChanceGame> (*make)();
  bool keeps_table = false;  // The default of keep_table.
};

// Each is defined in the file of its game.
ChanceGameEntry world_series_entry();
ChanceGameEntry probabilistic_tic_tac_toe_entry();
ChanceGameEntry one_sided_bear_off_entry();
ChanceGameEntry two_sided_bear_off_entry();
ChanceGameEntry blackjack_entry();
ChanceGameEntry draw_poker_entry();

// Every value that `game` can take in kind = "chance".
std::span<const ChanceGameEntry> chance_games();

// The tables of kind = "chance" for this game: the summary, its details, disagreements and timings.
std::vector<TableSchema> chance_tables(ChanceGame& game);

}  // namespace gamesweep
