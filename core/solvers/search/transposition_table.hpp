#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "core/memory/budget.hpp"
#include "core/memory/prefetch.hpp"
#include "core/util/hash.hpp"

namespace gamesweep::search {

// Memory that one search after another uses as its table. Clearing it would cost more than an
// easy search, so each search has a new stamp, and takes buckets with any other as empty.
class TableMemory {
 public:
  // While it is on, each new table is the last one again, with all that it holds.
  void keep(bool is_on) { is_kept_ = is_on; }

  template <class Bucket>
  std::span<Bucket> renew(std::size_t buckets) {
    if (buckets == 0) return {};
    if (!is_kept_) ++stamp_;
    if (stamp_ == 0 || layout_ != &kLayoutOf<Bucket> || pages_.as<Bucket>().size() < buckets) {
      pages_ = {};
      pages_ = ZeroedPages(buckets * sizeof(Bucket));
      layout_ = &kLayoutOf<Bucket>;
      stamp_ = 1;
    }
    return pages_.as<Bucket>().first(buckets);
  }
  [[nodiscard]] std::uint16_t stamp() const { return stamp_; }

 private:
  template <class Bucket>
  static constexpr char kLayoutOf = 0;  // Its address stands for the type.

  ZeroedPages pages_;
  const char* layout_ = nullptr;
  std::uint16_t stamp_ = 0;
  bool is_kept_ = false;
};

// What a table holds beside a value.
struct Note {
  std::uint8_t move = 0;      // A hint only: the best move's place in the ordered list.
  std::uint8_t work : 6 = 0;  // The bits in the count of nodes that it took.
  // The true value is at least, or at most, the value; or both. An empty entry has neither.
  std::uint8_t at_least : 1 = 0;
  std::uint8_t at_most : 1 = 0;

  static Note of(bool at_least, bool at_most, std::size_t move, std::uint64_t nodes) {
    Note note{static_cast<std::uint8_t>(move)};
    note.work = std::bit_width(nodes) & 63U;
    note.at_least = at_least ? 1 : 0;
    note.at_most = at_most ? 1 : 0;
    return note;
  }
  [[nodiscard]] bool is_empty() const { return at_least == 0 && at_most == 0; }
};

// Bounds on values, by exact key. It starts empty, and what it keeps depends only on its number of
// entries and on the search. A full bucket loses the entry that took the least work.
//
// Copies are views of one table. If it is shared, any number of threads may use it: a writer holds
// the bucket's guard, and a reader that sees the guard change takes the bucket as empty.
template <class Key, class Score>
class TranspositionTable {
  static constexpr std::size_t kWays = 4;

  struct Bucket {
    std::uint64_t guard;  // The stamp, above 48 bits that count halves of writes.
    std::array<std::uint16_t, kWays> notes;
    std::array<Score, kWays> values;
    std::array<Key, kWays> keys;
  };

 public:
  static constexpr std::size_t kEntryBytes = sizeof(Bucket) / kWays;

  struct Entry {
    Score value;
    Note note;
  };

  // One key may have an entry for each tag. The tag moves it so many buckets on, so that it need
  // not be stored.
  struct Address {
    Key key{};
    std::uint64_t hash = 0;
    std::uint32_t tag = 0;
  };

  // A table with fewer buckets than `tags` does not exist.
  TranspositionTable(TableMemory& memory, std::size_t entries, std::size_t tags = 1,
                     bool is_shared = false)
      : ways_(std::min(entries, kWays)),
        buckets_(
            memory.renew<Bucket>(entries == 0 || entries / ways_ < tags ? 0 : entries / ways_)),
        stamp_(std::uint64_t{memory.stamp()} << kStampShift),
        is_shared_(is_shared) {}

  [[nodiscard]] bool exists() const { return !buckets_.empty(); }
  static Address address_of(const Key& key, std::uint32_t tag = 0) {
    return {key, hash_key(key), tag};
  }

  void prefetch(const Address& address) const {
    const auto* const bytes = reinterpret_cast<const char*>(&bucket_for(address));
    prefetch_line(bytes);
    if constexpr (sizeof(Bucket) != 64) prefetch_line(bytes + sizeof(Bucket) - 1);
  }

