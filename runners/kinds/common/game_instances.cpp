#include "runners/kinds/common/game_instances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/catalog/notation.hpp"
#include "core/catalog/scripts.hpp"
#include "core/cgt/printer.hpp"
#include "core/numbers/multiset.hpp"
#include "core/sums/followers/followers.hpp"
#include "runners/model/family.hpp"

namespace gamesweep {
namespace {

using Kind = Value::Kind;

// Every board of a pool, as kind = "sums" lists them. Resolves `spec` in place.
Entries boards_of_pool(Value& spec, Inputs& inputs) {
  std::string name;
  std::vector<std::int64_t> sizes;
  OptionSet options;
  options.add("pool", name, codec::text(), "").require();
  options.add("parts", sizes, codec::sweep(codec::integer(1, sums::Followers::kMaxParts)), "")
      .require();
  options.read(spec);
  const Place place = options["pool"].place;
  const Pool& pool = *at_place(place, [&] { return &inputs.pool(name); });
  at_place(place, [&] { pool.require_members(); });
  name = pool.name;
  spec = options.resolved();

  std::uint64_t count = 0;
  for (const std::int64_t size : sizes) {
    count +=
        count_multisets(pool.members.size(), static_cast<std::size_t>(size)).value_or(kMaxWork);
    limit_sweep(count, GameInstances::kMaxPositions, "position", place);
  }
  cgt::GameStore store;
  std::vector<std::string> members;
  members.reserve(pool.members.size());
  for (const Value& member : pool.members) {
    members.push_back(at_place(member.place, [&] {
      return cgt::print(store, read_game(store, Family().substitute(member.text, {})),
                        cgt::Style::nested);
    }));
  }
  Entries boards(place.file);
  for (const std::int64_t size : sizes) {
    std::vector<std::size_t> board(static_cast<std::size_t>(size));
    do {
      std::vector<std::string> parts;
      parts.reserve(board.size());
      for (const std::size_t member : board) parts.push_back(members[member]);
      boards.add(joined(parts, " + "), place.line);
    } while (next_multiset(members.size(), board));
  }
  return boards;
}

}  // namespace

Row cells_of_params(const OptionSet& params, std::vector<Column>* columns, bool with_lists) {
  constexpr std::array kTypes{ColumnType::boolean, ColumnType::integer, ColumnType::real,
                              ColumnType::text};
  Row cells;
  for (const Option& option : params.all()) {
    Value value = option.write();
    if (with_lists && value.kind == Value::Kind::list) value = Value::of_text(value.toml());
    const auto kind = static_cast<std::size_t>(value.kind);
    if (kind >= kTypes.size()) continue;
    const ColumnType type = kTypes.at(kind);
    if (columns != nullptr) columns->push_back({option.name, type, option.help});
    Cell& cell = cells.emplace_back(value.integer);
    if (type == ColumnType::real) cell = value.real;
    if (type == ColumnType::text) cell = value.text;
  }
  return cells;
}

void GameInstances::declare(OptionSet& options) {
  options
      .add("game", name_, codec::text(),
           "The game: one that `gamesweep describe games` lists, or a file that ends in .lua")
      .require();
  script_key_.declare(options);
  options.add(
      "params", params_, codec::raw("a grid, or a list of grids"),
      "The game's parameters. In a grid each may be a list or a range, and every combination runs");
  options.add("position", position_, codec::raw("text; or a list"),
              "Positions to start from; the default is the game's start");
  options.add("positions", positions_, codec::raw(R"({ file = "..." } | "reachable")"),
              "A file with a position on each line, or every position that the start leads to");
}

void GameInstances::declare_misere(OptionSet& options) {
  options.add("misere", misere_, codec::sweep(codec::boolean()),
              "Whether whoever would win by the last move loses instead");
}

void GameInstances::prepare(const OptionSet& options, Inputs& inputs, std::size_t rows_each) {
  rows_each_ = rows_each;
  if (const auto script = script_key_.load(name_, options, inputs)) {
    game_ = &script_.emplace(script_entry(name_, script));
  } else {
    game_ = &game_catalog()[at_place(options["game"].place, [&] {
      return require_name("game", name_, names_of(game_catalog()));
    })];
    name_ = game_->name;
  }
  game_identity_ = script_ ? identify(script_key_.text()) : identify(name_);
  params_place_ = options["params"].place;
  params_.place = params_place_;
  if (!misere_.empty()) misere_place_ = options["misere"].place;
  const ParamGrids points = grids();
  read_positions(options, inputs, points.front());
  check_size(points.size() * texts_.size());
  take_implied_params(inputs);
  DistinctPoints distinct;
  points.for_each([&](const Value& point) {
    at_place(point.place, [&] { add_instance(point, inputs, distinct); });
  });
  params_ = std::move(distinct).as_grids();
  for (Instance& instance : instances_) add_positions(instance, inputs);
  has_ids_ = any_statement([](const Statement& stated) { return !stated.id.empty(); });
}

void GameInstances::check_size(std::size_t cases) const {
  limit_sweep(cases, kMaxPositions, "position", params_place_);
  if (cases * rows_each_ > kMaxRowsInMemory) {
    throw InputError("the sweep is too large: positions times algorithms pass the limit of " +
                     counted(kMaxRowsInMemory, "row"));
  }
}

ParamGrids GameInstances::grids() const {
  const std::unique_ptr<GameParams> sample = game_->params();
  OptionSet declared;
  sample->declare(declared);
  return at_place(params_place_, [&] { return ParamGrids(params_, declared, name_, kMaxSweep); });
}

std::unique_ptr<GameParams> GameInstances::params_at(const Value& point, Inputs& inputs,
                                                     OptionSet& options) const {
  std::unique_ptr<GameParams> params = game_->params();
  params->declare(options);
  options.read(point);
  for (const Value& implied : implied_params_.items) {
    if (!options[implied.name].is_given) options[implied.name].read(implied);
  }
  params->read_files(
      {[&](const std::string& path, const ListFormat& format) {
         return inputs.read_list(Value::of_text(path, point.place), format);
       },
       [&](const Place& place, const std::string& message) { inputs.warn(place, message); }});
  return params;
}

void GameInstances::add_instance(const Value& point, Inputs& inputs, DistinctPoints& distinct) {
  OptionSet options;
  std::unique_ptr<GameParams> params = params_at(point, inputs, options);
  Value resolved = options.resolved();
  const Identity identity = identify(game_identity_, resolved);
  if (!distinct.add(std::move(resolved))) return;

  const Row cells =
      cells_of_params(options, instances_.empty() ? &columns_ : nullptr, script_.has_value());
  if (instances_.empty() && !misere_.empty()) {
    if (find_name("misere", names_of(columns_))) {
      throw InputError(misere_place_,
                       "the script has a parameter 'misere' of its own; give only one");
    }
    columns_.push_back({"misere", ColumnType::boolean, "Whether wins and losses are exchanged"});
  }
  if (cells.size() + (misere_.empty() ? 0 : 1) != columns_.size()) {
    throw InputError(
        "a parameter that has no default must be in every grid of 'params', or in none");
  }
  for (const bool is_misere : misere_.empty() ? std::vector{false} : misere_) {
    Instance& added = instances_.emplace_back(Instance{cells, params->make()});
    if (!misere_.empty()) added.params.push_back(integer_cell(is_misere));
    added.identity = is_misere ? identify(identity, "misere") : identity;
    try {
      if (is_misere) added.arena = params->make_misere();
    } catch (const InputError& error) {
      throw InputError(misere_place_,
                       fmt::format("{} has no misère form: {}", name_, error.what()));
    }
  }
  if (game_->has_parts) instances_.back().to_widen = std::move(params);
}

void GameInstances::read_positions(const OptionSet& options, Inputs& inputs,
                                   const Value& first_point) {
  const bool has_list = options["positions"].is_given;
  if (has_list && options["position"].is_given) {
    throw InputError(options["positions"].place, "give 'position' or 'positions', and not both");
  }
  if (!has_list && !options["position"].is_given) return;
  Value& given = has_list ? positions_ : position_;
  if (has_list && given.kind == Kind::text && same_name(given.text, "reachable")) {
    all_reachable_ = true;
    given.text = "reachable";
    return;
  }
  if (game_->has_parts && given.kind == Kind::table && given.find("pool") != nullptr) {
    texts_ = boards_of_pool(given, inputs);
    return;
  }
  texts_ = inputs.entries(given, format_of_files(inputs, first_point));
  if (texts_.empty()) {
    throw InputError(given.place, "there are no positions in " + in_quotes(given.name));
  }
  positions_ = {};
  position_ = texts_.resolved();
}

ListFormat GameInstances::format_of_files(Inputs& inputs, const Value& point) const {
  const auto probe = std::make_shared<std::unique_ptr<Arena>>();
  ListFormat format =
      one_column_of("position", read_by([this, probe, &inputs, &point](std::string_view text) {
                      OptionSet keys;
                      if (!*probe) {
                        const auto params = params_at(point, inputs, keys);
                        *probe = game_->has_parts ? params->make_widest() : params->make();
                      }
                      (*probe)->add_position(text);
                    }));
  if (script_) format.is_entry = may_be_scripted;
  if (game_->adapt != nullptr) game_->adapt(format);
  return format;
}

void GameInstances::take_implied_params(Inputs& inputs) {
  for (std::size_t index = 0; game_->implied_params != nullptr && index < texts_.size(); ++index) {
    implied_params_ = game_->implied_params(texts_.text(index));
    for (const Value& implied : implied_params_.items) {
      const auto gives_it = [&](const Value& grid) { return grid.find(implied.name) != nullptr; };
      if (std::ranges::all_of(params_.as_list(), gives_it)) continue;
      inputs.warn(texts_.place(index),
                  fmt::format("this form of position assumes {} = {}, so that is the default here",
                              implied.name, implied.toml()));
    }
    if (!implied_params_.items.empty()) return;
  }
}

void GameInstances::add_positions(Instance& instance, Inputs& inputs) {
  Arena& arena = *instance.arena;
  std::string last_warning;
  for (std::size_t index = 0; index < texts_.size(); ++index) {
    const std::string_view text = texts_.text(index);
    try {
      arena.add_position(text);
    } catch (const InputError& error) {
      if (instance.to_widen && dynamic_cast<const TooWide*>(&error) != nullptr) {
        instance.arena = std::exchange(instance.to_widen, {})->make_widest();
        instance.identity = identify(instance.identity, "widest");  // Its searches prune more.
        add_positions(instance, inputs);
        return;
      }
      throw InputError(texts_.place(index),
                       fmt::format("{} is not a position of {}: {}", in_quotes(text),
                                   description(instance), error.what()));
    }
    std::string warning = arena.statement(index).warning;
    if (game_->has_parts) warning = notation_warning(text.substr(text.find(':') + 1)).value_or("");
    if (warning.empty() || warning == last_warning) continue;
    inputs.warn(texts_.place(index), warning);
    last_warning = warning;
  }
  at_place(params_place_, [&] {
    if (all_reachable_) {
      arena.add_reachable(kMaxPositions);
    } else if (texts_.empty()) {
      arena.add_start();
    }
  });
  for (std::size_t position = 0; position < arena.position_count(); ++position) {
    text_bytes_ += arena.position_text(position).size();
  }
  instance.first_case = case_count_;
  case_count_ += arena.position_count();
  check_size(case_count_);
}

GameInstances::Case GameInstances::at(std::size_t number) const {
  const auto after =
      std::partition_point(instances_.begin(), instances_.end(),
                           [&](const Instance& each) { return each.first_case <= number; });
  return {after[-1], number - after[-1].first_case};
}

Identity GameInstances::identity(const Case& which) const {
  // The text of a position that play reaches need not tell all of it, but its number does.
  if (texts_.empty()) return identify(which.instance.identity, all_reachable_, which.position);
  return identify(which.instance.identity, texts_.text(which.position));
}

Identity GameInstances::identity(const Instance& instance,
                                 const std::vector<std::size_t>& positions) const {
  IdentityHasher hasher;
  for (const std::size_t position : positions) hasher.add(identity({instance, position}));
  return hasher.identity();
}

std::string GameInstances::name(const Case& which) const {
  return key_text(
      {.columns = columns({position_column()})},
      extended(which.instance.params, {uses_start() && !all_reachable_
                                           ? std::string()
                                           : which.instance.arena->position_text(which.position)}));
}

SweepAxis GameInstances::case_axis() const {
  return {"case", case_count_, [this](std::size_t number) {
            const auto [instance, position] = at(number);
            Value value;
            value.set("game", Value::of_text(name_));
            const auto index = static_cast<std::size_t>(&instance - instances_.data());
            const std::size_t forms = std::max<std::size_t>(misere_.size(), 1);
            if (!params_.items.empty()) value.set("params", params_.items[index / forms]);
            if (!misere_.empty()) value.set("misere", Value::of_boolean(misere_[index % forms]));
            value.set("position", Value::of_text(instance.arena->position_text(position)));
            return value;
          }};
}

Place GameInstances::place_of(std::size_t position) const {
  return texts_.empty() ? params_place_ : texts_.place(position);
}

std::string GameInstances::description(const Instance& instance) const {
  std::vector<std::string> settings;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const std::string text = cell_text(columns_[i].type, instance.params[i]);
    if (!text.empty()) settings.push_back(columns_[i].name + " = " + text);
  }
  return settings.empty() ? name_ : name_ + " with " + joined(settings, ", ");
}

