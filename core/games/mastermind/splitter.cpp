#include "core/games/mastermind/splitter.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace gamesweep::mastermind {
namespace {

// The most secrets that a lane can count.
constexpr std::size_t kBatch = 255;
// Answers are counted this many at a time, which keeps several vector units busy.
constexpr std::size_t kAnswersAtOnce = 5;

// A comparison of these gives all ones, which is -1, in the lanes where it holds. None is passed by
// value, since how that is done depends on the instruction set.
using AllLanes = std::uint8_t __attribute__((vector_size(kLanes)));
using HalfTheLanes = std::uint8_t __attribute__((vector_size(kLanes / 2)));

// What each bit of a secret adds to its marks: those of `placed`, then those of `copies`.
template <class Vector>
using Worth = std::array<Vector, 2 * kMaxFeatures>;

template <class Vector>
[[gnu::always_inline]] inline void weigh(const Codes& codes, const GuessBlock& guesses,
                                         std::size_t first, Worth<Vector>& worth) {
  const std::size_t pegs = codes.pegs();
  const std::size_t colours = codes.colours();
  Vector this_colour{};
  for (std::size_t colour = 0; colour < colours; ++colour, this_colour += 1) {
    Vector copies{};
    for (std::size_t peg = 0; peg < pegs; ++peg) {
      Vector guess;
      std::memcpy(&guess, &guesses[peg][first], sizeof guess);
      const Vector here = guess == this_colour;
      worth[codes.placed_bit(peg, colour)] = here & Codes::kBlackMark;
      copies -= here;
    }
    Vector earlier{};
    for (std::size_t copy = 0; copy < pegs; ++copy, earlier += 1)
      worth[kMaxFeatures + codes.copy_bit(colour, copy)] = (copies > earlier) & 1;
  }
}

// How often each lane of `marks` holds each of `answers`.
template <class Vector>
[[gnu::always_inline]] inline void tally(std::span<const Vector> marks,
                                         std::span<const std::uint8_t> answers, Vector* counts) {
  for (std::size_t done = 0; done < answers.size(); done += kAnswersAtOnce) {
    std::array<Vector, kAnswersAtOnce> wanted{};
    for (std::size_t i = 0; i < kAnswersAtOnce; ++i)
      wanted[i] += answers[std::min(done + i, answers.size() - 1)];
    std::array<Vector, kAnswersAtOnce> found{};
    for (const Vector& mark : marks) {
      for (std::size_t i = 0; i < kAnswersAtOnce; ++i) found[i] -= mark == wanted[i];
    }
    for (std::size_t i = 0; i < kAnswersAtOnce; ++i) counts[done + i] = found[i];
  }
}

}  // namespace

Splitter::Splitter(const Codes& codes, std::span<const Code> secrets, bool uses_avx2)
    : codes_(codes), uses_avx2_(uses_avx2), count_(secrets.size()) {
  bits_.reserve(2 * codes.pegs() * count_);
  for (Code rest : secrets) {
    for (; rest.placed != 0; rest.placed &= rest.placed - 1, rest.copies &= rest.copies - 1) {
      bits_.push_back(static_cast<std::uint8_t>(std::countr_zero(rest.placed)));
      bits_.push_back(static_cast<std::uint8_t>(std::countr_zero(rest.copies) + int{kMaxFeatures}));
    }
  }
}

template <class Vector>
[[gnu::always_inline]] inline void Splitter::split_lanes(const GuessBlock& guesses,
                                                         std::size_t first) {
  Worth<Vector> worth;
  weigh(codes_, guesses, first, worth);
  const std::size_t pegs = codes_.pegs();
  const std::span<const std::uint8_t> answers = codes_.marks();
  std::array<Vector, kBatch> marks;
  std::array<Vector, kMaxAnswers + kAnswersAtOnce> counts;
  std::array<Vector, kMaxAnswers> most;  // In any one batch.
  const std::uint8_t* bits = bits_.data();
  for (std::size_t done = 0; done < count_; done += kBatch) {
    const std::span batch(marks.data(), std::min(kBatch, count_ - done));
    for (Vector& mark : batch) {
      Vector sum{};
      for (std::size_t peg = 0; peg < pegs; ++peg, bits += 2)
        sum += worth[bits[0]] + worth[bits[1]];
      mark = sum;
    }
    tally<Vector>(batch, answers, counts.data());
    for (std::size_t answer = 0; answer < answers.size(); ++answer) {
      const Vector& count = counts[answer];
      if (done == 0) most[answer] = count;
      most[answer] = count > most[answer] ? count : most[answer];
      std::memcpy(&splits_.latest[answer][first], &count, sizeof count);
      if (done + kBatch >= count_) continue;
      for (std::size_t lane = 0; lane < sizeof count; ++lane)
        splits_.earlier[answer][first + lane] += count[lane];
    }
  }
  Vector parts{};
  Vector largest{};
  for (const Vector& size : std::span(most).first(answers.size())) {
    parts -= size != 0;
    largest = size > largest ? size : largest;
  }
  std::memcpy(&splits_.parts[first], &parts, sizeof parts);
  std::memcpy(&splits_.largest[first], &largest, sizeof largest);
}

GAMESWEEP_ONLY_FOR_AVX2 void Splitter::split_at_once(const GuessBlock& guesses) {
  split_lanes<AllLanes>(guesses, 0);
}

const Splits& Splitter::split(const GuessBlock& guesses) {
  if (count_ > kBatch) std::fill_n(splits_.earlier.begin(), codes_.answer_count(), Splits::Sizes{});
  if (uses_avx2_) {
    split_at_once(guesses);
  } else {
    for (const std::size_t first : {std::size_t{0}, kLanes / 2})
      split_lanes<HalfTheLanes>(guesses, first);
  }
  return splits_;
}

}  // namespace gamesweep::mastermind
