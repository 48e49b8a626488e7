#include "runners/cli/attempt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runners/cli/result.hpp"
#include "runners/engine/watcher.hpp"

namespace gamesweep::cli {
namespace {

std::string unit_of(const Job& job) {
  for (const PlannedExperiment& planned : job.experiments) {
    if (planned.plan.unit != job.experiments[0].plan.unit) return "item";
  }
  return job.experiments[0].plan.unit;
}

}  // namespace

Attempt::Attempt(Request& request, const JobArguments& arguments, JournalFolder::Access access)
    : request_(request),
      arguments_(arguments),
      folder_(request.output, access),
      journal_(folder_, request.job,
               [&](const std::string& stored) { return request.difference_from(stored); }) {}

void Attempt::claim_journal() {
  if (const auto& conflict = journal_.conflict(); conflict && !arguments_.force) {
    throw InputError(Place{folder_.path().string()},
                     "this is unfinished work of a different config: " + *conflict +
                         "; change it back to resume, choose another file with -o, or start afresh "
                         "with --force");
  }
  if (journal_.conflict()) journal_.discard_conflicting();
}

void Attempt::warn_of_damage(const std::string& prefix) const {
  for (const Journal::Damage& damage : journal_.damage()) {
    if (!damage.log.filename().string().starts_with(prefix)) continue;
    warn(fmt::format(
        "{} has a torn or corrupt record at byte {}; any work lost with it is recomputed",
        damage.log.string(), damage.offset));
  }
}

void Attempt::drop_spent_journal() const {
  if (!journal_.conflict()) folder_.remove_logs();
}

std::vector<std::size_t> Attempt::unfinished_tasks(std::size_t count) const {
  std::set<std::size_t> tasks;
  for (const auto& [id, task] : deal_shards(request_.job, count)) {
    if (!journal_.is_finished(id)) tasks.insert(task);
  }
  return {tasks.begin(), tasks.end()};
}

void Attempt::work(Share share, bool write) {
  try {
    run_and_write(share, write);
  } catch (const InputError& error) {
    if (journal_.has_work()) {
      throw InputError(error.what() + ("\nFinished work is kept in " + folder_.path().string() +
                                       "; a changed config will need --force, or another file"));
    }
    if (write) folder_.remove_logs();
    throw;
  } catch (const ResourceError& error) {
    throw ResourceError(std::string(error.what()) +
                        "\nFinished work is kept, and the same command resumes.");
  }
  inform("Finished in " + duration_text(clock_.seconds()));
}

void Attempt::run_and_write(Share share, bool write) {
  std::vector<ShardId> shards = shards_in(request_.job, share);
  std::erase_if(shards, [&](ShardId id) {
    return request_.stages.hand_over(request_.job, id, share, journal_);
  });
  std::vector<ShardId> pending;
  std::uint64_t total = 0;
  std::uint64_t reused = 0;
  std::size_t steps = 0;
  for (const ShardId id : shards) {
    const std::uint64_t work = request_.job.experiments[id.experiment].plan.shards[id.shard].work;
    total += work;
    if (journal_.is_finished(id)) {
      reused += work;
    } else {
      pending.push_back(id);
      steps += journal_.step_count(id);
    }
  }
  const std::string unit = unit_of(request_.job);
  if (pending.size() < shards.size() || steps > 0) {
    inform(fmt::format("Resuming: reused {} of {} ({} of {}){}",
                       with_commas(shards.size() - pending.size()), counted(shards.size(), "shard"),
                       with_commas(reused), counted(total, unit),
                       steps > 0 ? ", and " + counted(steps, "saved tier") : ""));
  }
  if (!pending.empty()) {
    inform(fmt::format("Running {} in {} on {}", counted(total - reused, unit),
                       counted(pending.size(), "shard"),
                       counted(request_.resources.threads, "thread")));
  }
  if (!pending.empty() || !write) journal_.open_for_writing(share);
  {
    Progress progress(unit, total, reused);
    const Watcher watcher(journal_, progress);
    run_shards(request_.job, pending, request_.resources, journal_, progress);
    if (write) {
      write_result_file(request_, folder_, journal_, arguments_.command_line, clock_.seconds());
    } else {
      journal_.sync();
    }
  }
  if (write) folder_.remove_logs();
}

std::string task_list(const std::vector<std::size_t>& tasks) {
  std::vector<std::string> runs;
  for (auto first = tasks.begin(); first != tasks.end();) {
    auto last = std::adjacent_find(first, tasks.end(),
                                   [](std::size_t a, std::size_t b) { return b != a + 1; });
    if (last == tasks.end()) --last;
    runs.push_back(first == last ? std::to_string(*first) : fmt::format("{}-{}", *first, *last));
    first = last + 1;
  }
  return joined(runs, ",");
}

}  // namespace gamesweep::cli
