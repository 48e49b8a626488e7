#pragma once

#include <filesystem>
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

  // Every member is checked, used or not. A later pool replaces an earlier one of the same name.
  void add_pools(const Value& table);
  // Adds the [pools] of another TOML file.
  void add_pools_from(const Value& path);
  // In order of name.
  [[nodiscard]] Value resolved_pools() const;

  [[nodiscard]] const std::vector<Pool>& pools() const override { return pools_; }
  std::vector<Value> read_list(const Value& path) override;
  void warn(const Place& place, const std::string& message) override;

 private:
  // The file's path and its text.
  [[nodiscard]] std::pair<std::filesystem::path, std::string> read(const Value& path) const;

  std::filesystem::path folder_;
  std::vector<std::string>& warnings_;
  std::vector<Pool> pools_;
};

}  // namespace gamesweep
