#include "runners/driver/result.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "core/util/error.hpp"
#include "core/util/text.hpp"
#include "runners/driver/provenance.hpp"
#include "runners/driver/stored_config.hpp"
#include "runners/engine/file.hpp"
#include "runners/engine/merging/merge.hpp"
#include "runners/storage/result_file.hpp"
#include "runners/storage/table_limits.hpp"

namespace gamesweep::driver {

namespace fs = std::filesystem;

namespace {

bool has_current_answers(const ResultReader& file, const Job& job) {
  const std::vector<History::Entry> entries = History::entries_in(file, job);
  return file.header().program_version == GAMESWEEP_VERSION &&
         std::ranges::equal(job.experiments, entries,
                            [](const PlannedExperiment& planned, const History::Entry& entry) {
                              return planned.experiment->answers().keeps_tables(entry.answers);
                            });
}

fs::path partial_result_of(const Request& request) {
  return fs::path(request.output).replace_extension(".unfinished.h5");
}

// An earlier try may have had more memory.
bool holds_as_much(const fs::path& file, const Job& job, const PartlyDone::Table& table) {
  try {
    const ResultReader earlier(file);
    const StoredTable* stored = earlier.find(table.experiment, table.schema.name);
    return earlier.header().config == job.resolved_text && stored != nullptr &&
           stored->rows > table.rows.size();
  } catch (const std::runtime_error&) {
    return false;
  }
}

// Returns the layout of its notes, or nothing if it has none.
std::string write_experiment(const Inventory& inventory, std::uint32_t index,
                             const EarlierResult* earlier, const fs::path& scratch_folder,
                             ResultSink& sink) {
  const PlannedExperiment& planned = inventory.job().experiments[index];
  if (const auto original = inventory.original_of(index)) {
    earlier->copy(*original, planned, index, sink);
    return earlier->has_points(*original) ? notes_layout(planned) : "";
  }
  NoteSink notes;
  if (can_note_points(inventory, index)) {
    notes = [&](const std::string& name, std::string_view bytes) {
      sink.write_note(stored_note_name(index, name), bytes);
    };
  }
  merge_tables(inventory, index, scratch_folder, sink, notes);
  return notes ? notes_layout(planned) : "";
}

}  // namespace

bool has_current_result(const Request& request, const Job& job) {
  if (request.force || !fs::exists(request.output)) return false;
  const std::string advice = "choose another file with -o, or replace it with --force";
  std::optional<ResultReader> file;
  bool is_current = false;
  try {
    is_current = has_current_answers(file.emplace(request.output), job) && job.outstanding.empty();
  } catch (const InputError& error) {
    throw InputError(error.what() + ("; " + advice));
  } catch (const ResourceError& error) {
    throw ResourceError(error.what() + ("; " + advice));
  }
  const std::string& stored = file->header().config;
  if (request.update) return is_current && stored == job.resolved_text;
  if (const auto difference = difference_from_result(job, stored)) {
    throw InputError(Place{request.output.string()},
                     "this is the result of a different config: " + *difference +
                         "; compute only what is new with --update, " + advice);
  }
  return is_current;
}

void check_tables(const Job& job) {
  for (const PlannedExperiment& planned : job.experiments) {
    for (const TableSchema& schema : planned.tables) {
      if (schema.written) at_place(planned.place, [&] { check_storable(planned.name, schema); });
    }
  }
}

std::optional<Job> reusable_job_of(const fs::path& file) {
  if (!ResultReader::is_hdf5(file)) return std::nullopt;
  try {
    const ResultReader reader(file);
    Job job = load_stored(reader.header().config);
    if (!has_current_answers(reader, job) || was_read_otherwise(job, reader.header().config)) {
      return std::nullopt;
    }
    return job;
  } catch (const std::runtime_error&) {
    return std::nullopt;  // has_current_result says what is wrong with it.
  }
}

void read_result_table(const fs::path& file, const std::string& table, TableSink& sink) {
  const ResultReader reader(file);
  const StoredTable& found =
      reader.tables()[require_name("table", table, names_of(reader.tables()))];
  reader.send(found, table.substr(0, table.find('/')), sink);
}

void write_result_file(const Request& request, const Inventory& inventory,
                       const EarlierResult* earlier, const JournalFolder& folder,
                       const Journal& journal, double seconds) {
  const Job& job = inventory.job();
  const fs::path partial = folder.new_result_path();
  write_result(
      partial, {GAMESWEEP_VERSION, job.resolved_text},
      [&](ResultSink& sink) {
        std::vector<std::string> notes(job.experiments.size());
        for (std::uint32_t index = 0; index < notes.size(); ++index) {
          notes[index] = write_experiment(inventory, index, earlier, folder.path(), sink);
        }
        const History none;
        write_provenance(sink, request, inventory, {seconds, journal.seconds_spent()},
                         earlier == nullptr ? none : earlier->history(), notes);
      },
      request.resources.threads);
  // Where locks are missing, another run may have put its own result there by now.
  if (!has_current_result(request, job)) replace_file(partial, request.output);
  std::error_code ignored;
  fs::remove(partial_result_of(request), ignored);
}

fs::path write_partial_result(const Request& request, const Job& job, const JournalFolder& folder,
                              const PartlyDone::Table& table) {
  if (holds_as_much(partial_result_of(request), job, table)) return partial_result_of(request);
  const fs::path partial = folder.new_result_path();
  write_result(partial, {GAMESWEEP_VERSION, job.resolved_text}, [&](ResultSink& sink) {
    write_table(sink, table.experiment, table.schema, table.rows);
  });
  replace_file(partial, partial_result_of(request));
  return partial_result_of(request);
}

}  // namespace gamesweep::driver
