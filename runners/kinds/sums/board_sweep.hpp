#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runners/kinds/common/game_columns.hpp"
#include "runners/kinds/sums/boards.hpp"
#include "runners/model/family.hpp"
#include "runners/model/sweep.hpp"

namespace gamesweep::sums_kind {

// The keys that say which boards are played, and the boards that they give. The kinds `sums` and
// `tournament` share it.
class BoardSweep {
 public:
  // Sees each source as it is made, with its games in slot order.
  using SourceVisitor =
      std::function<void(const Source&, cgt::GameStore&, const std::vector<cgt::Game>&)>;

  // Resolved configs keep their keys in the order declared, and have `rule` between these two.
  void declare_boards(OptionSet& options);
  void declare_variants(OptionSet& options, std::string seed_help, std::string confidence_help);

  // Adds details to the plan, but no shards. No parameter may have a name in `taken`.
  void prepare(const OptionSet& options, Inputs& inputs, const std::vector<std::string>& taken,
               Plan& plan, const SourceVisitor& visit = {});

  // Each source's boards of each size.
  [[nodiscard]] const std::vector<Batch>& wholes() const { return wholes_; }
  // How many of those a table's keys tell apart.
  [[nodiscard]] std::size_t groups() const { return groups_.size(); }
  // Empty before `prepare`.
  [[nodiscard]] const std::vector<std::string>& pool_names() const { return pool_names_; }
  [[nodiscard]] bool has_samples() const { return samples_.has_value(); }
  [[nodiscard]] double confidence() const { return confidence_; }

  // The columns of Source::key.
  [[nodiscard]] std::vector<Column> key_columns() const;
  [[nodiscard]] TableSchema timings_table() const;
  [[nodiscard]] TableSchema members_table() const;
  [[nodiscard]] const Rows& members() const { return members_; }

 private:
  // One value of each setting that is swept beside the pool.
  struct Variant {
    Family::Numbers numbers;
    SlotOrder order = SlotOrder::pool;
    std::int64_t seed = 1;
    std::optional<std::string> environment;
    Row key;
  };

  void check_keys(const OptionSet& options) const;
  void check_size(std::size_t texts) const;
  void sweep_variants(const OptionSet& options);
  [[nodiscard]] Variant variant_at(const SweepPoint& point) const;
  std::string instance_of(const Value& written, const Variant& variant);
  Source& add_source(cgt::GameStore& store, const std::vector<cgt::Game>& written,
                     std::size_t most_parts, const Variant& variant);
  void add_named_boards(Inputs& inputs, Plan& plan);
  void add_pool(const SweepPoint& named, const OptionSet& options, Inputs& inputs, Plan& plan);
  [[nodiscard]] std::vector<Batch> sizes_of(const Pool& pool, const SweepPoint& point,
                                            const Variant& variant) const;
  Source& add_members(const Pool& pool, const Variant& variant);
  void list_members(const Source& source);
  void add_boards(Source& source, Batch whole);

  std::vector<std::string> pools_;
  std::vector<std::int64_t> parts_;
  Value boards_;
  Value params_;
  // These are columns only when given, so that they leave other configs' tables as they are.
  std::vector<SlotOrder> slot_orders_;
  std::vector<std::int64_t> seeds_;
  std::vector<std::string> environments_;
  std::optional<std::int64_t> samples_;
  double confidence_ = 0.95;
  GameColumns more_;

  Family family_;
  std::vector<SweepAxis> variant_axes_;
  SweepAxis parts_axis_;
  Place environment_place_;
  SourceVisitor visit_;
  bool has_template_ = false;
  std::uint64_t lines_ = 0;

  std::vector<std::string> pool_names_;
  std::deque<Source> sources_;
  std::vector<Batch> wholes_;
  std::set<std::pair<Row, std::size_t>> groups_;
  Rows members_;
};

// Columns that both kinds have.
Column parts_column();
Column lines_column();
Column board_column();
Column mover_column();

}  // namespace gamesweep::sums_kind
