#include "runners/kinds/heaps/sequence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/games/heaps/nim_sequence.hpp"
#include "core/util/varint.hpp"

namespace gamesweep::heaps {
namespace {

// A post is its label, its first heap, and values, each as a varint.
void post_values(std::uint64_t label, std::size_t first, std::span<const NimValue> values,
                 Workspace& workspace) {
  std::string message;
  put_count(message, label);
  put_count(message, first);
  for (const NimValue value : values.subspan(first)) put_count(message, value);
  workspace.post(message);
}

// Attempts may overlap, and come in any order.
void take_posted_values(std::uint64_t label, std::vector<NimValue>& values, Workspace& workspace) {
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    workspace.read_posts([&](std::string_view message) {
      ByteReader reader(message, "the journal's nim values are damaged");
      if (reader.count() != label) return;
      for (std::uint64_t heap = reader.count(); heap <= values.size() && !reader.done(); ++heap) {
        const auto value = static_cast<NimValue>(reader.count(UINT16_MAX));
        if (heap < values.size()) continue;
        values.push_back(value);
        has_grown = true;
      }
    });
  }
}

}  // namespace

Sequence Sequence::compute(const Rules& rules, std::size_t last_heap, Algorithm algorithm,
                           std::uint64_t label, ShardContext& context,
                           const std::function<void(double)>& report) {
  constexpr double kSecondsBetweenPosts = 2;
  constexpr std::size_t kHeapsBetweenLooks = 1024;
  constexpr std::size_t kHeapsWorthResuming = 16 * kHeapsBetweenLooks;
  Sequence found{.values = {0}, .lease = std::make_unique<MemoryLease>(context.memory(), 0, 0)};
  std::vector<NimValue>& values = found.values;
  SparseSpace sparse(rules);
  std::size_t posted = 0;
  double last_post = context.seconds();
  for (std::size_t next_proof = 64; !found.period && values.size() <= last_heap;) {
    const std::uint32_t value =
        algorithm == Algorithm::plain ? plain_next_value(rules, values) : sparse.next_value(values);
    if (value > UINT16_MAX) {
      throw InputError(fmt::format("the nim value of heap {} of {} is past the limit of {}",
                                   values.size(), rules.name, with_commas(UINT16_MAX)));
    }
    values.push_back(static_cast<NimValue>(value));
    if (values.size() == kHeapsWorthResuming) {
      take_posted_values(label, values, context);
      posted = values.size();
    }
    if (values.size() >= next_proof) {
      found.period = proved_period(rules, values);
      next_proof = values.size() + values.size() / 4;
    }
    if (values.size() % kHeapsBetweenLooks != 0) continue;
    if (values.size() > kHeapsAssured &&
        !found.lease->raise_to((values.size() - kHeapsAssured) * kBytesAHeap)) {
      throw OutOfMemory(
          fmt::format("{} has no period yet at heap {}, and needs more memory to go on", rules.name,
                      with_commas(values.size())));
    }
    report(static_cast<double>(values.size()) / static_cast<double>(last_heap + 1));
    if (posted == 0 || context.seconds() < last_post + kSecondsBetweenPosts) continue;
    post_values(label, std::exchange(posted, values.size()), values, context);
    last_post = context.seconds();
  }
  if (!found.period) found.period = proved_period(rules, values);
  return found;
}

}  // namespace gamesweep::heaps
