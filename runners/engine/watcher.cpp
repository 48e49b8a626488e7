#include "runners/engine/watcher.hpp"

#include <pthread.h>

#include <cstdio>
#include <cstdlib>

namespace gamesweep {
namespace {

// Otherwise ignored, so it only wakes the thread.
constexpr int kWakeSignal = SIGURG;
constexpr double kSecondsBetweenSyncs = 5;

bool is_ignored(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

Watcher::Watcher(const Journal& journal, Progress& progress)
    : journal_(journal), progress_(progress) {
  sigemptyset(&signals_);
  for (const int signal : {kWakeSignal, SIGINT, SIGTERM}) sigaddset(&signals_, signal);
  if (!is_ignored(SIGHUP)) sigaddset(&signals_, SIGHUP);  // As it is under nohup.
  pthread_sigmask(SIG_BLOCK, &signals_, &earlier_mask_);
  thread_ = std::thread([this] { watch(); });
}

Watcher::~Watcher() {
  finished_ = true;
  pthread_kill(thread_.native_handle(), kWakeSignal);
  thread_.join();
  progress_.erase();
  pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
}

void Watcher::watch() {
  constexpr timespec kTick{0, 200'000'000};
  Stopwatch since_sync;
  while (true) {
    const int signal = sigtimedwait(&signals_, nullptr, &kTick);
    if (signal > 0 && signal != kWakeSignal) stop_process(signal);
    if (finished_) return;
    progress_.draw();
    if (since_sync.seconds() < kSecondsBetweenSyncs) continue;
    since_sync = {};
    try {
      journal_.sync();
    } catch (const ResourceError& error) {
      std::fprintf(stderr, "warning: %s\n", error.what());
    }
  }
}

void Watcher::stop_process(int signal) {
  progress_.erase();
  try {
    journal_.freeze();
  } catch (const ResourceError& error) {
    std::fprintf(stderr, "warning: %s\n", error.what());
  }
  std::fputs("Interrupted. Finished work is kept, and the same command resumes.\n", stderr);
  std::_Exit(128 + signal);
}

}  // namespace gamesweep
