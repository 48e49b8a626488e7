#include "runners/driver/stored_config.hpp"

#include <algorithm>

#include "core/cgt/lexer.hpp"
#include "core/util/error.hpp"
#include "runners/engine/journal.hpp"
#include "runners/kinds/kinds.hpp"

namespace gamesweep::driver {
namespace {

constexpr std::string_view kPowersMark = "# A caret after an arrow raises it.\n";

bool raises_an_arrow(const Value& value) {
  return cgt::has_raised_arrow(value.text) || std::ranges::any_of(value.items, raises_an_arrow);
}

// Where tables are kept changes no result.
Value without_folders(Value resolved) {
  for (Value& experiment : resolved.find("experiments")->items) {
    std::erase_if(experiment.items, [](const Value& key) { return key.name == "tables"; });
  }
  return resolved;
}

std::optional<std::string> known_difference(const Job& before, const Job& now,
                                            const std::string& stored_text) {
  if (was_read_otherwise(before, stored_text)) return kOtherReading;
  Value known = now.resolved;
  for (Value& pool : known.find("pools")->items) {
    if (std::ranges::find(now.stand_ins, pool.name) == now.stand_ins.end()) continue;
    if (const Value* stored = before.resolved.find("pools")->find(pool.name)) {
      pool.items = stored->items;
    }
  }
  return first_difference(without_folders(before.resolved), without_folders(known));
}

}  // namespace

Job resolve_job(const ConfigSource& source, const TableSource* tables) {
  Job job = load_job(source, experiment_kinds(), tables);
  if (raises_an_arrow(job.resolved)) job.resolved_text.insert(0, kPowersMark);
  return job;
}

bool was_read_otherwise(const Job& job, const std::string& stored) {
  return job.resolved_text.starts_with(kPowersMark) &&
         stored.find(kPowersMark) == std::string::npos;
}

Job load_stored(const std::string& stored) { return resolve_job({stored, "its config"}); }

std::optional<std::string> difference_from_result(const Job& job, const std::string& stored) {
  if (stored == job.resolved_text) return std::nullopt;
  try {
    return known_difference(load_stored(stored), job, stored);
  } catch (const InputError& error) {
    return error.what();
  }
}

std::optional<std::string> difference_from_journal(const Job& job, const std::string& stored) {
  try {
    const Job before = load_stored(stored);
    if (auto difference = known_difference(before, job, stored)) return difference;
    if (!stored.starts_with(journal_layout(before))) return kOtherLayout;
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  }
}

bool includes(const Job& whole, const Job& part) {
  return std::ranges::all_of(part.resolved.items, [&](const Value& section) {
    return std::ranges::all_of(section.items, [&](const Value& item) {
      const Value* found = whole.resolved.find(section.name)->find(item.name);
      return found != nullptr && found->toml() == item.toml();
    });
  });
}

}  // namespace gamesweep::driver
