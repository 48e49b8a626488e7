#pragma once

#include <vector>

#include "core/sums/choice/rule_group.hpp"
#include "core/sums/packed/sliced/block.hpp"

namespace gamesweep::sums::sliced {

// The strategies that Candidates can apply.
enum class Naming : std::uint8_t { hottest, sentestrat, thermostrat, any_live_part };

inline std::optional<Naming> naming_of(Strategy strategy) {
  const std::string_view name = facts_of(strategy).name;
  if (name == Hottest::kName) return Naming::hottest;
  if (name == Sentestrat::kName) return Naming::sentestrat;
  if (name == Thermostrat::kName) return Naming::thermostrat;
  return strategy == kAnyLivePart ? std::optional(Naming::any_live_part) : std::nullopt;
}

// Those that the strategy can return. Sentestrat's are in the places of their levels.
inline std::vector<Score> taxes_of(Naming naming, const Followers& followers) {
  if (naming == Naming::thermostrat) return bending_taxes(followers);
  if (naming != Naming::sentestrat) return {kOwnTemperature};
  std::vector<Score> taxes;
  for (std::int32_t level = 0; std::cmp_less(level, followers.level_count()); ++level)
    taxes.push_back(followers.temperature_at(level));
  return taxes;
}

// Does the work of a strategy's `apply` for one mover.
template <std::size_t Size>
class Candidates {
 public:
  Candidates(const Followers& followers, Naming naming, Side mover) : naming_(naming) {
    first_as_hot_.set(0, 1);
    for (FollowerId id = 1; id < followers.size(); ++id) {
      first_as_hot_.set(id, followers[id].first_as_hot);
      levels_.set(id, followers[id].level);
    }
    if (naming != Naming::thermostrat) return;
    for (const Score tax : taxes_of(naming, followers)) {
      Walls& walls = walls_.emplace_back();
      for (FollowerId id = 1; id < followers.size(); ++id) {
        if (followers[id].temperature < tax) continue;
        const Score theirs = followers[id].wall(other(mover), tax);
        walls.theirs.set(id, theirs);
        walls.widths.set(id, 1 + theirs + followers[id].wall(mover, tax));
      }
    }
  }

  // Sets the masks of the named slots, and returns each board's place among the taxes.
  GAMESWEEP_AVX2_INLINE Bytes name(const Block& block, BySlot& named) const {
    switch (naming_) {
      case Naming::sentestrat:
        return answer_sente(block, named);
      case Naming::thermostrat:
        return name_widest(block, named);
      case Naming::hottest:
        name_from(block, first_as_hot_[block.hottest()], named);
        break;
      case Naming::any_live_part:
        name_from(block, all(1), named);
    }
    return Bytes{};
  }

 private:
  // Under one tax.
  struct Walls {
    ByteTable<Size> theirs;
    ByteTable<Size> widths;  // One too many; but 0 for a part that is cooler than the tax.
  };

  GAMESWEEP_AVX2_INLINE static void name_from(const Block& block, Bytes least, BySlot& named) {
    for (std::size_t slot = 0; slot < block.slots(); ++slot)
      named[slot] = at_least(block[slot], least);
  }

  GAMESWEEP_AVX2_INLINE Bytes answer_sente(const Block& block, BySlot& named) const {
    const Bytes top = block.hottest();
    const Bytes ambient = lesser(block.ambient(), levels_[top]);
    const Bytes is_gote = at_least(ambient, levels_[block.local_part()]);
    name_from(block, first_as_hot_[top], named);
    for (std::size_t slot = 0; slot < block.slots(); ++slot)
      named[slot] = either(is_gote, named[slot], block.is_local(slot));
    return ambient;
  }

  // At the top temperature the guarantee is zero, so one that is less need not be exact.
  GAMESWEEP_ONLY_FOR_AVX2 Bytes name_widest(const Block& block, BySlot& named) const {
    Bytes best{};
    Bytes best_tax{};
    BySlot widths;
    for (std::size_t slot = 0; slot < block.slots(); ++slot) named[slot] = Bytes{};
    for (std::size_t tax = 0; tax < walls_.size(); ++tax) {
      Bytes conceded{};
      Bytes widest{};
      for (std::size_t slot = 0; slot < block.slots(); ++slot) {
        conceded = capped_sum(conceded, walls_[tax].theirs[block[slot]]);
        widths[slot] = walls_[tax].widths[block[slot]];
        widest = greater(widest, widths[slot]);
      }
      if (boards_with(widest) == 0) break;
      const Bytes guarantee = excess_over(widest, conceded);
      const Bytes is_no_better = at_least(best, guarantee);
      best = greater(best, guarantee);
      best_tax = either(is_no_better, best_tax, all(tax));
      for (std::size_t slot = 0; slot < block.slots(); ++slot)
        named[slot] = either(is_no_better, named[slot], equal(widths[slot], widest));
    }
    return best_tax;
  }

  Naming naming_;
  ByteTable<Size> first_as_hot_;  // A number's is 1, so that an empty board names nothing.
  ByteTable<Size> levels_;
  std::vector<Walls> walls_;
};

}  // namespace gamesweep::sums::sliced
