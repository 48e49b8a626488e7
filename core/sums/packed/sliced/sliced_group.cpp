#include "core/sums/packed/sliced/sliced_group.hpp"

#ifdef __x86_64__

#include "core/sums/packed/sliced/play.hpp"

namespace gamesweep::sums {
namespace {

template <std::size_t Size>
class GroupOfSize final : public SlicedGroup {
 public:
  GroupOfSize(const Followers& followers, const RuleGroup& rules, sliced::Naming naming,
              const HottestParts* hottest)
      : followers_(followers), keys_(followers, rules) {
    for (const Side mover : kSides)
      by_mover_.emplace_back(followers, rules, naming, hottest, mover);
  }

  std::unique_ptr<RulePlay<CompactLayout>> player(
      ScoreCache& cache, std::shared_ptr<sliced::Stacks>& stacks) const override {
    if (!stacks) stacks = std::make_shared<sliced::Stacks>();
    return std::make_unique<sliced::Play<Size>>(followers_, keys_, by_mover_, cache, stacks);
  }

 private:
  const Followers& followers_;
  sliced::Keys<Size> keys_;
  std::vector<sliced::SideTables<Size>> by_mover_;
};

constexpr std::size_t kMostFollowers = 128;

// Whether its moves fit the tables, and the mover never has to choose among options that tie.
bool can_be_sliced(const Followers& followers, FollowerId id, std::span<const Score> taxes) {
  for (const Side side : kSides) {
    const std::vector<Move>& moves = followers[id].moves[side];
    if (moves.size() > sliced::SideTables<kMostFollowers>::kMostOptions) return false;
    for (const Score tax : taxes) {
      int best_moves = 0;
      followers.for_each_best_move(id, side, tax_on(followers[id], tax),
                                   [&](const Move& /*move*/) { ++best_moves; });
      if (best_moves > 1) return false;
    }
  }
  return true;
}

}  // namespace

std::unique_ptr<SlicedGroup> SlicedGroup::make(const Followers& followers, const RuleGroup& rules,
                                               const HottestParts* hottest) {
  const std::optional<sliced::Naming> naming = sliced::naming_of(rules.strategy());
  if (!has_avx2() || !naming || !rules.has_fixed_ranks() || followers.size() < 2 ||
      followers.size() > kMostFollowers || followers.most_parts() > sliced::Position::kMostSlots) {
    return nullptr;
  }
  const std::vector<Score> taxes = sliced::taxes_of(*naming, followers);
  if (taxes.size() > kMostFollowers) return nullptr;
  for (FollowerId id = 1; id < followers.size(); ++id) {
    const Score width = followers[id].wall(Side::left, 0) + followers[id].wall(Side::right, 0);
    if (naming == sliced::Naming::thermostrat && width >= UINT8_MAX) return nullptr;
    if (!can_be_sliced(followers, id, taxes)) return nullptr;
  }
  if (followers.size() <= 32)
    return std::make_unique<GroupOfSize<32>>(followers, rules, *naming, hottest);
  if (followers.size() <= 64)
    return std::make_unique<GroupOfSize<64>>(followers, rules, *naming, hottest);
  return std::make_unique<GroupOfSize<kMostFollowers>>(followers, rules, *naming, hottest);
}

}  // namespace gamesweep::sums

#else

std::unique_ptr<gamesweep::sums::SlicedGroup> gamesweep::sums::SlicedGroup::make(
    const Followers& /*followers*/, const RuleGroup& /*rules*/, const HottestParts* /*hottest*/) {
  return nullptr;
}

#endif
