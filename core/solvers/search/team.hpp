#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "core/solvers/search/approaches.hpp"
#include "core/solvers/search/post.hpp"

namespace gamesweep::search {

// Many threads on one search, after Weill's ABDADA. Each searches the whole tree, through one
// table, and puts off any move but a position's first while another thread is under it. Whoever
// finishes first has the answer.
//
// The threads post what cost them most to prove. A later attempt starts from those proofs, and so
// do teams in other processes, which also keep clear of each other's lines.
class Team {
 public:
  Team(Crew& crew, Scale scale, const Occasion& occasion);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  Answer ask(const Question& question);

 private:
  class Member;
  using Clock = std::chrono::steady_clock;

  // When to post next. The clock decides who does what, and what is saved, but never an answer.
  [[nodiscard]] Clock::time_point next_time(Clock::time_point now) const;
  void hear_other_teams(Clock::time_point now);

  Scribe& scribe_;
  Scale scale_;
  const Occasion& occasion_;
  PostHeading heading_;
  Clock::time_point start_ = Clock::now();
  std::vector<std::unique_ptr<Member>> members_;

  bool proves_bounds_ = false;
  std::atomic<bool> is_answered_ = false;
  BusySet busy_;
  BusySet to_give_up_;  // What is claimed by teams to which this one gives way.
  std::atomic<std::uint64_t> hearings_ = 0;

  std::mutex mutex_;  // For all below, and the scribe.
  Clock::time_point next_hearing_ = start_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<std::uint64_t>> claims_;
};

}  // namespace gamesweep::search
