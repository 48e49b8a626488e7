#include "core/sums/choice/rule_group.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gamesweep::sums {
namespace {

std::vector<Rule> rules_at(std::span<const Rule> all, const std::vector<std::size_t>& places) {
  std::vector<Rule> rules;
  rules.reserve(places.size());
  for (const std::size_t place : places) rules.push_back(all[place]);
  return rules;
}

// Empty where ranks cannot be fixed.
BySide<std::vector<Ranks>> ranks_under(const Followers& followers, std::span<const Rule> rules) {
  if (std::ranges::any_of(rules, [](const Rule& rule) { return rule.temperatures_read() > 0; })) {
    return {};
  }
  BySide<std::vector<Ranks>> ranks;
  for (const Side mover : kSides) {
    ranks[mover].resize(followers.size());
    if (!rank_followers(followers, live_ids(followers), rules, mover, {}, ranks[mover])) return {};
  }
  return ranks;
}

// The sets of followers that share a rank under some rule.
std::vector<std::vector<FollowerId>> ties_among(const BySide<std::vector<Ranks>>& ranks,
                                                std::size_t rules) {
  std::vector<std::vector<FollowerId>> ties;
  for (const std::vector<Ranks>& by_id : ranks.both) {
    for (std::size_t lane = 0; lane < rules; ++lane) {
      std::map<std::int16_t, std::vector<FollowerId>> by_rank;
      for (FollowerId id = 1; id < by_id.size(); ++id) {
        const std::int16_t elsewhere = by_id[id][false][lane];
        const std::int16_t local = by_id[id][true][lane];
        by_rank[elsewhere].push_back(id);
        if (local != elsewhere) by_rank[local].push_back(id);
      }
      for (auto& [rank, ids] : by_rank) {
        if (ids.size() > 1) ties.push_back(std::move(ids));
      }
    }
  }
  std::ranges::sort(ties);
  ties.erase(std::ranges::unique(ties).begin(), ties.end());
  return ties;
}

}  // namespace

RuleGroup::RuleGroup(const Followers& followers, std::span<const Rule> all,
                     std::vector<std::size_t> places)
    : places_(std::move(places)),
      rules_(rules_at(all, places_)),
      apply_strategy_(on_followers(strategy())),
      ranks_(ranks_under(followers, rules_)),
      reordering_(strategy() == kAnyLivePart && has_fixed_ranks()
                      ? Reordering(followers, ties_among(ranks_, rules_.size()))
                      : Reordering(followers, facts_of(strategy()).ties)) {
  if (facts_of(strategy()).name == Thermostrat::kName) walls_ = WallTable::of(followers);
  for (std::size_t lane = 0; lane < rules_.size(); ++lane) {
    searching_ =
        rules_[lane].searches() ? searching_ | lanes_of(lane) : searching_ & ~lanes_of(lane);
  }
}

std::vector<RuleGroup> RuleGroup::gather(const Followers& followers, std::span<const Rule> rules) {
  std::vector<std::vector<std::size_t>> places;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const auto group = std::ranges::find_if(places, [&](const std::vector<std::size_t>& each) {
      return rules[each[0]].strategy == rules[index].strategy && each.size() < kLanes;
    });
    (group == places.end() ? places.emplace_back() : *group).push_back(index);
  }
  std::vector<RuleGroup> groups;
  groups.reserve(places.size());
  for (const std::vector<std::size_t>& each : places) groups.push_back({followers, rules, each});
  return groups;
}

}  // namespace gamesweep::sums
