#include "core/sums/lines/line_solver.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <set>

#include "core/sums/lines/best_play.hpp"
#include "core/sums/lines/best_reply.hpp"

namespace gamesweep::sums {
namespace {

std::uint64_t table_bytes_for(std::uint64_t node_budget) {
  constexpr std::uint64_t kMostBytes = std::uint64_t{128} << 20;
  constexpr std::uint64_t kBytesANode = 256;
  return std::min(node_budget, kMostBytes / kBytesANode) * kBytesANode;
}

bool has_room(const Followers& followers) {
  const std::size_t most = Spots::kMaxSpots / std::max<std::size_t>(followers.most_parts(), 1);
  return followers.size() <= most ||
         std::ranges::all_of(followers.members(), [&](const Followers::Member& member) {
           return followers.reachable_from(member.follower).size() <= most;
         });
}

class LineWorker final : public Solver::Worker {
 public:
  LineWorker(const Followers& followers, std::span<const Rule> rules, MemoryBudget& memory,
             std::optional<std::uint64_t> node_budget)
      : followers_(followers),
        node_budget_(node_budget),
        own_memory_(table_bytes_for(node_budget.value_or(0))),
        table_(node_budget ? own_memory_ : memory,
               node_budget ? own_memory_.total() : memory.total() / 2) {
    // A rule's number decides which entries collide, and so what a budget proves. It must not
    // depend on the order of the rules.
    std::map<std::string, std::size_t> numbers;
    for (const Rule& rule : rules) numbers[rule.definition()] = 0;
    for (std::size_t next = 0; auto& [definition, number] : numbers) number = next++;
    for (const Rule& rule : rules) {
      replies_.emplace_back(followers, rule, numbers[rule.definition()], table_);
    }
  }

  std::span<const BySide<LineScores>> solve_boards(
      std::span<const FollowerId> parts, std::size_t slots,
      std::span<const FollowerId> /*as_swept*/) override {
    lines_.resize(slots == 0 ? 1 : parts.size() / slots);
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      for (const Side mover : kSides)
        lines_[i][mover] = line_of(parts.subspan(i * slots, slots), mover);
    }
    return lines_;
  }

  const LineScores& solve(std::span<const FollowerId> parts, Side mover) override {
    lines_.resize(1);
    return lines_[0][mover] = line_of(parts, mover);
  }

  Score stop(std::span<const FollowerId> parts, Side side) override {
    const SpotSet board = load(parts);
    return best_->stop(board, side, UINT64_MAX).low;
  }

  bool stop_reaches(std::span<const FollowerId> parts, Side side, Score target) override {
    const SpotSet board = load(parts);
    return best_->stop_reaches(board, side, target);
  }

  Score await_reply(std::size_t rule, std::span<const FollowerId> parts, Side mover,
                    std::int32_t ambient) override {
    const SpotSet board = load(parts);
    return replies_[rule].score({*spots_, board, mover, false, ambient}, 0, UINT64_MAX).low;
  }

  [[nodiscard]] std::uint64_t positions_solved() const override {
    std::uint64_t total = 0;
    for (const BestReply& each : replies_) total += each.nodes();
    return total;
  }

  void limit_positions(std::uint64_t most) override { position_limit_ = most; }

 private:
  void start_afresh(std::span<const FollowerId> parts) {
    spots_ = std::make_unique<Spots>(followers_, parts);
    best_ = std::make_unique<BestPlay>(followers_, *spots_, table_);
    table_.reset(spots_->board_of(parts).value_or(SpotSet()).words().size());
  }

  // What is known stays, if play could have led here from the last board.
  SpotSet load(std::span<const FollowerId> parts) {
    if (!spots_ || !spots_->board_of(parts)) start_afresh(parts);
    return spots_->board_of(parts).value_or(SpotSet());
  }

