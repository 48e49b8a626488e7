#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <utility>

#include "core/util/hash.hpp"
#include "core/util/text.hpp"
#include "runners/storage/chunk_encoder.hpp"
#include "runners/storage/deflated_attribute.hpp"
#include "runners/storage/result_file.hpp"
#include "runners/storage/row_layout.hpp"

namespace gamesweep {
namespace {

using hdf5::check;
using hdf5::Handle;

// Calls HDF5, and names the file in any failure.
template <class Action>
void writing(const std::filesystem::path& path, const Action& action) {
  try {
    action();
  } catch (const ResourceError& error) {
    throw ResourceError("cannot write " + path.string() + ": " + error.what());
  }
}

// With no clock times, and links listed in the order made.
Handle creation_properties(hid_t kind) {
  Handle properties(H5Pcreate(kind), H5Pclose);
  check(H5Pset_obj_track_times(properties, false));
  if (kind != H5P_DATASET_CREATE) {
    check(H5Pset_link_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  }
  return properties;
}

Handle utf8_names() {
  Handle properties(H5Pcreate(H5P_LINK_CREATE), H5Pclose);
  check(H5Pset_char_encoding(properties, H5T_CSET_UTF8));
  return properties;
}

// While it fills one chunk, other threads encode those before. Only its own thread calls HDF5.
class DatasetWriter {
 public:
  DatasetWriter(hid_t group, const TableSchema& schema, hsize_t rows,
                const std::vector<std::size_t>& widths, std::size_t threads)
      : layout_(schema.columns, widths),
        chunk_rows_(std::clamp<hsize_t>(rows, 1, layout_.rows_per_chunk())) {
    // One thread fills chunks, and cannot keep more than a few others busy. Their room counts as
    // the program's own, which a very wide row must not multiply.
    constexpr std::size_t kMostBytes = std::size_t{3} << 19;
    const std::size_t affordable =
        std::max<std::size_t>(kMostBytes / (chunk_rows_ * layout_.row_bytes()), 1);
    const std::size_t under_way = threads == 1 ? 1 : std::min(threads + 2, affordable);
    for (hsize_t first = 0; first < rows && chunks_.size() < under_way; first += chunk_rows_)
      chunks_.push_back({{chunk_rows_, layout_.row_bytes()}});
    const Handle properties = creation_properties(H5P_DATASET_CREATE);
    if (rows > 0) {
      check(H5Pset_chunk(properties, 1, &chunk_rows_));
      check(H5Pset_shuffle(properties));
      check(H5Pset_deflate(properties, 1));
      check(H5Pset_fletcher32(properties));
    }
    const Handle space(H5Screate_simple(1, &rows, nullptr), H5Sclose);
    dataset_ = Handle(H5Dcreate2(group, schema.name.c_str(), layout_.type(), space, utf8_names(),
                                 properties, H5P_DEFAULT),
                      H5Dclose);
    std::vector<std::string> scores;
    for (const Column& column : schema.columns) {
      if (column.type == ColumnType::score) scores.push_back(column.name);
    }
    hdf5::write_attribute(dataset_, "description", schema.help);
    if (!scores.empty()) hdf5::write_attribute(dataset_, "exact_columns", joined(scores, ","));
  }

  void write(const Row& row) {
    if (room_.empty()) {
      store(current());
      room_ = current().encoder.rows();
    }
    layout_.pack(row, room_.data());
    room_ = room_.subspan(layout_.row_bytes());
    if (room_.empty()) send();
  }

  void close() {
    std::ranges::fill(room_, '\0');
    if (!room_.empty()) send();
    for (std::size_t turn = 0; turn < chunks_.size(); ++turn)
      store(chunks_[(sent_ + turn) % chunks_.size()]);
    dataset_.close();
  }

 private:
  struct Chunk {
    ChunkEncoder encoder;
    hsize_t first_row = 0;
    std::future<std::span<const std::uint8_t>>
        encoded;  // Last, since it waits for a thread to end.
  };

  Chunk& current() { return chunks_.at(sent_ % chunks_.size()); }

  void send() {
    Chunk& chunk = current();
    chunk.first_row = sent_++ * chunk_rows_;
    const std::launch helped = chunks_.size() > 1 ? std::launch::async : std::launch::deferred;
    chunk.encoded =
        std::async(helped | std::launch::deferred, &ChunkEncoder::encode, &chunk.encoder);
  }

  void store(Chunk& chunk) {
    if (!chunk.encoded.valid()) return;
    const std::span<const std::uint8_t> bytes = chunk.encoded.get();
    check(H5Dwrite_chunk(dataset_, H5P_DEFAULT, 0, &chunk.first_row, bytes.size(), bytes.data()));
  }

  RowLayout layout_;
  hsize_t chunk_rows_;
  Handle dataset_;
  std::vector<Chunk> chunks_;  // They take turns.
  std::size_t sent_ = 0;
  std::span<char> room_;  // What is left of the chunk being filled.
};

class FileWriter final : public ResultSink {
 public:
  FileWriter(const std::filesystem::path& path, const ResultHeader& header, std::size_t threads)
      : path_(path), threads_(threads) {
    writing(path_, [&] {
      const Handle access = hdf5::file_access();
      // The 1.8 format has checksums on its metadata, and every reader knows it.
      check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18));
      file_ = Handle(
          H5Fcreate(path.c_str(), H5F_ACC_EXCL, creation_properties(H5P_FILE_CREATE), access),
          H5Fclose);
      hdf5::write_attribute(file_, "program", "gamesweep");
      hdf5::write_attribute(file_, "format_version", kFormatVersion);
      hdf5::write_attribute(file_, "program_version", header.program_version);
      hdf5::write_attribute(file_, "config", header.config);
      hdf5::write_attribute(file_, "fingerprint", fmt::format("{:016x}", hash_text(header.config)));
      provenance_ = new_group();
    });
  }

