#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

#include "runners/driver/observer.hpp"
#include "runners/engine/activity.hpp"
#include "runners/engine/journal.hpp"
#include "runners/engine/stopwatch.hpp"

namespace gamesweep::driver {

// The thread beside the workers, for one stretch of work. It reports their progress, and flushes
// the journal to disk every few seconds.
class Heartbeat {
 public:
  Heartbeat(const Journal& journal, Progress start, Observer& observer);
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;
  ~Heartbeat();

  // What the workers add to.
  Activity& activity() { return activity_; }

 private:
  void beat_until_ended();
  void pass_on_messages();
  const Progress& progress_now();

  const Journal& journal_;
  Observer& observer_;
  Progress progress_;
  Activity activity_;
  Stopwatch clock_;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool has_ended_ = false;
  std::thread thread_;
};

}  // namespace gamesweep::driver
