#include "runners/driver/stage_work.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/util/hash.hpp"
#include "core/util/text.hpp"
#include "runners/config/config.hpp"
#include "runners/driver/heartbeat.hpp"
#include "runners/driver/result.hpp"
#include "runners/driver/stored_config.hpp"
#include "runners/driver/workload.hpp"
#include "runners/engine/merging/merge.hpp"
#include "runners/engine/scheduler.hpp"
#include "runners/engine/stopwatch.hpp"

namespace gamesweep::driver {

namespace fs = std::filesystem;

StageWork::StageWork(const Stage& stage, Archive& archive)
    : archive_(archive), config_(*stage.config), job_(resolve_job({config_, ""})) {}

void StageWork::open_folder(const fs::path& parent, JournalFolder::Access access) {
  folder_.emplace(parent / fmt::format("stage-{:016x}", hash_text(job_.resolved_text)), access);
}

void StageWork::take_stock() {
  inventory_.reset();
  journal_.emplace(*folder_, job_, [](const std::string&) { return "another release wrote it"; });
  inventory_.emplace(job_, Sources{&journal_->work()});
  if (!inventory_->is_complete()) inventory_.emplace(job_, archive_.for_stage(journal_->work()));
  const Progress start = Workload(*inventory_, shards_in(job_, {})).start();
  share_left_ =
      1 - static_cast<double>(start.reused) / std::max(static_cast<double>(start.total), 1.0);
}

bool StageWork::find_in_result(const fs::path& file, const Job& stored) {
  if (includes(stored, job_)) result_ = file;
  return is_finished();
}

bool StageWork::find_in_journal(const fs::path& parent) {
  open_folder(parent, JournalFolder::Access::read_only);
  take_stock();
  if (!inventory_->is_complete()) inventory_.reset();
  return is_finished();
}

void StageWork::run(const fs::path& parent, const Resources& resources, Observer& observer) {
  const std::string name = in_quotes(job_.experiments[0].name);
  open_folder(parent, JournalFolder::Access::shared);
  const auto turn = folder_->wait_for_turn(
      [&] { observer.inform("Waiting for another run, which is working on " + name); });
  take_stock();
  const Workload workload(*inventory_, shards_in(job_, {}));
  if (workload.pending().empty()) return;

  const Progress& start = workload.start();
  observer.inform(fmt::format("Running {} of {} first, since a pool is taken from it",
                              counted(start.total - start.reused, start.unit), name));
  const Stopwatch clock;
  journal_->open_for_writing({});
  Heartbeat heartbeat(*journal_, start, observer);
  run_shards(job_, workload.pending(), resources, *inventory_, *journal_, heartbeat.activity());
  journal_->sync();
  own_run_ = {inventory_->backlog(0), clock.seconds()};
  inventory_->refresh();
}

void StageWork::read(const std::string& table, TableSink& sink) const {
  if (!result_.empty()) {
    read_result_table(result_, table, sink);
  } else if (const auto original = inventory_->original_of(0)) {
    archive_.result()->show_table(*original, job_.experiments[0].name,
                                  table.substr(table.find('/') + 1), sink);
  } else {
    const fs::path parent = folder_->path().parent_path();
    merge_tables(*inventory_, 0, fs::exists(parent) ? parent : fs::temp_directory_path(), sink, {});
  }
}

}  // namespace gamesweep::driver
