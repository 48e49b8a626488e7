#include "core/sums/packed/solver.hpp"

#include <deque>
#include <optional>

#include "core/sums/packed/batched_play.hpp"
#include "core/sums/packed/hottest_turns.hpp"
#include "core/sums/packed/layout.hpp"
#include "core/sums/packed/optimal_play.hpp"
#include "core/sums/packed/sliced/sliced_group.hpp"
#include "core/sums/packed/stop_table.hpp"
#include "core/sums/packed/turns.hpp"

namespace gamesweep::sums {
namespace {

// About what a sweep's rules leave in a cache. Growing costs more than starting a little large.
std::uint64_t expected_positions(const Followers& followers, std::uint64_t lines) {
  const std::uint64_t parts = std::clamp<std::uint64_t>(followers.most_parts(), 6, 10);
  return lines * parts * parts / 27;
}

// With fewer positions than this, most of a SlicedGroup's blocks would be nearly empty.
constexpr std::uint64_t kFewestToSlice = 1000;

// What the threads that play one group of rules share.
template <class Layout>
class SharedGroup {
  static constexpr bool kIsNative = NativeBits<typename Layout::Bits>;
  static constexpr bool kIsCompact = std::is_same_v<Layout, CompactLayout>;

 public:
  SharedGroup(const Followers& followers, RuleGroup rules, MemoryBudget& memory,
              std::uint64_t quota, std::uint64_t expected_entries, unsigned key_bits)
      : followers_(followers),
        rules_(std::move(rules)),
        cache_(memory, quota, expected_entries, key_bits) {
    if (kIsNative && facts_of(rules_.strategy()).is_hottest) hottest_.emplace(followers, rules_);
    if (kIsCompact && expected_entries >= kFewestToSlice)
      sliced_ = SlicedGroup::make(followers, rules_, hottest_ ? &*hottest_ : nullptr);
  }

  [[nodiscard]] const std::vector<std::size_t>& rules() const { return rules_.places(); }

  std::unique_ptr<RulePlay<Layout>> player(std::shared_ptr<sliced::Stacks>& stacks) {
    if constexpr (kIsCompact) {
      if (sliced_) return sliced_->player(cache_, stacks);
    }
    if constexpr (kIsNative) {
      if (hottest_) {
        return std::make_unique<BatchedPlay<Layout, HottestTurns<Layout>>>(followers_, rules_,
                                                                           cache_, *hottest_);
      }
    }
    return std::make_unique<BatchedPlay<Layout, Turns<Layout>>>(followers_, rules_, cache_);
  }

 private:
  const Followers& followers_;
  RuleGroup rules_;
  typename Layout::RuleCache cache_;
  std::optional<HottestParts> hottest_;
  std::unique_ptr<SlicedGroup> sliced_;
};

template <class Layout>
class PackedSolver final : public Solver {
  using Bits = typename Layout::Bits;
  using Scores = typename Layout::Scores;
  using Optimal = OptimalPlay<Layout>;

 public:
  PackedSolver(const Followers& followers, std::span<const Rule> rules, std::uint64_t lines,
               std::uint64_t positions, unsigned key_bits, MemoryBudget& memory)
      : followers_(followers),
        rule_count_(rules.size()),
        stop_table_(StopTable::make(followers, lines, memory)) {
    if (!stop_table_) {
      walls_.emplace(followers);
      optimal_cache_.emplace(memory, memory.total() / 5, positions * 2 / 5, key_bits);
    }
    std::vector<RuleGroup> groups = RuleGroup::gather(followers, rules);
    const std::uint64_t quota = memory.total() / 5 * 4 / groups.size();
    for (RuleGroup& group : groups) {
      groups_.emplace_back(followers, std::move(group), memory, quota, positions, key_bits);
    }
  }

  std::unique_ptr<Worker> worker() override { return std::make_unique<PackedWorker>(*this); }

 private:
  class PackedWorker final : public Worker {
   public:
    explicit PackedWorker(PackedSolver& solver)
        : groups_(solver.groups_),
          rule_count_(solver.rule_count_),
          packing_(slot_bits_for(solver.followers_)) {
      std::shared_ptr<sliced::Stacks> stacks;
      for (SharedGroup<Layout>& group : solver.groups_) ruled_.push_back(group.player(stacks));
      if (solver.stop_table_) {
        stop_table_.emplace(*solver.stop_table_);
      } else {
        optimal_.emplace(solver.followers_, *solver.walls_, *solver.optimal_cache_);
      }
    }

    std::span<const BySide<LineScores>> solve_boards(
        std::span<const FollowerId> parts, std::size_t slots,
        std::span<const FollowerId> as_swept) override {
      play(parts, slots, kSides, as_swept);
      return {lines_.data(), boards_.size()};
    }

    const LineScores& solve(std::span<const FollowerId> parts, Side mover) override {
      play(parts, parts.size(), {&mover, 1}, parts);
      return lines_[0][mover];
    }

    Score stop(std::span<const FollowerId> parts, Side side) override {
      if (stop_table_) return stop_table_->stops(parts)[side];
      const Bits board = optimal_->sorted(packing_.pack(parts));
      Score score = optimal_->least_score(board, side);
      optimal_->play({&board, 1}, side, {&score, 1});
      return score;
    }

    Score await_reply(std::size_t rule, std::span<const FollowerId> parts, Side mover,
                      std::int32_t ambient) override {
      for (std::size_t i = 0;; ++i) {
        const std::vector<std::size_t>& rules = groups_[i].rules();
        const auto lane =
            static_cast<std::size_t>(std::find(rules.begin(), rules.end(), rule) - rules.begin());
        if (lane < rules.size()) {
          return ruled_[i]->await_reply(packing_.pack(parts), mover, ambient)[lane];
        }
      }
    }

