#pragma once

#include <memory>
#include <optional>

#include "core/games/script/scripted_game.hpp"
#include "runners/model/experiment.hpp"

namespace gamesweep::heaps {

// The nim values of an impartial script, at each set of its parameters.
class ScriptedHeaps {
 public:
  struct Instance {
    Row params;
    Identity identity;
    std::shared_ptr<const script::ScriptedGame> game;
  };

  // Resolves `params` in place.
  ScriptedHeaps(const std::shared_ptr<const script::Script>& script, Value& params);

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] const std::vector<Instance>& instances() const { return instances_; }

  // Calls `visit` with each number below `count`, and the value of the position that it names.
  static void for_each_value(const Instance& instance, std::size_t count,
                             const std::function<std::string(std::size_t)>& position,
                             ShardContext& context,
                             const std::function<void(std::size_t, std::int64_t)>& visit);

 private:
  std::vector<Column> columns_;
  std::vector<Instance> instances_;
};

}  // namespace gamesweep::heaps
