#include <optional>
#include <utility>

#include "core/catalog/puzzles/puzzle.hpp"
#include "core/games/script/scripted_game.hpp"
#include "core/solvers/textual/reached_table.hpp"

namespace gamesweep::puzzle {
namespace {

using script::Function;

// A script's positions, numbered as they are met. Each is asked about once.
class ScriptedMaze {
 public:
  ScriptedMaze(const script::ScriptedGame& game, bool is_guided, MemoryBudget& memory)
      : store_(memory, 1),
        game_(game),
        is_guided_(is_guided),
        known_(leased_vector<Known>(memory)),
        successors_(leased_vector<std::uint32_t>(memory)) {}

  State state_of(std::string_view position) {
    const textual::Node* const node = store_.intern(position);
    if (node->number == known_.size()) known_.push_back({node});
    return node->number;
  }
  [[nodiscard]] State find(std::string_view position) const {
    return store_.find(position)->number;
  }
  [[nodiscard]] std::string_view position(State state) const { return known_[state].node->text(); }
  [[nodiscard]] std::size_t size() const { return known_.size(); }

  bool is_goal(State state) {
    std::optional<bool>& answer = known_[state].is_goal;
    if (!answer) answer = game_.calls().truth({Function::goal, position(state)});
    return *answer;
  }

  std::int32_t estimate(State state) {
    std::int32_t& answer = known_[state].estimate;
    if (answer < 0) answer = is_guided_ ? estimate(game_, position(state)) : 0;
    return answer;
  }
  // No way is shorter than 0.
  static std::int32_t estimate(const script::ScriptedGame& game, std::string_view position) {
    return std::max(0, game.calls().points({Function::heuristic, position}, textual::kMostPoints));
  }

  void append_successors(State state, std::vector<State>& list) {
    if (known_[state].first == kUnexpanded) {
      game_.moves(position(state), moves_);
      known_[state].first = successors_.size();
      known_[state].count = static_cast<std::uint32_t>(moves_.size());
      for (const textual::Move& move : moves_)
        successors_.push_back(static_cast<std::uint32_t>(state_of(move.next)));
    }
    const auto own = std::span(successors_).subspan(known_[state].first, known_[state].count);
    list.insert(list.end(), own.begin(), own.end());
  }

  // Goes on through the positions in the order met, up to the first goal.
  bool proves_hopeless(std::uint64_t steps) {
    std::vector<State> ignored;
    for (; steps > 0 && explored_ < size() && !is_goal(explored_); --steps, ignored.clear()) {
      append_successors(explored_++, ignored);
    }
    return explored_ == size();
  }

  [[nodiscard]] std::string move_text(State from, State to) const {
    for (auto& [name, next] : textual::named_moves(game_, position(from))) {
      if (next == position(to)) return std::move(name);
    }
    throw InputError(game_.place(), "the moves of " + in_quotes(game_.text(position(from))) +
                                        " differ from call to call");
  }

 private:
  static constexpr std::size_t kUnexpanded = SIZE_MAX;

  struct Known {
    const textual::Node* node;
    std::size_t first = kUnexpanded;  // In `successors_`.
    std::uint32_t count = 0;
    std::int32_t estimate = -1;
    std::optional<bool> is_goal;
  };

  textual::PositionStore store_;
  const script::ScriptedGame& game_;
  bool is_guided_;
  std::vector<Known, LeasingAllocator<Known>> known_;
  std::vector<std::uint32_t, LeasingAllocator<std::uint32_t>> successors_;
  std::vector<textual::Move> moves_;
  State explored_ = 0;
};

// For all that the maze's positions reach.
auto distances_to_goals(ScriptedMaze& maze, MemoryBudget& memory) {
  auto arrivals = leased_vector<std::pair<std::uint32_t, std::uint32_t>>(memory);  // To, from.
  auto queue = leased_vector<std::uint32_t>(memory);
  auto distances = leased_vector<std::int32_t>(memory);
  std::vector<State> successors;
  for (std::uint32_t state = 0; state < maze.size(); ++state, successors.clear()) {
    distances.push_back(maze.is_goal(state) ? 0 : kUnsolvable);
    if (maze.is_goal(state)) queue.push_back(state);
    maze.append_successors(state, successors);
    for (const State next : successors) arrivals.emplace_back(next, state);
  }
  std::ranges::sort(arrivals);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::uint32_t state = queue[next];
    for (const auto& [to, from] :
         std::ranges::equal_range(arrivals, state, {}, [](auto move) { return move.first; })) {
      if (distances[from] != kUnsolvable) continue;
      distances[from] = distances[to] + 1;
      queue.push_back(from);
    }
  }
  return distances;
}

class ScriptSolver final : public Solver {
 public:
  ScriptSolver(const script::ScriptedGame& game, const Needs& needs,
               std::span<const std::string> positions, Workspace& workspace)
      : game_(game),
        memory_(workspace),
        table_(game, false, memory_.get()),
        distances_(leased_vector<std::int32_t>(memory_.get())) {
    if (!needs.has_table) return;
    for (const std::string& position : positions) table_.state_of(game.parse(position));
    distances_ = distances_to_goals(table_, memory_.get());
  }

