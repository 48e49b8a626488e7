#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runners/config/column_picker.hpp"
#include "runners/config/config_rules.hpp"
#include "runners/config/pool_recipe.hpp"
#include "runners/config/table_source.hpp"
#include "runners/model/inputs.hpp"
#include "runners/model/job.hpp"

namespace gamesweep {

// A config's pools and rules, and the files beside it.
class ConfigInputs final : public Inputs {
 public:
  // The resolved config of one of the job's experiments, alone.
  using ConfigOf = std::function<std::string(std::size_t)>;

  // `job` holds the experiments read so far, and takes the warnings and the outstanding stages.
  // `tables` may be null.
  ConfigInputs(std::filesystem::path folder, std::uint64_t memory, Job& job,
               const TableSource* tables, ConfigOf config_of)
      : folder_(std::move(folder)),
        memory_(memory),
        job_(job),
        tables_(tables),
        config_of_(std::move(config_of)),
        rules_(job) {}

  // A later pool replaces an earlier one of the same name.
  void add_pools(const Value& table);
  // Adds the [pools] of another TOML file.
  void add_pools_from(const Value& path);
  // Parses every member that was written by hand, in use or not.
  void check_pools();
  // Those that any experiment uses, or that one does, in order of name.
  [[nodiscard]] Value resolved_pools(std::optional<std::size_t> experiment = {}) const;

  [[nodiscard]] bool uses_pool(std::size_t experiment, const std::string& name) const;

  void add_rules(const Value& table) { define_rules(table, rules_.book()); }
  [[nodiscard]] Value resolved_rules(std::optional<std::size_t> experiment = {}) const {
    return rules_.resolved(experiment);
  }

  // A pool is generated when it is first asked for.
  const Pool& pool(const std::string& name) override;
  const sums::RuleBook& rules() override { return rules_.book(); }
  Entries read_list(const Value& path, const ListFormat& format) override;
  [[nodiscard]] std::filesystem::path locate(const Value& path) const override;
  Value read_text(const Value& path) override;
  void warn(const Place& place, const std::string& message) override;

 private:
  struct Entry : Pool {
    Place place;
    std::optional<PoolRecipe> recipe;  // Until the members are made.
    Value fresh_keys;
    std::filesystem::path result_file;
    bool is_written_out = true;
    bool is_stand_in = false;  // For a table that is not there yet.
    bool is_being_made = false;
    std::set<std::size_t> users;  // Experiments.
  };

  // The file's path and its text.
  [[nodiscard]] std::pair<std::filesystem::path, std::string> read(const Value& path) const;
  std::vector<Value> games_in_file(const PoolRecipe& recipe);
  Entry& made(const std::string& name);
  void make_members(Entry& entry);
  std::vector<std::string> games_in_table(Entry& entry);
  // Refuses a table that no earlier experiment writes, or that lacks what `picker` wants.
  Stage stage_for(const Entry& entry, ColumnPicker& picker) const;

  std::filesystem::path folder_;
  std::uint64_t memory_;  // The cap.
  Job& job_;
  const TableSource* tables_;
  ConfigOf config_of_;
  ConfigRules rules_;
  std::vector<Entry> pools_;
};

}  // namespace gamesweep
