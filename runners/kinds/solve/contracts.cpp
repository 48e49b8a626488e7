#include "runners/kinds/solve/contracts.hpp"

#include "core/games/bridge/pbn.hpp"

namespace gamesweep::solve_kind {
namespace {

const std::vector<std::string>& strain_names() {
  static const std::vector<std::string> kNames{"NT", "S", "H", "D", "C"};
  return kNames;
}

}  // namespace

TableSchema Contracts::table(bool is_written) {
  TableSchema schema{.name = "contracts",
                     .help =
                         "For `bridge`: the tricks that each declarer makes, as far as `trump` and "
                         "`leader` are swept",
                     .columns = {{"deal", ColumnType::text, "The deal, from North"},
                                 {"declarer", ColumnType::text, "The player before the leader"}},
                     .headline = Headline::when_short,
                     .written = is_written};
  for (const std::string& strain : strain_names()) {
    schema.columns.push_back(
        {strain, ColumnType::integer, "In this strain; -1 where it was not solved"});
  }
  return schema;
}

// An instance's first two parameters are the trump and the leader.
void Contracts::add(const GameInstances::Instance& instance, std::size_t position,
                    const Dyadic& value, Rows& rows) {
  namespace bridge = games::bridge;
  const auto leader = static_cast<bridge::Seat>(
      bridge::kSeatLetters.find(std::get<std::string>(instance.params[1])));
  const bridge::Position deal =
      bridge::parse_position(instance.arena->position_text(position), leader);
  if (deal.played > 0) return;
  const auto [first, is_new] =
      first_rows_.try_emplace(bridge::position_text(deal, deal.leader), rows.size());
  for (std::size_t seat = 0; is_new && seat < bridge::kSeats; ++seat) {
    rows.push_back(extended({first->first, std::string(1, bridge::kSeatLetters[seat])},
                            Row(strain_names().size(), integer_cell(-1))));
  }
  const std::size_t strain =
      require_name("trump", std::get<std::string>(instance.params[0]), strain_names());
  rows[first->second + bridge::seat_after(deal.leader, 3)][2 + strain] =
      (deal.tricks_left() - value.scaled(0)) / 2;
}

}  // namespace gamesweep::solve_kind
