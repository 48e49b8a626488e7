#include "core/games/sliding_tiles/tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep::games::tiles {
namespace {

unsigned apart(unsigned a, unsigned b) { return std::max(a, b) - std::min(a, b); }

unsigned read_tile(std::string_view word) {
  if (word == "_" || word == ".") return 0;
  const auto number = parse_integer(word);
  if (number && *number >= 0 && *number < kMostCells) return static_cast<unsigned>(*number);
  throw InputError(fmt::format(
      "{} is not a tile: the limit is {} cells, with tiles from 1 to {} and 0 for the blank",
      in_quotes(word), kMostCells, kMostCells - 1));
}

// A row has several cells, so one word is digits with nothing between them.
std::vector<std::string_view> tiles_in(std::string_view row) {
  std::vector<std::string_view> words = split_words(row);
  if (words.size() != 1 || words[0].size() > 10) return words;
  const std::string_view digits = words[0];
  words.clear();
  for (std::size_t at = 0; at < digits.size(); ++at) words.push_back(digits.substr(at, 1));
  return words;
}

}  // namespace

Written::Written(std::string_view text) {
  std::string plain(trimmed(text));
  std::ranges::replace(plain, ',', ' ');
  std::ranges::replace(plain, '/', '|');
  std::ranges::replace(plain, '\n', '|');
  for (const std::string_view row : split(plain, '|')) {
    const std::vector<std::string_view> words = tiles_in(row);
    if (words.empty()) continue;
    if (words.size() * height++ != tiles.size()) throw InputError("its rows differ in length");
    for (const std::string_view word : words) tiles.push_back(read_tile(word));
  }
  if (tiles.empty()) throw InputError("it has no tiles");
}

Frame::Frame(unsigned width, unsigned height) : width_(width), cells_(width * height) {
  if (cells_ > kMostCells) {
    throw InputError(fmt::format("{}x{} is past the limit of {} cells", width, height, kMostCells));
  }
  for (unsigned cell = 0; cell < cells_; ++cell) {
    goal_ |= placed(cell, cell);
    for (unsigned other = 0; other < cells_; ++other) {
      const unsigned steps =
          apart(cell / width, other / width) + apart(cell % width, other % width);
      steps_[cell][other] = static_cast<std::uint8_t>(steps);
      if (steps == 1) neighbours_[cell] |= static_cast<std::uint16_t>(1U << other);
    }
  }
}

bool Frame::is_solvable(Board board) const {
  unsigned parity = steps_[0][blank_of(board)];
  unsigned seen = 0;
  for (unsigned cell = 0; cell < cells_; ++cell) {
    parity += static_cast<unsigned>(std::popcount(seen >> tile_at(board, cell)));
    seen |= 1U << tile_at(board, cell);
  }
  return parity % 2 == 0;
}

Board Frame::made_solvable(Board board) const {
  if (is_solvable(board)) return board;
  const unsigned blank = blank_of(board);
  const unsigned last = cells_ - (blank == cells_ - 1 ? 2 : 1);
  const unsigned before = last - (blank == last - 1 ? 2 : 1);
  const unsigned change = tile_at(board, last) ^ tile_at(board, before);
  return board ^ placed(change, last) ^ placed(change, before);
}

Board Frame::random_board(Random random) const {
  std::vector<unsigned> left(cells_);
  std::iota(left.begin(), left.end(), 0U);
  Board board = 0;
  for (unsigned cell = 0; cell < cells_; ++cell) {
    std::swap(left[random.below(left.size())], left.back());
    board |= placed(left.back(), cell);
    left.pop_back();
  }
  return made_solvable(board);
}

std::int32_t Frame::misplaced(Board board) const {
  std::int32_t count = 0;
  for (unsigned cell = 0; cell < cells_; ++cell) {
    count += tile_at(board, cell) != 0 && tile_at(board, cell) != cell ? 1 : 0;
  }
  return count;
}

std::int32_t Frame::manhattan(Board board) const {
  std::int32_t total = -steps_[blank_of(board)][0];
  for (unsigned cell = 0; cell < cells_; ++cell) total += steps_[cell][tile_at(board, cell)];
  return total;
}

Board Frame::parse(std::string_view text) const {
  const Written written(text);
  if (written.tiles.size() != cells_ ||
      (written.height != 1 && written.height != cells_ / width_)) {
    throw InputError(fmt::format(
        "it has {} in {}, but the board has {} of {}", counted(written.tiles.size(), "cell"),
        counted(written.height, "row"), counted(cells_ / width_, "row"), width_));
  }
  Board board = 0;
  for (unsigned cell = 0; cell < cells_; ++cell) {
    const unsigned tile = written.tiles[cell];
    if (tile >= cells_ || std::ranges::count(written.tiles, tile) > 1) {
      throw InputError(fmt::format("it must have each of 0 to {} once, but has {}{}", cells_ - 1,
                                   tile, tile < cells_ ? " twice" : ""));
    }
    board |= placed(tile, cell);
  }
  return board;
}

std::string Frame::text(Board board) const {
  std::string text;
  for (unsigned cell = 0; cell < cells_; ++cell) {
    if (cell > 0) text += cell % width_ == 0 ? '|' : ' ';
    text += std::to_string(tile_at(board, cell));
  }
  return text;
}

}  // namespace gamesweep::games::tiles
