#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "runners/engine/reuse/matching.hpp"
#include "runners/engine/reuse/sources.hpp"
#include "runners/model/points/backlog.hpp"

namespace gamesweep {

// Finished pieces of an experiment that lie together: in one logged shard, or in the result.
struct Delivery {
  std::uint32_t experiment = 0;      // In the job that computed them.
  std::uint32_t piece = 0;           // Which of their points' shards it was.
  const LoggedWork* logs = nullptr;  // These two are null for the result, which has every piece.
  const LoggedShard* shard = nullptr;
  bool is_same = false;  // Whether that experiment is this one, so that the rows need no change.
  // From the points as the rows are tagged. Empty for a whole shard of the same experiment.
  Links links;

  [[nodiscard]] bool is_whole_shard() const { return links.empty(); }
};

// What a job has and what it lacks. Each piece is taken from the first source that holds it: the
// result, then the job's own logs, then others.
class Inventory {
 public:
  // The job and its own logs must outlive it.
  Inventory(const Job& job, Sources sources);
  // Takes in what has been added to the job's own logs.
  void refresh();

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const Sources& sources() const { return sources_; }
  [[nodiscard]] const Backlog& backlog(std::uint32_t experiment) const {
    return stocks_[experiment].backlog;
  }
  [[nodiscard]] bool is_complete() const;
  [[nodiscard]] bool is_finished(ShardId id) const {
    return !backlog(id.experiment).has_shard(id.shard);
  }
  // Whether it is to use its second cut.
  [[nodiscard]] bool is_recut(ShardId id) const;
  // A shard is kept if the result alone has all of it. Unlike the logs, that looks the same to
  // every process.
  [[nodiscard]] Dealing dealing() const {
    return {[this](ShardId id) -> bool { return stocks_[id.experiment].is_in_result[id.shard]; },
            sources_.own != nullptr && sources_.own->has_old_format()};
  }

  // The result's experiment whose tables serve as they are, if any. There are then no deliveries.
  [[nodiscard]] std::optional<std::uint32_t> original_of(std::uint32_t experiment) const {
    return stocks_[experiment].original;
  }
  [[nodiscard]] const std::vector<Delivery>& deliveries(std::uint32_t experiment) const {
    return stocks_[experiment].deliveries;
  }

  // Whether part of an unfinished shard's work is saved.
  [[nodiscard]] bool is_begun(ShardId id) const { return steps_.contains(id); }
  // These two are thread-safe.
  void read_posts(ShardId id, const Workspace::PostVisitor& visit) const;
  [[nodiscard]] bool restore_step(ShardId id, std::uint32_t step, std::span<std::byte> bytes) const;

 private:
  enum class Cut : std::uint8_t { undecided, first, second };
  struct Stock {
    Backlog backlog;
    std::vector<bool> is_in_result;
    std::optional<std::uint32_t> original;
    std::vector<Delivery> deliveries;
    std::map<std::size_t, Cut> cuts;  // By the first shard of each group that has a second cut.

    // Strikes the piece, if it is left and `shard` was cut as the rest of its group are.
    bool take(const LoggedShard& shard, std::size_t point, std::size_t piece);
    // Whether `shard` has the group's cut. If that is undecided, it becomes the shard's.
    bool agree_on_cut(const LoggedShard& shard, const Backlog::Group& group);
  };
  struct SavedSteps {
    const LoggedWork* logs = nullptr;
    ShardId id;
  };
  // One experiment of some logs.
  struct Origin {
    const LoggedWork* logs = nullptr;
    std::uint32_t experiment = 0;
  };

  void take_stock(std::uint32_t experiment);
  void take_from_result(Stock& stock, const PlannedExperiment& planned, Matcher& matcher) const;
  static void take_same(Stock& stock, Origin origin, bool has_tags);
  void take_matching(std::uint32_t experiment, Origin origin, const Links& links);

  const Job& job_;
  Sources sources_;
  std::vector<Stock> stocks_;
  std::multimap<ShardId, SavedSteps> steps_;
};

}  // namespace gamesweep
