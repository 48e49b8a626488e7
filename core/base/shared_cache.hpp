#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <type_traits>

#include "core/base/hash.hpp"
#include "core/base/memory.hpp"

namespace gamesweep {

// A map that threads share without locks. It grows until its quota or the budget stops it, and
// then forgets its oldest entries. It may drop any entry, but never returns a wrong one: keys are
// compared whole, and a bucket's version tells a reader when a writer got in between.
template <std::size_t KeyWords, class Mapped>
class SharedCache {
  static_assert(std::is_trivially_copyable_v<Mapped> && sizeof(Mapped) % 8 == 0);

  using Word = std::uint64_t;
  static constexpr std::size_t kMappedWords = sizeof(Mapped) / 8;
  using MappedWords = std::array<Word, kMappedWords>;
  // A version, the keys, then the values. Entries of two or three words fill two cache lines.
  static constexpr std::size_t kWays = KeyWords + kMappedWords == 2 ? 7 : 5;
  static constexpr std::size_t kBucketWords = (1 + kWays * (KeyWords + kMappedWords) + 7) / 8 * 8;
  static constexpr std::size_t kBucketBytes = 8 * kBucketWords;
  static constexpr std::uint64_t kLeastBytes = 256 * kBucketBytes;
  class Buckets;
  class Table;

 public:
  // The first word of a key must not be zero.
  using Key = std::array<Word, KeyWords>;

  // The bytes in which `entries` fit with few collisions.
  static constexpr std::uint64_t bytes_for(std::uint64_t entries) {
    return entries * 2 / kWays * kBucketBytes;
  }

  SharedCache(MemoryBudget& budget, std::uint64_t quota, std::uint64_t expected_entries)
      : budget_(budget),
        quota_(quota),
        current_(std::make_shared<Table>(budget, size_for(bytes_for(expected_entries)))) {}

  // One thread's way in.
  class Handle {
   public:
    explicit Handle(SharedCache& cache) : cache_(cache) { use(cache.current()); }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { table_->stored += uncounted_; }

    void prefetch(const Key& key) const {
      const Word* bucket = buckets_.bucket_for(key);
      __builtin_prefetch(bucket);
      __builtin_prefetch(bucket + 8);
    }

    bool find(const Key& key, Mapped& found) const {
      MappedWords words;
      if (!buckets_.find(key, words)) return false;
      found = std::bit_cast<Mapped>(words);
      return true;
    }

    void store(const Key& key, const Mapped& mapped) {
      constexpr std::uint64_t kBatch = 256;  // Keeps the shared counter off the hot path.
      if (!buckets_.store(key, std::bit_cast<MappedWords>(mapped)) || ++uncounted_ < kBatch) return;
      const std::uint64_t stored = table_->stored += uncounted_;
      uncounted_ = 0;
      if (stored >= table_->grow_at) use(cache_.grown(table_));
    }

   private:
    void use(std::shared_ptr<Table> table) {
      table_ = std::move(table);
      buckets_ = table_->buckets;
    }

    SharedCache& cache_;
    std::shared_ptr<Table> table_;
    Buckets buckets_;
    std::uint64_t uncounted_ = 0;
  };

 private:
  class Buckets {
   public:
    Buckets() = default;
    explicit Buckets(std::span<Word> words)
        : words_(words.data()), count_(words.size() / kBucketWords) {}

    [[nodiscard]] std::size_t count() const { return count_; }

    [[nodiscard]] Word* bucket_for(const Key& key) const {
      return words_ + scale_hash(hash_key(key), count_) * kBucketWords;
    }

    bool find(const Key& key, MappedWords& mapped) const {
      Word* bucket = bucket_for(key);
      const Word version = std::atomic_ref(*bucket).load(std::memory_order_acquire);
      const std::size_t way = way_of(bucket, key);
      if (way == kWays) return false;
      load(mapped_at(bucket, way), mapped);
      return unchanged(bucket, version);
    }

    // Returns whether the key is new. The version is odd during a write, counts writes from bit 4
    // up, and holds the next way to replace in bits 1 to 3.
    bool store(const Key& key, const MappedWords& mapped) const {
      Word* bucket = bucket_for(key);
      const std::atomic_ref lock(*bucket);
      Word version = lock.load(std::memory_order_relaxed) & ~Word{1};
      if (!lock.compare_exchange_strong(version, version | 1, std::memory_order_acquire)) {
        return false;
      }
      std::size_t way = way_of(bucket, key);
      const bool is_new = way == kWays;
      if (is_new) {
        way = (version >> 1) & 7;
        version = (version & ~Word{15}) | (way + 1 == kWays ? 0 : way + 1) << 1;
        save(key_at(bucket, way), key);
      }
      save(mapped_at(bucket, way), mapped);
      lock.store(version + 16, std::memory_order_release);
      return is_new;
    }

