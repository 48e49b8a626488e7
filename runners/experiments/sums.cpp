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
#include "runners/experiment/family.hpp"
#include "runners/experiments/sums_rows.hpp"

namespace gamesweep {
namespace {

using sums::Followers;

// A pool, or the parts of one named board.
struct Source {
  Source(cgt::GameStore& store, const std::vector<cgt::Game>& games, std::size_t most_parts)
      : followers(store, games, most_parts) {
    texts.reserve(games.size());
    for (const cgt::Game game : games) texts.push_back(cgt::print(store, game, cgt::Style::nested));
  }

  Followers followers;
  std::vector<std::string> texts;
  Row key;  // The pool, and the family's parameters.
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

// A rough fit to runs of the benchmark pools.
double positions_per_line(const Source& source, std::size_t parts) {
  const auto members = static_cast<double>(source.texts.size());
  const double followers_each =
      std::max(1.0, static_cast<double>(source.followers.size()) / members);
  if (source.is_named_board) return std::pow(1 + followers_each / 2, static_cast<double>(parts));
  return std::pow(1.25 * std::pow(followers_each, 0.2), static_cast<double>(parts));
}

double options_per_side(const Followers& followers) {
  std::size_t options = 1;
  for (sums::FollowerId id = 1; id < followers.size(); ++id) {
    options += followers[id].moves[Side::left].size();
  }
  return static_cast<double>(options) / static_cast<double>(followers.size());
}

class SumsExperiment final : public Experiment {
 public:
  void declare(OptionSet& options) override {
    using namespace codec;
    options.add("pool", pools_, sweep(text()), "The pools to draw boards from");
    options.add("parts", parts_, sweep(integer(1, Followers::kMaxParts)), "The slots on a board");
    options.add("boards", boards_, raw("list of boards, or { file = \"...\" }"),
                "Named boards, with slots as written; in place of pool and parts");
    options.add(
        "params", params_, raw("table of numbers; each sweeps"),
        "A family: numbers that games name as ${2*t}. Each is a list, or { from, to, step }");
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
    options.add(
        "find_mistakes", report_.find_mistakes, boolean(),
        "Whether to replay each costly line, to find the turn on which the rule first goes wrong");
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
    at_place(options["params"].place, [&] {
      family_ = Family(params_);
      report_.set_params(family_.names());
    });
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
    if (!family_.names().empty() && !has_template_) {
      throw InputError(options["params"].place, "no game uses 'params'; write a parameter as ${t}");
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
    sums_kind::ShardRows rows(report_, {source.key, batch.parts, source.followers, source.texts},
                              *worker, context);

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
  void check_size(std::size_t texts) const {
    if (texts * family_.points().size() > kMaxSweep) {
      throw InputError("the family is too large: the limit is " + with_commas(kMaxSweep) +
                       " games or boards in all");
    }
  }

  std::string instance_of(const Value& written, const Family::Point& point) {
    has_template_ = has_template_ || Family::is_template(written.require(Value::Kind::text).text);
    return family_.substitute(written.text, point);
  }

  Source& add_source(cgt::GameStore& store, const std::vector<cgt::Game>& games,
                     std::size_t most_parts, std::size_t pool, const Family::Point& point) {
    Source& source = sources_.emplace_back(store, games, most_parts);
    source.key = extended({integer_cell(pool)}, Row(point.begin(), point.end()));
    report_.add_thermographs(source.key, store, games, source.texts);
    return source;
  }

  void plan_named_boards(Inputs& inputs, Plan& plan) {
    const std::vector<Value> boards = inputs.entries(boards_);
    if (boards.empty()) throw InputError(boards_.place, "'boards' is empty");
    check_size(boards.size());
    cgt::GameStore store;
    for (const Family::Point& point : family_.points()) {
      for (const Value& board : boards) {
        at_place(board.place, [&] {
          const std::string text = instance_of(board, point);
          const std::vector<cgt::Game> games = cgt::parse_board(store, text);
          if (const auto warning = cgt::decimal_comma_warning(text)) {
            inputs.warn(board.place, *warning);
          }

          Source& source = add_source(store, games, games.size(), 0, point);
          source.is_named_board = true;
          plan_boards(source, games.size(), 1, plan);
        });
      }
    }
    boards_ = Value::of_list(boards);
    plan.details.push_back(counted(boards.size(), "named board"));
  }

  void plan_pool(const std::string& name, const OptionSet& options, Inputs& inputs, Plan& plan) {
    const Pool& pool = *at_place(options["pool"].place, [&] { return &inputs.pool(name); });
    if (std::count(report_.pools.begin(), report_.pools.end(), pool.name) > 0) {
      throw InputError(options["pool"].place, "'pool' lists " + in_quotes(pool.name) + " twice");
    }
    if (pool.name == "all" && pools_.size() > 1 && report_.has_recovered()) {
      throw InputError(options["pool"].place,
                       "'all' names the total in the table `recovered`; rename the pool");
    }
    report_.pools.push_back(pool.name);
    check_size(pool.members.size());
    const std::uint64_t earlier = plan.work();
    for (const Family::Point& point : family_.points()) plan_members(pool, point, options, plan);
    plan.details.push_back(fmt::format("{}: {}, {}, {}", pool.name,
                                       counted(pool.members.size(), "game"),
                                       counted(sources_.back().followers.size() - 1, "follower"),
                                       counted(plan.work() - earlier, "line")));
  }

  void plan_members(const Pool& pool, const Family::Point& point, const OptionSet& options,
                    Plan& plan) {
    const std::size_t size = pool.members.size();
    std::uint64_t lines = lines_;
    std::vector<std::uint64_t> counts;
    for (const std::int64_t parts : parts_) {
      counts.push_back(std::min(
          kMaxWork, count_multisets(size, static_cast<std::size_t>(parts)).value_or(kMaxWork)));
      lines += 2 * counts.back();
      if (lines > kMaxWork) {
        throw InputError(options["parts"].place,
                         fmt::format("the sweep is too large to count: {} parts from the {} games "
                                     "of {} pass the limit of {}",
                                     parts, size, in_quotes(pool.name), counted(kMaxWork, "line")));
      }
    }
    cgt::GameStore store;
    std::vector<cgt::Game> games;
    games.reserve(pool.members.size());
    for (const Value& member : pool.members) {
      games.push_back(at_place(member.place,
                               [&] { return cgt::parse_game(store, instance_of(member, point)); }));
    }
    const auto most_parts =
        static_cast<std::size_t>(*std::max_element(parts_.begin(), parts_.end()));
    try {
      add_source(store, games, most_parts, report_.pools.size() - 1, point);
    } catch (const InputError& error) {
      throw InputError(pool.members[0].place,
                       "in the pool " + in_quotes(pool.name) + ": " + error.what());
    }
    Source& source = sources_.back();
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      plan_boards(source, static_cast<std::size_t>(parts_[i]), counts[i], plan);
    }
  }

  void plan_boards(Source& source, std::size_t parts, std::uint64_t boards, Plan& plan) {
    const std::uint64_t size = boards_per_shard(boards, parts);
    for (std::uint64_t first = 0; first < boards; first += size) {
      batches_.push_back({&source, parts, first, std::min(size, boards - first)});
      plan.shards.push_back({2 * batches_.back().boards});
    }
    source.lines += 2 * boards;
    lines_ += 2 * boards;
    if (batches_.size() > 4 * kMaxSweep) {
      throw InputError("the sweep is too large: the limit is " + counted(4 * kMaxSweep, "shard"));
    }

    std::set<sums::Strategy> strategies;
    for (const sums::Rule& rule : report_.rules) strategies.insert(rule.strategy);
    const double positions =
        2 * static_cast<double>(boards * strategies.size()) * positions_per_line(source, parts);
    const double options = options_per_side(source.followers);
    plan.seconds += positions * static_cast<double>(parts) * options * options * 50e-9;
    plan.cache_bytes =
        std::max(plan.cache_bytes, static_cast<std::uint64_t>(std::min(positions * 70, 1e18)));
  }

  // Shards run in order, so one solver at a time is kept; threads still on the last one hold it.
  std::shared_ptr<sums::Solver> solver_for(const Source& source, MemoryBudget& memory) {
    if (source.is_named_board) {
      return sums::Solver::make(source.followers, report_.rules, source.lines, memory);
    }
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
  Value params_;
  Family family_;
  bool has_template_ = false;
  std::uint64_t lines_ = 0;

  std::deque<Source> sources_;
  std::vector<Batch> batches_;
  std::mutex mutex_;
  std::shared_ptr<sums::Solver> solver_;
  const Source* solver_source_ = nullptr;
};

}  // namespace

std::unique_ptr<Experiment> make_sums() { return std::make_unique<SumsExperiment>(); }

}  // namespace gamesweep
