#include "core/games/script/calls.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <utility>

namespace gamesweep::script {
namespace {

// A loaded sandbox's stack has the script's table, each of its functions, and the parameters.
constexpr int slot_of(Function function) { return 2 + static_cast<int>(function); }
constexpr int kParamsSlot = 2 + static_cast<int>(kFunctionNames.size());

void push_value(lua_State* state, const Value& value) {
  if (value.kind == Value::Kind::boolean) {
    lua_pushboolean(state, static_cast<int>(value.integer));
  } else if (value.kind == Value::Kind::integer) {
    lua_pushinteger(state, value.integer);
  } else if (value.kind == Value::Kind::real) {
    lua_pushnumber(state, value.real);
  } else if (value.kind == Value::Kind::text) {
    lua_pushlstring(state, value.text.data(), value.text.size());
  } else {
    lua_newtable(state);
    for (lua_Integer place = 0; const Value& item : value.items) {
      push_value(state, item);
      value.kind == Value::Kind::list ? lua_rawseti(state, -2, ++place)
                                      : lua_setfield(state, -2, item.name.c_str());
    }
  }
}

int load_game(lua_State* state, const Script& script, const Value& params) {
  const int status = lua::Sandbox::run_script(state, script.text());
  if (status != LUA_OK) return status;
  for (const char* const name : kFunctionNames) {
    lua_pushstring(state, name);
    lua_rawget(state, 1);
  }
  push_value(state, params);
  return LUA_OK;
}

int call_function(lua_State* state, const Calls::Call& call,
                  const std::optional<std::string_view>& position) {
  lua_pushvalue(state, slot_of(call.function));
  if (position) lua_pushlstring(state, position->data(), position->size());
  if (call.player) lua_pushstring(state, *call.player == Side::left ? "left" : "right");
  lua_pushvalue(state, kParamsSlot);
  return lua_pcall(state, 1 + (position ? 1 : 0) + (call.player ? 1 : 0), 1, 0);
}

}  // namespace

Calls::Calls(std::shared_ptr<const Script> script, Value params)
    : bound_(std::make_shared<const Bound>(Bound{std::move(script), std::move(params)})) {}

lua::Sandbox& Calls::sandbox() const {
  struct Loaded {
    std::shared_ptr<const Bound> bound;
    lua::Sandbox sandbox;
  };
  thread_local Loaded loaded;
  lua::Sandbox& sandbox = loaded.sandbox;
  if (loaded.bound == bound_) return sandbox;

  loaded.bound.reset();
  const Call setup{Function::setup};
  const auto ignore = [](lua_State* /*state*/) {};
  try {
    sandbox.reset();
    sandbox.call([&](lua_State* state) { return load_game(state, script(), bound_->params); },
                 ignore);
    sandbox.keep();
    if (script().has(Function::setup)) {
      sandbox.call([&](lua_State* state) { return call_function(state, setup, {}); }, ignore);
      sandbox.keep();
    }
  } catch (const lua::Fault& fault) {
    refuse(setup, fault);
  }
  loaded.bound = bound_;
  return sandbox;
}

template <class Read>
auto Calls::make(const Call& call, const Read& read) const {
  try {
    return sandbox().call(
        [&](lua_State* state) {
          const int status = call.earlier ? call_function(state, call, call.earlier) : LUA_OK;
          return status != LUA_OK ? status : call_function(state, call, call.position);
        },
        read);
  } catch (const lua::Fault& fault) {
    refuse(call, fault);
  }
}

void Calls::refuse(const Call& call, const lua::Fault& fault) const {
  std::string where = fmt::format("in '{}'", name_of(call.function));
  if (call.player) where += fmt::format(" for {}", gamesweep::name_of(*call.player));
  if (call.position) where += " at the position " + in_quotes(textual::printable(*call.position));
  if (!bound_->params.items.empty()) where += ", with " + abbreviated(bound_->params.toml(), 200);
  throw InputError({script().file(), fault.line},
                   fmt::format("{} ({})", textual::printable(fault.what()), where));
}

std::string Calls::position(const Call& call) const {
  return make(call,
              [](lua_State* state) { return std::string(read_position(state, "the result")); });
}

std::vector<std::string> Calls::positions(const Call& call) const {
  return make(call, read_positions);
}

std::int32_t Calls::points(const Call& call, std::int32_t most) const {
  return make(call, [most](lua_State* state) { return read_points(state, "the result", most); });
}

std::vector<std::int32_t> Calls::numbers(const Call& call, std::size_t most) const {
  return make(call, [most](lua_State* state) { return read_numbers(state, most); });
}

bool Calls::truth(const Call& call) const { return make(call, read_truth); }

void Calls::moves(const Call& call, MoveFields allowed, std::vector<textual::Move>& list) const {
  make(call, [&](lua_State* state) { read_moves(state, allowed, list); });
}

}  // namespace gamesweep::script
