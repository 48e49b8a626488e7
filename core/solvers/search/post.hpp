#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/solvers/search/prober.hpp"

// What a thread of a parallel search tells later attempts and other processes. Positions are given
// by their paths, since keys need not be the same in two processes. This is part of
// the journal's format.
namespace gamesweep::search {

struct PostHeading {
  std::uint64_t search = 0;  // Its number among those for one answer.
  std::int64_t limit = 0;    // Of its scale.
  std::uint64_t team = 0;    // Of two that are at one position, the greater gives way.
  std::uint64_t member = 0;
};

class PostWriter {
 public:
  void add(const Path& path, const Proof& proof);
  [[nodiscard]] bool is_empty() const { return proofs_.empty(); }
  // `claim` leads to where the thread has long been at work. The writer is then empty.
  std::string take(const PostHeading& heading, const Path& claim);

 private:
  std::string proofs_;
  Path last_;
};

struct Claim {
  PostHeading by;
  std::vector<std::uint64_t> hashes;  // Of the position after each move.
};

// Has the scribe note every proof. Empty, with nothing noted, for a post of another search.
std::optional<Claim> read_post(std::string_view post, const PostHeading& own, Scribe& scribe);

}  // namespace gamesweep::search
