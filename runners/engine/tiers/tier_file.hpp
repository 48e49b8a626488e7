#pragma once

#include <filesystem>
#include <memory>

#include "core/memory/shelf.hpp"
#include "runners/model/points/identity.hpp"

// One tier in one file, compressed in blocks. docs/kept-tables.md gives the format. The only user
// of zstd.
namespace gamesweep {

inline constexpr std::uint32_t kTierFormatVersion = 1;

// Null unless the file is whole, and holds the tier of this identity.
std::unique_ptr<Shelf::Item> open_tier(const std::filesystem::path& file, const Identity& identity);

// Writes to `partial`, which gets the name `file` when it is finished, and is else removed.
std::unique_ptr<Shelf::Writer> create_tier(const std::filesystem::path& partial,
                                           const std::filesystem::path& file,
                                           const Identity& identity);

}  // namespace gamesweep
