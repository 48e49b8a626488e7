#include "runners/storage/row_layout.hpp"

#include <algorithm>
#include <cstring>

namespace gamesweep {
namespace {

template <class Number>
Number number_at(const char* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

}  // namespace

RowLayout::RowLayout(const std::vector<Column>& columns, const std::vector<std::size_t>& widths) {
  std::vector<hdf5::Handle> types;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    types.push_back(hdf5::cell_type(columns[i].type, std::max<std::size_t>(widths[i], 1)));
    fields_.push_back({columns[i].type, row_bytes_, H5Tget_size(types.back())});
    row_bytes_ += fields_.back().bytes;
  }
  type_ = hdf5::Handle(H5Tcreate(H5T_COMPOUND, row_bytes_), H5Tclose);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    hdf5::check(H5Tinsert(type_, columns[i].name.c_str(), fields_[i].offset, types[i]));
  }
}

std::size_t RowLayout::rows_per_chunk() const {
  return std::max<std::size_t>((std::size_t{256} << 10) / row_bytes_, 1);
}

void RowLayout::pack(const Row& row, char* into) const {
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    char* const cell = into + field.offset;
    if (const auto* text = std::get_if<std::string>(&row[i])) {
      std::fill(cell + text->copy(cell, field.bytes), cell + field.bytes, '\0');
    } else if (const auto* real = std::get_if<double>(&row[i])) {
      std::memcpy(cell, real, sizeof *real);
    } else if (field.type == ColumnType::boolean) {
      *cell = static_cast<char>(std::get<std::int64_t>(row[i]));
    } else {
      std::memcpy(cell, &std::get<std::int64_t>(row[i]), sizeof(std::int64_t));
    }
  }
}

void RowLayout::unpack(const char* bytes, Row& into) const {
  into.resize(fields_.size());
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    const char* const cell = bytes + field.offset;
    if (field.type == ColumnType::text) {
      into[i] = std::string(cell, std::find(cell, cell + field.bytes, '\0'));
    } else if (field.type == ColumnType::boolean) {
      into[i] = integer_cell(*cell != 0);
    } else if (field.type == ColumnType::integer) {
      into[i] = number_at<std::int64_t>(cell);
    } else {
      into[i] = number_at<double>(cell);
    }
  }
}

RowRange::RowRange(hid_t dataset, hsize_t first, hsize_t count)
    : in_file(H5Dget_space(dataset), H5Sclose),
      in_memory(H5Screate_simple(1, &count, nullptr), H5Sclose) {
  hdf5::check(H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &first, nullptr, &count, nullptr));
}

}  // namespace gamesweep