  LineScores line_of(std::span<const FollowerId> parts, Side mover) {
    if (node_budget_) spots_.reset();
    const SpotSet board = load(parts);
    const std::uint64_t budget = node_budget_.value_or(UINT64_MAX);
    ProvedScores proved{best_->stop(board, mover, budget)};
    for (BestReply& reply : replies_) {
      if (node_budget_) table_.reset(board.words().size());
      const std::uint64_t allowed = position_limit_ - std::min(position_limit_, reply.nodes());
      const ScoreRange& score = proved.by_rule.emplace_back(
          reply.score({*spots_, board, mover}, proved.optimal.high, std::min(budget, allowed)));
      if (!score.is_exact() && allowed < budget) throw PastPositionLimit{};
    }
    LineScores line{proved.optimal.low};
    for (const ScoreRange& score : proved.by_rule) line.by_rule.push_back(score.low);
    if (!proved.optimal.is_exact() || !std::ranges::all_of(proved.by_rule, &ScoreRange::is_exact)) {
      line.unsolved = std::make_shared<const ProvedScores>(std::move(proved));
    }
    return line;
  }

  const Followers& followers_;
  std::optional<std::uint64_t> node_budget_;
  std::uint64_t position_limit_ = UINT64_MAX;
  MemoryBudget own_memory_;
  BoundTable table_;
  std::unique_ptr<Spots> spots_;
  std::unique_ptr<BestPlay> best_;
  std::deque<BestReply> replies_;
  std::vector<BySide<LineScores>> lines_;
};

class LineSolver final : public Solver {
 public:
  LineSolver(const Followers& followers, std::span<const Rule> rules, MemoryBudget& memory,
             std::optional<std::uint64_t> node_budget)
      : followers_(followers),
        rules_(rules.begin(), rules.end()),
        memory_(memory),
        node_budget_(node_budget) {}

  std::unique_ptr<Worker> worker() override {
    return std::make_unique<LineWorker>(followers_, rules_, memory_, node_budget_);
  }

 private:
  const Followers& followers_;
  std::vector<Rule> rules_;
  MemoryBudget& memory_;
  std::optional<std::uint64_t> node_budget_;
};

}  // namespace

std::unique_ptr<Solver> make_line_solver(const Followers& followers, std::span<const Rule> rules,
                                         MemoryBudget& memory,
                                         std::optional<std::uint64_t> node_budget) {
  return std::make_unique<LineSolver>(followers, rules, memory, node_budget);
}

std::unique_ptr<Solver> make_solver_for_board(const Followers& followers,
                                              std::span<const Rule> rules, MemoryBudget& memory) {
  return suits_line_solver(followers) ? make_line_solver(followers, rules, memory)
                                      : Solver::make(followers, rules, 2, memory);
}

std::uint64_t line_worker_bytes(const Followers& followers, std::size_t rules,
                                std::optional<std::uint64_t> node_budget) {
  constexpr std::uint64_t kBytesAFollower = 96;  // Its ranks and risks under one rule.
  return rules * followers.size() * kBytesAFollower + table_bytes_for(node_budget.value_or(0));
}

void require_room_for_lines(const Followers& followers) {
  if (has_room(followers)) return;
  throw InputError("the parts have too many followers for 'node_budget': the limit is " +
                   with_commas(Spots::kMaxSpots) + " on a board");
}

// It tells equal parts in different slots apart, which the other solver does not; and on a small
// board it gains too little by pruning to make up for that solver's speed.
bool suits_line_solver(const Followers& followers, std::size_t slots) {
  constexpr std::size_t kLeastStateBits = 24;
  constexpr std::size_t kMembersToWeigh = 100;
  std::set<FollowerId> distinct;
  for (const Followers::Member& member : followers.members()) distinct.insert(member.follower);
  if (3 * distinct.size() < 2 * slots) return false;
  const std::size_t weighed = std::min(followers.members().size(), kMembersToWeigh);
  std::size_t bits = 0;
  for (std::size_t i = 0; i < weighed; ++i) {
    bits += std::bit_width(followers.reachable_from(followers.members()[i].follower).size() - 1);
  }
  return bits * slots > kLeastStateBits * weighed && has_room(followers);
}

}  // namespace gamesweep::sums
