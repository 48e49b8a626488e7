#include "runners/driver/attempt.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "core/util/error.hpp"
#include "core/util/text.hpp"
#include "runners/driver/heartbeat.hpp"
#include "runners/driver/planning/estimate.hpp"
#include "runners/driver/result.hpp"
#include "runners/driver/stored_config.hpp"
#include "runners/driver/workload.hpp"
#include "runners/engine/scheduler.hpp"

namespace gamesweep::driver {

Attempt::Attempt(const Request& request, Observer& observer, Resolver::Mode mode)
    : request_(request), observer_(observer), mode_(mode), resolver_(request, observer, mode) {
  if (request.update && request.force) {
    throw InputError("--update keeps old work and --force discards it; give only one of them");
  }
}

bool Attempt::is_up_to_date() const { return has_current_result(request_, job()); }

bool Attempt::prepare(Terms terms) {
  const bool keeps_work = mode_ == Resolver::Mode::keep;
  // Locking creates the folder, so a first run meets its refusals before it locks, and again after.
  bool is_locked = std::filesystem::exists(JournalFolder::path_for(request_.output));
  hold_folder(is_locked ? terms.access : JournalFolder::Access::read_only);
  while (true) {
    if (is_locked || request_.update) resolver_.take_journalled_stages();
    read_journal();
    // Another run may have finished before this one took the lock.
    if (is_up_to_date()) return false;
    refuse_what_is_known(terms, is_locked);
    if (!is_locked && keeps_work && (terms.runs_shards || !resolver_.is_resolved())) {
      hold_folder(terms.access);
      is_locked = true;
    } else if (!resolver_.run_stages()) {
      break;
    }
  }
  if (keeps_work && !request_.update && journal_->conflict()) journal_->discard_conflicting();
  return true;
}

void Attempt::hold_folder(JournalFolder::Access access) {
  folder_.emplace(request_.output, access);
  if (!folder_->lacks_locks()) return;
  observer_.warn("there are no file locks for " + folder_->path().string() +
                 ", so other runs are not kept out; nothing that may be theirs will be removed");
}

void Attempt::remove_journal() const {
  if (journal_->remove_spent()) return;
  observer_.inform(folder_->path().string() +
                   " is kept, since it may hold another run's work; remove it when none needs it");
}

void Attempt::read_journal() {
  clock_ = {};
  inventory_.reset();
  journal_.emplace(*folder_, job(), [&](const std::string& stored) {
    return difference_from_journal(job(), stored);
  });
}

void Attempt::refuse_what_is_known(Terms& terms, bool is_locked) {
  const std::optional<std::string>& conflict = journal_->conflict();
  const bool can_update = !journal_->has_newer_format();
  if (conflict && !request_.force && !(request_.update && can_update)) {
    throw InputError(
        Place{folder_->path().string()},
        fmt::format("this is unfinished work of a different config: {}; {}change it back "
                    "to resume, choose another file with -o, or start afresh with --force",
                    *conflict, can_update ? "take it over with --update, " : ""));
  }
  if (is_locked && terms.own_logs) warn_of_damage(*std::exchange(terms.own_logs, std::nullopt));
  check_tables(job());
  if (request_.update) waive_memory_of_kept_work();
  terms.check();
  for (const Stage& stage : job().outstanding) {
    check_memory(job().experiments[stage.experiment], request_.resources);
  }
  if (conflict && mode_ == Resolver::Mode::keep) journal_->refuse_conflicting_writer();
}

const Inventory& Attempt::inventory() {
  if (!inventory_) inventory_.emplace(job(), resolver_.sources(journal_->work()));
  return *inventory_;
}

void Attempt::waive_memory_of_kept_work() {
  for (std::uint32_t index = 0; index < job().experiments.size(); ++index) {
    Plan& plan = resolver_.job().experiments[index].plan;
    if (inventory().original_of(index)) plan.merge_bytes = 0;
    for (std::size_t shard = 0; shard < plan.shards.size(); ++shard) {
      if (inventory().is_finished({index, shard})) plan.shards[shard].bytes = 0;
    }
  }
  resolver_.weigh_job();
}

void Attempt::warn_of_damage(const std::string& prefix) const {
  for (const Journal::Damage& damage : journal_->damage()) {
    if (!damage.log.filename().string().starts_with(prefix)) continue;
    observer_.warn(fmt::format(
        "{} has a torn or corrupt record at byte {}; any work lost with it is recomputed",
        damage.log.string(), damage.offset));
  }
}

void Attempt::drop_spent_journal() const {
  if (folder_->is_exclusive() && !journal_->conflict()) remove_journal();
}

bool Attempt::is_in_skipped_stage(ShardId id) const {
  const StageWork* stage = resolver_.stage(id.experiment);
  return stage != nullptr && !stage->is_finished();
}

void Attempt::work(Share share, bool write) {
  try {
    run_and_write(share, write);
  } catch (const InputError& error) {
    if (!journal_->work().is_empty() || !inventory().sources().others.empty() ||
        journal_->conflict()) {
      throw InputError(error.what() + ("\nFinished work is kept in " + folder_->path().string() +
                                       "; a changed config will need --update"));
    }
    if (write) remove_journal();
    throw;
  } catch (const DamagedResult& error) {
    throw ResourceError(std::string(error.what()) +
                        "\nFinished work is kept; --force computes again what that file held.");
  } catch (const PartlyDone& error) {
    throw ResourceError(
        fmt::format("{}\n{} of {} are in {}\nFinished work is kept, and the same command resumes.",
                    error.what(), error.table->description, in_quotes(error.table->experiment),
                    write_partial_result(request_, job(), *folder_, *error.table).string()));
  } catch (const ResourceError& error) {
    throw ResourceError(std::string(error.what()) +
                        "\nFinished work is kept, and the same command resumes.");
  }
  double seconds = clock_.seconds();
  for (const auto& [experiment, run] : stage_runs()) seconds += run.seconds;
  observer_.inform("Finished in " + duration_text(seconds));
}

void Attempt::announce_update() {
  std::size_t points = 0;
  std::size_t left = 0;
  for (std::uint32_t index = 0; index < job().experiments.size(); ++index) {
    points += inventory().backlog(index).point_count();
    left += inventory().backlog(index).points_left();
  }
  for (const auto& [experiment, run] : stage_runs()) left += run.computed.points_left();
  const bool is_new = !std::filesystem::exists(request_.output);
  observer_.inform(fmt::format("Updating: has {} of {}{}", with_commas(points - left),
                               counted(points, "point"),
                               is_new ? "; there is no " + request_.output.string() + " yet" : ""));
}

void Attempt::run_and_write(Share share, bool write) {
  std::vector<ShardId> shards = shards_in(job(), share, inventory().dealing());
  // A stage has had its own announcement.
  std::erase_if(shards, [&](ShardId id) {
    return resolver_.stage(id.experiment) != nullptr && inventory_->is_finished(id);
  });
  const Workload workload(*inventory_, shards);
  if (request_.update) announce_update();
  workload.announce(request_.resources, observer_);
  if (!workload.pending().empty() || !write) journal_->open_for_writing(share);
  {
    Heartbeat heartbeat(*journal_, workload.start(), observer_);
    run_shards(resolver_.job(), workload.pending(), request_.resources, *inventory_, *journal_,
               heartbeat.activity());
    if (write) {
      inventory_->refresh();
      write_result_file(request_, *inventory_, archive().result().get(), *folder_, *journal_,
                        clock_.seconds());
    } else {
      journal_->sync();
    }
  }
  if (write) remove_journal();
}

}  // namespace gamesweep::driver
