#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/options/entries.hpp"

namespace gamesweep {

// What a file lists, which tells the one reader of such files how to take it.
struct ListFormat {
  struct Field {
    std::vector<std::string> names;  // That its column may have, likeliest first.
    bool is_required = true;
  };

  // What an entry is made of.
  std::vector<Field> fields;
  // The key that chooses columns, as written: a name or a number from 1 for each field.
  std::vector<Value> chosen;
  // For several fields: makes an entry of their cells. A missing one is empty.
  std::function<std::string(const std::vector<std::string>&)> join;
  // Whether a text reads as an entry. Without it, a header reads like any other line, and is known
  // by names that do not occur again.
  std::function<bool(std::string_view)> is_entry;
  // Whether a row of numbers that reads as one entry is written as entries are. If not, it may be
  // several columns.
  std::function<bool(const std::vector<std::string>&)> is_usual_row;
  // Whether a line with no header goes on until its braces close.
  bool braces_span_lines = false;
  // Rewrites the lines of a file that has no header.
  std::function<Entries(Entries)> tidy;
  // For a format that does not go by lines: reads the text of a file, which the second names.
  // If it gives nothing, the file is read as a list.
  std::function<std::optional<Entries>(std::string_view, const std::string&)> read_whole;
  // The memory that it takes to prepare each entry, where that is known beforehand.
  std::size_t bytes_an_entry = 0;
  // Lets the file pass the usual limits. Its entries then come here, in batches, and the reader
  // returns none.
  std::function<void(const Entries&)> take_batch;
};

// How code that touches no files gets the lines of one that a config names.
struct ListReader {
  std::function<Entries(const std::string&, const ListFormat&)> read;
  std::function<void(const Place&, const std::string&)> warn;
};

}  // namespace gamesweep
