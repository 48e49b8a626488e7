#include "core/solvers/algorithms/cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/solvers/algorithms/search_switches.hpp"

namespace gamesweep {
namespace {

constexpr std::size_t kLongestLine = 1000;
constexpr std::size_t kMostVisits = 10'000;

// A bound that a table could not hold stands for one that is infinite.
Proved proved_of(const Valuation& valuation, search::Bounds bounds) {
  const auto end = [&](std::int64_t value) -> std::optional<Dyadic> {
    constexpr std::int64_t kMostExact = std::int64_t{1} << 53;
    const Dyadic points = valuation.verdict(value).value;
    return std::abs(value) <= kMostExact && points.fits_double() ? std::optional(points)
                                                                 : std::nullopt;
  };
  return {end(bounds.low), end(bounds.high)};
}

std::string text_of(const Valuation& valuation, search::Bounds bounds) {
  const auto [lower, upper] = proved_of(valuation, bounds);
  if (!lower || !upper || *lower != *upper) {
    return fmt::format("value {} to {}", lower ? lower->text() : "?", upper ? upper->text() : "?");
  }
  const auto [least, most] = std::minmax({distance_of(bounds.low), distance_of(bounds.high)});
  const bool tells_distance = !valuation.is_scoring && most < kWinNow / 4;
  return "value " + lower->text() +
         (tells_distance ? fmt::format(" in {} to {}", least, most) : "");
}

// A line splits at its spaces, so a move may have none.
std::string one_word(std::string move) {
  std::ranges::replace_if(move, is_space, '_');
  return move;
}

class Answerer {
 public:
  Answerer(const Cursor& root, const Means& means, std::size_t tags)
      : root_(root), valuation_(root.valuation()), means_(means), tags_(tags) {}
  Answerer(const Answerer&) = delete;
  Answerer& operator=(const Answerer&) = delete;
  ~Answerer() { means_.table.keep(false); }

  Solution answer(Details details, bool may_circle) {
    Solution solution = solve(root_, 0, details.visits);
    means_.table.keep(true);
    if (details.line && solution.verdict) solution.line = line_from(solution, may_circle);
    const std::size_t moves = details.each_move ? root_.move_count() : 0;
    for (std::size_t move = 0; move < moves; ++move) solution.moves.push_back(worth_of(move));
    return solution;
  }

  void check(const std::vector<std::string>& stated_best, Solution& solution) {
    for (std::size_t move = 0; !stated_best.empty() && move < root_.move_count(); ++move) {
      const std::string name = root_.play(move).move;
      if (name == solution.best_move || std::ranges::count(stated_best, name) == 0) continue;
      const std::optional<Dyadic> most = worth_of(move).proved.upper;
      if (most && most < solution.bounds().lower) solution.wrong_moves.push_back(name);
    }
  }

 private:
  Solution solve(const Cursor& cursor, std::size_t plies, bool lists_visits = false) {
    const Valuation own = cursor.valuation();
    const std::int64_t most = own.is_scoring ? own.horizon : kWinNow;
    search::Tally tally({-most, most}, listener_for(plies));
    tally.most_visits = lists_visits ? kMostVisits : 0;
    Workspace& workspace = means_.workspace != nullptr ? *means_.workspace : alone_;
    Solution solution =
        cursor.solve({means_, {tally, workspace, searches_++, valuation_.horizon, tags_}, plies});
    if (!solution.verdict) solution.proved = proved_of(own, tally.bounds());
    for (const search::Path& path : tally.visits) solution.visits.push_back(moves_of(path));
    return solution;
  }

  [[nodiscard]] search::Tally::Listener listener_for(std::size_t plies) const {
    if (!means_.onlooker) return {};
    return [this, plies](std::uint64_t nodes, search::Bounds bounds) {
      means_.onlooker(nodes, plies == 0 ? text_of(valuation_, bounds)
                                        : fmt::format("solved, and now at ply {}", plies));
    };
  }

  [[nodiscard]] std::string moves_of(const search::Path& path) const {
    std::vector<std::string> moves;
    std::unique_ptr<Cursor> reached;
    for (const std::uint32_t move : path) {
      Cursor::Branch branch = (reached ? *reached : root_).play(move);
      moves.push_back(one_word(std::move(branch.move)));
      reached = std::move(branch.next);
    }
    return joined(moves, " ");
  }

  // It ends in "..." where it is cut short, or comes back to a position.
  std::string line_from(Solution solution, bool may_circle) {
    std::vector<std::string> moves;
    std::set<std::string> seen;
    if (may_circle) seen.insert(root_.text());
    std::unique_ptr<Cursor> reached;
    while (solution.best_index) {
      Cursor::Branch branch = (reached ? *reached : root_).play(*solution.best_index);
      moves.push_back(one_word(std::move(branch.move)));
      reached = std::move(branch.next);
      if (reached->move_count() == 0) break;
      const bool repeats = may_circle && !seen.insert(reached->text()).second;
      solution =
          repeats || moves.size() == kLongestLine ? Solution() : solve(*reached, moves.size());
      if (!solution.best_index) moves.emplace_back("...");
    }
    return joined(moves, " ");
  }

  MoveWorth worth_of(std::size_t move) {
    const Cursor::Branch branch = root_.play(move);
    const Solution reply = solve(*branch.next, 1);
    const Dyadic made = valuation_.offset + valuation_.unit * branch.gain;
    const Dyadic made_there = branch.next->valuation().offset;
    const auto turned = [&](const std::optional<Dyadic>& value) -> std::optional<Dyadic> {
      if (!value) return std::nullopt;
      return made + (branch.again ? *value - made_there : made_there - *value);
    };
    const auto [lower, upper] = reply.bounds();
    MoveWorth worth{branch.move,
                    reply.verdict,
                    {turned(branch.again ? lower : upper), turned(branch.again ? upper : lower)}};
    if (worth.verdict) {
      worth.verdict->value = *worth.proved.lower;
      if (worth.verdict->distance >= 0) ++worth.verdict->distance;
    }
    return worth;
  }

  const Cursor& root_;
  Valuation valuation_;
  const Means& means_;
  std::size_t tags_;
  Workspace alone_;
  std::size_t searches_ = 0;
};

}  // namespace

Solution answer_by_search(const Cursor& root, const Method& method, const Means& means,
                          const std::vector<std::string>& stated_best) {
  const std::size_t tags = search::DepthLimit::tags_for(algorithms::search_settings(method));
  Answerer answerer(root, means, tags);
  Solution solution =
      answerer.answer(method.algorithm->plays_rules ? Details() : method.details, false);
  answerer.check(stated_best, solution);
  return solution;
}

Solution answer_from_table(const Cursor& root, Details details) {
  search::TableMemory no_table;
  MemoryBudget no_memory(0);
  const Means means{no_table, no_memory};
  details.visits = false;
  return Answerer(root, means, 1).answer(details, true);
}

}  // namespace gamesweep
