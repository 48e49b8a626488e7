#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace gamesweep::driver {

// How far a stretch of work has got.
struct Progress {
  std::string unit;  // Singular: "line".
  std::uint64_t total = 0;
  std::uint64_t reused = 0;  // What was finished before the stretch began.
  std::uint64_t done = 0;    // With `reused`.
  double seconds = 0;
  std::uint64_t nodes = 0;  // Of long searches.
  std::string remark;       // What one of them has proved, while it runs.
};

// How the driver speaks to a front end. Calls never overlap, but those within a stretch of work
// come from another thread, and must not throw.
class Observer {
 public:
  // Puts the finished work on disk, and blocks every worker that would add to it. It is for a front
  // end that is about to end the process, and any thread may call it until the stretch has ended.
  using Freeze = std::function<void()>;

  virtual ~Observer() = default;

  virtual void inform(const std::string& message) = 0;
  virtual void warn(const std::string& message) = 0;

  // Each stage is a stretch of work, and so is the rest of the job. A stretch's threads start after
  // `work_began`, and so inherit any signal mask that it sets.
  virtual void work_began(const Freeze& /*freeze*/) {}
  // A few times a second.
  virtual void work_advanced(const Progress& /*progress*/) {}
  // Also when the work has failed.
  virtual void work_ended(const Progress& /*progress*/) noexcept {}
};

}  // namespace gamesweep::driver
