#include "runners/engine/logged_work.hpp"

#include <fcntl.h>

#include <algorithm>

#include "runners/engine/stopwatch.hpp"

namespace gamesweep {

void LoggedWork::add_log(const std::filesystem::path& path, std::span<const Record> records,
                         std::span<const std::int64_t> answers) {
  logs_.push_back(path);
  has_old_format_ |= !records.empty() && records[0].header.format_version < 3;
  std::vector<bool> is_sound;
  for (const PlannedExperiment& planned : job_.experiments) {
    const std::int64_t version = is_sound.size() < answers.size() ? answers[is_sound.size()] : 1;
    is_sound.push_back(planned.experiment->answers().keeps_rows(version));
  }
  for (const Record& record : records) {
    const RecordHeader& header = record.header;
    if (header.kind == RecordKind::config || header.experiment >= is_sound.size() ||
        header.fingerprint != records.front().header.fingerprint) {
      continue;
    }
    if (is_sound[header.experiment]) {
      index(record);
    } else {
      corrected_.insert(header.experiment);
    }
  }
}

void LoggedWork::index(const Record& record) {
  const RecordHeader& header = record.header;
  if (header.kind == RecordKind::config) return;
  const ShardId id{header.experiment, header.shard};
  const std::size_t log = logs_.size() - 1;
  const std::scoped_lock lock(mutex_);
  if (header.kind == RecordKind::step) {
    steps_[id][header.sequence] = {log, record};
    return;
  }
  if (header.kind == RecordKind::post) {
    posts_[id].push_back({log, record});
    return;
  }
  LoggedShard& shard = shards_[{id, log}];
  shard.log = log;
  // Either a record is lost, or the shard has begun again.
  if (header.sequence != shard.records.size()) shard.records.clear();
  if (header.sequence == shard.records.size()) shard.records.push_back(record);
}

std::vector<const LoggedShard*> LoggedWork::finished_shards(std::uint32_t experiment) const {
  // While a pool has only a stand-in, the job has fewer shards than its logs.
  const ShardId end{experiment, job_.experiments[experiment].plan.shards.size()};
  std::vector<const LoggedShard*> finished;
  for (auto entry = shards_.lower_bound({{experiment, 0}, 0});
       entry != shards_.end() && entry->first.first < end; ++entry) {
    if (entry->second.is_finished()) finished.push_back(&entry->second);
  }
  return finished;
}

std::set<std::uint64_t> LoggedWork::begun_shards(std::uint32_t experiment) const {
  std::set<std::uint64_t> begun;
  const auto add = [&](ShardId id) {
    if (id.experiment == experiment && id.shard < job_.experiments[experiment].plan.shards.size()) {
      begun.insert(id.shard);
    }
  };
  for (const auto& [id, steps] : steps_) add(id);
  for (const auto& [id, posts] : posts_) add(id);
  return begun;
}

void LoggedWork::read_posts(ShardId id, const Workspace::PostVisitor& visit) const {
  std::vector<Step> posts;
  {
    const std::scoped_lock lock(mutex_);
    if (posts_.contains(id)) posts = posts_.at(id);
  }
  std::optional<File> file;
  for (const auto& [log, record] : posts) {
    if (!file || file->path() != logs_[log]) file.emplace(logs_[log], O_RDONLY);
    visit(payload_of(*file, record));
  }
}

bool LoggedWork::restore_step(ShardId id, std::uint32_t step, std::span<std::byte> bytes) const {
  Step saved;
  {
    const std::scoped_lock lock(mutex_);
    const auto entry = steps_.find(id);
    if (entry == steps_.end() || !entry->second.contains(step)) return false;
    saved = entry->second.at(step);
  }
  if (saved.record.header.payload_bytes != bytes.size()) return false;
  read_payload(File(logs_[saved.log], O_RDONLY), saved.record, bytes.data());
  return true;
}

std::vector<bool> LoggedWork::points_of(const LoggedShard& shard) const {
  const Record& first = shard.records.front();
  if (first.header.kind != RecordKind::points) return {};
  std::vector<bool> points;
  for (const char flag : payload_of(File(logs_[shard.log], O_RDONLY), first)) {
    points.push_back(flag != 0);
  }
  return points;
}

void LoggedWork::read_rows(const LoggedShard& shard, std::optional<File>& file,
                           const std::function<void(std::string_view)>& visit) const {
  const std::filesystem::path& path = logs_[shard.log];
  std::string bytes;
  for (const Record& record : shard.records) {
    if (record.header.kind == RecordKind::points) continue;
    const Stopwatch clock;
    if (!file || file->path().native() != path.native()) file.emplace(path, O_RDONLY);
    bytes.resize(record.header.payload_bytes);
    read_payload(*file, record, bytes.data());
    seconds_reading_ += clock.seconds();
    visit(bytes);
  }
}

}  // namespace gamesweep
