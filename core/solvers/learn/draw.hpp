#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/util/hash.hpp"

namespace gamesweep::learn {

// What to draw from a table's unfinished positions, for each of some seeds.
struct Sampling {
  std::vector<std::uint64_t> seeds;
  std::size_t training = 0;
  std::size_t held_out = 0;
};

// Two seeded samples that share no position. A hash of each position keeps one in five out of
// training, and puts both sorts in order. So a smaller sample is the start of a larger.
template <class Position>
class Draw {
 public:
  using Sample = std::vector<std::pair<std::uint64_t, Position>>;

  Draw(const Sampling& sampling, std::uint64_t seed) : sampling_(sampling), seed_(seed) {}

  // `name` is the same for positions that are to count as one.
  void offer(std::uint64_t name, const Position& position) {
    const std::uint64_t hash = hash_combine(hash_combine(seed_, 0), name);
    const bool is_held_out = hash % 5 == 0;
    Sample& sample = is_held_out ? held_out_ : training_;
    const std::size_t wanted = is_held_out ? sampling_.held_out : sampling_.training;
    std::uint64_t& bar = is_held_out ? held_out_bar_ : training_bar_;
    if (hash > bar || wanted == 0) return;
    sample.emplace_back(hash, position);
    if (sample.size() < 2 * wanted) return;
    if (trimmed(sample, wanted).size() == wanted) bar = sample.back().first;
  }

  const Sample& training() { return trimmed(training_, sampling_.training); }
  const Sample& held_out() { return trimmed(held_out_, sampling_.held_out); }

 private:
  static const Sample& trimmed(Sample& sample, std::size_t wanted) {
    std::ranges::stable_sort(sample, {}, &Sample::value_type::first);
    const auto repeats = std::ranges::unique(sample, {}, &Sample::value_type::first);
    sample.resize(std::min(wanted, sample.size() - repeats.size()));
    return sample;
  }

  const Sampling& sampling_;
  std::uint64_t seed_;
  Sample training_;
  Sample held_out_;
  std::uint64_t training_bar_ = UINT64_MAX;
  std::uint64_t held_out_bar_ = UINT64_MAX;
};

}  // namespace gamesweep::learn
