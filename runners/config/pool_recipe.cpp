#include "runners/config/pool_recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/catalog/notation.hpp"
#include "core/options/dyadic_codec.hpp"
#include "runners/model/family.hpp"

namespace gamesweep {
namespace {

struct OriginKeys {
  std::string_view written;
  std::vector<std::string> required;
  std::vector<std::string> optional;
  bool takes_filters = true;
};

// In the order of PoolRecipe::Origin.
const OriginKeys& keys_of(PoolRecipe::Origin origin) {
  static const std::array<OriginKeys, 7> kKeys{{
      {"'file'", {"file"}, {"column"}},
      {"'pool'", {"pool"}, {}},
      {"'table'", {"table"}, {"result", "column", "where"}},
      {"generate = \"all\"", {"generate", "depth", "leaves"}, {"options"}},
      {"generate = \"random\"", {"generate", "depth", "count"}, {"options", "spread", "seed"}},
      {"generate = \"gaps\" without fresh = true",
       {"generate", "depth", "gaps", "count"},
       {"seed", "fresh"}},
      {"fresh = true", {"generate", "depth", "gaps", "fresh"}, {}, false},
  }};
  return kKeys.at(static_cast<std::size_t>(origin));
}

void check_keys(const OriginKeys& keys, const OptionSet& options) {
  for (const Option& option : options.all()) {
    const bool is_required = find_name(option.name, keys.required).has_value();
    if (is_required && !option.is_given) {
      throw InputError(
          fmt::format("the key '{}' is missing: {} needs it", option.name, keys.written));
    }
    const bool filters = find_name(option.name, {"min_temperature", "max_temperature", "hot",
                                                 "keep", "map", "limit"})
                             .has_value();
    if (option.is_given && !is_required && !find_name(option.name, keys.optional) &&
        !(filters && keys.takes_filters)) {
      throw InputError(option.place,
                       fmt::format("'{}' cannot stand beside {}", option.name, keys.written));
    }
  }
}

using GapRanges = std::vector<pools::GapShape::Range>;

pools::GapShape::Range read_gap(const Value& written) {
  const Codec<std::int64_t> gap = codec::integer(0, pools::GapShape::kMaxGap);
  const std::size_t dots = written.text.find("..");
  if (dots == std::string::npos) {
    const auto only = static_cast<int>(gap.read(written));
    return {only, only};
  }
  const auto end = [&](std::string_view text) {
    const auto number = parse_integer(trimmed(text));
    if (!number) {
      throw InputError(in_quotes(written.text) + " is not a range of integers, like \"1..50\"");
    }
    Value value = Value::of_integer(*number);
    value.name = "gaps";
    value.place = written.place;
    return static_cast<int>(gap.read(value));
  };
  const pools::GapShape::Range range{end(written.text.substr(0, dots)),
                                     end(written.text.substr(dots + 2))};
  if (range.least > range.most) {
    throw InputError("the range " + in_quotes(written.text) + " is empty");
  }
  return range;
}

Codec<GapRanges> gap_ranges() {
  return {"range; or a list",
          [](const Value& list) {
            GapRanges ranges;
            for (const Value& each : list.as_list()) {
              ranges.push_back(at_place(each.place, [&] { return read_gap(each); }));
            }
            return ranges;
          },
          [](const GapRanges& ranges) {
            Value list = Value::of_list({});
            for (const auto& [least, most] : ranges) {
              list.items.push_back(Value::of_text(fmt::format("{}..{}", least, most)));
            }
            return list;
          }};
}

void check_gaps(const pools::GapShape& shape) {
  if (shape.depth > pools::GapShape::kMaxDepth) {
    throw InputError(fmt::format("with generate = \"gaps\", the limit on 'depth' is {}",
                                 pools::GapShape::kMaxDepth));
  }
  if (shape.gaps.size() != 1 && shape.gaps.size() != shape.leaves() - 1) {
    throw InputError(fmt::format(
        "'gaps' lists {}, but a game of depth {} has {}: give one range for all, or one for each",
        counted(shape.gaps.size(), "range"), shape.depth, counted(shape.leaves() - 1, "gap")));
  }
}

}  // namespace

void PoolRecipe::declare(OptionSet& options) {
  using namespace codec;
  using pools::TreeShape;
  constexpr auto kMaxMembers = static_cast<std::int64_t>(pools::Collector::kMaxMembers);
  options.add("file", file, raw("path"), "A file of games, one on each line");
  options.add("pool", pool, optional(text()), "Another pool, to be filtered");
  options.add("table", table, optional(text()),
              "A table of an earlier experiment, as \"NAME/TABLE\". Boards give their parts");
  options.add("result", result, raw("path"),
              "With `table`: the result file that has it, if this config does not");
  options.add(
      "column", column, raw("name, or number from 1"),
      "The games' column. In a `table`, by default the first of value, game, board and position");
  options.add("where", where, raw("table"),
              "With `table`: what other columns must hold; a value, a list or a range");
  options.add("generate", generator, optional(choice<Generator>({"all", "random", "gaps"})),
              "Every canonical hot game of a size, seeded random trees, or full trees such as "
              "{{A|B}|{C|D}} with random gaps between the leaves");
  options.add("depth", depth, optional(integer(1, TreeShape::kMaxDepth)),
              "With `generate`: the most moves from a game to a number; for `gaps`, at most 8");
  options.add("options", most_options, optional(integer(1, TreeShape::kMaxOptions)),
              "With `generate`: the most options a side. By default, any for all and 1 for random");
  Codec<std::vector<Dyadic>> numbers = sweep(dyadic());
  numbers.type = "range, or list of numbers";
  options.add("leaves", leaves, numbers, "With all: the numbers that play may end in");
  options.add("count", count, optional(integer(1, kMaxMembers)),
              "With random or gaps: how many games");
  options.add("spread", spread, integer(1, TreeShape::kMaxSpread),
              "With random: the furthest that an option lies from its parent");
  options.add("gaps", gaps, gap_ranges(),
              "With gaps: how far each leaf lies above the next. One range, or one for each gap "
              "from left to right");
  options.add("fresh", is_fresh, boolean(),
              "With gaps, in place of `count`: each sampled board has new parts");
  options.add("seed", seed, integer(0, INT64_MAX), "With `count`: the seed");
  options.add("min_temperature", filter.min_temperature, optional(dyadic()), "Drops cooler games");
  options.add("max_temperature", filter.max_temperature, optional(dyadic()), "Drops hotter games");
  options.add("hot", filter.hot, boolean(),
              "Drops temperatures of 0 and below, as `generate` does unless it is `fresh`");
  options.add("keep", keep, list(parsed<GameTest>("text")),
              "Then keeps the games G for which these hold, such as \"G.AtomicWeight >= 1\"");
  options.add("map", map, optional(parsed<Formula>("text")),
              "Then changes each game G to this, such as \"G.Cool(1)\"");
  options.add("limit", limit, optional(integer(1, INT64_MAX)), "Keeps only the first so many");
}

PoolRecipe PoolRecipe::read(const Value& keys) {
  PoolRecipe recipe;
  OptionSet options;
  recipe.declare(options);
  options.read(keys);
  if (recipe.generator == Generator::gaps) {
    recipe.origin = recipe.is_fresh ? Origin::fresh : Origin::gaps;
  } else if (recipe.generator) {
    recipe.origin = recipe.generator == Generator::random ? Origin::random : Origin::all;
  } else if (recipe.table || options["result"].is_given) {
    recipe.origin = Origin::table;
  } else if (recipe.pool) {
    recipe.origin = Origin::pool;
  } else if (!options["file"].is_given) {
    throw InputError("a pool needs one of the keys 'file', 'generate', 'table' and 'pool'");
  }
  check_keys(keys_of(recipe.origin), options);
  if (recipe.generator == Generator::gaps) check_gaps(recipe.gap_shape());
  recipe.where.require(Value::Kind::table);
  if (options["column"].is_given && (recipe.table || recipe.column.kind != Value::Kind::integer)) {
    recipe.column.require(Value::Kind::text);
  }
  if (options["result"].is_given) recipe.result.require(Value::Kind::text);
  if (const auto& [least, most, hot] = recipe.filter; least && most && *least > *most) {
    throw InputError("'min_temperature' is above 'max_temperature'");
  }
  return recipe;
}

std::vector<std::string> PoolRecipe::generate() const {
  if (origin == Origin::all) {
    return pools::every_game(*depth, leaves,
                             static_cast<std::size_t>(most_options.value_or(INT64_MAX)), filter);
  }
  if (origin == Origin::gaps) {
    return pools::random_games(static_cast<std::size_t>(*count), gap_shape(),
                               static_cast<std::uint64_t>(seed), filter);
  }
  return pools::random_games(static_cast<std::size_t>(*count),
                             pools::TreeShape{*depth, most_options.value_or(1), spread},
                             static_cast<std::uint64_t>(seed), filter);
}

Value PoolRecipe::resolved() const {
  Value keys;
  keys.set("generate", Value::of_text("gaps"));
  keys.set("depth", Value::of_integer(*depth));
  keys.set("gaps", gap_ranges().write(gaps));
  keys.set("fresh", Value::of_boolean(true));
  return keys;
}

std::vector<Value> PoolRecipe::filtered(std::vector<Value> members) const {
  if (!filter.hot && !filter.min_temperature && !filter.max_temperature) return members;
  cgt::GameStore store;
  cgt::Thermographs graphs(store);
  std::erase_if(members, [&](const Value& member) {
    return at_place(member.place, [&] {
      if (Family::is_template(member.text)) {
        throw InputError("a family has no one temperature, so it cannot be filtered");
      }
      return !filter.admits(graphs.of(read_game(store, member.text)).temperature);
    });
  });
  return members;
}

std::vector<Value> PoolRecipe::mapped(const std::vector<Value>& members) const {
  cgt::GameStore store;
  std::set<cgt::Game> made;
  std::vector<Value> kept;
  for (const Value& member : members) {
    if (std::ssize(kept) == limit) break;
    at_place(member.place, [&] {
      if (Family::is_template(member.text))
        throw InputError("a family has no one value for 'keep' or 'map'");
      const cgt::Game game = read_game(store, member.text);
      if (!std::ranges::all_of(keep, [&](const GameTest& test) { return test.holds(store, game); }))
        return;
      const std::optional<cgt::Game> image = map ? map->of(store, game) : game;
      if (!image) {
        throw InputError(fmt::format("{} has no value for {}; 'keep' can leave such games out",
                                     in_quotes(map->text()), in_quotes(member.text)));
      }
      if (!map) {
        kept.push_back(member);
      } else if (made.insert(*image).second) {
        kept.push_back(Value::of_text(cgt::print(store, *image, cgt::Style::nested), member.place));
      }
    });
  }
  return kept;
}

}  // namespace gamesweep
