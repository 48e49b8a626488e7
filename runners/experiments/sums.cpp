// kind = "sums": plans the boards of each pool, and plays them on shared solvers.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <mutex>
#include <numeric>

#include "core/base/multiset.hpp"
#include "core/cgt/parser.hpp"
#include "core/cgt/printer.hpp"
#include "core/sums/solver.hpp"
#include "runners/experiments/sums_tables.hpp"

namespace gamesweep {
namespace {

using sums::Followers;

// A pool, or the parts of one named board.
struct Source {
  Source(cgt::GameStore& store, const std::vector<cgt::Game>& games, std::size_t most_parts)
      : followers(store, games, most_parts) {
    for (const cgt::Game game : games) texts.push_back(cgt::print(store, game, cgt::Style::nested));
  }

  Followers followers;
  std::vector<std::string> texts;
  std::size_t pool = 0;
  bool is_named_board = false;
  std::uint64_t lines = 0;
};

// The boards of one shard.
struct Batch {
  const Source* source = nullptr;
  std::size_t parts = 0;
  std::uint64_t first = 0;
  std::uint64_t boards = 0;
};

// About 256 shards, but none too small to be worth its record or too long to lose, unless that
// would make too many. Journals depend on this, so it may not change.
std::uint64_t boards_per_shard(std::uint64_t boards, std::size_t parts) {
  const std::uint64_t least = std::max<std::uint64_t>(4096 / (parts * parts), 1);
  return std::max(std::clamp<std::uint64_t>(boards / 256 + 1, least, 65536), (boards >> 16) + 1);
}

// A rough fit to measurements: see docs/performance.md.
double positions_per_line(const Source& source, std::size_t parts) {
  const auto members = static_cast<double>(source.texts.size());
  const double followers_each =
      std::max(1.0, static_cast<double>(source.followers.size()) / members);
  if (source.is_named_board) return std::pow(1 + followers_each / 2, static_cast<double>(parts));
  return std::pow(1.25 * std::pow(followers_each, 0.2), static_cast<double>(parts));
}

class SumsExperiment final : public Experiment {
 public:
  void declare(OptionSet& options) override {
    using namespace codec;
    options.add("pool", pools_, sweep(text()), "The pools to draw boards from");
    options.add("parts", parts_, sweep(integer(1, Followers::kMaxParts)), "The slots on a board");
    options.add("boards", boards_, raw("list of boards, or { file = \"...\" }"),
                "Named boards, with slots as written; in place of pool and parts");
    options.add("rule", report_.rules, sweep(parsed<sums::Rule>("rule")),
                "A strategy, then tie-breaks, joined by +");
    options.add("bounds", report_.bounds, list(parsed<sums::Bound>("expression")),
                "Bounds on a line's cost, to be tested");
    options.add("group_by", report_.group_by,
                list(choice<sums::Feature>(names_of(sums::kFeatures))),
                "Features of the board that split the table `costs`");
    options.add("keep_lines", report_.keep_lines,
                choice<sums_kind::KeepLines>({"none", "costly", "all"}),
                "Which lines go in the table `lines`");
    options.add("witnesses", report_.witnesses, integer(0, 1000),
                "How many lines past a bound to keep, for each pool, parts, rule and bound");
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    const bool named = options["boards"].is_given;
    for (const char* key : {"pool", "parts"}) {
      if (options[key].is_given != named) continue;
      throw InputError(
          options[key].place,
          named ? fmt::format("'{}' cannot stand beside 'boards'", key)
                : fmt::format("the key '{}' is missing; give pool and parts, or boards", key));
    }
    if (report_.rules.size() > 1000 || report_.bounds.size() > 1000) {
      throw InputError("too many rules or bounds: the limit is 1,000 of each");
    }
    Plan plan;
    plan.unit = "line";
    if (named) {
      plan_named_boards(inputs, plan);
      report_.pools = {"boards"};
    } else {
      for (const std::string& name : pools_) plan_pool(name, options, inputs, plan);
      pools_ = report_.pools;
    }
    if (report_.keep_lines == sums_kind::KeepLines::all &&
        plan.work() * report_.rules.size() > kMaxRows) {
      throw InputError(options["keep_lines"].place,
                       "too many lines to keep: the limit is " + counted(kMaxRows, "row"));
    }
    plan.details.push_back(counted(report_.rules.size(), "rule") + " on each line");
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override { return report_.tables(); }

  void run_shard(std::size_t shard, ShardContext& context) override {
    const Batch& batch = batches_[shard];
    const Source& source = *batch.source;
    const std::shared_ptr<sums::Solver> solver = solver_for(source, context.memory());
    const std::unique_ptr<sums::Solver::Worker> worker = solver->worker();
    sums_kind::ShardRows rows(report_, {source.pool, batch.parts, source.followers, source.texts},
                              context);

    std::vector<std::size_t> board = nth_multiset(source.texts.size(), batch.parts, batch.first);
    if (source.is_named_board) std::iota(board.begin(), board.end(), 0);
    std::vector<sums::FollowerId> parts(batch.parts);
    for (std::uint64_t done = 0; done < batch.boards; ++done) {
      for (std::size_t slot = 0; slot < parts.size(); ++slot) {
        parts[slot] = source.followers.members()[board[slot]].follower;
      }
      rows.add(board, parts, worker->solve(parts));
      next_multiset(source.texts.size(), board);
    }
    rows.finish();
  }

  void release_memory() override { solver_.reset(); }
  void finish(std::vector<Rows>& tables) const override { report_.derive_tables(tables); }

 private:
  void plan_named_boards(Inputs& inputs, Plan& plan) {
    const std::vector<Value> boards = inputs.entries(boards_);
    if (boards.empty()) throw InputError(boards_.place, "'boards' is empty");
    cgt::GameStore store;
    for (const Value& board : boards) {
      at_place(board.place, [&] {
        const std::string& text = board.require(Value::Kind::text).text;
        const std::vector<cgt::Game> games = cgt::parse_board(store, text);
        if (const auto warning = cgt::decimal_comma_warning(text))
          inputs.warn(board.place, *warning);

        Source& source = sources_.emplace_back(store, games, games.size());
        source.is_named_board = true;
        plan_boards(source, games.size(), 1, plan);
      });
    }
    boards_ = Value::of_list(boards);
    plan.details.push_back(counted(boards.size(), "named board"));
  }

  void plan_pool(const std::string& name, const OptionSet& options, Inputs& inputs, Plan& plan) {
    const Pool& pool = inputs.pools()[at_place(options["pool"].place, [&] {
      return require_name("pool", name, names_of(inputs.pools()));
    })];
    if (std::count(report_.pools.begin(), report_.pools.end(), pool.name) > 0) {
      throw InputError(options["pool"].place, "'pool' lists " + in_quotes(pool.name) + " twice");
    }
    if (pool.name == "all" && pools_.size() > 1 && report_.has_recovered()) {
      throw InputError(options["pool"].place,
                       "'all' names the total in the table `recovered`; rename the pool");
    }
    report_.pools.push_back(pool.name);

    cgt::GameStore store;
    std::vector<cgt::Game> games;
    for (const Value& member : pool.members) games.push_back(cgt::parse_game(store, member.text));
    const auto most_parts =
        static_cast<std::size_t>(*std::max_element(parts_.begin(), parts_.end()));
    try {
      sources_.emplace_back(store, games, most_parts).pool = report_.pools.size() - 1;
    } catch (const InputError& error) {
      throw InputError(pool.members[0].place,
                       "in the pool " + in_quotes(pool.name) + ": " + error.what());
    }
    Source& source = sources_.back();
    std::uint64_t lines = plan.work();
    std::vector<std::uint64_t> counts;
    for (const std::int64_t parts : parts_) {
      counts.push_back(std::min(
          kMaxWork,
          count_multisets(games.size(), static_cast<std::size_t>(parts)).value_or(kMaxWork)));
      lines += 2 * counts.back();
      if (lines > kMaxWork) {
        throw InputError(
            options["parts"].place,
            fmt::format("the sweep is too large to count: {} parts from the {} games of {} pass "
                        "the limit of {}",
                        parts, games.size(), in_quotes(pool.name), counted(kMaxWork, "line")));
      }
    }
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      plan_boards(source, static_cast<std::size_t>(parts_[i]), counts[i], plan);
    }
    plan.details.push_back(fmt::format("{}: {}, {}, {}", pool.name, counted(games.size(), "game"),
                                       counted(source.followers.size() - 1, "follower"),
                                       counted(source.lines, "line")));
  }

