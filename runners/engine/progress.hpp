#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

namespace gamesweep {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// How far a run has got, on standard error: a bar on a terminal, and plain lines in a log.
class Progress {
 public:
  Progress(std::string unit, std::uint64_t total, std::uint64_t already_done);

  // Thread-safe.
  void advance(std::uint64_t work) { done_ += work; }
  // One thread at a time calls these two.
  void draw();
  void erase();

  // "42%  7,224 of 17,200 lines  3,010 a second  3.31 s left"
  [[nodiscard]] std::string status(double seconds) const;

 private:
  std::string unit_;
  std::uint64_t total_;
  std::uint64_t already_done_;
  std::atomic<std::uint64_t> done_;
  Stopwatch clock_;
  bool on_terminal_;
  bool bar_showing_ = false;
  double next_line_ = 2;
};

}  // namespace gamesweep