  [[nodiscard]] Answer solve(const std::string& position, const Method& method,
                             MemoryBudget& memory, Effort& effort) const override {
    ScriptedMaze maze(game_, method.heuristic > 0, memory);
    return answer(
        maze, maze.state_of(game_.parse(position)), method.algorithm, memory, effort,
        [&](State state) { return distances_[table_.find(maze.position(state))]; },
        [&](State from, State to) { return maze.move_text(from, to); });
  }

  void survey(std::span<const std::size_t> heuristics, const Visitor& visit) const override {
    std::vector<std::int32_t> estimates(heuristics.size());
    for (State state = 0; state < table_.size(); ++state) {
      const std::string_view position = table_.position(state);
      std::ranges::transform(heuristics, estimates.begin(), [&](std::size_t heuristic) {
        return heuristic > 0 ? ScriptedMaze::estimate(game_, position) : 0;
      });
      visit(distances_[state], estimates, [&] { return game_.text(position); });
    }
  }

 private:
  const script::ScriptedGame& game_;
  textual::WorkspaceMemory memory_;
  ScriptedMaze table_;
  std::vector<std::int32_t, LeasingAllocator<std::int32_t>> distances_;
};

class Scripted final : public Puzzle {
 public:
  explicit Scripted(const script::Calls& calls) : game_(calls, Side::left) {}

  [[nodiscard]] std::string position(std::string_view text) const override {
    return game_.text(game_.parse(text));
  }
  [[nodiscard]] std::string start(std::uint64_t /*seed*/, std::uint64_t /*number*/) const override {
    return game_.text(game_.start());
  }
  [[nodiscard]] std::vector<std::string> reachable(std::size_t most) const override {
    auto all = textual::list_reachable(game_, std::array{game_.start()}, most);
    if (!all)
      throw InputError("what the start reaches passes the limit of " + counted(most, "position"));
    for (std::string& position : *all) position = game_.text(position);
    return std::move(*all);
  }
  [[nodiscard]] std::uint64_t bytes(const Needs& /*needs*/) const override { return 0; }
  [[nodiscard]] std::unique_ptr<const Solver> solver(const Needs& needs,
                                                     std::span<const std::string> positions,
                                                     Workspace& workspace) const override {
    return std::make_unique<ScriptSolver>(game_, needs, positions, workspace);
  }

 private:
  script::ScriptedGame game_;
};

class ScriptedParams final : public PuzzleParams {
 public:
  explicit ScriptedParams(std::shared_ptr<const script::Script> script)
      : script_(std::move(script)), values_(script_->defaults()) {}

  void declare(OptionSet& options) override { script::Script::declare(values_, options); }
  [[nodiscard]] std::unique_ptr<const Puzzle> make(const OptionSet& /*options*/,
                                                   std::string_view /*first*/) override {
    return std::make_unique<Scripted>(script::Calls(script_, values_));
  }

 private:
  std::shared_ptr<const script::Script> script_;
  Value values_;
};

}  // namespace

Entry script_entry(std::string_view name, const std::shared_ptr<const script::Script>& script) {
  static constexpr std::array kOwn{Term{"none", "0"}, Term{"script", "The script's `heuristic`"}};
  if (!script->has(Function::goal) || script->is_partizan() || script->is_scoring()) {
    throw InputError(Place{script->file()},
                     "a puzzle needs 'goal' and 'moves', and no 'scoring': each move costs 1");
  }
  return {.name = name,
          .heuristics = std::span(kOwn).first(script->has(Function::heuristic) ? 2 : 1),
          .usual_algorithm = Algorithm::a_star,
          .params = [script] { return std::make_unique<ScriptedParams>(script); }};
}

}  // namespace gamesweep::puzzle
