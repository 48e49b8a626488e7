#include "runners/config/config_inputs.hpp"

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "core/cgt/parser.hpp"
#include "runners/config/list_file.hpp"
#include "runners/config/text_file.hpp"
#include "runners/config/toml_reader.hpp"
#include "runners/experiment/family.hpp"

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

const Pool& ConfigInputs::pool(const std::string& name) {
  const Pool& found = pools_[require_name("pool", name, names_of(pools_))];
  used_[found.name] = &found;
  return found;
}

ListFile ConfigInputs::read_list(const Value& path) {
  const auto [file, text] = read(path);
  return parse_list(text, file);
}

void ConfigInputs::warn(const Place& place, const std::string& message) {
  constexpr std::size_t kMostWarnings = 20;
  const std::string warning = place.text() + ": " + message;
  if (warnings_.size() < kMostWarnings &&
      std::find(warnings_.begin(), warnings_.end(), warning) == warnings_.end()) {
    warnings_.push_back(warning);
  }
}

void ConfigInputs::add_pools(const Value& table) {
  for (const Value& list : table.require(Value::Kind::table).items) {
    if (list.kind != Value::Kind::table) list.require(Value::Kind::list);
    Pool pool{list.name, entries(list)};
    if (pool.members.empty()) {
      throw InputError(list.place, "the pool " + in_quotes(pool.name) + " is empty");
    }
    for (const Value& member : pool.members) member.require(Value::Kind::text);
    std::erase_if(pools_, [&](const Pool& earlier) { return earlier.name == pool.name; });
    pools_.push_back(std::move(pool));
  }
}

void ConfigInputs::check_pools() {
  for (const Pool& pool : pools_) {
    cgt::GameStore store;
    std::map<cgt::Game, std::string> seen;
    for (const Value& member : pool.members) {
      const std::string& text = member.text;
      if (Family::is_template(text)) continue;  // It is checked where its parameters are known.
      const cgt::Game game = at_place(member.place, [&] { return cgt::parse_game(store, text); });
      if (const auto warning = cgt::decimal_comma_warning(text)) warn(member.place, *warning);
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

Value ConfigInputs::resolved_pools() const {
  Value table;
  for (const auto& [name, pool] : used_) table.set(name, Value::of_list(pool->members));
  return table;
}

}  // namespace gamesweep