    void copy_bucket(std::size_t index, const Buckets& target) const {
      Word* bucket = words_ + index * kBucketWords;
      const Word version = std::atomic_ref(*bucket).load(std::memory_order_acquire);
      for (std::size_t way = 0; way < kWays; ++way) {
        Key key;
        MappedWords mapped;
        load(key_at(bucket, way), key);
        load(mapped_at(bucket, way), mapped);
        if (key[0] == 0 || !unchanged(bucket, version)) return;
        target.store(key, mapped);
      }
    }

   private:
    static Word* key_at(Word* bucket, std::size_t way) { return bucket + 1 + way * KeyWords; }
    static Word* mapped_at(Word* bucket, std::size_t way) {
      return key_at(bucket, kWays) + way * kMappedWords;
    }
    static bool unchanged(Word* bucket, Word version) {
      return version % 2 == 0 &&
             std::atomic_ref(*bucket).load(std::memory_order_relaxed) == version;
    }
    // Acquire and release keep these between the two looks at the version.
    template <std::size_t Count>
    static void load(Word* from, std::array<Word, Count>& to) {
      for (std::size_t i = 0; i < Count; ++i) {
        to[i] = std::atomic_ref(from[i]).load(std::memory_order_acquire);
      }
    }
    template <std::size_t Count>
    static void save(Word* to, const std::array<Word, Count>& from) {
      for (std::size_t i = 0; i < Count; ++i) {
        std::atomic_ref(to[i]).store(from[i], std::memory_order_release);
      }
    }
    // kWays when the key is absent. It has no early exit, which would be mispredicted.
    static std::size_t way_of(Word* bucket, const Key& key) {
      unsigned matches = 1U << kWays;
#pragma GCC unroll 8
      for (std::size_t way = 0; way < kWays; ++way) {
        Key held;
        load(key_at(bucket, way), held);
        Word difference = 0;
        for (std::size_t i = 0; i < KeyWords; ++i) difference |= held[i] ^ key[i];
        matches |= static_cast<unsigned>(difference == 0) << way;
      }
      return static_cast<std::size_t>(std::countr_zero(matches));
    }

    Word* words_ = nullptr;
    std::size_t count_ = 0;
  };

  class Table {
   public:
    Table(MemoryBudget& budget, std::uint64_t wanted)
        : lease(budget, wanted, kLeastBytes),
          pages(lease.bytes()),
          buckets(pages.as<Word>()),
          grow_at(buckets.count() * kWays * 5 / 8) {}

    MemoryLease lease;
    ZeroedPages pages;
    Buckets buckets;
    std::atomic<std::uint64_t> stored = 0;
    std::atomic<std::uint64_t> grow_at;
    std::atomic<std::size_t> copying_started = 0;
    std::atomic<std::size_t> copying_done = 0;
  };

  // Growing holds two tables at once, so a cache that nears its quota takes all of it.
  [[nodiscard]] std::uint64_t size_for(std::uint64_t bytes) const {
    return bytes > quota_ / 4 ? quota_ : bytes;
  }

  std::shared_ptr<Table> current() {
    const std::scoped_lock lock(mutex_);
    return current_;
  }

  // The table that succeeds `full`. Every thread that arrives helps to fill it.
  std::shared_ptr<Table> grown(const std::shared_ptr<Table>& full) {
    std::shared_ptr<Table> next;
    {
      const std::scoped_lock lock(mutex_);
      if (current_ == full) {
        const std::uint64_t bytes = full->lease.bytes();
        const std::uint64_t wanted = size_for(bytes * (bytes < (32U << 20) ? 4 : 2));
        if (std::min(wanted, budget_.available()) < bytes * 3 / 2) {
          full->grow_at = full->stored + full->buckets.count();
          return full;
        }
        current_ = std::make_shared<Table>(budget_, wanted);
        current_->stored = std::min<std::uint64_t>(full->stored, full->buckets.count() * kWays);
      }
      next = current_;
    }
    constexpr std::size_t kChunk = 4096;
    const std::size_t count = full->buckets.count();
    while (true) {
      const std::size_t first = full->copying_started.fetch_add(kChunk);
      if (first >= count) break;
      const std::size_t last = std::min(count, first + kChunk);
      for (std::size_t i = first; i < last; ++i) full->buckets.copy_bucket(i, next->buckets);
      full->copying_done += last - first;
    }
    while (full->copying_done < count) std::this_thread::yield();
    return next;
  }

  MemoryBudget& budget_;
  std::uint64_t quota_;
  std::mutex mutex_;
  std::shared_ptr<Table> current_;
};

}  // namespace gamesweep
