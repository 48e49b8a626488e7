#include "core/sums/solver.hpp"

#include <deque>

#include "core/sums/optimal_play.hpp"
#include "core/sums/rule_play.hpp"

namespace gamesweep::sums {
namespace {

template <class Bits, class Scores>
class PackedSolver final : public Solver {
  using Ruled = RulePlay<Bits, Scores>;
  using Optimal = OptimalPlay<Bits, Scores>;

 public:
  PackedSolver(const Followers& followers, std::span<const Rule> rules, std::uint64_t lines,
               MemoryBudget& memory)
      : followers_(followers),
        rule_count_(rules.size()),
        groups_(RuleGroup::gather(followers, rules)),
        optimal_cache_(memory, memory.total() / 5, lines * 2) {
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      rule_caches_.emplace_back(memory, memory.total() / 5 * 4 / groups_.size(), lines * 5);
    }
  }

  std::unique_ptr<Worker> worker() override { return std::make_unique<PackedWorker>(*this); }

 private:
  class PackedWorker final : public Worker {
   public:
    explicit PackedWorker(PackedSolver& solver)
        : groups_(solver.groups_), optimal_(solver.followers_, solver.optimal_cache_) {
      for (std::size_t i = 0; i < groups_.size(); ++i) {
        ruled_.emplace_back(solver.followers_, groups_[i], solver.rule_caches_[i]);
      }
      for (LineScores& line : lines_.both) line.by_rule.resize(solver.rule_count_);
    }

    const BySide<LineScores>& solve(std::span<const FollowerId> parts) override {
      set_up(parts);
      for (const Side mover : kSides) play(mover);
      return lines_;
    }

    const LineScores& solve(std::span<const FollowerId> parts, Side mover) override {
      set_up(parts);
      play(mover);
      return lines_[mover];
    }

    Score stop(std::span<const FollowerId> parts, Side side) override {
      set_up(parts);
      return optimal_.play(sorted_, side);
    }

    Score await_reply(std::size_t rule, std::span<const FollowerId> parts, Side mover,
                      std::int32_t ambient) override {
      set_up(parts);
      for (std::size_t i = 0;; ++i) {
        const std::vector<std::size_t>& rules = groups_[i].rules();
        const auto lane =
            static_cast<std::size_t>(std::find(rules.begin(), rules.end(), rule) - rules.begin());
        if (lane < rules.size()) return ruled_[i].await_reply(live_, mover, ambient)[lane];
      }
    }

    void limit_positions(std::uint64_t most) override {
      for (Ruled& play : ruled_) play.limit_positions(most);
    }

    [[nodiscard]] std::uint64_t positions_solved() const override {
      std::uint64_t total = 0;
      for (const Ruled& play : ruled_) total += play.positions_solved();
      return total;
    }

   private:
    void set_up(std::span<const FollowerId> parts) {
      live_.assign(parts.begin(), parts.end());
      std::erase(live_, FollowerId{0});
      sorted_ = optimal_.pack(live_);
    }

    void play(Side mover) {
      LineScores& line = lines_[mover];
      for (std::size_t i = 0; i < groups_.size(); ++i) {
        const Scores scores = live_.empty() ? Scores::all(0) : ruled_[i].play(live_, mover);
        const std::vector<std::size_t>& rules = groups_[i].rules();
        for (std::size_t lane = 0; lane < rules.size(); ++lane) {
          line.by_rule[rules[lane]] = scores[lane];
        }
      }
      line.optimal = optimal_.play(sorted_, mover,
                                   *std::max_element(line.by_rule.begin(), line.by_rule.end()));
    }
    const std::vector<RuleGroup>& groups_;
    Optimal optimal_;
    std::deque<Ruled> ruled_;
    std::vector<FollowerId> live_;
    Bits sorted_ = 0;
    BySide<LineScores> lines_;
  };

  const Followers& followers_;
  std::size_t rule_count_;
  std::vector<RuleGroup> groups_;
  typename Optimal::Cache optimal_cache_;
  std::deque<typename Ruled::Cache> rule_caches_;
};

}  // namespace

std::unique_ptr<Solver> Solver::make(const Followers& followers, std::span<const Rule> rules,
                                     std::uint64_t expected_lines, MemoryBudget& memory) {
  unsigned tag_bits = 0;
  for (const Rule& rule : rules) {
    tag_bits = std::max(tag_bits, tag_bits_for(followers, rule.strategy));
  }
  const std::size_t bits = followers.most_parts() * slot_bits_for(followers) + tag_bits;
  const bool narrow = followers.reach() < NarrowScores::kLimit;

  const auto packed = [&]<class Bits, class Scores>() -> std::unique_ptr<Solver> {
    return std::make_unique<PackedSolver<Bits, Scores>>(followers, rules, expected_lines, memory);
  };
  if (bits <= 64 && narrow) return packed.operator()<std::uint64_t, NarrowScores>();
  if (bits <= 128 && narrow) return packed.operator()<Uint128, NarrowScores>();
  if (bits <= 128) return packed.operator()<Uint128, WideScores>();
  if (bits <= 256 && narrow) return packed.operator()<WideBits<4>, NarrowScores>();
  static_assert((Followers::kMaxParts + 1) * std::bit_width(Followers::kMaxFollowers) + 1 <= 2048);
  return packed.operator()<WideBits<32>, WideScores>();
}

}  // namespace gamesweep::sums
