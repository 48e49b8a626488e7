#pragma once

#include <string>
#include <vector>

#include "core/base/value.hpp"

namespace gamesweep {

struct Pool {
  std::string name;
  std::vector<Value> members;  // Text, each with its place.
};

// What an experiment can ask of the config that it is in.
class Inputs {
 public:
  virtual ~Inputs() = default;

  [[nodiscard]] virtual const std::vector<Pool>& pools() const = 0;
  // The entries of a file with one on each line. `path` is text, relative to the config.
  virtual std::vector<Value> read_list(const Value& path) = 0;
  virtual void warn(const Place& place, const std::string& message) = 0;

  // The entries of `list`, which is one value, a list, or { file = "..." }.
  std::vector<Value> entries(const Value& list);
};

}  // namespace gamesweep
