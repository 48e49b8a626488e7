#include "runners/cli/result.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <iostream>

#include "runners/cli/table_printer.hpp"
#include "runners/engine/merge.hpp"
#include "runners/engine/scheduler.hpp"
#include "runners/storage/result_file.hpp"

namespace gamesweep::cli {
namespace {

constexpr std::uint64_t kShortTable = 48;

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

void write_provenance(TableSink& sink, const Request& request, const Journal& journal,
                      const std::string& command_line, double seconds) {
  using enum ColumnType;
  utsname system{};
  uname(&system);
  write_table(sink, "provenance",
              {.name = "run",
               .help = "The process that wrote this file",
               .columns = {{"key", text}, {"value", text}}},
              {{"finished", utc_now()},
               {"seconds", fmt::format("{:.3f}", seconds)},
               {"journal_seconds", fmt::format("{:.3f}", journal.seconds_spent())},
               {"command", command_line},
               {"threads", std::to_string(request.resources.threads)},
               {"memory", std::to_string(request.resources.memory)},
               {"host", system.nodename},
               {"system", fmt::format("{} {} {}", system.sysname, system.release, system.machine)},
               {"compiler", __VERSION__},
               {"program_version", GAMESWEEP_VERSION}});

  Rows shards;
  for (const ShardId id : shards_in(request.job, {})) {
    const Shard& shard = request.job.experiments[id.experiment].plan.shards[id.shard];
    shards.push_back({integer_cell(id.experiment), integer_cell(id.shard), integer_cell(shard.work),
                      journal.seconds(id)});
  }
  write_table(sink, "provenance",
              {.name = "shards",
               .help = "How long each shard took",
               .columns = {{.name = "experiment",
                            .type = text,
                            .labels = names_of(request.job.experiments)},
                           {"shard", integer},
                           {"work", integer},
                           {"seconds", real}}},
              shards);
}

void print_rows(const ResultReader& reader, const StoredTable& table, const TableSchema& planned,
                std::uint64_t most) {
  TableSchema shown = table.schema;
  for (Column& column : shown.columns) {
    const auto index = find_name(column.name, names_of(planned.columns));
    column.hidden = index && !planned.columns[*index].in_headline;
  }
  Rows rows;
  reader.for_each_row(table, [&](const Row& row) {
    if (rows.size() < most) publish(shown, row, rows.emplace_back());
  });
  std::cout << table.name << '\n';
  print_table(std::cout, Format::text, published(shown).columns, rows);
  if (rows.size() < table.rows) {
    std::cout << fmt::format("({} of {}; `gamesweep show` prints them all)\n", rows.size(),
                             counted(table.rows, "row"));
  }
  std::cout << '\n';
}

class Reporter {
 public:
  explicit Reporter(const std::filesystem::path& file) : reader_(file) {}

  void report(const PlannedExperiment& planned) {
    for (const TableSchema& schema : planned.tables) {
      const StoredTable* table = find(planned, schema.name);
      if (table == nullptr || table->rows == 0) continue;
      if (schema.lists_failures) {
        failures_.push_back(fmt::format("{} has {}: {}", table->name, counted(table->rows, "row"),
                                        first_row(*table)));
      }
      if (schema.lists_failures || schema.headline == Headline::always ||
          (schema.headline == Headline::when_short && table->rows <= kShortTable)) {
        print_rows(reader_, *table, schema, kShortTable);
      }
    }
    if (const StoredTable* table = find(planned, Expectation::report_schema().name)) {
      report_expectations(*table);
    }
  }

  [[nodiscard]] const std::vector<std::string>& failures() const { return failures_; }

 private:
  [[nodiscard]] const StoredTable* find(const PlannedExperiment& planned,
                                        const std::string& name) const {
    const std::string path = planned.name + "/" + name;
    const auto found = std::find_if(reader_.tables().begin(), reader_.tables().end(),
                                    [&](const StoredTable& table) { return table.name == path; });
    return found == reader_.tables().end() ? nullptr : &*found;
  }

  [[nodiscard]] std::string first_row(const StoredTable& table) const {
    std::vector<std::string> cells;
    reader_.for_each_row(table, [&](const Row& row) {
      for (std::size_t i = cells.size(); i < row.size(); ++i) {
        cells.push_back(table.schema.columns[i].name + " = " +
                        cell_text(table.schema.columns[i].type, row[i]));
      }
    });
    return joined(cells, ", ");
  }

  void report_expectations(const StoredTable& table) {
    reader_.for_each_row(table, [&](const Row& row) {
      if (std::get<std::int64_t>(row.back()) != 0) return;
      const auto cell = [&](std::size_t i) { return std::get<std::string>(row[i]); };
      failures_.push_back(fmt::format("{}/{} should be {}, but got {}", split(table.name, '/')[0],
                                      cell(0), cell(1), cell(2)));
    });
    print_rows(reader_, table, table.schema, table.rows);
  }

  ResultReader reader_;
  std::vector<std::string> failures_;
};

}  // namespace

bool is_up_to_date(const Request& request, bool force) {
  if (force || !std::filesystem::exists(request.output)) return false;
  const std::string advice = "; choose another file with -o, or replace it with --force";
  ResultHeader header;
  try {
    header = ResultReader(request.output).header();
  } catch (const InputError& error) {
    throw InputError(error.what() + advice);
  } catch (const ResourceError& error) {
    throw ResourceError(error.what() + advice);
  }
  if (const auto difference = request.difference_from(header.config)) {
    throw InputError(Place{request.output.string()},
                     "this is the result of a different config: " + *difference + advice);
  }
  return header.program_version == GAMESWEEP_VERSION;
}

void write_result_file(const Request& request, const JournalFolder& folder, const Journal& journal,
                       const std::string& command_line, double seconds) {
  const std::filesystem::path partial = folder.new_result_path();
  write_result(partial, {GAMESWEEP_VERSION, request.job.resolved_text}, [&](TableSink& sink) {
    merge_tables(request.job, journal, sink);
    write_provenance(sink, request, journal, command_line, seconds);
  });
  replace_file(partial, request.output);
}

int report_result(const Request& request) {
  Reporter reporter(request.output);
  for (const PlannedExperiment& planned : request.job.experiments) reporter.report(planned);
  std::cout << "Result: " << request.output.string() << std::endl;
  for (const std::string& failure : reporter.failures()) inform("failed: " + failure);
  return reporter.failures().empty() ? kDone : kCheckFailed;
}

}  // namespace gamesweep::cli
