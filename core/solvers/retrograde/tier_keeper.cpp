#include "core/solvers/retrograde/tier_keeper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/util/varint.hpp"

namespace gamesweep::retrograde {
namespace {

// A table with more keeps only its large ones.
constexpr std::size_t kMostSmallTiers = 300;

std::string summary_of(const std::vector<Histogram>& sections) {
  std::string bytes;
  for (const Histogram& histogram : sections) {
    put_count(bytes, histogram.size());
    for (const auto& [code, count] : histogram) {
      for (const std::uint64_t number : {code, count.slots, count.first_index}) {
        put_count(bytes, number);
      }
    }
  }
  return bytes;
}

std::vector<Histogram> histograms_in(std::string_view summary) {
  std::vector<Histogram> sections;
  for (ByteReader reader(summary, "a kept tier's counts are damaged"); !reader.done();) {
    Histogram& histogram = sections.emplace_back();
    for (std::uint64_t left = reader.count(); left > 0; --left) {
      CodeCount& count = histogram[reader.count()];
      count.slots = reader.count();
      count.first_index = reader.count();
    }
  }
  return sections;
}

}  // namespace

TierKeeper::TierKeeper(const std::vector<Tier>& tiers, ValueTable& table, Shelf::Label family,
                       Workspace& workspace)
    : tiers_(tiers),
      table_(table),
      family_(std::move(family)),
      workspace_(workspace),
      histograms_(tiers.size()) {}

bool TierKeeper::is_worth_keeping(std::uint32_t tier) const {
  return workspace_.shelf() != nullptr &&
         (tiers_.size() <= kMostSmallTiers || table_.bytes_of(tier).size() >= Shelf::kBlock);
}

Shelf::Label TierKeeper::label_of(std::uint32_t tier) const {
  return {tiers_[tier].name,
          fmt::format("{}\n{} slots in {} bytes", family_.contents, tiers_[tier].size,
                      table_.bytes_of(tier).size()),
          family_.is_general};
}

void TierKeeper::fill(const std::function<void()>& prepare, const Solver& solve,
                      bool last_mover_wins) {
  std::vector<std::unique_ptr<Shelf::Item>> found(tiers_.size());
  double total = 0;
  for (std::uint32_t tier = 0; tier < tiers_.size(); ++tier) {
    if (tiers_.size() <= kMostSmallTiers && is_worth_keeping(tier)) {
      found[tier] = workspace_.shelf()->find(label_of(tier));
    }
    total += static_cast<double>(tiers_[tier].size);
  }
  if (std::ranges::any_of(found, [](const auto& item) { return !item; })) prepare();
  double done = 0;
  for (std::uint32_t tier = 0; tier < tiers_.size(); ++tier) {
    Shelf::Turn turn{std::move(found[tier])};
    if (!turn.item && is_worth_keeping(tier))
      turn = workspace_.shelf()->find_or_make(label_of(tier));
    if (turn.item) {
      adopt(tier, std::move(turn.item));
    } else {
      table_.pages().read_ahead(workspace_);
      const bool is_held = table_.pages().hold(table_.bytes_of(tier));
      if (!is_held || !restore_from_journal(tier, last_mover_wins)) solve(tier, is_held);
      if (turn.writer) keep(tier, *turn.writer);
      table_.pages().release();
    }
    done += static_cast<double>(tiers_[tier].size);
    workspace_.report(done / std::max(total, 1.0));
  }
}

void TierKeeper::adopt(std::uint32_t tier, std::unique_ptr<Shelf::Item> item) {
  histograms_[tier] = histograms_in(item->summary());
  table_.pages().fill(table_.bytes_of(tier), std::move(item));
}

// Format 1 skipped no codes.
bool TierKeeper::restore_from_journal(std::uint32_t tier, bool last_mover_wins) {
  if (!workspace_.restore(tier, table_.bytes_of(tier))) return false;
  for (Slot slot{tier, 0}; last_mover_wins && slot.index < tiers_[tier].size; ++slot.index) {
    if (const Code code = table_.get(slot); code > kDrawn)
      table_.set(slot, kDrawn + (code - 1) / 2);
  }
  return true;
}

void TierKeeper::keep(std::uint32_t tier, Shelf::Writer& writer) {
  const std::span<const std::byte> bytes = table_.bytes_of(tier);
  for (std::size_t done = 0; done < bytes.size(); done += Shelf::kBlock) {
    const auto block = bytes.subspan(done, std::min(Shelf::kBlock, bytes.size() - done));
    table_.pages().touch(&block.front());
    table_.pages().touch(&block.back());
    writer.write(block, workspace_);
  }
  writer.finish(summary_of(histograms(tier, workspace_)), workspace_);
}

const std::vector<Histogram>& TierKeeper::histograms(std::uint32_t tier, Workspace& workspace) {
  std::vector<Histogram>& sections = histograms_[tier];
  const std::size_t count = std::max<std::size_t>(tiers_[tier].sections.size(), 1);
  const std::uint64_t size = tiers_[tier].size / count;
  for (std::size_t i = sections.size(); i < count; ++i) {
    sections.push_back(table_.histogram(tier, i * size, (i + 1) * size, workspace));
  }
  return sections;
}

}  // namespace gamesweep::retrograde
