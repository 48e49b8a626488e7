#pragma once

#include <cstdint>
#include <string>

#include "runners/cli/request.hpp"
#include "runners/engine/journal.hpp"

// The result file of a request: whether it may be written, writing it, and reporting on it.
namespace gamesweep::cli {

// Whether the file already holds this config's tables, by this release. Unless `force`, refuses a
// file that holds anything else but an earlier release's tables of the same config.
bool is_up_to_date(const Request& request, bool force);

// Merges the journal into a temporary file, and gives it the result's name only once it is whole.
void write_result_file(const Request& request, const JournalFolder& folder, const Journal& journal,
                       const std::string& command_line, double seconds);

// Prints the headline tables and the path. Returns the exit code: 1 when a check failed.
int report_result(const Request& request);

}  // namespace gamesweep::cli
