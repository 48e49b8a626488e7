#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/numbers/dyadic.hpp"
#include "core/ruleset/move_list.hpp"
#include "core/ruleset/statement.hpp"
#include "core/util/text.hpp"

// What a game gives the solvers. A game is an immutable rule object over small positions, each
// seen from the side to move. One equation covers scores and extra turns:
//
//   value(position) = final_score(position)                             if it has no moves
//                   = max of gain + (again ? value(next) : -value(next)) otherwise
namespace gamesweep {

template <class Position, class Score = std::int32_t>
struct Step {
  Position next;
  Score gain = 0;      // Points for the player who moved. Always 0 in a win/loss game.
  bool again = false;  // The same player moves next.
};

// Equal keys mean equal futures. Never a hash: tables compare keys whole.
template <std::size_t Words>
using PositionKey = std::array<std::uint64_t, Words>;

// A game in which earlier positions bar moves, as under superko. A position then owns its history,
// and its key stands for the board alone: it may count boards, but never look up a value.
template <class G>
concept HasHistory = G::kHasHistory;

// A game whose positions hold memory of their own, for solvers that keep few of them.
template <class G>
concept OwnsMemory = HasHistory<G> || G::kOwnsMemory;

// The rules themselves.
template <class G>
concept Playable = requires(const G& game, const typename G::Position& position,
                            const typename G::Move& move, typename G::Moves& moves) {
  // std::int32_t or std::int64_t. No value or partial sum may pass a quarter of its range.
  requires std::signed_integral<typename G::Score>;
  requires std::semiregular<typename G::Position> &&
               (std::is_trivially_copyable_v<typename G::Position> || OwnsMemory<G>);
  requires std::regular<typename G::Move>;
  // True when values are margins; false when they are 1, 0 and -1, with a distance.
  { G::kScoring } -> std::convertible_to<bool>;
  // Replaces `moves` with the legal moves, in the game's natural order; none when play is over.
  game.moves(position, moves);
  { game.play(position, move) } -> std::same_as<Step<typename G::Position, typename G::Score>>;
  // For the side to move, when it has no moves. Points already banked do not count.
  { game.final_score(position) } -> std::same_as<typename G::Score>;
  // A PositionKey. It need only tell apart the positions that one root can reach.
  { game.key(position) } -> std::same_as<typename G::Key>;
};

// All that a game in the catalog must have.
template <class G>
concept Ruleset =
    Playable<G> && requires(const G& game, G& reader, const typename G::Position& position,
                            const typename G::Move& move) {
      // Whether a position can come round again.
      { game.has_cycles() } -> std::same_as<bool>;
      // Throws InputError when these parameters have no start.
      { game.start() } -> std::same_as<typename G::Position>;
      // In a win/loss game without cycles, no play from here is longer. In a scoring game, no value
      // from here on is further from zero. The tighter, the faster the search.
      { game.horizon(position) } -> std::same_as<typename G::Score>;
      // Throws InputError with the rule that the text breaks. All parsing is done on one thread
      // before any search, so `parse` alone may be non-const, and keep data that positions point
      // to.
      { reader.parse(std::string_view()) } -> std::same_as<typename G::Position>;
      // Reads back by `parse`.
      { game.text(position) } -> std::same_as<std::string>;
      { game.move_text(position, move) } -> std::same_as<std::string>;
    };

// The rest is optional. None of it may change a value or a distance.

// A key that is the same for all positions related by the game's symmetries.
template <class G>
concept Symmetric = requires(const G& game, const typename G::Position& position) {
  { game.symmetric_key(position) } -> std::same_as<typename G::Key>;
};

// Whether `moves` would list any, found sooner than by listing them.
template <class G>
concept TellsEnd = requires(const G& game, const typename G::Position& position) {
  { game.has_moves(position) } -> std::same_as<bool>;
};

// A quick test of a position's moves, which passes every one that ends the game and few others.
template <class G>
concept ForeseesEnd =
    requires(const G& game, const typename G::Position& position, const typename G::Move& move) {
      { game.final_moves(position).may_include(move) } -> std::same_as<bool>;
    };

// As `moves`, but likeliest best first. It may leave out moves that are provably no better, in
// value and distance, than one that it lists.
template <class G>
concept Ordered = requires(const G& game, const typename G::Position& position,
                           typename G::Moves& moves) { game.ordered_moves(position, moves); };

// In a win/loss game, a result as one number that orders as the mover prefers: winning, and
// sooner; then drawing, which is 0; then losing, and later.
inline constexpr std::int32_t kWinNow = 1 << 29;
constexpr std::int32_t win_in(std::int32_t plies) { return kWinNow - plies; }
constexpr std::int32_t loss_in(std::int32_t plies) { return plies - kWinNow; }

// Limits on a position's value, ends included: margins, or else win_in, 0 and loss_in.
template <class Score>
struct ValueRange {
  Score low;
  Score high;
};

// Called on every position searched, finished or not, before its moves are listed.
template <class G>
concept Bounded = requires(const G& game, const typename G::Position& position) {
  { game.bounds(position) } -> std::same_as<ValueRange<typename G::Score>>;
};

// A scoring game's own search of its last few moves, where a table would cost more than it saves.
// `finish` answers as fail-soft alpha-beta does, and adds the positions below this one to `nodes`.
template <class G>
concept Finishes = requires(const G& game, const typename G::Position& position,
                            typename G::Score bound, std::uint64_t& nodes) {
  { game.is_near_end(position) } -> std::same_as<bool>;
  { game.finish(position, bound, bound, nodes) } -> std::same_as<typename G::Score>;
};

// The points that the side to move is already ahead by, which `key` leaves out. A reported value
// includes them, and a census tells apart positions that differ in them.
template <class G>
concept Banked = requires(const G& game, const typename G::Position& position) {
  { game.banked(position) } -> std::same_as<typename G::Score>;
};

// For a game whose Score is not in whole points: the value to report, banked points included.
template <class G>
concept Scaled =
    requires(const G& game, const typename G::Position& position, typename G::Score value) {
      { game.points(position, value) } -> std::same_as<Dyadic>;
    };

// A test set may state results after each position. `split_statement` takes them off the text.
template <class G>
concept ReadsStatements = requires(const G& game, std::string_view& text) {
  { game.split_statement(text) } -> std::same_as<Statement>;
};

// Stated strategies. G::kStrategies is an array of Term. A strategy sees where play began and
// where it stands, and must give a legal move wherever there is one.
template <class G>
concept HasStrategies =
    requires(const G& game, std::size_t strategy, const typename G::Position& position) {
      { G::kStrategies[0] } -> std::convertible_to<Term>;
      { game.strategy_move(strategy, position, position) } -> std::same_as<typename G::Move>;
    };

// For parameters that name a class of positions and not one, such as a chess ending. When
// `has_start` is false, `start` only stands for the class, whose longest win is reported.
template <class G>
concept MayLackStart = requires(const G& game) {
  { game.has_start() } -> std::same_as<bool>;
};

// Throws InputError when no search from here to the end, with or without pruning, could finish.
template <class G>
concept LimitsSearch = requires(const G& game, const typename G::Position& position, bool prunes) {
  game.require_searchable(position, prunes);
};

// A position is a board of games, in so many slots. Positions may then be taken from a pool.
template <class G>
concept HasParts = requires(const G& game, const typename G::Position& position) {
  { game.parts(position) } -> std::same_as<std::size_t>;
};

}  // namespace gamesweep
