#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/options/list_format.hpp"
#include "core/options/value.hpp"
#include "core/sums/pools/gaps.hpp"
#include "core/sums/rules/user_rule.hpp"
#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep {

struct Pool {
  std::string name;
  std::vector<Value> members;  // Text, each with its place.
  // In place of members, for a pool whose sampled boards each have new parts.
  std::shared_ptr<const pools::GapShape> fresh;

  // Throws InputError for a fresh pool.
  void require_members() const;
};

// As `at_place`, for work on the pool `name`.
template <class Action>
auto in_pool(const std::string& name, const Place& place, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    if (error.placed()) throw;
    throw InputError(place, "in the pool " + in_quotes(name) + ": " + error.what());
  }
}

// The format of a file of games, of boards or of positions: `usual` is its likeliest column.
ListFormat one_column_of(const std::string& usual, std::function<bool(std::string_view)> is_entry);

// A test for ListFormat::is_entry, from a function that throws InputError on what is not one.
std::function<bool(std::string_view)> read_by(std::function<void(std::string_view)> read);

// What an experiment can ask of the config that it is in.
class Inputs {
 public:
  virtual ~Inputs() = default;

  // Throws InputError when there is none. Only pools that are asked for enter the resolved config.
  virtual const Pool& pool(const std::string& name) = 0;
  // Likewise, only the rules that are taken from the book enter it.
  virtual const sums::RuleBook& rules() = 0;
  // `path` is text, relative to the config.
  virtual Entries read_list(const Value& path, const ListFormat& format) = 0;
  [[nodiscard]] virtual std::filesystem::path locate(const Value& path) const { return path.text; }
  // The whole of a text file, with the file as its place.
  virtual Value read_text(const Value& path) = 0;
  virtual void warn(const Place& place, const std::string& message) = 0;

  // The entries of `list`, which is one value, a list, or { file = "...", column = ... }.
  Entries entries(const Value& list, ListFormat format);
};

}  // namespace gamesweep
