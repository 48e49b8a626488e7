#include "runners/engine/journal.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/util/hash.hpp"
#include "core/util/text.hpp"
#include "runners/engine/stopwatch.hpp"

namespace gamesweep {
namespace {

constexpr std::string_view kAnswersLine = "# answers";

std::string answers_line(const Job& job) {
  std::string line(kAnswersLine);
  for (const PlannedExperiment& planned : job.experiments) {
    line += fmt::format(" {}", planned.experiment->answers().now);
  }
  return line + "\n";
}

}  // namespace

std::string journal_layout(const Job& job) {
  std::uint64_t hash = 0;
  for (const PlannedExperiment& planned : job.experiments) {
    for (const Shard& shard : planned.plan.shards) hash = hash_combine(hash, shard.work);
    for (std::size_t table = 0; table < planned.tables.size(); ++table) {
      const TableSchema& schema = planned.tables[table];
      if (!schema.written || (schema.gather == Gather::derived && !schema.was_streamed)) continue;
      for (const Column& column : schema.columns) {
        if (column.repeats != 0) continue;
        hash = hash_combine(
            hash, hash_text(fmt::format("{} {} {}", table, column.name, name_of(column.type))));
      }
    }
  }
  return fmt::format("# layout {:016x}\n", hash);
}

std::vector<std::int64_t> answers_in(std::string_view config) {
  config.remove_prefix(config.find('\n') + 1);
  if (!config.starts_with(kAnswersLine)) return {};
  config = config.substr(0, config.find('\n')).substr(kAnswersLine.size());
  std::vector<std::int64_t> versions;
  for (const std::string_view word : split_words(config)) {
    versions.push_back(parse_integer(word).value_or(0));
  }
  return versions;
}

Journal::Journal(const JournalFolder& folder, const Job& job, const Comparison& compare)
    : folder_(folder),
      identity_(journal_layout(job) + answers_line(job) + job.resolved_text),
      fingerprint_(hash_text(identity_)),
      work_(job) {
  for (const std::filesystem::path& path : folder.logs()) {
    try {
      read_log(path, compare);
    } catch (const ResourceError&) {
      if (std::filesystem::exists(path)) throw;  // Or else another task has just discarded it.
    }
  }
}

bool Journal::is_spelt_as_ours(const RecordHeader& first) const {
  if (first.format_version > 1) return first.fingerprint == fingerprint_;
  const Job& job = work_.job();
  return first.fingerprint == hash_text(journal_layout(job) + job.resolved_text);
}

void Journal::read_log(const std::filesystem::path& path, const Comparison& compare) {
  const File file(path, O_RDONLY);
  const LogContents contents = scan_log(file);
  for (const std::uint64_t offset : contents.damage) damage_.push_back({path, offset});
  const std::vector<Record>& records = contents.records;
  if (records.empty()) return;
  indexed_[path] = records.back().end();

  const Record& first = records.front();
  std::string stored;
  std::optional<std::string> difference;
  if (first.header.format_version > RecordHeader::kFormatVersion) {
    has_newer_format_ = true;
    difference = kNewerJournal;
  } else if (!is_spelt_as_ours(first.header)) {
    // An earlier release may have spelt the same config without some of today's defaults.
    const bool has_config = first.header.kind == RecordKind::config;
    if (has_config) stored = payload_of(file, first);
    difference = has_config ? compare(stored) : kDamagedConfig;
  }
  if (difference) {
    if (records.back().header.kind != RecordKind::config || is_being_written(path) ||
        folder_.may_be_in_use(path)) {
      conflict_ = difference;
    }
    conflicting_logs_.push_back(path);
    return;
  }
  const bool is_current = first.header.fingerprint == fingerprint_;
  work_.add_log(path, records, answers_in(is_current ? identity_ : stored));
  std::error_code ignored;
  if (const auto time = std::filesystem::last_write_time(path, ignored);
      first.header.kind == RecordKind::config && time >= latest_log_time_) {
    latest_log_time_ = time;
    task_count_ = first.header.sequence;
    latest_spelling_ = std::move(stored);
  }
}

const std::string& Journal::latest_config() const {
  return latest_spelling_.empty() ? identity_ : latest_spelling_;
}

void Journal::refuse_conflicting_writer() const {
  for (const std::filesystem::path& path : conflicting_logs_) {
    if (is_being_written(path)) {
      throw ResourceError("another run, of a different config, is writing " + path.string() +
                          "; stop it first");
    }
  }
}

void Journal::discard_conflicting() {
  refuse_conflicting_writer();
  for (const std::filesystem::path& path : conflicting_logs_) {
    if (!folder_.may_be_in_use(path)) std::filesystem::remove(path);
  }
  conflicting_logs_.clear();
  conflict_.reset();
}

bool Journal::remove_spent() const {
  // Without locks, a run of any config may have come and gone since the logs were read.
  return folder_.remove_logs([&](const std::filesystem::path& log) {
    return std::ranges::find(work_.logs(), log) != work_.logs().end() ||
           std::ranges::find(conflicting_logs_, log) != conflicting_logs_.end() ||
           fingerprint_of_work(log).value_or(fingerprint_) == fingerprint_;
  });
}

void Journal::open_for_writing(Share share) {
  if (writer_) return;
  work_.add_log(folder_.new_log_path(share.name()), {}, {});
  writer_ = std::make_unique<LogWriter>(work_.logs().back());
  append(RecordKind::config, {0, share.index}, static_cast<std::uint32_t>(share.count), 0,
         identity_);
}

void Journal::append(RecordKind kind, ShardId id, std::uint32_t sequence, double seconds,
                     std::string_view bytes) {
  const RecordHeader header{.kind = kind,
                            .fingerprint = fingerprint_,
                            .experiment = id.experiment,
                            .sequence = sequence,
                            .shard = id.shard,
                            .microseconds = static_cast<std::uint64_t>(seconds * 1e6)};
  const Stopwatch clock;
  work_.index(writer_->append(header, bytes));
  seconds_writing_ += clock.seconds();
}

void Journal::add_rows(ShardId id, std::uint32_t sequence, RecordKind kind, double seconds,
                       std::string_view bytes) {
  append(kind, id, sequence, seconds, bytes);
}

void Journal::add_points(ShardId id, const std::vector<bool>& points) {
  append(RecordKind::points, id, 0, 0, std::string(points.begin(), points.end()));
}

void Journal::add_post(ShardId id, std::string_view message) {
  append(RecordKind::post, id, 0, 0, message);
}

void Journal::read_new_posts(ShardId id, Bookmarks& bookmarks,
                             const Workspace::PostVisitor& visit) const {
  if (folder_.is_exclusive()) return;
  for (const std::filesystem::path& path : folder_.logs()) {
    if (path == work_.logs().back()) continue;
    const std::uint64_t indexed = indexed_.contains(path) ? indexed_.at(path) : 0;
    std::uint64_t& offset = bookmarks.try_emplace(path, indexed).first->second;
    try {
      const File file(path, O_RDONLY);
      for (const Record& record : scan_log(file, offset).records) {
        const RecordHeader& header = record.header;
        if (header.kind == RecordKind::post && header.fingerprint == fingerprint_ &&
            id == ShardId{header.experiment, header.shard}) {
          visit(payload_of(file, record));
        }
        offset = record.end();
      }
    } catch (const ResourceError&) {
      if (std::filesystem::exists(path)) throw;  // Or else another task has just discarded it.
    }
  }
}

void Journal::sync() const {
  if (!writer_) return;
  writer_->sync();
  File(folder_.path(), O_RDONLY).sync();
}

void Journal::freeze() const {
  if (writer_) writer_->freeze();
  sync();
  folder_.withdraw_claim();
}

}  // namespace gamesweep