  void plan_boards(Source& source, std::size_t parts, std::uint64_t boards, Plan& plan) {
    const std::uint64_t size = boards_per_shard(boards, parts);
    for (std::uint64_t first = 0; first < boards; first += size) {
      batches_.push_back({&source, parts, first, std::min(size, boards - first)});
      plan.shards.push_back({2 * batches_.back().boards});
    }
    source.lines += 2 * boards;

    std::set<sums::Strategy> strategies;
    for (const sums::Rule& rule : report_.rules) strategies.insert(rule.strategy);
    const double positions =
        2 * static_cast<double>(boards * strategies.size()) * positions_per_line(source, parts);
    plan.seconds += positions * static_cast<double>(parts) * 50e-9;
    plan.cache_bytes =
        std::max(plan.cache_bytes, static_cast<std::uint64_t>(std::min(positions * 70, 1e18)));
  }

  // Shards run in order, so one solver at a time is kept; threads still on the last one hold it.
  std::shared_ptr<sums::Solver> solver_for(const Source& source, MemoryBudget& memory) {
    if (source.is_named_board)
      return sums::Solver::make(source.followers, report_.rules, source.lines, memory);
    const std::scoped_lock lock(mutex_);
    if (!solver_ || solver_source_ != &source) {
      solver_.reset();
      solver_ = sums::Solver::make(source.followers, report_.rules, source.lines, memory);
      solver_source_ = &source;
    }
    return solver_;
  }

  sums_kind::Report report_;
  std::vector<std::string> pools_;
  std::vector<std::int64_t> parts_;
  Value boards_;

  std::deque<Source> sources_;
  std::vector<Batch> batches_;
  std::mutex mutex_;
  std::shared_ptr<sums::Solver> solver_;
  const Source* solver_source_ = nullptr;
};

}  // namespace

std::unique_ptr<Experiment> make_sums() { return std::make_unique<SumsExperiment>(); }

}  // namespace gamesweep
