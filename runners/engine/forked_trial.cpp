#include "runners/engine/forked_trial.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <ctime>
#include <memory>
#include <thread>

#include "runners/engine/row_codec.hpp"
#include "runners/engine/tiers/tier_folder.hpp"
#include "runners/model/resident.hpp"

namespace gamesweep {
namespace {

// What a child leaves for its parent, which reads it once the child has ended.
struct TrialRecord {
  Timing timing;
  double started = 0;
  std::uint64_t first_bytes = 0;
  std::array<char, 300> failure{};
};

// A busy machine then slows the trial, but does not change what it finds.
double processor_seconds() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

class TrialContext final : public ShardContext {
 public:
  TrialContext(const PlannedExperiment& planned, const ForkedTrial::Limits& limits,
               TrialRecord& record)
      : rows_(planned.tables, kJournalRows),
        threads_(limits.threads),
        memory_(limits.table_memory),
        record_(record) {
    record_.first_bytes = resident_bytes();
    record_.started = processor_seconds();
  }

  void emit_for(Tag tag, std::size_t table, const Row& row) override {
    constexpr std::size_t kMostHeld = std::size_t{1} << 19;
    rows_.add(tag, table, row);
    if (rows_.bytes() > kMostHeld) rows_.take();
    record_.timing.spent.cells += static_cast<double>(row.size());
  }
  MemoryBudget& memory() override { return memory_; }
  [[nodiscard]] double share_of_work() const override { return 1; }
  [[nodiscard]] double seconds() const override { return 0; }

  std::unique_ptr<Shelf> open_shelf(const ShelfRequest& request) override {
    return request.folder.empty() ? nullptr : open_tier_folder(request, nullptr);
  }

  void for_each(std::size_t count, const std::function<void(std::size_t)>& task) override {
    if (count < 2 || is_spreading_) {
      ShardContext::for_each(count, task);
      return;
    }
    is_spreading_ = true;
    const double start = processor_seconds();
    ShardContext::for_each(count, task);
    record_.timing.spent.spread +=
        (processor_seconds() - start) * (1 - 1 / static_cast<double>(std::min(count, threads_)));
    is_spreading_ = false;
  }

  void report(double fraction) override {
    Timing& timing = record_.timing;
    if (fraction <= timing.fraction) return;
    timing.spent.seconds = processor_seconds() - record_.started;
    timing.longest_gap =
        std::max(timing.longest_gap, timing.spent.seconds - timing.reported.seconds);
    timing.reported = timing.spent;
    timing.fraction = fraction;
    ++timing.reports;
  }

  void finish() {
    Forecast& spent = record_.timing.spent;
    spent.seconds = processor_seconds() - record_.started;
    spent.knows_time = spent.knows_memory = true;
  }

 private:
  RowEncoder rows_;
  std::size_t threads_;
  MemoryBudget memory_;
  TrialRecord& record_;
  bool is_spreading_ = false;
};

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

// Returns what the child used, having killed it if it passed either limit.
rusage await_child(pid_t child, double most_seconds, std::uint64_t most_bytes) {
  const Stopwatch clock;
  rusage usage{};
  while (wait4(child, nullptr, WNOHANG, &usage) == 0) {
    if (clock.seconds() > most_seconds || resident_bytes(child) > most_bytes) kill(child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return usage;
}

}  // namespace

Timing ForkedTrial::run(double most_seconds, const std::function<void(ShardContext&)>& work) {
  void* const page =
      mmap(nullptr, sizeof(TrialRecord), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) return {};
  const std::unique_ptr<TrialRecord, void (*)(TrialRecord*)> record(
      new (page) TrialRecord, [](TrialRecord* shared) { munmap(shared, sizeof *shared); });
  const pid_t child = fork();
  if (child < 0) return {};
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
      TrialContext context(planned_, limits_, *record);
      work(context);
      context.finish();
      _exit(0);  // Before anything is freed: caches may still hold leases on the context's budget.
    } catch (const std::exception& error) {
      std::string_view(error.what()).copy(record->failure.data(), record->failure.size() - 1);
    }
    _exit(0);
  }
  constexpr std::uint64_t kSlack = std::uint64_t{8} << 20;
  const rusage usage =
      await_child(child, most_seconds, resident_bytes() + limits_.table_memory + kSlack);
  if (failure_.empty()) failure_ = record->failure.data();

  Timing timing = record->timing;
  const double peak = static_cast<double>(usage.ru_maxrss) * 1024;
  timing.spent.bytes = timing.reported.bytes =
      std::max(peak - static_cast<double>(record->first_bytes), 1.0);
  if (timing.is_finished()) return timing;
  timing.spent.seconds =
      std::max(seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime) - record->started, 0.0);
  timing.longest_gap = std::max(timing.longest_gap, timing.spent.seconds - timing.reported.seconds);
  return timing;
}

}  // namespace gamesweep
