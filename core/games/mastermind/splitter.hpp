#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/games/mastermind/codes.hpp"
#include "core/util/dispatch.hpp"

namespace gamesweep::mastermind {

// A guess in each lane: one vector register of AVX2, or two of SSE2 or NEON.
inline constexpr std::size_t kLanes = 32;
using Bytes = std::array<std::uint8_t, kLanes>;

// By peg: its colour in each guess.
using GuessBlock = std::array<Bytes, kMaxPegs>;

// How each guess of a block splits the secrets.
struct Splits {
  using Sizes = std::array<std::uint32_t, kLanes>;

  [[nodiscard]] std::size_t size(std::size_t answer, std::size_t lane) const {
    return earlier[answer][lane] + latest[answer][lane];
  }

  // Secrets are counted in batches that a byte can hold. By answer: the last batch, and the others.
  std::array<Bytes, kMaxAnswers> latest;
  std::array<Sizes, kMaxAnswers> earlier{};
  Bytes parts;    // How many are not empty.
  Bytes largest;  // No more than the largest size, and the same for up to 255 secrets.
};

// Scores a block of guesses at a time against one set of secrets.
class Splitter {
 public:
  Splitter(const Codes& codes, std::span<const Code> secrets, bool uses_avx2 = has_avx2());

  // It lasts until the next call.
  const Splits& split(const GuessBlock& guesses);

 private:
  GAMESWEEP_ONLY_FOR_AVX2 void split_at_once(const GuessBlock& guesses);
  // As many lanes as a Vector has, from `first`.
  template <class Vector>
  void split_lanes(const GuessBlock& guesses, std::size_t first);

  const Codes& codes_;
  bool uses_avx2_;
  std::size_t count_;
  // Two for each peg of each secret: a bit of `placed`, and one of `copies` after kMaxFeatures.
  std::vector<std::uint8_t> bits_;
  Splits splits_;
};

}  // namespace gamesweep::mastermind
