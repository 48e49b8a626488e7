#include "runners/driver/planning/memory_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/util/error.hpp"
#include "core/util/text.hpp"
#include "runners/model/resident.hpp"

namespace gamesweep::driver {
namespace {

// So little is within the program's own allowance.
constexpr std::uint64_t kNegligible = std::uint64_t{2} << 20;

void check_needs(const PlannedExperiment& planned, std::uint64_t held, std::uint64_t for_table,
                 std::uint64_t for_merge, const Resources& resources) {
  const std::uint64_t most = std::max(for_table, for_merge > kNegligible ? for_merge : 0);
  if (most <= resources.table_memory(held) && held <= resources.table_memory()) return;
  const std::uint64_t rest = held + resources.overhead();
  throw InputError(
      planned.place,
      fmt::format("{} needs {} of memory {}, and {} for the program and its input, but the cap is "
                  "{}; raise --memory to {}, or ask for less{}",
                  in_quotes(planned.name), size_text(most),
                  most == for_table ? "for one table" : "to merge its rows", size_text(rest),
                  size_text(resources.memory),
                  cap_for(std::max(most + rest, resources.least_memory())),
                  most == for_table && planned.plan.could_page
                      ? ". With `tables = FOLDER`, a retrograde table need not fit"
                      : ""));
}

}  // namespace

std::uint64_t merge_bytes(const PlannedExperiment& planned, const Job& job) {
  // The config is copied on its way to the file, and each shard has a row of provenance.
  constexpr std::uint64_t kBytesAShard = 250;
  return planned.plan.merge_bytes + 2 * job.resolved_text.size() +
         kBytesAShard * planned.plan.shards.size();
}

void check_memory(const PlannedExperiment& planned, const Resources& resources) {
  check_needs(planned, 0, planned.plan.needed_bytes(), planned.plan.merge_bytes, resources);
}

void check_memory(const Job& job, const Resources& resources) {
  // The hungriest, so that the amount named is enough for all.
  const auto hungriest =
      std::ranges::max_element(job.experiments, {}, [&](const PlannedExperiment& planned) {
        return std::max(planned.plan.needed_bytes(), merge_bytes(planned, job));
      });
  check_needs(*hungriest, job.held_bytes, hungriest->plan.needed_bytes(),
              merge_bytes(*hungriest, job), resources);
}

void check_memory_to_merge(const Job& job, const Resources& resources) {
  for (const PlannedExperiment& planned : job.experiments) {
    check_needs(planned, job.held_bytes, 0, merge_bytes(planned, job), resources);
  }
}

}  // namespace gamesweep::driver
