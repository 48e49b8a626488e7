#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// Multisets of `size` items drawn from `kinds`, as non-decreasing lists in dictionary order.
namespace gamesweep {

// Empty when the count passes 2^63.
std::optional<std::uint64_t> count_multisets(std::size_t kinds, std::size_t size);
// `rank` must be below the count.
std::vector<std::size_t> nth_multiset(std::size_t kinds, std::size_t size, std::uint64_t rank);
std::uint64_t rank_of_multiset(std::size_t kinds, std::span<const std::size_t> items);
// Returns false, and changes nothing, after the last one.
bool next_multiset(std::size_t kinds, std::vector<std::size_t>& items);

}  // namespace gamesweep
