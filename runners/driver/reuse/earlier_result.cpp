#include "runners/driver/reuse/earlier_result.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/driver/stored_config.hpp"
#include "runners/engine/merging/merge.hpp"

namespace gamesweep::driver {
namespace {

Job job_of(const ResultReader& file, const std::filesystem::path& path) {
  try {
    return load_stored(file.header().config);
  } catch (const InputError& error) {
    throw InputError(
        Place{path.string()},
        fmt::format("this release cannot update the file: {}; choose another file with "
                    "-o, or replace it with --force",
                    error.what()));
  }
}

}  // namespace

std::string stored_note_name(std::uint32_t experiment, const std::string& name) {
  return fmt::format("note_{}_{}", experiment, name);
}

EarlierResult::EarlierResult(const std::filesystem::path& file)
    : path_(file), file_(file), job_(job_of(file_, file)), history_(file_) {
  if (was_read_otherwise(job_, file_.header().config)) {
    holdings_.resize(job_.experiments.size());
    warnings_.push_back(fmt::format("nothing in {} is kept: {}", path_.string(), kOtherReading));
    return;
  }
  for (const History::Entry& entry : History::entries_in(file_, job_)) {
    holdings_.push_back(appraise(job_.experiments[holdings_.size()], entry));
  }
}

EarlierResult::Holding EarlierResult::appraise(const PlannedExperiment& stored,
                                               const History::Entry& entry) {
  bool is_all_there = true;
  bool is_as_today = true;
  for (const TableSchema& schema : stored.tables) {
    const StoredTable* table = file_.find(stored.name, schema.name);
    if (!schema.written ||
        (table != nullptr && have_same_columns(table->schema, published(schema)))) {
      continue;
    }
    is_as_today = false;
    is_all_there = is_all_there && table != nullptr &&
                   lacks_only_new_columns(table->schema, published(schema));
  }
  const AnswersVersion version = stored.experiment->answers();
  const Holding holding{
      is_all_there && version.keeps_tables(entry.answers),
      is_as_today && version.keeps_rows(entry.answers) && entry.notes == notes_layout(stored)};
  if (!holding.has_tables && !holding.has_points) {
    warnings_.push_back(
        fmt::format("{} in {} is not kept: {}", in_quotes(stored.name), path_.string(),
                    is_all_there ? kOtherAnswers : "its tables are not those of this release"));
  }
  return holding;
}

std::uint64_t EarlierResult::cell_count(std::uint32_t experiment) const {
  std::uint64_t cells = 0;
  for (const StoredTable& table : file_.tables()) {
    if (!table.name.starts_with(job_.experiments[experiment].name + "/")) continue;
    cells += table.rows * table.schema.columns.size();
  }
  return cells;
}

void EarlierResult::read_table(std::uint32_t experiment, std::size_t table,
                               const RowVisitor& visit) const {
  const PlannedExperiment& stored = job_.experiments[experiment];
  file_.for_each_row(*file_.find(stored.name, stored.tables[table].name), visit);
}

std::string EarlierResult::read_note(std::uint32_t experiment, const std::string& name) const {
  return file_.read_note(stored_note_name(experiment, name));
}

void EarlierResult::fail(const std::string& damage) const { throw DamagedResult(path_, damage); }

void EarlierResult::show_table(std::uint32_t experiment, const std::string& group,
                               const std::string& table, TableSink& sink) const {
  file_.send(*file_.find(job_.experiments[experiment].name, table), group, sink);
}

void EarlierResult::copy(std::uint32_t experiment, const PlannedExperiment& planned,
                         std::uint32_t index, ResultSink& sink) const {
  std::vector<Expectation> expectations = planned.expectations;
  for (const TableSchema& schema : planned.tables) {
    if (!schema.written) continue;
    const StoredTable& table = *file_.find(job_.experiments[experiment].name, schema.name);
    const TableSchema today = published(schema);
    const auto for_each_row = [&](const RowVisitor& visit) {
      if (have_same_columns(table.schema, today)) {
        file_.for_each_row(table, visit);
      } else {
        file_.for_each_row(table, [&](const Row& row) { visit(with_new_columns(today, row)); });
      }
    };
    if (std::ranges::count(expectations, schema.name, &Expectation::table) == 0) {
      file_.verify(table);
    } else {
      for_each_row([&](const Row& row) {
        for (Expectation& expectation : expectations) {
          if (expectation.table() == schema.name) expectation.see(row);
        }
      });
    }
    if (have_same_columns(table.schema, today)) {
      sink.copy_table(file_, table, planned.name);
    } else {
      write_table(sink, planned.name, today, for_each_row);
    }
  }
  write_expectations(sink, planned.name, expectations);

  if (!has_points(experiment)) return;
  const std::string prefix = stored_note_name(experiment, "");
  for (const std::string& name : file_.note_names()) {
    if (!name.starts_with(prefix)) continue;
    sink.write_note(stored_note_name(index, name.substr(prefix.size())), file_.read_note(name));
  }
}

}  // namespace gamesweep::driver
