#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "runners/driver/request.hpp"
#include "runners/driver/reuse/earlier_result.hpp"
#include "runners/engine/journal.hpp"
#include "runners/model/job.hpp"

// The result file: whether it may be written, what can be reused from it, and writing it.
namespace gamesweep::driver {

// Whether the file already holds this job's tables, by this release. Unless forced, refuses a file
// that is no result, and unless updating, the result of a different config.
bool has_current_result(const Request& request, const Job& job);

// Refuses a job with a table that no result file could hold.
void check_tables(const Job& job);

// The job whose tables the file holds, if it is a sound result of this release.
std::optional<Job> reusable_job_of(const std::filesystem::path& file);

// A table's name is as "regions/values".
void read_result_table(const std::filesystem::path& file, const std::string& table,
                       TableSink& sink);

// Merges the finished work into a temporary file, and gives it the result's name only once it is
// whole. `earlier` is the inventory's result, or null. `seconds` are the work's.
void write_result_file(const Request& request, const Inventory& inventory,
                       const EarlierResult* earlier, const JournalFolder& folder,
                       const Journal& journal, double seconds);

// Writes the one table beside where the result would be, and says where. It stays until the result
// is there.
std::filesystem::path write_partial_result(const Request& request, const Job& job,
                                           const JournalFolder& folder,
                                           const PartlyDone::Table& table);

}  // namespace gamesweep::driver
