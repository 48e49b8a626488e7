#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/games/script/results.hpp"
#include "core/games/script/script.hpp"

namespace gamesweep::script {

// A script's functions, with one set of parameters. Each thread has a sandbox, which it loads with
// the script that it last called. A fault is an InputError with the file, line and position.
class Calls {
 public:
  struct Call {
    Function function;
    std::optional<std::string_view> position;
    std::optional<Side> player;
    // For checks: the function is first called on this, and what that changes is not undone.
    std::optional<std::string_view> earlier;
  };

  // `params` is a table.
  Calls(std::shared_ptr<const Script> script, Value params);

  [[nodiscard]] const Script& script() const { return *bound_->script; }

  [[nodiscard]] std::string position(const Call& call) const;
  [[nodiscard]] std::vector<std::string> positions(const Call& call) const;
  [[nodiscard]] std::int32_t points(const Call& call, std::int32_t most) const;
  [[nodiscard]] std::vector<std::int32_t> numbers(const Call& call, std::size_t most) const;
  [[nodiscard]] bool truth(const Call& call) const;
  // Their texts last until this thread's next call.
  void moves(const Call& call, MoveFields allowed, std::vector<textual::Move>& list) const;

 private:
  struct Bound {
    std::shared_ptr<const Script> script;
    Value params;
  };

  [[nodiscard]] lua::Sandbox& sandbox() const;
  template <class Read>
  auto make(const Call& call, const Read& read) const;
  [[noreturn]] void refuse(const Call& call, const lua::Fault& fault) const;

  std::shared_ptr<const Bound> bound_;
};

}  // namespace gamesweep::script
