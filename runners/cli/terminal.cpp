#include "runners/cli/terminal.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "core/util/error.hpp"
#include "core/util/text.hpp"
#include "runners/cli/commands.hpp"
#include "runners/cli/events.hpp"
#include "runners/cli/messages.hpp"

namespace gamesweep::cli {

Terminal::Terminal(const Resources& resources, bool sends_events) : sends_events_(sends_events) {
  if (resources.memory < resources.least_memory()) return;
  // This leaves time to stop before 1.25 times the cap. The caches get half of even a tiny one,
  // and the program itself needs room beside them.
  constexpr std::uint64_t kLeastGuarded = std::uint64_t{40} << 20;
  guard_.emplace(std::max(resources.memory + resources.memory / 7, kLeastGuarded),
                 [this, cap = resources.memory] { stop_for_memory(cap); });
}

void Terminal::inform(const std::string& message) { cli::inform(message); }

void Terminal::warn(const std::string& message) { cli::warn(message); }

void Terminal::work_began(const Freeze& freeze) {
  {
    const std::scoped_lock lock(bar_mutex_);
    bar_ = {};
    has_worked_ = true;
  }
  trap_.emplace([this, freeze](int signal) { stop_process(signal, freeze); });
}

void Terminal::work_advanced(const driver::Progress& progress) {
  if (sends_events_) {
    send_progress(progress);
    return;
  }
  const std::scoped_lock lock(bar_mutex_);
  bar_.draw(progress);
}

void Terminal::work_ended(const driver::Progress& /*progress*/) noexcept {
  trap_.reset();
  const std::scoped_lock lock(bar_mutex_);
  bar_.erase();
}

// It does not wait for the disk, as the workers would go on growing. The journal survives any kill.
void Terminal::stop_for_memory(std::uint64_t cap) {
  const std::scoped_lock lock(bar_mutex_);
  bar_.erase();
  inform(fmt::format(
      "error: out of memory: {} needs more than the cap of {}; raise --memory, or ask for less{}",
      has_worked_ ? "the run" : "reading the config", size_text(cap),
      has_worked_ ? "\nFinished work is kept, and the same command resumes." : ""));
  std::_Exit(has_worked_ ? kOutOfResources : kBadInput);
}

void Terminal::stop_process(int signal, const Freeze& freeze) {
  const std::scoped_lock lock(bar_mutex_);
  bar_.erase();
  try {
    freeze();
  } catch (const ResourceError& error) {
    warn(error.what());
  }
  inform("Interrupted. Finished work is kept, and the same command resumes.");
  std::_Exit(128 + signal);
}

}  // namespace gamesweep::cli
