#pragma once

#include <cstddef>
#include <vector>

#include "runners/storage/hdf5.hpp"

namespace gamesweep {

// A table's rows as packed records of an HDF5 compound type.
class RowLayout {
 public:
  // `widths` has the bytes of each text column.
  RowLayout(const std::vector<Column>& columns, const std::vector<std::size_t>& widths);

  [[nodiscard]] hid_t type() const { return type_; }
  [[nodiscard]] std::size_t row_bytes() const { return row_bytes_; }
  // As many rows as make a chunk of about 256 KiB.
  [[nodiscard]] std::size_t rows_per_chunk() const;

  void pack(const Row& row, char* into) const;
  void unpack(const char* bytes, Row& into) const;

 private:
  struct Field {
    ColumnType type;
    std::size_t offset;
    std::size_t bytes;
  };

  std::vector<Field> fields_;
  std::size_t row_bytes_ = 0;
  hdf5::Handle type_;
};

// Selects `count` rows of a dataset, from `first`, and describes a buffer that holds just those.
struct RowRange {
  RowRange(hid_t dataset, hsize_t first, hsize_t count);

  hdf5::Handle in_file;
  hdf5::Handle in_memory;
};

}  // namespace gamesweep
