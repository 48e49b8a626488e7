#pragma once

#include <atomic>
#include <csignal>
#include <thread>

#include "runners/engine/journal.hpp"
#include "runners/engine/progress.hpp"

namespace gamesweep {

// The thread beside the workers. It draws the progress, and flushes the journal to disk every few
// seconds. On SIGINT, SIGTERM or SIGHUP it flushes once more and ends the process with
// 128 + signal, so no solver needs to poll for a stop. Make it before any other thread.
class Watcher {
 public:
  Watcher(const Journal& journal, Progress& progress);
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

 private:
  void watch();
  [[noreturn]] void stop_process(int signal);

  const Journal& journal_;
  Progress& progress_;
  sigset_t signals_{};
  sigset_t earlier_mask_{};
  std::atomic<bool> finished_ = false;
  std::thread thread_;
};

}  // namespace gamesweep
