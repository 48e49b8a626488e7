#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace gamesweep {

inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

// Text as people save it, turned into UTF-8 with LF line ends. Takes UTF-8 and UTF-16, with or
// without a byte order mark; anything else is read as Windows-1252. Refuses binary data.
std::string decode_text(std::string_view bytes);

// Reads and decodes a file. Errors are InputErrors that name it.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace gamesweep
