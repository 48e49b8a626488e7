#include "runners/config/config_inputs.hpp"

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "core/cgt/parser.hpp"
#include "runners/config/list_file.hpp"
#include "runners/config/text_file.hpp"
#include "runners/config/toml_reader.hpp"

namespace gamesweep {

std::pair<std::filesystem::path, std::string> ConfigInputs::read(const Value& path) const {
  std::string written = path.require(Value::Kind::text).text;
  std::error_code ignored;
  // A config from Windows separates folders with backslashes.
  if (!std::filesystem::exists(folder_ / written, ignored)) {
    std::replace(written.begin(), written.end(), '\\', '/');
  }
  const std::filesystem::path file = folder_ / written;
  try {
    return {file, read_text_file(file)};
  } catch (const InputError& error) {
    throw InputError(path.place, error.what());
  }
}

std::vector<Value> ConfigInputs::read_list(const Value& path) {
  const auto [file, text] = read(path);
  ListFile list = parse_list(text, file);
  if (list.header)
    warn(list.header->place, in_quotes(list.header->text) + " is taken as a header row");
  return std::move(list.entries);
}

void ConfigInputs::warn(const Place& place, const std::string& message) {
  constexpr std::size_t kMostWarnings = 20;
  if (warnings_.size() < kMostWarnings) warnings_.push_back(place.text() + ": " + message);
}

void ConfigInputs::add_pools(const Value& table) {
  for (const Value& list : table.require(Value::Kind::table).items) {
    if (list.kind != Value::Kind::table) list.require(Value::Kind::list);
    Pool pool{list.name, entries(list)};
    if (pool.members.empty())
      throw InputError(list.place, "the pool " + in_quotes(pool.name) + " is empty");
    cgt::GameStore store;
    std::map<cgt::Game, std::string> seen;
    for (const Value& member : pool.members) {
      const std::string& text = member.require(Value::Kind::text).text;
      const cgt::Game game = at_place(member.place, [&] { return cgt::parse_game(store, text); });
      if (const auto warning = cgt::decimal_comma_warning(text)) warn(member.place, *warning);
      if (const auto [first, fresh] = seen.emplace(game, text); !fresh) {
        warn(member.place, in_quotes(text) + " equals the earlier member " +
                               in_quotes(first->second) + ", and both are kept");
      }
    }
    std::erase_if(pools_, [&](const Pool& earlier) { return earlier.name == pool.name; });
    pools_.push_back(std::move(pool));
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

Value ConfigInputs::resolved_pools() const {
  Value table;
  for (const Pool& pool : pools_) table.set(pool.name, Value::of_list(pool.members));
  std::sort(table.items.begin(), table.items.end(),
            [](const Value& a, const Value& b) { return a.name < b.name; });
  return table;
}

}  // namespace gamesweep
