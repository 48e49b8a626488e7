// The keys of a BoardSweep, and the columns that they become.
#include <fmt/format.h>

#include "core/catalog/notation.hpp"
#include "runners/kinds/sums/board_sweep.hpp"

namespace gamesweep::sums_kind {

void BoardSweep::declare_boards(OptionSet& options) {
  using namespace codec;
  options.add("pool", pools_, sweep(text()), "The pools to draw boards from");
  options.add("parts", parts_, sweep(integer(1, sums::Followers::kMaxParts)),
              "The slots on a board");
  options.add("boards", boards_, raw("list of boards, or { file = \"...\" }"),
              "Named boards, with slots as written; in place of pool and parts");
  options.add("params", params_, raw("table of numbers; each sweeps"),
              "A family: numbers that games name as ${2*t}. Each is a list, or { from, to, step }");
}

void BoardSweep::declare_variants(OptionSet& options, std::string seed_help,
                                  std::string confidence_help) {
  using namespace codec;
  options.add("slot_order", slot_orders_, sweep(choice<SlotOrder>(slot_order_names())),
              "The order of a pool's members, or a named board's slots; pool by default");
  options.add("environment", environments_, sweep(text()),
              "One more part, in the last slot of every board, such as Coupons(10, 1/2). It is "
              "not counted in `parts`");
  options.add("samples", samples_, optional(integer(1, kMaxWork / 2)),
              "Draws this many boards at random, for each pool and parts that have more");
  options.add("seed", seeds_, sweep(integer(0, INT64_MAX)), std::move(seed_help));
  options.add("confidence", confidence_, real(0.5, 0.999999), std::move(confidence_help));
  more_.declare(options, "`members`");
}

void BoardSweep::check_keys(const OptionSet& options) const {
  const bool named = options["boards"].is_given;
  for (const char* key : {"pool", "parts"}) {
    if (options[key].is_given != named) continue;
    throw InputError(
        options[key].place,
        named ? fmt::format("'{}' cannot stand beside 'boards'", key)
              : fmt::format("the key '{}' is missing; give pool and parts, or boards", key));
  }
  if (named && samples_) {
    throw InputError(options["samples"].place, "'samples' cannot stand beside 'boards'");
  }
}

void BoardSweep::sweep_variants(const OptionSet& options) {
  const Variant usual;
  variant_axes_ = extended(family_.axes(),
                           {SweepAxis::of(options["slot_order"]).or_else(Value::of_text("pool")),
                            SweepAxis::of(options["seed"]).or_else(Value::of_integer(usual.seed))});
  if (!environments_.empty()) variant_axes_.push_back(SweepAxis::of(options["environment"]));
  environment_place_ = options["environment"].place;
  check_size(1);
  parts_axis_ = SweepAxis::of(options["parts"]);
}

BoardSweep::Variant BoardSweep::variant_at(const SweepPoint& point) const {
  Variant variant{.numbers = family_.numbers_at(point), .seed = point["seed"].integer};
  variant.key.assign(variant.numbers.begin(), variant.numbers.end());
  if (!slot_orders_.empty()) {
    variant.order = point.pick("slot_order", slot_orders_);
    variant.key.push_back(integer_cell(variant.order));
  }
  if (!seeds_.empty()) variant.key.emplace_back(variant.seed);
  if (!environments_.empty()) {
    variant.environment = point.pick("environment", environments_);
    variant.key.push_back(integer_cell(point.index("environment")));
  }
  return variant;
}

std::vector<Column> BoardSweep::key_columns() const {
  using enum ColumnType;
  std::vector<Column> columns{
      {"pool", text, "The pool; `boards` for named boards", Reduce::key, pool_names_}};
  for (const std::string& name : family_.names()) {
    columns.push_back({name, score, "A parameter of the family", Reduce::key});
  }
  if (!slot_orders_.empty()) {
    columns.push_back({"slot_order", text, "The order of slots", Reduce::key, slot_order_names()});
  }
  if (!seeds_.empty()) columns.push_back({"seed", integer, "The seed", Reduce::key});
  if (!environments_.empty()) {
    columns.push_back(
        {"environment", text, "The part in the last slot", Reduce::key, environments_});
  }
  return columns;
}

TableSchema BoardSweep::timings_table() const {
  return {"timings", "Time spent, summed over threads", Gather::reduce,
          extended(key_columns(),
                   {parts_column(),
                    {"seconds", ColumnType::real, "Seconds on the clock", Reduce::sum}})};
}

TableSchema BoardSweep::members_table() const {
  using enum ColumnType;
  return {.name = "members",
          .help =
              "Each pool's games, in slot order; written unless the boards are named, fresh or a "
              "family",
          .columns = extended(
              extended(key_columns(), {{"member", integer, "The place in the order, from 0"},
                                       {"game", text, "The canonical form"},
                                       {"mean", score, "Its mean; NaN if float64 cannot hold it"},
                                       {"temperature", score, "Its temperature, likewise"}}),
              more_.columns()),
          .written = !members_.empty()};
}

void BoardSweep::list_members(const Source& source) {
  const auto score = [](const Dyadic& value) {
    return value.fits_double() ? Cell(value) : Cell(kMissing);
  };
  const sums::Followers& followers = source.followers;
  for (std::size_t i = 0; family_.names().empty() && i < source.members(); ++i) {
    const auto& [follower, mean] = followers.members()[i];
    const Dyadic temperature = follower == 0 ? Dyadic::fraction(-1, mean.exponent())
                                             : followers.unscaled(followers[follower].temperature);
    members_.push_back(
        extended(source.key, {integer_cell(i), source.texts[i], score(mean), score(temperature)}));
    if (more_.all().empty()) continue;
    cgt::GameStore store;
    cgt::Operators operators(store);
    const cgt::Game game = read_game(store, source.texts[i]);
    store.limit_work(cgt::kMaxPositionWork);
    members_.back() =
        extended(members_.back(), more_.cells(texts_for(more_.all(), operators, game)));
  }
}

Column parts_column() {
  return {"parts", ColumnType::integer, "The slots on the board", Reduce::key};
}

Column lines_column() {
  return {"lines", ColumnType::integer, "Lines: boards, each with Left and with Right to move",
          Reduce::sum};
}

Column board_column() {
  return {"board", ColumnType::text, "The parts in slot order, joined by ' + '"};
}

Column mover_column() {
  return {"mover", ColumnType::text, "Who moves first", Reduce::keep_first, {"left", "right"}};
}

}  // namespace gamesweep::sums_kind
