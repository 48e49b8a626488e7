#pragma once

#include <memory>
#include <mutex>

namespace gamesweep {

// Something dear that the shards of one instance share. Whichever first needs it makes it, while
// the others wait, and it is kept until another instance's is asked for.
template <class Thing>
class MadeOnce {
 public:
  template <class Make>
  std::shared_ptr<const Thing> get(std::size_t instance, const Make& make) {
    const std::scoped_lock lock(mutex_);
    if (!thing_ || instance_ != instance) {
      thing_.reset();
      thing_ = make();
      instance_ = instance;
    }
    return thing_;
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    thing_.reset();
  }

 private:
  std::mutex mutex_;
  std::size_t instance_ = 0;
  std::shared_ptr<const Thing> thing_;
};

}  // namespace gamesweep
