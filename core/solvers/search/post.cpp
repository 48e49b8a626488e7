#include "core/solvers/search/post.hpp"

#include <algorithm>
#include <utility>

#include "core/util/varint.hpp"

namespace gamesweep::search {
namespace {

// As how many moves it shares with the one before, and then the rest.
void put_path(std::string& bytes, const Path& path, const Path& before) {
  const auto first_new = std::ranges::mismatch(path, before).in1;
  put_count(bytes, static_cast<std::size_t>(first_new - path.begin()));
  put_count(bytes, static_cast<std::size_t>(path.end() - first_new));
  for (auto move = first_new; move != path.end(); ++move) put_count(bytes, *move);
}

// Returns its length.
std::size_t follow_path(ByteReader& reader, std::size_t length_before, Scribe& scribe) {
  std::size_t length = reader.count(length_before);
  for (std::uint64_t more = reader.count(); more > 0; --more) {
    reader.require(scribe.go(length++, static_cast<std::uint32_t>(reader.count(UINT32_MAX))));
  }
  return length;
}

}  // namespace

void PostWriter::add(const Path& path, const Proof& proof) {
  put_path(proofs_, path, last_);
  put_count(proofs_, proof.tag);
  put_signed(proofs_, proof.value);
  put_count(proofs_, proof.note.move);
  put_count(proofs_, proof.note.work * 4U + proof.note.at_least * 2U + proof.note.at_most);
  last_ = path;
}

std::string PostWriter::take(const PostHeading& heading, const Path& claim) {
  std::string post;
  put_count(post, heading.search);
  put_signed(post, heading.limit);
  put_count(post, heading.team);
  put_count(post, heading.member);
  put_path(post, claim, {});
  last_.clear();
  return post + std::exchange(proofs_, {});
}

std::optional<Claim> read_post(std::string_view post, const PostHeading& own, Scribe& scribe) {
  ByteReader reader(post, "a journal record does not fit this search");
  if (reader.count() != own.search || reader.signed_number() != own.limit) return std::nullopt;
  Claim claim{{own.search, own.limit, reader.count(), reader.count()}};
  const std::size_t claimed = follow_path(reader, 0, scribe);
  for (std::size_t moves = 1; moves <= claimed; ++moves) {
    claim.hashes.push_back(scribe.hash_after(moves));
  }
  for (std::size_t length = 0; !reader.done();) {
    length = follow_path(reader, length, scribe);
    Proof proof{static_cast<std::uint32_t>(reader.count(UINT32_MAX)),
                static_cast<std::int64_t>(reader.signed_number())};
    const std::uint64_t move = reader.count(UINT8_MAX);
    const std::uint64_t bits = reader.count(UINT8_MAX);
    proof.note =
        Note::of((bits & 2) != 0, (bits & 1) != 0, move, std::uint64_t{1} << bits / 4 >> 1);
    scribe.note_after(length, proof);
  }
  return claim;
}

}  // namespace gamesweep::search
