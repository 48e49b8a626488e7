#include "runners/driver/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "core/util/error.hpp"
#include "core/util/text.hpp"
#include "runners/driver/attempt.hpp"
#include "runners/driver/resolver.hpp"
#include "runners/driver/result.hpp"
#include "runners/driver/stored_config.hpp"

namespace gamesweep::driver {
namespace {

using Access = JournalFolder::Access;

bool has_journal(const Request& request) {
  return std::filesystem::exists(JournalFolder::path_for(request.output));
}

// Lets `check` refuse, and then finishes the job, unless its result is already there.
Outcome complete(const Request& request, Attempt& attempt, const std::function<void()>& check) {
  bool is_current = attempt.is_up_to_date();
  if (!is_current || has_journal(request)) {
    is_current = !attempt.prepare({.access = Access::exclusive, .own_logs = "", .check = check});
    if (is_current) {
      attempt.drop_spent_journal();
    } else {
      attempt.finish();
    }
  }
  return {is_current, read_findings(request.output, attempt.job())};
}

std::vector<std::size_t> tasks_lacking(const Inventory& inventory, std::size_t count) {
  return unfinished_tasks(deal_shards(inventory.job(), count, inventory.dealing()),
                          [&](ShardId id) { return inventory.is_finished(id); });
}

std::vector<std::size_t> missing_tasks(Attempt& attempt) {
  const std::size_t count = attempt.journal().task_count();
  if (attempt.job().outstanding.empty()) return tasks_lacking(attempt.inventory(), count);
  // Until the stages are known, only the journal's config tells how the shards were dealt.
  const Job dealt = load_stored(attempt.journal().latest_config());
  return tasks_lacking(Inventory(dealt, attempt.archive().everything()), count);
}

void refuse_missing_shares(const Request& request, Attempt& attempt) {
  const std::size_t count = attempt.journal().task_count();
  if (count == 0) {
    if (attempt.job().outstanding.empty() && attempt.inventory().is_complete()) return;
    throw ResourceError(fmt::format(
        "every shard is missing: {} holds no work of this config. Give merge the same -o and --set "
        "as the shards had{}",
        JournalFolder::path_for(request.output).string(),
        request.update ? ", or compute what is new with `run --update`" : ""));
  }
  const std::vector<std::size_t> missing = missing_tasks(attempt);
  if (missing.empty()) return;
  if (count == 1) {
    throw ResourceError(
        "shard 0 of 1 is missing or unfinished. Finished work is kept: repeat the `run` that was "
        "stopped");
  }
  throw ResourceError(fmt::format(
      "missing or unfinished {} {} of {}. Finished work is kept: submit again, or run each with "
      "--shard I/{}, and then merge",
      missing.size() == 1 ? "shard" : "shards",
      missing.size() <= 30 ? fmt::to_string(fmt::join(missing, ", ")) : task_list(missing), count,
      count));
}

std::vector<std::size_t> tasks_to_send(Attempt& attempt, std::size_t count) {
  const Inventory& inventory = attempt.inventory();
  const auto is_done = [&](ShardId id) {
    return attempt.is_in_skipped_stage(id) || inventory.is_finished(id);
  };
  const std::vector<DealtShard> shards = deal_shards(attempt.job(), count, inventory.dealing());
  if (std::ranges::any_of(shards, is_done, &DealtShard::id))
    return unfinished_tasks(shards, is_done);
  std::vector<std::size_t> all(std::min(count, shards.size()));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Estimate plan_update(const Request& request, Observer& observer) {
  Attempt attempt(request, observer, Resolver::Mode::preview);
  static_cast<void>(attempt.is_up_to_date());  // For its refusals.
  attempt.prepare({.access = Access::read_only, .runs_shards = false, .check = [&] {
                     check_memory(attempt.job(), request.resources);
                   }});
  return estimate_of(attempt.inventory(), request.resources, attempt.stage_runs());
}

}  // namespace

Estimate plan(const Request& request, Observer& observer) {
  if (request.update) return plan_update(request, observer);
  Resolver resolver(request, observer, Resolver::Mode::preview);
  do {
    resolver.take_journalled_stages();
    check_tables(resolver.job());
    check_memory(resolver.job(), request.resources);
  } while (resolver.run_stages());
  return estimate_of(Inventory(resolver.job(), {}), request.resources);
}

Outcome run(const Request& request, Observer& observer) {
  Attempt attempt(request, observer);
  return complete(request, attempt, [&] { check_memory(attempt.job(), request.resources); });
}

bool run_share(const Request& request, Share share, Observer& observer) {
  Attempt attempt(request, observer);
  // Other tasks' logs may be in the middle of a record just now.
  const Attempt::Terms terms{.access = Access::shared, .own_logs = share.name(), .check = [&] {
                               check_memory(attempt.job(), request.resources);
                             }};
  if (attempt.is_up_to_date() || !attempt.prepare(terms)) return false;
  attempt.run_share(share);
  return true;
}

Outcome merge(const Request& request, Observer& observer) {
  Attempt attempt(request, observer);
  return complete(request, attempt, [&] {
    refuse_missing_shares(request, attempt);
    check_memory_to_merge(attempt.job(), request.resources);
  });
}

std::optional<Shares> prepare_shares(const Request& request, const Cluster& cluster,
                                     Observer& observer) {
  Attempt attempt(request, observer,
                  cluster.is_preview ? Resolver::Mode::preview : Resolver::Mode::keep);
  const auto check = [&] {
    if (cluster.has_same_memory) check_memory(attempt.job(), request.resources);
    cluster.check(attempt.job());
  };
  if (attempt.is_up_to_date() ||
      !attempt.prepare({.access = Access::shared, .runs_shards = false, .check = check})) {
    return std::nullopt;
  }
  Shares shares{attempt.job().resolved_text, tasks_to_send(attempt, cluster.shares)};
  cluster.send(shares);
  return shares;
}

}  // namespace gamesweep::driver
