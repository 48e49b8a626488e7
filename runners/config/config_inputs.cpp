#include "runners/config/config_inputs.hpp"

#include <algorithm>
#include <map>

#include "core/catalog/notation.hpp"
#include "core/util/text.hpp"
#include "runners/config/list_file.hpp"
#include "runners/config/long_list.hpp"
#include "runners/config/text_file.hpp"
#include "runners/config/toml_reader.hpp"
#include "runners/model/family.hpp"
#include "runners/model/resident.hpp"

namespace gamesweep {

std::filesystem::path ConfigInputs::locate(const Value& path) const {
  std::string written = path.require(Value::Kind::text).text;
  std::error_code ignored;
  // A config from Windows separates folders with backslashes.
  if (!std::filesystem::exists(folder_ / written, ignored)) {
    std::replace(written.begin(), written.end(), '\\', '/');
  }
  return folder_ / written;
}

std::pair<std::filesystem::path, std::string> ConfigInputs::read(const Value& path) const {
  const std::filesystem::path file = locate(path);
  try {
    constexpr std::uint64_t kCopiesToDecode = 4;
    std::error_code unreadable;
    const std::uint64_t bytes = std::filesystem::file_size(file, unreadable);
    if (!unreadable && bytes <= kMaxFileBytes) {
      require_memory(memory_, kCopiesToDecode * bytes, "reading " + file.string());
    }
    return {file, read_text_file(file)};
  } catch (const InputError& error) {
    throw InputError(path.place, error.what());
  }
}

const Pool& ConfigInputs::pool(const std::string& name) {
  // Measured on simple games, for their forms, thermographs and followers.
  constexpr std::uint64_t kBytesAMember = 3500;
  Entry& entry = made(name);
  require_memory(memory_, kBytesAMember * entry.members.size(),
                 "the pool " + in_quotes(entry.name));
  entry.users.insert(job_.experiments.size());
  return entry;
}

ConfigInputs::Entry& ConfigInputs::made(const std::string& name) {
  Entry& entry = pools_[require_name("pool", name, names_of(pools_))];
  if (!entry.recipe) return entry;
  const std::string subject = "the pool " + in_quotes(entry.name);
  if (std::exchange(entry.is_being_made, true)) {
    throw InputError(entry.place, subject + " is taken from itself");
  }
  in_pool(entry.name, entry.place, [&] { make_members(entry); });
  if (entry.members.empty() && !entry.fresh) {
    const std::string cause = entry.recipe->table
                                  ? in_quotes(*entry.recipe->table) + " has no row with such a game"
                                  : "no game fits it";
    throw InputError(entry.place, subject + " is empty: " + cause);
  }
  if (entry.is_stand_in) job_.stand_ins.push_back(entry.name);
  entry.recipe.reset();
  return entry;
}

void ConfigInputs::make_members(Entry& entry) {
  using Origin = PoolRecipe::Origin;
  const PoolRecipe& recipe = *entry.recipe;
  if (recipe.origin == Origin::file) {
    entry.members = recipe.filtered(entry.members);
  } else if (recipe.origin == Origin::fresh) {
    entry.fresh = std::make_shared<pools::GapShape>(recipe.gap_shape());
    entry.fresh_keys = recipe.resolved();
  } else if (recipe.origin == Origin::pool) {
    const Entry& whole = made(*recipe.pool);
    whole.require_members();
    entry.is_stand_in = whole.is_stand_in;
    entry.members = whole.is_stand_in ? whole.members : recipe.filtered(whole.members);
  } else {
    for (std::string& text : recipe.table ? games_in_table(entry) : recipe.generate()) {
      entry.members.push_back(Value::of_text(std::move(text), entry.place));
    }
  }
  if (recipe.has_formulas() && !entry.is_stand_in) entry.members = recipe.mapped(entry.members);
  const auto limit = static_cast<std::size_t>(recipe.limit.value_or(INT64_MAX));
  entry.members.resize(std::min(entry.members.size(), limit));
}

std::vector<std::string> ConfigInputs::games_in_table(Entry& entry) {
  const PoolRecipe& recipe = *entry.recipe;
  const std::string& table = *recipe.table;
  if (split(table, '/').size() != 2) {
    throw InputError("'table' takes an experiment and its table, such as \"regions/values\"");
  }
  cgt::GameStore store;
  pools::Collector collector(store, recipe.filter);
  const auto limit = static_cast<std::size_t>(recipe.limit.value_or(INT64_MAX));
  ColumnPicker picker(table, recipe.column.text, recipe.where, [&](const std::string& text) {
    if (collector.size() >= limit && !recipe.has_formulas()) return;
    for (const cgt::Game part : read_board(store, text)) collector.offer(part);
  });
  if (!entry.result_file.empty()) {
    if (tables_ == nullptr) throw InputError("no table can be read from here");
    tables_->read_result(entry.result_file, table, picker);
    return collector.texts();
  }
  Stage stage = stage_for(entry, picker);
  if (stage.config && tables_ != nullptr && tables_->read_stage(stage, picker)) {
    return collector.texts();
  }
  job_.outstanding.push_back(std::move(stage));
  entry.is_stand_in = true;
  return {"{1|0}"};
}

Stage ConfigInputs::stage_for(const Entry& entry, ColumnPicker& picker) const {
  const std::string& table = *entry.recipe->table;
  const std::vector<std::string_view> names = split(table, '/');
  const std::vector<std::string> earlier = names_of(job_.experiments);
  const auto index =
      static_cast<std::size_t>(std::ranges::find(earlier, names[0]) - earlier.begin());
  if (index == earlier.size()) {
    throw InputError("no experiment called " + in_quotes(names[0]) +
                     " comes before the first that uses this pool; for another config's, give "
                     "its file as 'result'");
  }
  std::vector<std::string> written;
  for (const TableSchema& schema : job_.experiments[index].tables) {
    if (!schema.written) continue;
    written.push_back(schema.name);
    if (schema.name == names[1]) picker.check(schema);
  }
  if (std::ranges::find(written, names[1]) == written.end()) {
    throw InputError(unknown_name("table", names[1], written));
  }
  const bool waits = std::ranges::any_of(
      pools_, [&](const Entry& pool) { return pool.is_stand_in && pool.users.contains(index); });
  return {.experiment = static_cast<std::uint32_t>(index),
          .config = waits ? std::nullopt : std::optional(config_of_(index)),
          .table = table,
          .pool = entry.name,
          .place = entry.place};
}

Entries ConfigInputs::read_list(const Value& path, const ListFormat& format) {
  const Warn note = [this](const Place& place, const std::string& message) {
    warn(place, message);
  };
  std::error_code ignored;
  if (format.take_batch && std::filesystem::is_regular_file(locate(path), ignored)) {
    read_long_list(locate(path), format, note);
    return Entries(locate(path).string());
  }
  const auto [file, text] = read(path);
  std::optional<Entries> whole =
      format.read_whole ? format.read_whole(text, file.string()) : std::nullopt;
  Entries entries = whole ? std::move(*whole) : parse_list(text, file.string(), format, note);
  at_place(path.place, [&] {
    require_memory(memory_, entries.size() * format.bytes_an_entry, "reading " + file.string());
  });
  return entries;
}

Value ConfigInputs::read_text(const Value& path) {
  auto [file, text] = read(path);
  return Value::of_text(std::move(text), {file.string()});
}

std::vector<Value> ConfigInputs::games_in_file(const PoolRecipe& recipe) {
  ListFormat format = one_column_of("game", read_by([](std::string_view text) {
                                      cgt::GameStore store;
                                      if (!Family::is_template(text)) read_game(store, text);
                                    }));
  if (recipe.column.kind != Value::Kind::table) format.chosen = {recipe.column};
  return read_list(recipe.file, format).values();
}

void ConfigInputs::warn(const Place& place, const std::string& message) {
  constexpr std::size_t kMostWarnings = 20;
  const std::string warning = place.text() + ": " + message;
  std::vector<std::string>& warnings = job_.warnings;
  if (warnings.size() < kMostWarnings && std::ranges::find(warnings, warning) == warnings.end()) {
    warnings.push_back(warning);
  }
}

void ConfigInputs::add_pools(const Value& table) {
  for (const Value& list : table.require(Value::Kind::table).items) {
    Entry entry;
    entry.name = list.name;
    entry.place = list.place;
    if (list.kind == Value::Kind::table) {
      entry.recipe = at_place(list.place, [&] { return PoolRecipe::read(list); });
      const PoolRecipe& recipe = *entry.recipe;
      entry.is_written_out = recipe.origin == PoolRecipe::Origin::file;
      if (entry.is_written_out) entry.members = games_in_file(recipe);
      if (recipe.result.kind == Value::Kind::text) entry.result_file = locate(recipe.result);
    } else {
      entry.members = list.require(Value::Kind::list).as_list();
    }
    if (entry.is_written_out && entry.members.empty()) {
      throw InputError(list.place, "the pool " + in_quotes(entry.name) + " is empty");
    }
    for (const Value& member : entry.members) member.require(Value::Kind::text);
    std::erase_if(pools_, [&](const Pool& earlier) { return earlier.name == entry.name; });
    pools_.push_back(std::move(entry));
  }
}

void ConfigInputs::check_pools() {
  for (const Entry& pool : pools_) {
    if (!pool.is_written_out) continue;
    cgt::GameStore store;
    std::map<cgt::Game, std::string> seen;
    for (const Value& member : pool.members) {
      const std::string& text = member.text;
      if (Family::is_template(text)) continue;  // It is checked where its parameters are known.
      const cgt::Game game = at_place(member.place, [&] { return read_game(store, text); });
      if (const auto warning = notation_warning(text)) warn(member.place, *warning);
      if (const auto [first, fresh] = seen.emplace(game, text); !fresh) {
        warn(member.place, in_quotes(text) + " equals the earlier member " +
                               in_quotes(first->second) + ", and both are kept");
      }
    }
  }
}

void ConfigInputs::add_pools_from(const Value& path) {
  const auto [file, text] = read(path);
  const Value root = parse_toml(text, file.string());
  const Value* pools = root.find("pools");
  if (pools == nullptr) throw InputError(path.place, file.string() + " has no [pools]");
  const std::filesystem::path own_folder = std::exchange(folder_, file.parent_path());
  add_pools(*pools);
  folder_ = own_folder;
}

Value ConfigInputs::resolved_pools(std::optional<std::size_t> experiment) const {
  Value table;
  for (const Entry& pool : pools_) {
    const bool is_used = experiment ? pool.users.contains(*experiment) : !pool.users.empty();
    if (is_used) table.set(pool.name, pool.fresh ? pool.fresh_keys : Value::of_list(pool.members));
  }
  std::ranges::sort(table.items, {}, &Value::name);
  return table;
}

bool ConfigInputs::uses_pool(std::size_t experiment, const std::string& name) const {
  return std::ranges::any_of(pools_, [&](const Entry& pool) {
    return pool.name == name && pool.users.contains(experiment);
  });
}

}  // namespace gamesweep
