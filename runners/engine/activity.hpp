#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace gamesweep {

// What the workers have done and have to say, for another thread to pass on.
class Activity {
 public:
  struct Message {
    std::string text;
    bool is_warning = false;
  };

  void inform(std::string text) { add({std::move(text), false}); }
  void warn(std::string text) { add({std::move(text), true}); }
  std::vector<Message> take_messages() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(messages_, {});
  }

  // A few words on a long search. Of several at once, the first to speak is heard until it says
  // nothing.
  void remark(const void* speaker, std::string text) {
    const std::scoped_lock lock(mutex_);
    if (!remark_.empty() && speaker != speaker_) return;
    speaker_ = speaker;
    remark_ = std::move(text);
  }
  [[nodiscard]] std::string last_remark() const {
    const std::scoped_lock lock(mutex_);
    return remark_;
  }

  std::atomic<std::uint64_t> work_done = 0;
  std::atomic<std::uint64_t> nodes = 0;
  std::atomic<std::uint64_t> tiers_read = 0;
  std::atomic<std::uint64_t> tiers_solved = 0;  // Of those that are kept.

 private:
  void add(Message message) {
    const std::scoped_lock lock(mutex_);
    messages_.push_back(std::move(message));
  }

  mutable std::mutex mutex_;  // For all below.
  std::vector<Message> messages_;
  const void* speaker_ = nullptr;
  std::string remark_;
};

}  // namespace gamesweep
