#include "core/games/othello/othello.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/games/othello/space.hpp"

namespace gamesweep::games {
namespace {

using othello::cell_at;
using othello::Cells;
using othello::kMaxSide;

Codec<std::int64_t> side_length() {
  Codec<std::int64_t> length = codec::integer(othello::kMinSide, kMaxSide);
  length.read = [read = length.read](const Value& value) {
    return value.kind == Value::Kind::integer && value.integer == 0 ? 0 : read(value);
  };
  return length;
}

// Exchanges the cells of `low` with those that are `step` further on.
constexpr Cells exchanged(Cells cells, Cells low, int step) {
  return (cells & ~(low | low << step)) | (cells & low) << step | (cells >> step & low);
}

constexpr Cells mirrored(Cells cells, int width) {
  cells = exchanged(exchanged(cells, 0x55 * othello::kColumnA, 1), 0x33 * othello::kColumnA, 2);
  return exchanged(cells, 0x0F * othello::kColumnA, 4) >> (kMaxSide - width);
}

constexpr Cells upended(Cells cells, int height) {
  return __builtin_bswap64(cells) >> kMaxSide * (kMaxSide - height);
}

constexpr Cells transposed(Cells cells) {
  cells = exchanged(exchanged(cells, 0x00AA00AA00AA00AA, 7), 0x0000CCCC0000CCCC, 14);
  return exchanged(cells, 0x00000000F0F0F0F0, 28);
}

}  // namespace

void Othello::Params::declare(OptionSet& options) {
  options.add("size", size, side_length(),
              "The side of a square board; 0 leaves it to width and height");
  options.add("width", width, side_length(), "Cells in a row; 0 for the size, or else 8");
  options.add("height", height, side_length(), "Rows; 0 for the size, or else 8");
  options.add("empties_to_winner", empties_to_winner, codec::boolean(),
              "Whether the cells left empty at the end count for the winner");
}

Othello::Params Othello::Params::resolved() const {
  const auto side = [&](std::string_view name, std::int64_t given) -> std::int64_t {
    if (size != 0 && given != 0 && given != size) {
      throw InputError(fmt::format("size is {}, but {} is {}: give 'size', or 'width' and 'height'",
                                   size, name, given));
    }
    if (given != 0) return given;
    return size != 0 ? size : kMaxSide;
  };
  Params full{0, side("width", width), side("height", height), empties_to_winner};
  if (full.width == full.height) full.size = full.width;
  return full;
}

Othello::Othello(const Params& params)
    : width_(static_cast<int>(params.resolved().width)),
      height_(static_cast<int>(params.resolved().height)),
      shape_(width_, height_, params.empties_to_winner),
      centre_(0x0303 * cell_at(width_ / 2 - 1, height_ / 2 - 1)) {}

Othello::Position Othello::start() const {
  const Cells black = 0x0102 * subsets::lowest(centre_);
  return {black, centre_ ^ black};
}

Othello::Key Othello::symmetric_key(const Position& position) const {
  const auto least_reflection = [&](Key key) {
    const Key mirror{mirrored(key[0], width_), mirrored(key[1], width_)};
    const auto upend = [&](Key each) {
      return Key{upended(each[0], height_), upended(each[1], height_)};
    };
    return std::min({key, mirror, upend(key), upend(mirror)});
  };
  const Key least = least_reflection({position.mover, position.other});
  if (width_ != height_) return least;
  return std::min(least,
                  least_reflection({transposed(position.mover), transposed(position.other)}));
}

void Othello::ordered_moves(const Position& position, Moves& moves) const {
  this->moves(position, moves);
  if (moves.size() > 1) othello::order_moves(shape_, position.mover, position.other, moves);
}

OthelloSpace Othello::space(const Position& root) const { return {*this, root}; }

}  // namespace gamesweep::games