  [[nodiscard]] std::optional<Entry> find(const Address& address) const {
    Bucket& bucket = bucket_for(address);
    const std::uint64_t guard = std::atomic_ref(bucket.guard).load(std::memory_order_acquire);
    const std::size_t way = way_of(bucket, address.key);
    if (way == kWays || (guard & (kStampBits | 1)) != stamp_) return std::nullopt;
    const Entry entry{read(bucket.values[way]), std::bit_cast<Note>(read(bucket.notes[way]))};
    std::atomic_thread_fence(std::memory_order_acquire);
    if (read(bucket.guard) != guard || entry.note.is_empty()) return std::nullopt;
    return entry;
  }

  void store(const Address& address, Score value, Note note) const {
    Bucket& bucket = bucket_for(address);
    std::uint64_t guard = take_guard(bucket);
    if ((guard & kStampBits) != stamp_) {
      for (std::uint16_t& each : bucket.notes) write(each, std::uint16_t{0});
      guard = stamp_;
    }
    std::size_t way = way_of(bucket, address.key);
    if (const Note held = way < kWays ? note_at(bucket, way) : Note(); held.is_empty()) {
      way = cheapest_way(bucket);
    } else {
      if (bucket.values[way] == value) {
        note.at_least |= held.at_least;
        note.at_most |= held.at_most;
      }
      // A thread that comes second has had little of the work.
      if (is_shared_ && held.work > note.work) note.work = held.work;
    }
    for (std::size_t word = 0; word < address.key.size(); ++word) {
      write(bucket.keys[way][word], address.key[word]);
    }
    write(bucket.values[way], value);
    write(bucket.notes[way], std::bit_cast<std::uint16_t>(note));
    std::atomic_ref(bucket.guard).store(guard + 2, std::memory_order_release);
  }

 private:
  static constexpr int kStampShift = 48;
  static constexpr std::uint64_t kStampBits = UINT64_MAX << kStampShift;

  template <class T>
  static T read(T& cell) {
    return std::atomic_ref(cell).load(std::memory_order_relaxed);
  }
  template <class T>
  static void write(T& cell, T value) {
    std::atomic_ref(cell).store(value, std::memory_order_relaxed);
  }
  static Note note_at(const Bucket& bucket, std::size_t way) {
    return std::bit_cast<Note>(bucket.notes[way]);
  }

  [[nodiscard]] Bucket& bucket_for(const Address& address) const {
    const std::size_t place = scale_hash(address.hash, buckets_.size()) + address.tag;
    return buckets_[place < buckets_.size() ? place : place - buckets_.size()];
  }

  // Returns it as it was.
  std::uint64_t take_guard(Bucket& bucket) const {
    std::uint64_t guard = read(bucket.guard);
    if (!is_shared_) return guard;
    do {
      guard &= ~std::uint64_t{1};
    } while (!std::atomic_ref(bucket.guard)
                  .compare_exchange_weak(guard, guard + 1, std::memory_order_acquire));
    std::atomic_thread_fence(std::memory_order_release);
    return guard;
  }

  // The first way with the key, or kWays. Ways fill in order, so an empty one, whose key is stale,
  // hides no other. There is no early exit: where one would come is too hard to predict.
  static std::size_t way_of(Bucket& bucket, const Key& key) {
    unsigned matches = 1U << kWays;
    for (std::size_t way = 0; way < kWays; ++way) {
      std::uint64_t difference = 0;
      for (std::size_t word = 0; word < key.size(); ++word) {
        difference |= read(bucket.keys[way][word]) ^ key[word];
      }
      matches |= (difference == 0 ? 1U : 0U) << way;
    }
    return static_cast<std::size_t>(std::countr_zero(matches));
  }

  [[nodiscard]] std::size_t cheapest_way(const Bucket& bucket) const {
    std::size_t cheapest = SIZE_MAX;  // The cost of giving an entry up, and then its way.
    for (std::size_t way = 0; way < ways_; ++way) {
      const Note note = note_at(bucket, way);
      cheapest = std::min(cheapest, (note.is_empty() ? 0U : note.work + 1U) * kWays + way);
    }
    return cheapest % kWays;
  }

  std::size_t ways_;  // Those in use: fewer than kWays only in a table of one short bucket.
  std::span<Bucket> buckets_;
  std::uint64_t stamp_;
  bool is_shared_;
};

}  // namespace gamesweep::search
