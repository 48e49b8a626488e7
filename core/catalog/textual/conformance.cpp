#include "core/catalog/textual/conformance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <latch>
#include <map>
#include <ranges>
#include <set>

#include "core/catalog/arena.hpp"
#include "core/catalog/catalog.hpp"
#include "core/catalog/textual/roots.hpp"
#include "core/cgt/printer.hpp"
#include "core/solvers/textual/canonical_forms.hpp"
#include "core/solvers/textual/reached_table.hpp"
#include "core/util/random.hpp"

namespace gamesweep::textual {
namespace {

using script::Function;
using Outcome = Finding::Outcome;

constexpr std::size_t kMostChecked = 50'000;
constexpr std::uint64_t kRandomGames = 20;

std::vector<std::string> random_game(const Rules& rules, const std::string& root, Random random) {
  constexpr std::size_t kMostPlies = 1000;
  std::vector<std::string> line{root};
  std::vector<Move> moves;
  while (line.size() < kMostPlies) {
    rules.moves(line.back(), moves);
    if (moves.empty()) break;
    line.emplace_back(moves[random.below(moves.size())].next);
  }
  return line;
}

// Every switch is as usual, but for a smaller table.
Method usual_method(const Algorithm& algorithm) {
  Method method{
      .algorithm = &algorithm, .name = std::string(algorithm.name), .node_budget = 50'000};
  for (const Switch* key : algorithm.switches) {
    method.tuning.set(*key, std::min<std::int64_t>(key->usual, 1 << 16));
  }
  return method;
}

std::string verdict_words(const Verdict& verdict) {
  return "the value " + verdict.value.text() +
         (verdict.distance < 0 ? "" : " in " + std::to_string(verdict.distance));
}

class Checker {
 public:
  Checker(const std::shared_ptr<const script::ScriptedGame>& game, Workspace& workspace)
      : shared_game_(game), game_(*game), script_(game->calls().script()), workspace_(workspace) {}

  // Chooses the positions, and calls every function on each.
  Finding rules(const std::string& root) {
    std::vector<std::string> roots{root};
    if (script_.is_partizan()) {
      roots.push_back(roots[0]);
      roots[1].back() = static_cast<char>(other(game_.turn(roots[0]).mover));
    }
    std::optional<std::vector<std::string>> all = list_reachable(game_, roots, kMostChecked);
    if (all) {
      solvable_ = std::move(*all);
    } else {
      choose_endings(root);
    }
    called_.insert(called_.end(), solvable_.begin(), solvable_.end());
    for (const std::string& position : called_) {
      std::ignore = game_.evaluate(position);
      std::ignore = game_.symmetric_key(position);
      std::ignore = game_.features(position);
      if (script_.has(Function::goal))
        std::ignore = game_.calls().truth({Function::goal, position});
      if (script_.has(Function::heuristic))
        std::ignore = game_.calls().points({Function::heuristic, position}, kMostPoints);
      if (game_.partizan() != nullptr) std::ignore = game_.partizan()->parts(board_of(position));
    }
    if (!solvable_.empty()) table_.emplace(game_, solvable_, workspace_);
    has_forms_ = finds_forms();
    return {
        "rules", Outcome::held,
        fmt::format("{}: {}{}", counted(called_.size(), "position"),
                    all ? "all that the start reaches" : "random games, and all near their ends",
                    has_cycles() ? "; the game has cycles" : "")};
  }

  [[nodiscard]] Finding repeatable() const {
    const std::string* previous = &called_.back();
    for (const std::string& position : called_) {
      const std::vector<std::string> fresh = moves_after(nullptr, position);
      if (fresh != moves_after(&position, position) || fresh != moves_after(previous, position)) {
        return {"repeatable", Outcome::failed,
                "the answers for " + quoted(position) +
                    " depend on what an earlier call stored, which a run never keeps"};
      }
      previous = &position;
    }
    if (const std::string* position = differs_between_threads()) {
      return {"repeatable", Outcome::failed,
              "the answers for " + quoted(*position) +
                  " differ between threads; is `#` taken of a list with gaps?"};
    }
    return {"repeatable", Outcome::held,
            "no position's answers depend on an earlier call, or on the thread"};
  }

  Finding key() {
    if (!script_.has(Function::key)) return {"key", Outcome::skipped, "the script has none"};
    if (!table_) return too_large("key");
    std::map<std::string, const std::string*> firsts;
    for (const std::string& position : solvable_) {
      const std::string& first =
          *firsts.try_emplace(game_.symmetric_key(position), &position).first->second;
      const auto differ = [&](const std::string& one, const std::string& other) {
        return Finding{
            "key", Outcome::failed,
            fmt::format("{} and {} have one key, but the first has {}, and the second {}",
                        quoted(first), quoted(position), one, other)};
      };
      if (table_->value(first) != table_->value(position)) {
        return differ(verdict_words(verdict(first)), verdict_words(verdict(position)));
      }
      if (has_forms_ && plain_form(first) != plain_form(position)) {
        return differ(form_words(plain_form(first)), form_words(plain_form(position)));
      }
    }
    if (const std::string* position = misled_by_key_of_part()) {
      return {"key", Outcome::failed,
              fmt::format("{} has {}, but another when its parts are looked up by their keys",
                          quoted(*position), form_words(plain_form(*position)))};
    }
    return {"key", Outcome::held,
            counted(solvable_.size(), "position") + " keep their values under " +
                counted(firsts.size(), "key")};
  }

  Finding parts() {
    if (!script_.has(Function::parts)) return {"parts", Outcome::skipped, "the script has none"};
    if (!table_) return too_large("parts");
    if (!has_forms_) return {"parts", Outcome::skipped, "with cycles, there are no sums"};
    std::size_t split = 0;
    for (const auto& position : std::views::reverse(solvable_)) {
      const std::vector<std::string> parts = game_.partizan()->parts(board_of(position));
      cgt::Game sum = store_.number(0);
      for (const std::string& part : parts) sum = store_.add(sum, plain_forms().of(part));
      split += parts.size() > 1 ? 1U : 0U;
      if (sum == plain_form(position)) continue;
      return {"parts", Outcome::failed,
              fmt::format("{} has {}, but the sum of its parts has {}", quoted(position),
                          form_words(plain_form(position)), form_words(sum))};
    }
    return {
        "parts", Outcome::held,
        fmt::format("each position is the sum of its parts; {} have several", with_commas(split))};
  }

  Finding algorithms() {
    if (!table_) return too_large("algorithms");
    if (has_cycles()) return {"algorithms", Outcome::skipped, "only retrograde takes cycles"};
    const std::unique_ptr<Arena> arena = make_text_arena(shared_game_);
    const std::vector<bool> solves = algorithms_for_texts(has_forms_ && is_for_sums());
    search::TableMemory memory;
    std::size_t searches = 0;
    for (std::size_t index = 0; index < solvable_.size(); index += solvable_.size() / 20 + 1) {
      const std::string& position = solvable_[index];
      const Verdict expected = verdict(position);
      arena->add_position(game_.text(position));
      for (const Algorithm& algorithm : algorithm_catalog()) {
        if (!solves[algorithm.index] || algorithm.extent == Extent::table) continue;
        if (game_.is_scoring() && !algorithm.takes_margins) continue;
        const std::optional<Verdict> found =
            arena
                ->solve(arena->position_count() - 1, usual_method(algorithm),
                        {memory, *workspace_.budget()})
                .verdict;
        if (!found) continue;
        ++searches;
        if (*found == expected || *found == Verdict{expected.value, Verdict::kNotAsked}) continue;
        return {"algorithms", Outcome::failed,
                fmt::format("for {}, retrograde gives {}, and {} {}", quoted(position),
                            verdict_words(expected), algorithm.name, verdict_words(*found))};
      }
    }
    if (searches == 0) return too_large("algorithms");
    return {"algorithms", Outcome::held, with_commas(searches) + " searches agree with retrograde"};
  }

 private:
  // From each random game, the earliest position that reaches few enough.
  void choose_endings(const std::string& root) {
    std::set<std::string> seen;
    for (std::uint64_t number = 0; number < kRandomGames; ++number) {
      const std::vector<std::string> line = random_game(game_, root, Random(1, number));
      called_.insert(called_.end(), line.begin(), line.end());
      std::vector<std::string> ending;
      for (std::size_t back = 1; back <= line.size(); back += back / 4 + 1) {
        auto reached =
            list_reachable(game_, std::span(line).last(back).first(1), kMostChecked / kRandomGames);
        if (!reached) break;
        ending = std::move(*reached);
      }
      for (std::string& position : ending) {
        if (seen.insert(position).second) solvable_.push_back(std::move(position));
      }
    }
  }

  [[nodiscard]] std::vector<std::string> moves_after(const std::string* earlier,
                                                     const std::string& position) const {
    script::Calls::Call call{Function::moves, board_of(position)};
    if (script_.is_partizan())
      call = {Function::options, call.position, game_.turn(position).mover};
    if (earlier != nullptr) call.earlier = board_of(*earlier);
    std::vector<Move> moves;
    game_.calls().moves(call, {.gain = true, .again = true}, moves);
    std::vector<std::string> texts;
    texts.reserve(moves.size());
    for (const auto& [next, name, gain, again] : moves) {
      texts.push_back(fmt::format("{} {} {} {}", gain, again, next, name));
    }
    if (moves.empty() && script_.has(Function::final)) {
      call.function = Function::final;
      if (earlier != nullptr) call.earlier = call.position;
      texts.push_back(std::to_string(game_.calls().points(call, kMostPoints)));
    }
    return texts;
  }

  // Lua seeds its hashing from addresses, so the threads must all be alive at once.
  [[nodiscard]] const std::string* differs_between_threads() const {
    constexpr std::ptrdiff_t kThreads = 16;
    const std::size_t stride = called_.size() / 500 + 1;
    std::latch started(kThreads);
    std::vector<std::future<std::vector<std::vector<std::string>>>> asked(kThreads);
    for (auto& each : asked) {
      each = std::async(std::launch::async, [&] {
        started.arrive_and_wait();
        std::vector<std::vector<std::string>> answers;
        for (std::size_t index = 0; index < called_.size(); index += stride) {
          answers.push_back(moves_after(nullptr, called_[index]));
        }
        return answers;
      });
    }
    const auto expected = asked[0].get();
    for (auto& each : std::span(asked).subspan(1)) {
      const auto found = each.get();
      const auto alike = std::ranges::mismatch(expected, found).in1 - expected.begin();
      if (found != expected) return &called_[static_cast<std::size_t>(alike) * stride];
    }
    return nullptr;
  }

  // Canonical forms ask for the keys of parts, which need not be positions that play reaches.
  const std::string* misled_by_key_of_part() {
    if (!has_forms_ || !script_.has(Function::parts)) return nullptr;
    CanonicalForms keyed(store_, *game_.partizan(), *workspace_.budget(), {});
    CanonicalForms unkeyed(store_, *game_.partizan(), *workspace_.budget(), {.key = false});
    const auto found = std::ranges::find_if(solvable_, [&](const std::string& position) {
      return keyed.of(board_of(position)) != unkeyed.of(board_of(position));
    });
    return found == solvable_.end() ? nullptr : &*found;
  }

  bool finds_forms() {
    if (!table_ || has_cycles() || !script_.is_normal_play()) return false;
    if (!is_for_sums() && (!script_.has(Function::key) || has_extra_turns())) return false;
    try {
      for (const std::string& position : solvable_) plain_form(position);
    } catch (const CanonicalForms::Cycle&) {
      return false;
    }
    return true;
  }

  [[nodiscard]] bool has_extra_turns() const {
    std::vector<Move> moves;
    return std::ranges::any_of(solvable_, [&](const std::string& position) {
      game_.moves(position, moves);
      return std::ranges::any_of(moves, &Move::again);
    });
  }

  static Finding too_large(std::string_view check) {
    return {check, Outcome::skipped, "no position was small enough to solve; try smaller params"};
  }
  [[nodiscard]] bool has_cycles() const { return table_ && table_->has_cycles(); }
  [[nodiscard]] bool is_for_sums() const {
    return script_.is_partizan() || script_.has(Function::parts);
  }
  [[nodiscard]] std::string_view board_of(const std::string& position) const {
    return game_.turn(position).position;
  }
  [[nodiscard]] std::string quoted(const std::string& position) const {
    return in_quotes(game_.text(position));
  }
  [[nodiscard]] Verdict verdict(const std::string& position) const {
    return verdict_of_value(game_, table_->value(position));
  }

  // With neither `key` nor `parts`.
  CanonicalForms& plain_forms() {
    if (!forms_) {
      forms_.emplace(store_, *game_.partizan(), *workspace_.budget(),
                     CanonicalForms::Shortcuts{.parts = false, .key = false});
    }
    return *forms_;
  }
  cgt::Game plain_form(const std::string& position) { return plain_forms().of(board_of(position)); }
  std::string form_words(cgt::Game form) {
    return "the form " + cgt::try_print(store_, form, cgt::Style::compact, 100).value_or("{...}");
  }

  std::shared_ptr<const script::ScriptedGame> shared_game_;
  const script::ScriptedGame& game_;
  const script::Script& script_;
  Workspace& workspace_;
  std::vector<std::string> called_;
  std::vector<std::string> solvable_;  // With all that they lead to.
  std::optional<ReachedTable> table_;
  bool has_forms_ = false;
  cgt::GameStore store_;
  std::optional<CanonicalForms> forms_;
};

}  // namespace

void check_script(const std::shared_ptr<const script::ScriptedGame>& game, const std::string& root,
                  Workspace& workspace, const std::function<void(const Finding&)>& report) {
  Checker checker(game, workspace);
  report(checker.rules(root));
  report(checker.repeatable());
  report(checker.key());
  report(checker.parts());
  report(checker.algorithms());
}

}  // namespace gamesweep::textual
