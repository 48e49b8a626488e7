// The tables of kind = "solve", and what their columns mean.
#include "runners/kinds/solve/contracts.hpp"
#include "runners/kinds/solve/tables.hpp"

namespace gamesweep::solve_kind {
namespace {

Column order_by(const char* name) { return {.name = name, .reduce = Reduce::key, .hidden = true}; }

std::vector<Column> joined_columns(std::initializer_list<std::vector<Column>> groups) {
  std::vector<Column> columns;
  for (const std::vector<Column>& group : groups) {
    columns.insert(columns.end(), group.begin(), group.end());
  }
  return columns;
}

std::vector<Column> only_if(bool is_wanted, std::vector<Column> columns) {
  if (!is_wanted) columns.clear();
  return columns;
}

std::vector<Column> counter_columns() {
  using enum ColumnType;
  return {
      {"probes", integer, "Look-ups in the transposition table. Only with `counters`"},
      {"hits", integer, "Those that found their position"},
      {"cutoffs", integer, "Positions at which a move reached beta, or all that was possible"},
      {"first_move_cutoffs", integer, "Those at which it was the first move tried"},
      {"re_searches", integer,
       "Moves that pvs searched again after a scout, and searches of the root after the first"}};
}

}  // namespace

std::vector<TableSchema> Report::tables() const {
  using enum ColumnType;
  const std::vector<Column> params = games_.columns({});
  const std::vector<Column> method = methods_.columns();
  const Column position = GameInstances::position_column();
  const Column parts{.name = "parts",
                     .help = "The slots on the board; for the game `sum` alone",
                     .hidden = !has_parts() && !methods_.all().empty()};
  const Column value{"value", score,
                     "For the side to move: 1, 0 or -1, or the margin; NaN when not found"};
  const Column distance{"distance", integer,
                        "Plies to the end of a decided game; -1 for none, -2 when not asked for"};
  const bool is_example = methods_.all().empty();
  const Details details = methods_.details();
  const Column lower{"lower", score, "The least that the value is proved to be; NaN for no bound"};
  const Column upper{"upper", score, "The most"};
  const auto beside_value = [](Column bound, std::uint8_t columns_back, bool in_headline) {
    bound.repeats = columns_back;
    bound.in_headline = in_headline;
    return bound;
  };
  const std::vector<Column> by_question =
      joined_columns({params, games_.position_columns(), method});
  const Column wins{"wins", integer, "Positions with a value above 0", Reduce::sum};
  const Column draws{"draws", integer, "Positions with a value of 0", Reduce::sum};
  const Column losses{"losses", integer, "Positions with a value below 0", Reduce::sum};
  const std::vector<Column> totals{
      {"positions", integer, "Positions tried", Reduce::sum},
      {"solved", integer, "Those solved within the node budget and the depth", Reduce::sum},
      wins,
      draws,
      losses,
      {"nodes", integer,
       "The sum of their nodes; a shared table counts once, and a parallel search not at all",
       Reduce::sum},
      {"leaves", integer, "The sum of their leaves", Reduce::sum},
      {"total_value", score, "The sum of their values", Reduce::sum},
      {.name = "total_cost",
       .type = score,
       .help = "The sum of their costs",
       .reduce = Reduce::sum,
       .in_headline = has_parts()}};
  const std::vector<Column> by_case = joined_columns(
      {{order_by("case"), order_by("method")}, params, games_.position_columns(), {parts}, method});
  const std::vector<Column> by_size = joined_columns(
      {{order_by("instance"), order_by("size"), order_by("method")}, params, {parts}, method});
  const std::vector<Column> in_table =
      games_.columns({{"root", text, "The position whose table this is; cut short past 200 bytes"},
                      {"tier", text, "The tier, in the order of solving"}});
  return {
      {"positions", "Each position by each algorithm", Gather::sorted,
       joined_columns(
           {by_case,
            {value,
             distance,
             {"best_move", text, "A move that achieves them; algorithms may name different ones"},
             {"nodes", integer,
              "Positions entered, from empty tables, but not children only glanced at; for "
              "retrograde, those in its table; for canonical, distinct regions. With `parallel`, "
              "this and the other counts are -1"},
             {"status",
              text,
              "`budget` or `depth` when that ran out",
              Reduce::keep_first,
              {"solved", "budget", "depth"}},
             {"leaves", integer,
              "Positions that a search valued without trying a move: ends of the game, and those "
              "that game_bounds or `endgame` settled"},
             {"branching_factor", real, "The effective one: leaves^(1/deepest ply)"},
             {.name = "cost",
              .type = score,
              .help = "What a rule gives up against best play; 0 for an exact algorithm",
              .in_headline = has_parts()},
             beside_value(lower, 8, methods_.may_fall_short()),
             beside_value(upper, 9, methods_.may_fall_short())},
            only_if(methods_.has_counters() || is_example, counter_columns()),
            only_if(details.line || is_example,
                    {{"line", text,
                      "Best play, as moves split by spaces. It ends in `...` at a repetition, a "
                      "budget or 1,000 moves. Only with `keep_line`"}})}),
       Headline::when_short},
      {.name = "summary",
       .help = "Each set of parameters by each algorithm",
       .gather = Gather::reduce,
       .columns = joined_columns({by_size, totals}),
       .headline = has_parts() ? Headline::when_short : Headline::never,
       .keeping = Keeping::remade},
      {.name = "overall",
       .help = "Each algorithm over all the positions",
       .gather = Gather::reduce,
       .columns = joined_columns({{order_by("method")}, method, totals}),
       .headline = Headline::always,
       .keeping = Keeping::remade},
      {.name = "tiers",
       .help = "Each retrograde table, tier by tier",
       .gather = Gather::stream,
       .columns = joined_columns(
           {in_table,
            {{"slots", integer, "Its indices, empty ones included"},
             {"positions", integer, "Its positions"},
             wins,
             draws,
             losses,
             {"longest_win", integer, "The greatest distance of a win; -1 for none"},
             {"longest_loss", integer, "The greatest distance of a loss; -1 for none"}}}),
       .headline = Headline::when_short,
       .written = has_tables()},
      {.name = "distances",
       .help = "Each retrograde table, by tier, value and distance",
       .gather = Gather::stream,
       .columns = joined_columns(
           {in_table,
            {value,
             distance,
             {"positions", integer, "How many positions"},
             {"example", text, "One of them, unless the root's text is past 200 bytes"}}}),
       .written = has_tables()},
      {.name = "table",
       .help = "Every position of each retrograde table, with `keep_table`",
       .gather = Gather::stream,
       .columns = joined_columns({in_table, {{"position", text, "The position"}, value, distance}}),
       .written = keep_table_},
      {.name = "disagreements",
       .help = "Positions on which two algorithms, or one and the position's stated result, differ",
       .columns = games_.columns({position,
                                  {"one_result", text, "One algorithm and its result"},
                                  {"other_result", text, "The other"}}),
       .lists_failures = true},
      {"timings", "Time spent; a retrograde table's is split among the positions that it answers",
       timings_ == Timings::position ? Gather::sorted : Gather::reduce,
       joined_columns({timings_ == Timings::position ? by_case : by_size,
                       {{"seconds", real, "Seconds on the clock", Reduce::sum}},
                       only_if(methods_.has_parallel() || is_example,
                               {{"nodes", integer,
                                 "Positions entered by all the threads of the run that finished "
                                 "the search. Only with `parallel`",
                                 Reduce::sum}})}),
       timings_ == Timings::position ? Headline::never : Headline::when_short},
      {.name = "wrong_moves",
       .help = "Best moves, as stated by EPD's `bm`, that give up a win or a draw; written if any "
               "is stated",
       .gather = Gather::stream,
       .columns = games_.columns({position, {"move", text, "The move"}}),
       .written =
           games_.any_statement([](const Statement& stated) { return !stated.best_moves.empty(); }),
       .lists_failures = true},
      {.name = "moves",
       .help = "What each move is worth to the side that makes it, with `each_move`",
       .gather = Gather::stream,
       .columns = joined_columns(
           {by_question, {{"move", text, "The move"}, value, distance, lower, upper}}),
       .headline = Headline::when_short,
       .written = details.each_move},
      {.name = "trace",
       .help = "The positions that each search entered, in order, with `trace`",
       .gather = Gather::stream,
       .columns = joined_columns({by_question,
                                  {{"step", integer, "From 0"},
                                   {"path", text, "The moves that led there, split by spaces"}}}),
       .written = details.visits},
      Contracts::table(has_contracts()),
  };
}

}  // namespace gamesweep::solve_kind
