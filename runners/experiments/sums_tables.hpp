#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/sums/bound.hpp"
#include "core/sums/rule.hpp"
#include "core/sums/tally.hpp"
#include "runners/experiment/experiment.hpp"

// What kind = "sums" writes.
namespace gamesweep::sums_kind {

enum class KeepLines : std::uint8_t { none, costly, all };

// The keys that shape the tables.
struct Report {
  std::vector<std::string> pools;
  std::vector<sums::Rule> rules{sums::Rule{}};
  std::vector<sums::Bound> bounds;
  std::vector<sums::Feature> group_by;
  KeepLines keep_lines = KeepLines::none;
  std::int64_t witnesses = 5;

  [[nodiscard]] std::optional<std::size_t> find_rule(std::string_view text) const;
  [[nodiscard]] bool has_recovered() const {
    return find_rule("hottest") && find_rule("hottest+search");
  }
  [[nodiscard]] std::vector<TableSchema> tables() const;
  void derive_tables(std::vector<Rows>& tables) const;
};

// Turns one shard's lines into rows. All its boards have the same pool and number of parts.
class ShardRows {
 public:
  struct Boards {
    std::size_t pool = 0;
    std::size_t parts = 0;
    const sums::Followers& followers;
    const std::vector<std::string>& member_texts;
  };

  ShardRows(const Report& report, const Boards& boards, ShardContext& context);

  void add(const std::vector<std::size_t>& board, std::span<const sums::FollowerId> parts,
           const BySide<sums::LineScores>& lines);
  void finish();

 private:
  [[nodiscard]] Row row_for(std::size_t rule, std::initializer_list<Cell> rest) const;
  [[nodiscard]] std::string text_of(const std::vector<std::size_t>& board) const;
  void keep_lines(const std::vector<std::size_t>& board, const BySide<sums::LineScores>& lines);
  void emit_costs(std::size_t rule);
  void emit_bound(std::size_t rule, std::size_t bound);

  const Report& report_;
  Boards boards_;
  ShardContext& context_;
  sums::Tally tally_;
};

}  // namespace gamesweep::sums_kind
