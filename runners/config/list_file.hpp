#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/value.hpp"

namespace gamesweep {

// A file of games, positions or edges, one on each line, typed by hand or saved by a spreadsheet.
struct ListFile {
  std::vector<Value> entries;   // Text, each with its place.
  std::optional<Value> header;  // A first row that names the column, and is no entry.
};

// `text` is already decoded; `path` only names the places.
ListFile parse_list(std::string_view text, const std::filesystem::path& path);

}  // namespace gamesweep
