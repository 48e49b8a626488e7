#include <fmt/format.h>

#include "runners/cli/result.hpp"
#include "runners/engine/scheduler.hpp"
#include "runners/engine/watcher.hpp"

namespace gamesweep::cli {
namespace {

using Access = JournalFolder::Access;

std::string unit_of(const Job& job) {
  for (const PlannedExperiment& planned : job.experiments) {
    if (planned.plan.unit != job.experiments[0].plan.unit) return "item";
  }
  return job.experiments[0].plan.unit;
}

// One process's work on a job, with the journal open.
class Attempt {
 public:
  Attempt(Request& request, const JobArguments& arguments)
      : request_(request),
        arguments_(arguments),
        folder_(request.output, Access::exclusive),
        journal_(folder_, request.job,
                 [&](const std::string& stored) { return request.difference_from(stored); }) {}

  // A run killed between its last two steps leaves a journal that is of no more use.
  void drop_spent_journal() const {
    if (!journal_.conflict()) folder_.remove_logs();
  }

  void run() {
    if (const auto& conflict = journal_.conflict(); conflict && !arguments_.force) {
      throw InputError(Place{folder_.path().string()},
                       "this is unfinished work of a different config: " + *conflict +
                           "; change it back to resume, choose another file with -o, or start "
                           "afresh with --force");
    }
    journal_.discard_conflicting();
    for (const Journal::Damage& damage : journal_.damage()) {
      warn(fmt::format(
          "{} has a torn or corrupt record at byte {}; any work lost with it is recomputed",
          damage.log.string(), damage.offset));
    }
    try {
      work(shards_in(request_.job, {}));
    } catch (const InputError&) {
      folder_.remove_logs();  // This config can never finish, and they would block its correction.
      throw;
    } catch (const ResourceError& error) {
      throw ResourceError(std::string(error.what()) +
                          "\nFinished work is kept, and the same command resumes.");
    }
  }

 private:
  void work(const std::vector<ShardId>& shards) {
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
                         with_commas(shards.size() - pending.size()),
                         counted(shards.size(), "shard"), with_commas(reused), counted(total, unit),
                         steps > 0 ? ", and " + counted(steps, "saved tier") : ""));
    }
    if (!pending.empty()) {
      inform(fmt::format("Running {} in {} on {}", counted(total - reused, unit),
                         counted(pending.size(), "shard"),
                         counted(request_.resources.threads, "thread")));
      journal_.open_for_writing("run");
    }
    {
      Progress progress(unit, total, reused);
      const Watcher watcher(journal_, progress);
      run_shards(request_.job, pending, request_.resources, journal_, progress);
      write_result_file(request_, folder_, journal_, arguments_.command_line, clock_.seconds());
    }
    folder_.remove_logs();
    inform("Finished in " + duration_text(clock_.seconds()));
  }

  Request& request_;
  const JobArguments& arguments_;
  Stopwatch clock_;
  JournalFolder folder_;
  Journal journal_;
};

}  // namespace

int run(const JobArguments& arguments) {
  Request request(arguments);
  const bool has_journal = std::filesystem::exists(JournalFolder::path_for(request.output));
  bool current = is_up_to_date(request, arguments.force);
  if (!current) request.check_memory();
  if (!current || has_journal) {
    Attempt attempt(request, arguments);
    // Another run may have finished before this one took the lock.
    current = is_up_to_date(request, arguments.force);
    if (current) {
      attempt.drop_spent_journal();
    } else {
      attempt.run();
    }
  }
  if (current) inform(request.output.string() + " is up to date; --force runs it again");
  return report_result(request);
}

}  // namespace gamesweep::cli
