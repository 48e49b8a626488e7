#include "core/ruleset/partizan/alternating_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/ruleset/partizan/grid_symmetry.hpp"
#include "core/ruleset/partizan/position_text.hpp"

namespace gamesweep::partizan {

void AlternatingGame::Params::declare(OptionSet& options) {
  const bool in_rows = rules->traits().reach == Reach::row;
  const Codec<std::int64_t> length = codec::integer(0, kMaxCells);
  options.add("size", size, length,
              std::string(in_rows ? "The length of a single row" : "The side of a square board") +
                  "; 0 for not given, as a written position needs no size");
  options.add("width", width, length, "Columns, in place of size");
  options.add("height", height, length, in_rows ? "Rows; 1 if only width is given" : "Rows");
  options.add("mover", mover, codec::choice<Side>({"left", "right"}), "Who moves first");
}

void AlternatingGame::Params::complete() {
  if (size != 0) {
    const Board board = board_of_size(*rules, size);
    if ((width != 0 && width != board.width()) || (height != 0 && height != board.height())) {
      throw InputError("give 'size', or 'width' and 'height', not both");
    }
    width = board.width();
    height = board.height();
  }
  if (width != 0 && height == 0 && rules->traits().reach == Reach::row) height = 1;
  if ((width == 0) != (height == 0)) throw InputError("'width' and 'height' go together");
  if (width != 0) Board::checked_grid(width, height);
}

AlternatingGame::AlternatingGame(Params params) : params_(params) { params_.complete(); }

AlternatingGame::Position AlternatingGame::start() const {
  if (params_.width == 0) {
    throw InputError(
        fmt::format("{} needs a 'position', or 'size' or 'width' and 'height' in params",
                    rules().traits().name));
  }
  const Board board = Board::checked_grid(params_.width, params_.height);
  return {rules().start(board), board, params_.mover};
}

AlternatingGame::Key AlternatingGame::key(const Position& position) {
  const Cells left = position.cells.shares[Side::left];
  const Cells right =
      position.cells.shares[Side::right] | (position.mover == Side::right ? only(kMaxCells) : 0);
  return {low_word(left), high_word(left), low_word(right), high_word(right)};
}

AlternatingGame::Key AlternatingGame::symmetric_key(Position position) const {
  if (position.board.graph() == nullptr) {
    position.cells =
        least_image({position.board, position.cells}, rules().traits().symmetry).position;
  }
  return key(position);
}

void AlternatingGame::ordered_moves(const Position& position, Moves& list) const {
  moves(position, list);
  std::vector<std::pair<std::int64_t, Move>> ranked;
  ranked.reserve(list.size());
  for (const Move move : list) {
    const std::int64_t promise =
        rules().promise(position.board, play(position, move).next.cells, position.mover) *
        std::int64_t{params_.misere ? -1 : 1};
    ranked.emplace_back(std::ssize(ranked) - promise * std::ssize(list), move);
  }
  std::ranges::sort(ranked, {}, &std::pair<std::int64_t, Move>::first);
  std::ranges::transform(ranked, list.begin(), &std::pair<std::int64_t, Move>::second);
}

// The loser's moves set the length of the game, so the supplies bound the distance too.
ValueRange<AlternatingGame::Score> AlternatingGame::bounds(const Position& position) const {
  if (params_.misere) return {loss_in(1), win_in(0)};
  const auto& [cells, board, mover] = position;
  const Supply own = rules().supply(board, cells, mover, true);
  const Supply reply = rules().supply(board, cells, other(mover), false);
  return {
      own.at_least > reply.at_most ? win_in(2 * reply.at_most + 1) : loss_in(2 * own.at_least),
      own.at_most <= reply.at_least ? loss_in(2 * own.at_most) : win_in(2 * reply.at_least + 1)};
}

// Only a start is judged: any other position may be easy, however large its board.
void AlternatingGame::require_searchable(const Position& position, bool prunes) const {
  constexpr int kWholeTreeSide = 6;
  const Traits& traits = rules().traits();
  if (traits.reach == Reach::row) return;
  const int limit = std::min(traits.searchable_side, prunes ? kMaxCells : kWholeTreeSide);
  const auto& [cells, board, mover] = position;
  if (std::min(board.width(), board.height()) <= limit || cells != rules().start(board)) return;
  throw InputError(fmt::format("from the start, {} needs a side of at most {}",
                               prunes ? "alpha-beta" : "the whole tree", limit));
}

AlternatingGame::Position AlternatingGame::parse(std::string_view text) {
  Side mover = params_.mover;
  const std::size_t colon = text.find(':');
  const auto named = find_name(text.substr(0, colon), {"left", "right"});
  if (named && colon != std::string_view::npos) {
    mover = static_cast<Side>(*named);
    text.remove_prefix(colon + 1);
  }
  const Setup setup = parse_position(rules(), text, params_.known);
  const Board& board = setup.board;
  if (setup.graph) {
    graphs_.push_back(setup.graph);
  } else if (params_.width != 0 &&
             (board.width() != params_.width || board.height() != params_.height)) {
    throw InputError(fmt::format("it is {} wide and {} high", board.width(), board.height()));
  }
  return {setup.position, board, mover};
}

std::string AlternatingGame::text(const Position& position) const {
  return (position.mover == params_.mover ? "" : std::string(name_of(position.mover)) + ": ") +
         position_text(rules(), position.board, position.cells);
}

std::string AlternatingGame::move_text(const Position& position, Move move) {
  return partizan::move_text(position.board, move);
}

}  // namespace gamesweep::partizan
