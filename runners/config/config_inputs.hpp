#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "runners/experiment/inputs.hpp"

namespace gamesweep {

// A config's pools, and the files beside it.
class ConfigInputs final : public Inputs {
 public:
  ConfigInputs(std::filesystem::path folder, std::vector<std::string>& warnings)
      : folder_(std::move(folder)), warnings_(warnings) {}

  // A later pool replaces an earlier one of the same name.
  void add_pools(const Value& table);
  // Adds the [pools] of another TOML file.
  void add_pools_from(const Value& path);
  // Parses every member of every pool, used or not.
  void check_pools();
  // Those in use, in order of name.
  [[nodiscard]] Value resolved_pools() const;

  const Pool& pool(const std::string& name) override;
  ListFile read_list(const Value& path) override;
  void warn(const Place& place, const std::string& message) override;

 private:
  // The file's path and its text.
  [[nodiscard]] std::pair<std::filesystem::path, std::string> read(const Value& path) const;

  std::filesystem::path folder_;
  std::vector<std::string>& warnings_;
  std::vector<Pool> pools_;
  std::map<std::string, const Pool*> used_;
};

}  // namespace gamesweep
