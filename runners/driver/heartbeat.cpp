#include "runners/driver/heartbeat.hpp"

#include <chrono>
#include <utility>

#include "core/util/error.hpp"
#include "core/util/text.hpp"

namespace gamesweep::driver {

Heartbeat::Heartbeat(const Journal& journal, Progress start, Observer& observer)
    : journal_(journal), observer_(observer), progress_(std::move(start)) {
  observer_.work_began([&journal] { journal.freeze(); });
  try {
    thread_ = std::thread([this] { beat_until_ended(); });
  } catch (...) {
    observer_.work_ended(progress_now());
    throw;
  }
}

Heartbeat::~Heartbeat() {
  {
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
  }
  wake_.notify_one();
  thread_.join();
  observer_.work_ended(progress_now());
  if (activity_.tiers_read > 0) {
    activity_.inform("Read " + counted(activity_.tiers_read, "kept tier") + ", and solved " +
                     with_commas(activity_.tiers_solved));
  }
  pass_on_messages();
}

void Heartbeat::pass_on_messages() {
  for (const auto& [text, is_warning] : activity_.take_messages()) {
    is_warning ? observer_.warn(text) : observer_.inform(text);
  }
}

const Progress& Heartbeat::progress_now() {
  progress_.done = progress_.reused + activity_.work_done;
  progress_.nodes = activity_.nodes;
  progress_.remark = activity_.last_remark();
  progress_.seconds = clock_.seconds();
  return progress_;
}

void Heartbeat::beat_until_ended() {
  constexpr std::chrono::milliseconds kBeat{200};
  constexpr double kSecondsBetweenSyncs = 5;
  Stopwatch since_sync;
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, kBeat, [this] { return has_ended_; })) {
    pass_on_messages();
    observer_.work_advanced(progress_now());
    if (since_sync.seconds() < kSecondsBetweenSyncs) continue;
    since_sync = {};
    try {
      journal_.sync();
    } catch (const ResourceError& error) {
      observer_.warn(error.what());
    }
  }
}

}  // namespace gamesweep::driver
