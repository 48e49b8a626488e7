#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/catalog/tables.hpp"
#include "runners/kinds/solve/methods.hpp"

// What kind = "solve" writes.
namespace gamesweep::solve_kind {

enum class Timings : std::uint8_t { position, summary };

// One position by one method.
struct Question {
  std::size_t case_number = 0;
  std::size_t method = 0;
};

class Report {
 public:
  Report(const GameInstances& games, const Methods& methods) : games_(games), methods_(methods) {}

  void declare(OptionSet& options);
  [[nodiscard]] bool keeps_table() const { return keep_table_; }
  [[nodiscard]] std::vector<TableSchema> tables() const;

  // `text` is the position's, unless it is empty.
  void emit_solution(const Emit& emit, Question question, const Solution& solution, double seconds,
                     const std::string& text = "") const;
  // Emits what a kept row of a question stands for.
  void adopt(Question question, const KeptRow& kept, bool shares_nodes, const Emit& emit) const;
  // Whether the position's row of `timings` names one that only solving it can find.
  [[nodiscard]] bool times_an_example(const GameInstances::Case& which) const;
  // `root` is the case whose table it is. `slots` is empty unless they are wanted.
  [[nodiscard]] TableVisitor table_emitter(const Emit& tiers, const Emit& slots,
                                           std::size_t root) const;

  void emit_wrong_move(const Emit& emit, std::size_t case_number, const std::string& move) const;

  [[nodiscard]] std::uint64_t merge_bytes() const;
  // Follows `positions`, and lists those on which methods disagree.
  [[nodiscard]] RowVisitor reviewer(std::size_t table, std::vector<Rows>& tables) const;

 private:
  [[nodiscard]] Row by_case(Question question, const std::string& text) const;
  [[nodiscard]] Row by_size(Question question) const;
  [[nodiscard]] Row by_question(Question question, const std::string& text) const;
  // The cells of a row of `positions` that follow the method's.
  [[nodiscard]] Row answer_cells(const Method& method, const Solution& solution) const;
  [[nodiscard]] std::span<const Cell> answer_in(const Row& row) const;
  void emit_timing(const Emit& emit, const Row& start, const Cell& seconds,
                   const Cell& nodes) const;
  // `row` is one of `positions`, and `size` starts one of `summary`.
  void emit_answer(const Emit& emit, const Row& row, const Row& size, bool shares_nodes) const;
  static void emit_section(const Emit& emit, const Row& table, TableSection section);
  [[nodiscard]] bool has_parts() const;
  [[nodiscard]] bool has_contracts() const;
  [[nodiscard]] bool has_tables() const;
  [[nodiscard]] Row table_start(std::size_t root) const;

  const GameInstances& games_;
  const Methods& methods_;
  bool keep_table_ = false;
  Timings timings_ = Timings::position;
};

}  // namespace gamesweep::solve_kind
