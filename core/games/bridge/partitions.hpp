#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/games/bridge/double_dummy.hpp"
#include "core/memory/hash_map.hpp"

namespace gamesweep::games::bridge {

// Bounds on North and South's tricks, each for a whole class of positions: those with one shape,
// and the same owners of each suit's top few cards. When it is full, it forgets everything.
class Partitions {
 public:
  using Owners = std::array<std::uint32_t, kSuits>;  // As `owners_of` gives them.

  struct Class {
    Owners mask;  // Of the cards that matter.
    Owners owners;

    [[nodiscard]] bool holds(const Owners& position) const {
      std::uint32_t difference = 0;
      for (Suit suit = 0; suit < kSuits; ++suit)
        difference |= (position[suit] & mask[suit]) ^ owners[suit];
      return difference == 0;
    }
    bool operator==(const Class&) const = default;
  };

  struct Tricks {
    std::int8_t least = 0;
    std::int8_t most = kRanks;
  };

  struct Found {
    const Class* members = nullptr;  // Null when nothing settles the question.
    bool makes = false;
    Cards lead = 0;  // The last that succeeded with this shape.
  };

  // A shape has the length of each suit in each hand, and the leader.
  [[nodiscard]] Found find(std::uint64_t shape, const Owners& position, int target) const {
    const auto entry = lists_.find(shape);
    if (entry == lists_.end()) return {};
    for (std::uint32_t next = entry->second.first; next != kNone; next = blocks_[next].next) {
      const Block& block = blocks_[next];
      for (std::size_t i = block.size; i-- > 0;) {
        if (!block.classes[i].holds(position)) continue;
        if (block.tricks[i].least >= target) return {&block.classes[i], true};
        if (block.tricks[i].most < target) return {&block.classes[i], false};
      }
    }
    return {.lead = only(entry->second.lead)};
  }

  void add(std::uint64_t shape, const Class& members, Tricks tricks, const Card* lead) {
    if (blocks_.size() == kMostBlocks) {
      blocks_.clear();
      lists_.clear();
    }
    List& list = lists_[shape];
    if (lead != nullptr) list.lead = *lead;
    if (list.first == kNone || blocks_[list.first].size == kInBlock) {
      blocks_.emplace_back().next = list.first;
      list.first = static_cast<std::uint32_t>(blocks_.size() - 1);
    }
    Block& block = blocks_[list.first];
    block.classes[block.size] = members;
    block.tricks[block.size++] = tricks;
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  static constexpr std::size_t kInBlock = 4;

  struct Block {
    std::uint32_t next = kNone;
    std::uint32_t size = 0;
    std::array<Tricks, kInBlock> tricks;
    std::array<Class, kInBlock> classes;
  };
  struct List {
    std::uint32_t first = kNone;
    Card lead = kRanks;  // No card.
  };

  // The rest is for the map, and for growing.
  static constexpr std::size_t kMostBlocks = 1 << 18;
  static_assert(kMostBlocks * sizeof(Block) < kDoubleDummyBytes / 5 * 3);

  HashMap<std::uint64_t, List> lists_;
  std::vector<Block> blocks_;
};

}  // namespace gamesweep::games::bridge
