#pragma once

#include <string>
#include <vector>

#include "runners/cli/request.hpp"
#include "runners/engine/journal.hpp"
#include "runners/engine/scheduler.hpp"

namespace gamesweep::cli {

// One process's turn at a job, with its journal open and locked.
class Attempt {
 public:
  Attempt(Request& request, const JobArguments& arguments, JournalFolder::Access access);

  // Refuses a journal that holds a different config's work; with --force, removes that work.
  void claim_journal();
  // Warns of damaged records in the logs whose names start with `prefix`.
  void warn_of_damage(const std::string& prefix) const;
  // A run killed between its last two steps leaves a journal that is of no more use.
  void drop_spent_journal() const;

  // The tasks, of `count`, that have unfinished shards.
  [[nodiscard]] std::vector<std::size_t> unfinished_tasks(std::size_t count) const;
  [[nodiscard]] const Journal& journal() const { return journal_; }

  // Runs the share's unfinished shards. With `write`, it then writes the result and cleans up.
  void work(Share share, bool write);

 private:
  void run_and_write(Share share, bool write);

  Request& request_;
  const JobArguments& arguments_;
  Stopwatch clock_;
  JournalFolder folder_;
  Journal journal_;
};

// "0,2-5", as sbatch takes it.
std::string task_list(const std::vector<std::size_t>& tasks);

}  // namespace gamesweep::cli
