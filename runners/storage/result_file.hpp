#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/util/error.hpp"
#include "runners/model/table.hpp"

// Result files, whose format is in docs/formats.md.
namespace gamesweep {

inline constexpr std::int64_t kFormatVersion = 1;
inline constexpr const char* kProvenance = "provenance";  // The last group.

struct ResultHeader {
  std::string program_version;
  std::string config;  // Resolved, as TOML.
};

struct StoredTable {
  std::string name;  // "ties/summary"
  TableSchema schema;
  std::uint64_t rows = 0;
};

class DamagedResult : public ResourceError {
 public:
  DamagedResult(const std::filesystem::path& file, const std::string& damage)
      : ResourceError(file.string() + " is damaged: " + damage) {}
};

class RowLayout;

// Throws InputError for a file that is missing, foreign or of a newer format, and DamagedResult for
// one that is damaged.
class ResultReader {
 public:
  // Whether the file starts as HDF5 does.
  static bool is_hdf5(const std::filesystem::path& path);

  explicit ResultReader(const std::filesystem::path& path);
  ResultReader(const ResultReader&) = delete;
  ResultReader& operator=(const ResultReader&) = delete;
  ~ResultReader();

  [[nodiscard]] const ResultHeader& header() const { return header_; }
  // In the order written.
  [[nodiscard]] const std::vector<StoredTable>& tables() const { return tables_; }
  // Null when there is none.
  [[nodiscard]] const StoredTable* find(const std::string& group, const std::string& name) const;
  // Holds only a few rows at a time.
  void for_each_row(const StoredTable& table, const std::function<void(const Row&)>& visit) const;
  // The sink is told no widths.
  void send(const StoredTable& table, const std::string& group, TableSink& sink) const;
  // Reads all of a table, so as to test its checksums.
  void verify(const StoredTable& table) const;

  [[nodiscard]] std::vector<std::string> note_names() const;
  [[nodiscard]] std::string read_note(const std::string& name) const;

  // HDF5's own handle of the file.
  [[nodiscard]] std::int64_t handle() const;

 private:
  struct Open;
  using ChunkVisitor = std::function<void(const RowLayout&, const char*, std::size_t)>;

  void read_contents();
  void for_each_chunk(const StoredTable& table, const ChunkVisitor& visit) const;
  void guarded(const std::function<void()>& read) const;

  std::filesystem::path path_;
  std::unique_ptr<Open> open_;
  ResultHeader header_;
  std::vector<StoredTable> tables_;
};

// A result that is being written.
class ResultSink : public TableSink {
 public:
  // Copies another file's table as it lies, without reading its rows.
  virtual void copy_table(const ResultReader& source, const StoredTable& table,
                          const std::string& group) = 0;
  // Notes are bytes that no table shows. They must all come before the tables of kProvenance.
  virtual void write_note(const std::string& name, std::string_view bytes) = 0;
};

// Creates a file at `path`, where none may be, and lets `fill` write its tables. Unless it returns
// normally, what it leaves behind must not be trusted.
void write_result(const std::filesystem::path& path, const ResultHeader& header,
                  const std::function<void(ResultSink&)>& fill, std::size_t threads = 1);

}  // namespace gamesweep
