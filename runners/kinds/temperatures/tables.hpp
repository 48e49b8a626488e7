#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/solvers/canonical/appraiser.hpp"
#include "runners/kinds/common/game_columns.hpp"

// The tables of kind = "temperatures".
namespace gamesweep::temperatures_kind {

// In the order of Report::tables. The last is not written, and only named positions have it.
enum Table : std::uint8_t {
  kSummary,
  kSizes,
  kHistogram,
  kHottest,
  kValues,
  kPositions,
  kTimings,
  kAppraisals
};
// The hidden columns of `values`, counted from its end. The first two order values of equal heat.
enum ValueColumn : std::uint8_t { kValueShard = 4, kValueIndex = 3, kValueDigest = 2 };

struct Report {
  std::int64_t hottest = 10;
  std::int64_t value_bytes = 256;
  std::optional<bool> keep_positions;
  bool keep_values = true;
  GameColumns more;
  std::vector<Column> scope = grid_scope();  // Every table but `summary` starts with these.
  bool has_cells = true;
  bool has_named_positions = false;

  static std::vector<Column> grid_scope();
  void declare(OptionSet& options);
  [[nodiscard]] cgt::Remarks remarks() const {
    return [this](cgt::Operators& on, cgt::Game game) { return texts_for(more.all(), on, game); };
  }
  [[nodiscard]] std::vector<TableSchema> tables() const;
  void finish(std::string_view game, std::vector<Rows>& tables) const;
};

// The rows of some positions in a row of one shard. Those of equal value share a row in all tables
// but two.
class Tally {
 public:
  // Where they start.
  struct Start {
    std::size_t shard = 0;
    std::int64_t index = 0;
  };

  Tally(const Report& report, Row scope, Start start, Emit emit_position)
      : report_(report),
        scope_(std::move(scope)),
        shard_(start.shard),
        count_(start.index),
        emit_position_(std::move(emit_position)) {}

  // The position's text is asked for only if some row needs it.
  void add(int cells, const cgt::Appraisal& appraisal, const std::function<std::string()>& text_of);
  // Emits the rows of every table but `positions`.
  void finish(const Emit& emit, double seconds);

 private:
  struct Group {
    std::int64_t positions = 0;
    std::int64_t first_index = 0;
    Row first;  // As `hottest` has it.
    Row more;
  };
  struct Size {
    std::int64_t positions = 0;
    std::int64_t hot = 0;
    Dyadic max_temperature = -1;
  };

  const Report& report_;
  Row scope_;
  std::size_t shard_;
  std::int64_t count_;
  Emit emit_position_;
  std::map<cgt::Digest, Group> values_;
  std::map<int, Size> sizes_;
  std::multimap<Dyadic, Row, std::greater<>> hottest_;
};

}  // namespace gamesweep::temperatures_kind
