#include "runners/kinds/sums/board_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/catalog/notation.hpp"
#include "core/cgt/printer.hpp"
#include "core/numbers/multiset.hpp"
#include "runners/kinds/sums/fresh_boards.hpp"

namespace gamesweep::sums_kind {

void BoardSweep::prepare(const OptionSet& options, Inputs& inputs,
                         const std::vector<std::string>& taken, Plan& plan,
                         const SourceVisitor& visit) {
  check_keys(options);
  at_place(options["params"].place, [&] {
    family_ = Family(params_);
    for (const std::string& name : family_.names()) {
      if (!find_name(name, taken)) continue;
      throw InputError("a parameter cannot be called " + in_quotes(name) + ", as a column is");
    }
  });
  sweep_variants(options);
  for (const std::string& environment : environments_) {
    if (const auto warning = notation_warning(environment))
      inputs.warn(environment_place_, *warning);
  }
  visit_ = visit;
  plan.unit = "line";
  if (options["boards"].is_given) {
    pool_names_ = {"boards"};
    add_named_boards(inputs, plan);
  } else {
    for (const SweepPoint& pool : Sweep(options, {"pool"})) add_pool(pool, options, inputs, plan);
    pools_ = pool_names_;
  }
  more_.refuse_repeats(options, members_table());
  if (!more_.all().empty() && members_.empty()) {
    throw InputError(
        options["columns"].place,
        "'columns' are for the table `members`, which named boards, fresh pools and families lack");
  }
  if (!family_.names().empty() && !has_template_) {
    throw InputError(options["params"].place, "no game uses 'params'; write a parameter as ${t}");
  }
}

void BoardSweep::check_size(std::size_t texts) const {
  if (Sweep(variant_axes_).size() > kMaxSweep / std::max<std::size_t>(texts, 1)) {
    throw InputError("the family is too large: the limit is " + with_commas(kMaxSweep) +
                     " games or boards in all");
  }
}

std::string BoardSweep::instance_of(const Value& written, const Variant& variant) {
  has_template_ = has_template_ || Family::is_template(written.require(Value::Kind::text).text);
  return family_.substitute(written.text, variant.numbers);
}

Source& BoardSweep::add_source(cgt::GameStore& store, const std::vector<cgt::Game>& written,
                               std::size_t most_parts, const Variant& variant) {
  const auto seed = static_cast<std::uint64_t>(variant.seed);
  std::vector<cgt::Game> games = arranged(written, variant.order, seed);
  std::string environment;
  if (variant.environment) {
    at_place(environment_place_, [&] {
      if (most_parts == sums::Followers::kMaxParts) {
        throw InputError(
            fmt::format("a board holds {} parts, and the environment is one of them", most_parts));
      }
      environment = instance_of(Value::of_text(*variant.environment), variant);
      games.push_back(read_game(store, environment));
      std::ignore = cgt::print(store, games.back(), cgt::Style::nested);  // It may be refused.
    });
  }
  cgt::Thermographs graphs(store);
  Source& source =
      sources_.emplace_back(store, graphs, games, most_parts, variant.environment.has_value());
  source.environment = environment;
  source.identity = identify(source.texts);
  source.key = extended({integer_cell(pool_names_.size() - 1)}, variant.key);
  source.order = variant.order;
  source.seed = seed;
  if (visit_) visit_(source, store, games);
  return source;
}

void BoardSweep::add_named_boards(Inputs& inputs, Plan& plan) {
  const std::vector<Value> boards =
      inputs
          .entries(boards_, one_column_of("board", read_by([](std::string_view text) {
                                            cgt::GameStore own;
                                            if (!Family::is_template(text)) read_board(own, text);
                                          })))
          .values();
  if (boards.empty()) throw InputError(boards_.place, "'boards' is empty");
  check_size(boards.size());
  cgt::GameStore store;
  const SweepAxis written{"board", boards.size(), [&](std::size_t index) { return boards[index]; }};
  for (const SweepPoint& point : Sweep(variant_axes_)) {
    const Variant variant = variant_at(point);
    for (const SweepPoint& played : point.then({written})) {
      const Value& board = boards[played.index("board")];
      at_place(board.place, [&] {
        const std::string text = instance_of(board, variant);
        const std::vector<cgt::Game> games = read_board(store, text);
        if (const auto warning = notation_warning(text)) inputs.warn(board.place, *warning);
        Source& source = add_source(store, games, games.size(), variant);
        source.is_named_board = true;
        add_boards(source, {.parts = games.size(), .boards = 1});
      });
    }
  }
  boards_ = Value::of_list(boards);
  plan.details.push_back(counted(boards.size(), "named board"));
}

void BoardSweep::add_pool(const SweepPoint& named, const OptionSet& options, Inputs& inputs,
                          Plan& plan) {
  const Place& place = options["pool"].place;
  const Pool& pool = *at_place(place, [&] { return &inputs.pool(named.pick("pool", pools_)); });
  if (std::ranges::count(pool_names_, pool.name) > 0) {
    throw InputError(place, "'pool' lists " + in_quotes(pool.name) + " twice");
  }
  if (pool.fresh && !samples_) {
    throw InputError(place, "the key 'samples' is missing: the pool " + in_quotes(pool.name) +
                                " is fresh, so its boards cannot all be played");
  }
  pool_names_.push_back(pool.name);
  check_size(pool.fresh ? kTypicalParts : pool.members.size());
  const std::uint64_t earlier = lines_;
  for (const SweepPoint& point : named.then(variant_axes_)) {
    const Variant variant = variant_at(point);
    const std::vector<Batch> sizes =
        at_place(options["parts"].place, [&] { return sizes_of(pool, point, variant); });
    Source& source = add_members(pool, variant);
    for (const Batch& whole : sizes) add_boards(source, whole);
  }
  const std::string parts = pool.fresh
                                ? "fresh parts"
                                : counted(pool.members.size(), "game") + ", " +
                                      counted(sources_.back().followers.size() - 1, "follower");
  plan.details.push_back(
      fmt::format("{}: {}, {}", pool.name, parts, counted(lines_ - earlier, "line")));
}

std::vector<Batch> BoardSweep::sizes_of(const Pool& pool, const SweepPoint& point,
                                        const Variant& variant) const {
  const std::size_t size = pool.members.size();
  std::uint64_t lines = lines_;
  std::vector<Batch> wholes;
  for (const SweepPoint& sized : point.then({parts_axis_})) {
    Batch& whole = wholes.emplace_back();
    whole.parts = static_cast<std::size_t>(sized.pick("parts", parts_));
    whole.boards = pool.fresh
                       ? kMaxWork
                       : std::min(kMaxWork, count_multisets(size, whole.parts).value_or(kMaxWork));
    if (samples_ && std::cmp_less(*samples_, whole.boards)) {
      whole.boards = static_cast<std::uint64_t>(*samples_);
      whole.sample_seed = variant.seed;
    }
    lines += 2 * whole.boards;
    if (lines <= kMaxWork) continue;
    if (whole.sample_seed) {
      throw InputError("there are too many samples: the limit is " + counted(kMaxWork, "line"));
    }
    throw InputError(
        fmt::format("the sweep is too large to count: {} parts from the {} games "
                    "of {} pass the limit of {}; 'samples' draws some of them",
                    whole.parts, size, in_quotes(pool.name), counted(kMaxWork, "line")));
  }
  return wholes;
}

Source& BoardSweep::add_members(const Pool& pool, const Variant& variant) {
  const auto most_parts = static_cast<std::size_t>(std::ranges::max(parts_));
  cgt::GameStore store;
  if (pool.fresh) {
    Source& source = add_source(store, typical_parts(store, *pool.fresh), most_parts, variant);
    source.fresh = pool.fresh;
    source.fresh_bytes = fresh_board_bytes(store, most_parts);
    return source;
  }
  std::vector<cgt::Game> games;
  games.reserve(pool.members.size());
  for (const Value& member : pool.members) {
    games.push_back(
        at_place(member.place, [&] { return read_game(store, instance_of(member, variant)); }));
  }
  in_pool(pool.name, pool.members[0].place,
          [&] { list_members(add_source(store, games, most_parts, variant)); });
  return sources_.back();
}

void BoardSweep::add_boards(Source& source, Batch whole) {
  whole.source = &source;
  wholes_.push_back(whole);
  limit_sweep(wholes_.size(), kMaxShards, "shard");
  groups_.emplace(source.key, whole.parts);
  source.lines += 2 * whole.boards;
  lines_ += 2 * whole.boards;
}

}  // namespace gamesweep::sums_kind