std::string GameInstances::summary() const {
  return fmt::format("{}: {}, {}", name_, counted(instances_.size(), "parameter set"),
                     counted(case_count_, "position"));
}

void GameInstances::require_searchable(bool prunes, std::string_view advice) const {
  for (const Instance& instance : instances_) {
    try {
      instance.arena->require_searchable(prunes);
    } catch (const InputError& error) {
      throw InputError(params_place_, fmt::format("{} is too large: {}; give {}",
                                                  description(instance), error.what(), advice));
    }
  }
}

std::vector<Column> GameInstances::columns(const std::vector<Column>& rest) const {
  std::vector<Column> all = columns_;
  if (game_ == nullptr) {
    all.push_back({"(each param)", ColumnType::text, "A column for each of the game's parameters"});
  }
  all.insert(all.end(), rest.begin(), rest.end());
  return all;
}

Column GameInstances::position_column() {
  return {"position", ColumnType::text, "The position as given, less any result stated after it"};
}

std::vector<Column> GameInstances::position_columns() const {
  std::vector<Column> both{position_column()};
  if (has_ids_ || game_ == nullptr)
    both.push_back({"id", ColumnType::text, "Its name in EPD; only if some position has one"});
  return both;
}

Row GameInstances::position_cells(const Case& which, const std::string& text) const {
  const Arena& arena = *which.instance.arena;
  Row cells{text.empty() ? arena.position_text(which.position) : text};
  if (has_ids_) cells.emplace_back(arena.statement(which.position).id);
  return cells;
}

bool GameInstances::any_statement(bool (*test)(const Statement&)) const {
  for (std::size_t number = 0; number < case_count_; ++number) {
    const auto [instance, position] = at(number);
    if (test(instance.arena->statement(position))) return true;
  }
  return false;
}

}  // namespace gamesweep
