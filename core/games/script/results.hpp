#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/lua/sandbox.hpp"
#include "core/ruleset/textual/rules.hpp"

// Reads what a script's function returned, from the top of the stack. Each throws lua::Fault on
// anything else than it expects.
namespace gamesweep::script {

// The value there must be a string.
std::string_view string_at(lua_State* state, int index);
// For messages: "nil", "the number 3", "a table".
std::string described(lua_State* state, int index);

// `what` names the value in messages.
std::string_view read_position(lua_State* state, std::string_view what);
std::int32_t read_points(lua_State* state, std::string_view what, std::int32_t most);
std::vector<std::string> read_positions(lua_State* state);
std::vector<std::int32_t> read_numbers(lua_State* state, std::size_t most);
// nil is false, and a number is refused, since Lua takes 0 as true.
bool read_truth(lua_State* state);

// What a table among the moves may say, beside `next` and `name`.
struct MoveFields {
  bool gain = false;
  bool again = false;
};
void read_moves(lua_State* state, MoveFields allowed, std::vector<textual::Move>& list);

}  // namespace gamesweep::script