  void begin_table(const std::string& group, const TableSchema& schema, std::uint64_t rows,
                   const std::vector<std::size_t>& widths) override {
    writing(path_, [&] {
      enter(group);
      dataset_ = std::make_unique<DatasetWriter>(group_, schema, rows, widths, threads_);
    });
  }

  void write(const Row& row) override {
    writing(path_, [&] { dataset_->write(row); });
  }

  void end_table() override {
    writing(path_, [&] { std::exchange(dataset_, {})->close(); });
  }

  void copy_table(const ResultReader& source, const StoredTable& table,
                  const std::string& group) override {
    writing(path_, [&] {
      enter(group);
      check(H5Ocopy(source.handle(), table.name.c_str(), group_, table.schema.name.c_str(),
                    H5P_DEFAULT, utf8_names()));
    });
  }

  void write_note(const std::string& name, std::string_view bytes) override {
    writing(path_, [&] { hdf5::write_deflated(provenance_, name, bytes); });
  }

  void close() {
    writing(path_, [&] {
      provenance_.close();
      group_.close();
      file_.close();
    });
  }

 private:
  [[nodiscard]] Handle new_group() const {
    return {H5Gcreate_anon(file_, creation_properties(H5P_GROUP_CREATE), H5P_DEFAULT), H5Gclose};
  }

  void enter(const std::string& group) {
    if (group == group_name_) return;
    group_.close();
    group_ = group == kProvenance ? std::exchange(provenance_, {}) : new_group();
    check(H5Olink(group_, file_, group.c_str(), utf8_names(), H5P_DEFAULT));
    group_name_ = group;
  }

  const std::filesystem::path& path_;
  std::size_t threads_;
  Handle file_;
  Handle provenance_;  // It takes notes from the start, but is named last, and so listed last.
  Handle group_;
  std::string group_name_;
  std::unique_ptr<DatasetWriter> dataset_;
};

}  // namespace

void write_result(const std::filesystem::path& path, const ResultHeader& header,
                  const std::function<void(ResultSink&)>& fill, std::size_t threads) {
  hdf5::start();
  FileWriter writer(path, header, threads);
  fill(writer);
  writer.close();
}

}  // namespace gamesweep
