#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "core/catalog/puzzles/puzzle.hpp"
#include "core/games/sliding_tiles/distances.hpp"
#include "core/games/sliding_tiles/patterns.hpp"

namespace gamesweep::puzzle {
namespace {

namespace tiles = games::tiles;

enum Heuristic : std::uint8_t { kNone, kMisplaced, kManhattan, kPatterns };
constexpr std::array kHeuristics{
    Term{"none", "0"}, Term{"misplaced", "The tiles that are not in their places"},
    Term{"manhattan", "The steps between each tile and its place, added up"},
    Term{"patterns",
         "The moves that each group of tiles needs by itself, from tables made by retrograde "
         "analysis"}};

bool needs_patterns(const Needs& needs) {
  return std::ranges::count(needs.heuristics, kPatterns) > 0;
}

class TileSolver final : public Solver {
 public:
  TileSolver(const tiles::Frame& frame, const Needs& needs, Workspace& workspace) : frame_(frame) {
    if (needs_patterns(needs)) patterns_.emplace(frame, workspace);
    if (needs.has_table) distances_.emplace(frame, workspace);
  }

  [[nodiscard]] Answer solve(const std::string& position, const Method& method,
                             MemoryBudget& memory, Effort& effort) const override {
    const tiles::Board start = frame_.parse(position);
    if (!frame_.is_solvable(start)) return {.estimates = {kUnsolvable}};
    Guided maze{*this, method.heuristic};
    return answer(
        maze, start, method.algorithm, memory, effort,
        [&](State board) { return distances_->of(board); },
        [](State from, State to) {
          return std::to_string(tiles::tile_at(from, tiles::blank_of(to)));
        });
  }

  void survey(std::span<const std::size_t> heuristics, const Visitor& visit) const override {
    std::vector<std::int32_t> estimates(heuristics.size());
    tiles::Board board = 0;
    const std::function<std::string()> text = [&] { return frame_.text(board); };
    const std::uint64_t count = tiles::Distances::count(frame_);
    for (std::uint64_t rank = 0; rank < count; ++rank) {
      board = tiles::Distances::board_at(frame_, rank);
      std::ranges::transform(heuristics, estimates.begin(), [&](std::size_t heuristic) {
        return Guided{*this, heuristic}.estimate(board);
      });
      visit(distances_->at(rank), estimates, text);
    }
  }

 private:
  struct Guided {
    const TileSolver& solver;
    std::size_t heuristic;

    [[nodiscard]] bool is_goal(State board) const { return board == solver.frame_.goal(); }
    [[nodiscard]] std::int32_t estimate(State board) const {
      if (heuristic == kPatterns) return solver.patterns_->estimate(board);
      if (heuristic == kManhattan) return solver.frame_.manhattan(board);
      return heuristic == kMisplaced ? solver.frame_.misplaced(board) : 0;
    }
    void append_successors(State board, std::vector<State>& list) const {
      solver.frame_.for_each_successor(board, [&](State next) { list.push_back(next); });
    }
    static bool proves_hopeless(std::uint64_t /*steps*/) { return false; }
  };

  const tiles::Frame& frame_;
  std::optional<tiles::Patterns> patterns_;
  std::optional<tiles::Distances> distances_;
};

class Tiles final : public Puzzle {
 public:
  explicit Tiles(const tiles::Frame& frame) : frame_(frame) {}

  [[nodiscard]] std::string position(std::string_view text) const override {
    return frame_.text(frame_.parse(text));
  }
  [[nodiscard]] std::string start(std::uint64_t seed, std::uint64_t number) const override {
    return frame_.text(frame_.random_board(Random(seed, number)));
  }
  [[nodiscard]] std::vector<std::string> reachable(std::size_t most) const override {
    const std::uint64_t count = tiles::Distances::count(frame_);
    if (count > most)
      throw InputError("the solvable boards pass the limit of " + counted(most, "position"));
    std::vector<std::string> all(count);
    for (std::uint64_t rank = 0; rank < count; ++rank)
      all[rank] = frame_.text(tiles::Distances::board_at(frame_, rank));
    return all;
  }
  [[nodiscard]] bool is_hopeless(std::string_view position) const override {
    return !frame_.is_solvable(frame_.parse(position));
  }
  [[nodiscard]] std::uint64_t bytes(const Needs& needs) const override {
    return (needs_patterns(needs) ? tiles::Patterns::bytes_to_build(frame_) : 0) +
           (needs.has_table ? tiles::Distances::count(frame_) : 0);
  }
  [[nodiscard]] std::unique_ptr<const Solver> solver(const Needs& needs,
                                                     std::span<const std::string> /*positions*/,
                                                     Workspace& workspace) const override {
    return std::make_unique<TileSolver>(frame_, needs, workspace);
  }

 private:
  tiles::Frame frame_;
};

class TileParams final : public PuzzleParams {
 public:
  void declare(OptionSet& options) override {
    options.add("width", width_, side_codec(), "Columns; by default, as in the first position");
    options.add("height", height_, side_codec(), "Rows. A board has at most 16 cells");
  }

  [[nodiscard]] std::unique_ptr<const Puzzle> make(const OptionSet& options,
                                                   std::string_view first) override {
    if (!first.empty())
      take_sides(tiles::Written(first), options["width"].is_given, options["height"].is_given);
    return std::make_unique<Tiles>(
        tiles::Frame(static_cast<unsigned>(width_), static_cast<unsigned>(height_)));
  }

 private:
  static Codec<std::int64_t> side_codec() { return codec::integer(2, tiles::kMostCells / 2); }

  // Tiles in one row make a square, unless a side is given.
  void take_sides(const tiles::Written& board, bool has_width, bool has_height) {
    const auto cells = std::ssize(board.tiles);
    auto rows = static_cast<std::int64_t>(board.height);
    if (rows == 1) rows = has_width ? cells / width_ : std::llround(std::sqrt(cells));
    if (!has_height) height_ = std::max<std::int64_t>(rows, 2);
    if (!has_width) width_ = std::max<std::int64_t>(cells / height_, 2);
  }

  std::int64_t width_ = 3;
  std::int64_t height_ = 3;
};

}  // namespace

Entry sliding_tiles_entry() {
  return {.name = "sliding-tiles",
          .rules = "Slide tiles into the blank until they are in order, with the blank first",
          .position_form =
              "Rows of numbers with 0 for the blank, as in `1 0 2|3 4 5|6 7 8`. A move is the tile "
              "that slides",
          .heuristics = kHeuristics,
          .usual_algorithm = Algorithm::ida_star,
          .has_random_starts = true,
          .params = [] { return std::make_unique<TileParams>(); }};
}

}  // namespace gamesweep::puzzle
