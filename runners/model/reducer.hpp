#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "runners/model/table.hpp"

namespace gamesweep {

// Combines rows as a `reduce` or `top` table declares. Ties go to the least step, and then to the
// row added first.
class Reducer {
 public:
  explicit Reducer(const TableSchema& schema) : schema_(schema) {}

  void add(const Row& row, std::uint64_t step = 0);
  // In key order. Leaves the reducer empty.
  Rows take();

 private:
  struct Kept {
    Row row;
    std::uint64_t step;
  };

  const TableSchema& schema_;
  std::map<Row, std::vector<Kept>> by_key_;
  Row key_;
};

}  // namespace gamesweep
