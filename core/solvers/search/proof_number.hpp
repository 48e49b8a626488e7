#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/solvers/search/foresight.hpp"
#include "core/solvers/search/tally.hpp"

namespace gamesweep::search {

// Depth-first proof-number search (Nagai 2002), with Pawlewicz and Lew's wider thresholds. It asks
// whether the mover wins, and if not, whether the mover at least draws.
//
// Transpositions make the numbers count some positions twice. That only misleads the choice of
// move: sums stop short of infinity, so nothing is taken as decided until the rules have decided
// it. A position on the stack keeps its children's numbers, so no table is too small for it to end.
template <Ruleset G>
class ProofNumber {
  using Position = typename G::Position;
  using Table = TranspositionTable<typename G::Key, std::uint64_t>;
  static constexpr std::uint32_t kInfinite = UINT32_MAX;

  // The fewest positions that would show that the mover reaches the aim, and that the mover fails.
  struct Numbers {
    std::uint32_t proof = 1;
    std::uint32_t disproof = 1;

    [[nodiscard]] Numbers for_other_player(bool is_other) const {
      return is_other ? Numbers{disproof, proof} : *this;
    }
  };
  static constexpr Numbers kProved{0, kInfinite};
  static constexpr Numbers kDisproved{kInfinite, 0};

 public:
  static constexpr std::size_t kEntryBytes = Table::kEntryBytes;

  ProofNumber(const G& game, const Settings& settings, TableMemory& memory, Tally& tally)
      : sight_(game, settings, {}),
        table_(memory, HasHistory<G> ? 0 : settings.table, 2),
        tally_(tally),
        pacer_(settings.node_budget, tally) {}

  Result solve(const Position& root) {
    for (const std::uint32_t aim : {1U, 0U}) {
      const std::optional<bool> reaches = decide(root, aim);
      if (!reaches) return {.effort = effort_};
      if (*reaches) return {aim, root_move_, effort_};
      tally_.at_most(std::int64_t{aim} - 1);
      effort_.re_searches = 1;
    }
    return {-1, root_move_, effort_};
  }

 private:
  // The tag of its address is the least outcome that its mover aims for: 0 or 1.
  struct Child {
    Position position{};
    typename Table::Address address{};
    bool again = false;
    Numbers numbers;  // For the player who moved to it.
  };

  struct Frame {
    typename Table::Address address{};
    Numbers limits;  // It is left when either number reaches its limit.
    std::size_t first_child = 0;
    std::size_t current = 0;
    std::uint64_t nodes_before = 0;
  };

  std::optional<bool> decide(const Position& root, std::uint32_t aim) {
    std::optional<Numbers> found =
        enter(root, Table::address_of(sight_.key_of(root), aim), {kInfinite, kInfinite});
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (found) {
        Child& child = children_[frame.current];
        child.numbers = found->for_other_player(!child.again);
      }
      std::uint32_t second = kInfinite;
      const Numbers own = sum_up(frame, second);
      if (own.proof >= frame.limits.proof || own.disproof >= frame.limits.disproof) {
        if (frames_.size() == 1) name_root_move(root, own.proof == 0 ? frame.current : 0);
        found = leave(own);
        continue;
      }
      if (pacer_.is_due(effort_.nodes) && !pacer_.goes_on(effort_.nodes)) return std::nullopt;
      const Child child = children_[frame.current];
      Numbers limits{static_cast<std::uint32_t>(std::min<std::uint64_t>(
                         frame.limits.proof, std::uint64_t{second} + second / 4 + 1)),
                     kInfinite};
      if (frame.limits.disproof != kInfinite) {
        limits.disproof = frame.limits.disproof - own.disproof + child.numbers.disproof;
      }
      found = enter(child.position, child.address, limits.for_other_player(!child.again));
    }
    return found->proof == 0;
  }

  // Makes current the child that is easiest to prove, and gives the next easiest's number.
  Numbers sum_up(Frame& frame, std::uint32_t& second) const {
    std::uint32_t least = kInfinite;
    std::uint64_t sum = 0;
    frame.current = frame.first_child;
    for (std::size_t index = frame.first_child; index < children_.size(); ++index) {
      const Numbers numbers = children_[index].numbers;
      second = std::min(second, std::max(least, numbers.proof));
      if (numbers.proof < least) frame.current = index;
      least = std::min(least, numbers.proof);
      sum += numbers.disproof;
    }
    if (least == 0) return kProved;
    return {least, static_cast<std::uint32_t>(std::min<std::uint64_t>(sum, kInfinite - 1))};
  }

  // Empty when the position has gone on the stack.
  std::optional<Numbers> enter(const Position& position, const typename Table::Address& address,
                               Numbers limits) {
    ++effort_.nodes;
    effort_.plies = std::max(effort_.plies, frames_.size());
    sight_.list_moves(position, moves_);
    if (moves_.empty()) {
      ++effort_.leaves;
      const bool reaches = sight_.game().final_score(position) >= static_cast<int>(address.tag);
      return reaches ? kProved : kDisproved;
    }
    frames_.push_back({address, limits, children_.size(), 0, effort_.nodes});
    for (const auto& move : moves_) {
      const auto step = sight_.game().play(position, move);
      Child& child = children_.emplace_back(Child{step.next, {}, step.again});
      if (table_.exists()) child.address = Table::address_of(sight_.key_of(step.next));
      child.address.tag = step.again ? address.tag : 1 - address.tag;
      if (table_.exists()) table_.prefetch(child.address);
    }
    for (Child& child : std::span(children_).subspan(frames_.back().first_child)) {
      child.numbers = first_numbers(child).for_other_player(!child.again);
    }
    return std::nullopt;
  }

  Numbers first_numbers(const Child& child) {
    const auto known = sight_.bounds(child.position, 0);
    const auto aim = static_cast<int>(child.address.tag);
    if (known.low >= aim || known.high < aim) {
      ++effort_.leaves;
      return known.low >= aim ? kProved : kDisproved;
    }
    if (!table_.exists()) return {};
    ++effort_.probes;
    const auto entry = table_.find(child.address);
    effort_.hits += entry ? 1U : 0U;
    return entry ? std::bit_cast<Numbers>(entry->value) : Numbers();
  }

  Numbers leave(Numbers own) {
    const Frame& frame = frames_.back();
    if (table_.exists()) {
      // What is decided is worth more than a guess that took the same work.
      const std::uint64_t worth =
          (effort_.nodes - frame.nodes_before + 1) * (own.proof == 0 || own.disproof == 0 ? 4 : 1);
      table_.store(frame.address, std::bit_cast<std::uint64_t>(own),
                   Note::of(true, true, 0, worth));
    }
    children_.resize(frame.first_child);
    frames_.pop_back();
    return own;
  }

  void name_root_move(const Position& root, std::size_t index) {
    sight_.list_moves(root, moves_);
    root_move_ = natural_index(sight_.game(), root, moves_[index]);
  }

  Foresight<G> sight_;
  Table table_;
  Tally& tally_;
  Pacer pacer_;
  std::vector<Frame> frames_;
  std::vector<Child> children_;
  typename G::Moves moves_;
  std::optional<std::uint32_t> root_move_;
  Effort effort_;
};

}  // namespace gamesweep::search
