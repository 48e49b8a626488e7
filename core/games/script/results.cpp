#include "core/games/script/results.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include "core/util/text.hpp"

namespace gamesweep::script {
namespace {

[[noreturn]] void refuse_type(lua_State* state, std::string_view what, std::string_view wanted) {
  throw lua::Fault(fmt::format("{} must be {}, but is {}", what, wanted, described(state, -1)));
}

std::size_t length_of_list(lua_State* state, std::size_t most, std::string_view noun) {
  if (lua_type(state, -1) != LUA_TTABLE) refuse_type(state, "the result", "a list, or {} for none");
  const std::size_t length = lua_rawlen(state, -1);
  if (length > most) throw lua::Fault("the result is past the limit of " + counted(most, noun));
  return length;
}

// Calls `visit` with each index from 0, in any order, and the item on top of the stack.
template <class Visit>
void for_each_item(lua_State* state, std::size_t length, const Visit& visit) {
  std::size_t seen = 0;
  bool is_list = true;
  for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1), ++seen) {
    const auto index = static_cast<std::size_t>(lua_tointeger(state, -2)) - 1;
    is_list = index < length && lua_isinteger(state, -2) != 0;
    if (!is_list) break;
    visit(index);
  }
  if (is_list && seen == length) return;
  throw lua::Fault("the result must be a list, but it has a gap, or a key that is not 1, 2, 3...");
}

void read_move_field(lua_State* state, MoveFields allowed, textual::Move& move) {
  if (lua_type(state, -2) != LUA_TSTRING) {
    throw lua::Fault("each field of a move needs a name, as in { next = ..., gain = 1 }");
  }
  const std::string_view field = string_at(state, -2);
  if (field == "next") {
    move.next = read_position(state, "a move's 'next'");
  } else if (field == "name") {
    move.name = read_position(state, "a move's 'name'");
  } else if (field == "gain") {
    move.gain = read_points(state, "a move's 'gain'", textual::kMostPoints);
    if (move.gain != 0 && !allowed.gain) throw lua::Fault("a 'gain' needs `scoring = true`");
  } else if (field == "again") {
    if (lua_type(state, -1) != LUA_TBOOLEAN)
      refuse_type(state, "a move's 'again'", "true or false");
    move.again = lua_toboolean(state, -1) != 0;
    if (move.again && !allowed.again) {
      throw lua::Fault("a game with canonical forms cannot have 'again'");
    }
  } else {
    throw lua::Fault(unknown_name("field of a move", field, {"next", "name", "gain", "again"}));
  }
}

}  // namespace

std::string_view string_at(lua_State* state, int index) {
  std::size_t size = 0;
  const char* const start = lua_tolstring(state, index, &size);
  return {start, size};
}

std::string described(lua_State* state, int index) {
  const int type = lua_type(state, index);
  if (type == LUA_TNIL) return "nil";
  if (type == LUA_TBOOLEAN) return lua_toboolean(state, index) != 0 ? "true" : "false";
  if (type == LUA_TSTRING) return "the string " + in_quotes(string_at(state, index));
  if (type == LUA_TNUMBER) return fmt::format("the number {}", lua_tonumber(state, index));
  return fmt::format("a {}", lua_typename(state, type));
}

std::string_view read_position(lua_State* state, std::string_view what) {
  if (lua_type(state, -1) != LUA_TSTRING) refuse_type(state, what, "a string");
  const std::string_view text = string_at(state, -1);
  if (text.size() <= textual::kLongestPosition) return text;
  throw lua::Fault(
      fmt::format("{} is past the limit of {}", what, counted(textual::kLongestPosition, "byte")));
}

std::int32_t read_points(lua_State* state, std::string_view what, std::int32_t most) {
  int is_whole = 0;
  const lua_Integer points = lua_tointegerx(state, -1, &is_whole);
  if (lua_type(state, -1) != LUA_TNUMBER || is_whole == 0 || points < -most || points > most) {
    refuse_type(state, what,
                most == 1 ? "1, 0 or -1 without `scoring = true`"
                          : fmt::format("a whole number from -{0} to {0}",
                                        with_commas(static_cast<std::uint64_t>(most))));
  }
  return static_cast<std::int32_t>(points);
}

std::vector<std::string> read_positions(lua_State* state) {
  constexpr std::size_t kMostParts = 10'000;
  const std::size_t length = length_of_list(state, kMostParts, "part");
  std::vector<std::string> list(length);
  for_each_item(state, length,
                [&](std::size_t index) { list[index] = read_position(state, "a part"); });
  return list;
}

std::vector<std::int32_t> read_numbers(lua_State* state, std::size_t most) {
  std::vector<std::int32_t> list(length_of_list(state, most, "number"));
  for_each_item(state, list.size(), [&](std::size_t index) {
    list[index] = read_points(state, "each item", textual::kMostPoints);
  });
  return list;
}

bool read_truth(lua_State* state) {
  if (!lua_isboolean(state, -1) && !lua_isnil(state, -1))
    refuse_type(state, "the result", "true or false");
  return lua_toboolean(state, -1) != 0;
}

void read_moves(lua_State* state, MoveFields allowed, std::vector<textual::Move>& list) {
  constexpr std::size_t kMostMoves = 100'000;
  const std::size_t length = length_of_list(state, kMostMoves, "move");
  list.assign(length, {});
  for_each_item(state, length, [&](std::size_t index) {
    textual::Move& move = list[index];
    if (lua_type(state, -1) != LUA_TTABLE) {
      move.next = read_position(state, "the position after a move");
      return;
    }
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
      read_move_field(state, allowed, move);
    }
    if (move.next.data() == nullptr) throw lua::Fault("a move that is a table needs 'next'");
  });
}

}  // namespace gamesweep::script
