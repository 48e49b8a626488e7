#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/options/options.hpp"

// A user's game, as a Lua script. docs/scripts.md gives the contract.
namespace gamesweep::script {

enum class Function : std::uint8_t {
  start,
  moves,
  final,
  options,
  parts,
  key,
  evaluate,
  setup,
  goal,
  heuristic,
  features
};
inline constexpr auto kFunctionNames =
    std::to_array<const char*>({"start", "moves", "final", "options", "parts", "key", "evaluate",
                                "setup", "goal", "heuristic", "features"});

constexpr const char* name_of(Function function) {
  return kFunctionNames.at(static_cast<std::size_t>(function));
}

inline constexpr std::size_t kLongestScript = std::size_t{1} << 20;

// Whether the value of `game` names a script.
bool is_script_name(std::string_view game);

// What a script says of itself, whatever its parameters.
class Script {
 public:
  // Runs it once. Throws InputError, with `file` and the line, unless it returns a game.
  Script(std::string file, std::string text);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool has(Function function) const {
    return functions_[static_cast<std::size_t>(function)];
  }
  [[nodiscard]] bool is_scoring() const { return is_scoring_; }
  [[nodiscard]] bool is_partizan() const { return has(Function::options); }
  // Whether whoever cannot move loses, so that its positions can have canonical forms.
  [[nodiscard]] bool is_normal_play() const { return !is_scoring_ && !has(Function::final); }
  // A table, in the order written.
  [[nodiscard]] const Value& defaults() const { return defaults_; }

  // Declares a key for each of `values`, which starts as a copy of the defaults.
  static void declare(Value& values, OptionSet& options);

 private:
  friend class FieldReader;

  std::string file_;
  std::string text_;
  std::bitset<kFunctionNames.size()> functions_;
  bool is_scoring_ = false;
  Value defaults_;
};

}  // namespace gamesweep::script