    void limit_positions(std::uint64_t most) override {
      for (const auto& play : ruled_) play->limit_positions(most);
    }

    [[nodiscard]] std::uint64_t positions_solved() const override {
      std::uint64_t total = 0;
      for (const auto& play : ruled_) total += play->positions_solved();
      return total;
    }

   private:
    void play(std::span<const FollowerId> parts, std::size_t slots, std::span<const Side> movers,
              std::span<const FollowerId> as_swept) {
      boards_.resize(slots == 0 ? 1 : parts.size() / slots);
      by_lane_.resize(boards_.size());
      while (lines_.size() < boards_.size()) {
        for (LineScores& line : lines_.emplace_back().both) line.by_rule.resize(rule_count_);
      }
      for (std::size_t i = 0; i < boards_.size(); ++i) {
        boards_[i] = packing_.pack(parts.subspan(i * slots, slots));
      }
      for (std::size_t group = 0; group < groups_.size(); ++group) play_rules(group, movers);
      stop_table_ ? read_best(as_swept, slots) : play_best(movers);
    }

    void play_rules(std::size_t group, std::span<const Side> movers) {
      const std::vector<std::size_t>& rules = groups_[group].rules();
      for (const Side mover : movers) {
        ruled_[group]->play(boards_, mover, by_lane_);
        for (std::size_t i = 0; i < boards_.size(); ++i) {
          Score* const by_rule = lines_[i][mover].by_rule.data();
          for (std::size_t lane = 0; lane < rules.size(); ++lane) {
            by_rule[rules[lane]] = by_lane_[i][lane];
          }
        }
      }
    }

    void read_best(std::span<const FollowerId> parts, std::size_t slots) {
      for (std::size_t i = 0; i < boards_.size(); ++i) {
        const BySide<Score> stops = stop_table_->stops(parts.subspan(i * slots, slots));
        for (const Side mover : kSides) lines_[i][mover].optimal = stops[mover];
      }
    }

    void play_best(std::span<const Side> movers) {
      for (Bits& board : boards_) board = optimal_->sorted(board);
      secured_.resize(boards_.size());
      for (const Side mover : movers) {
        for (std::size_t i = 0; i < boards_.size(); ++i)
          secured_[i] = std::ranges::max(lines_[i][mover].by_rule);
        optimal_->play(boards_, mover, secured_);
        for (std::size_t i = 0; i < boards_.size(); ++i) lines_[i][mover].optimal = secured_[i];
      }
    }

    const std::deque<SharedGroup<Layout>>& groups_;
    std::size_t rule_count_;
    BoardPacking<Bits> packing_;
    std::optional<Optimal> optimal_;  // If there is no stop table.
    std::optional<StopTable::Reader> stop_table_;
    std::vector<std::unique_ptr<RulePlay<Layout>>> ruled_;
    std::vector<Bits> boards_;
    std::vector<Scores> by_lane_;
    std::vector<Score> secured_;  // The best score found so far.
    std::vector<BySide<LineScores>> lines_;
  };

  const Followers& followers_;
  std::size_t rule_count_;
  std::unique_ptr<StopTable> stop_table_;  // If there is none, the next two serve a search.
  std::optional<TaxedWalls> walls_;
  std::optional<typename Optimal::Cache> optimal_cache_;
  std::deque<SharedGroup<Layout>> groups_;
};

}  // namespace

std::uint64_t Solver::worker_bytes(const Followers& followers) {
  constexpr std::uint64_t kBytesAnAnswer = 100;  // Measured, with those of the positions below.
  std::uint64_t replies = 0;
  std::uint64_t ties = 0;
  for (FollowerId id = 1; id < followers.size(); ++id) {
    for (const Side side : kSides) {
      replies = std::max<std::uint64_t>(replies, followers[id].moves[side].size());
      ties = std::max<std::uint64_t>(ties, followers[id].chosen[side].size());
    }
  }
  return replies * ties * kBytesAnAnswer;
}

std::unique_ptr<Solver> Solver::make(const Followers& followers, std::span<const Rule> rules,
                                     std::uint64_t expected_lines, MemoryBudget& memory,
                                     double share) {
  unsigned tag_bits = 0;
  for (const Rule& rule : rules) {
    tag_bits = std::max(tag_bits, tag_bits_for(followers, rule.strategy));
  }
  const unsigned bits =
      static_cast<unsigned>(followers.most_parts()) * slot_bits_for(followers) + tag_bits;
  const bool narrow = followers.reach() < NarrowScores::kLimit;

  const Score hottest = followers[static_cast<FollowerId>(followers.size() - 1)].temperature;

  const auto positions = static_cast<std::uint64_t>(
      static_cast<double>(expected_positions(followers, expected_lines)) * share);
  const auto with = [&]<class Layout>(Layout /*chosen*/) -> std::unique_ptr<Solver> {
    return std::make_unique<PackedSolver<Layout>>(followers, rules, expected_lines, positions, bits,
                                                  memory);
  };
  if (bits <= CompactLayout::kMaxKeyBits && narrow && hottest <= CompactLayout::kMaxTemperature) {
    return with(CompactLayout{});
  }
  if (bits <= 128 && narrow) return with(GeneralLayout<Uint128, NarrowScores>{});
  if (bits <= 128) return with(GeneralLayout<Uint128, WideScores>{});
  if (bits <= 256 && narrow) return with(GeneralLayout<WideBits<4>, NarrowScores>{});
  static_assert((Followers::kMaxParts + 1) * std::bit_width(Followers::kMaxFollowers) + 1 <= 2048);
  return with(GeneralLayout<WideBits<32>, WideScores>{});
}

}  // namespace gamesweep::sums
