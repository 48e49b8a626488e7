#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "core/base/key_map.hpp"
#include "core/base/memory.hpp"

namespace gamesweep::search {

// Memory that one search after another uses as its table. Clearing it would cost more than an
// easy search, so each search has a new stamp, and takes entries with any other as empty.
class TableMemory {
 public:
  template <class Entry>
  std::span<Entry> renew(std::size_t entries) {
    if (entries == 0) return {};
    if (++stamp_ == 0 || layout_ != &kLayoutOf<Entry> || pages_.as<Entry>().size() < entries) {
      pages_ = {};
      pages_ = ZeroedPages(entries * sizeof(Entry));
      layout_ = &kLayoutOf<Entry>;
      stamp_ = 1;
    }
    return pages_.as<Entry>().first(entries);
  }
  [[nodiscard]] std::uint16_t stamp() const { return stamp_; }

 private:
  template <class Entry>
  static constexpr char kLayoutOf = 0;  // Its address stands for the type.

  ZeroedPages pages_;
  const char* layout_ = nullptr;
  std::uint16_t stamp_ = 0;
};

// Bounds on values, by exact key. It starts empty, and what it keeps depends only on its number of
// entries and on the search. A full bucket loses the entry that took the least work.
template <class Key, class Score>
class TranspositionTable {
 public:
  struct Entry {
    Key key;
    Score value;
    std::uint16_t stamp;
    std::uint8_t move;  // A hint only: the best move's place in the ordered list.
    std::uint8_t work : 6;
    std::uint8_t at_least : 1;  // The true value is at least, or at most, `value`; or both.
    std::uint8_t at_most : 1;
  };

  TranspositionTable(TableMemory& memory, std::size_t entries)
      : entries_(memory.renew<Entry>(entries)),
        ways_(std::min<std::size_t>(entries, 4)),
        buckets_(entries == 0 ? 0 : entries / ways_),
        stamp_(memory.stamp()) {}

  [[nodiscard]] bool exists() const { return buckets_ != 0; }
  void prefetch(const Key& key) const { __builtin_prefetch(bucket_for(key).data()); }

  [[nodiscard]] const Entry* find(const Key& key) const {
    for (const Entry& entry : bucket_for(key)) {
      if (entry.stamp != stamp_) break;
      if (entry.key == key) return &entry;
    }
    return nullptr;
  }

  void store(const Key& key, Score value, bool at_least, bool at_most, std::size_t move,
             std::uint64_t nodes) {
    const std::span<Entry> bucket = bucket_for(key);
    Entry* chosen = bucket.data();
    for (Entry& entry : bucket) {
      if (entry.stamp != stamp_ || entry.key == key) {
        chosen = &entry;
        break;
      }
      if (entry.work < chosen->work) chosen = &entry;
    }
    if (chosen->stamp == stamp_ && chosen->key == key && chosen->value == value) {
      at_least = at_least || chosen->at_least != 0;
      at_most = at_most || chosen->at_most != 0;
    }
    chosen->key = key;
    chosen->value = value;
    chosen->stamp = stamp_;
    chosen->move = static_cast<std::uint8_t>(move);
    chosen->work = std::bit_width(nodes) & 63U;
    chosen->at_least = at_least ? 1 : 0;
    chosen->at_most = at_most ? 1 : 0;
  }

 private:
  [[nodiscard]] std::span<Entry> bucket_for(const Key& key) const {
    return entries_.subspan(scale_hash(hash_key(key), buckets_) * ways_, ways_);
  }

  std::span<Entry> entries_;
  std::size_t ways_;
  std::size_t buckets_;
  std::uint16_t stamp_;
};

}  // namespace gamesweep::search
