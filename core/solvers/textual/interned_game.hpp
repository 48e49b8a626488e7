#pragma once

#include <tsl/robin_map.h>

#include <memory>
#include <string>
#include <vector>

#include "core/solvers/textual/descent.hpp"
#include "core/solvers/textual/known_moves.hpp"
#include "core/solvers/textual/reached_table.hpp"

namespace gamesweep::textual {

// The line that one thread's depth-first search is on.
class SearchLine {
 public:
  SearchLine(const Rules& rules, MemoryBudget& memory)
      : rules_(rules), memory_(memory), lease_(memory, 0, 0) {}

  [[nodiscard]] std::shared_ptr<SearchLine> another() const {
    return std::make_shared<SearchLine>(rules_, memory_);
  }

  // Throws InputError when the node is already on the line, or the line is too long.
  void enter(const Node& node, std::uint32_t ply, std::size_t moves) {
    // What a search holds for each ply, and for each move there.
    constexpr std::uint64_t kBytesAPly = 300;
    constexpr std::uint64_t kBytesAMove = 100;
    if (ply >= nodes_.size()) {
      if (ply >= kLongestPlay) refuse_long_play(rules_.place());
      nodes_.resize(ply + 1);
      require_room(lease_, bytes_ += kBytesAPly + moves * kBytesAMove);
    }
    if (const Node* const old = std::exchange(nodes_[ply], &node)) {
      const auto entry = plies_.find(old->number);
      if (entry != plies_.end() && entry->second == ply) plies_.erase(entry);
    }
    const auto entry = plies_.try_emplace(node.number, ply).first;
    if (entry->second < ply) refuse_cycle(node);
    entry.value() = ply;
  }

 private:
  [[noreturn]] void refuse_cycle(const Node& node) const {
    throw InputError(
        rules_.place(),
        "the game has a cycle through " + in_quotes(rules_.text(node.text())) +
            ", so a search from the top never ends; use retrograde, or give a 'depth'");
  }

  const Rules& rules_;
  MemoryBudget& memory_;
  MemoryLease lease_;
  std::uint64_t bytes_ = 0;
  std::vector<const Node*> nodes_;
  tsl::robin_map<std::uint32_t, std::uint32_t> plies_;  // By number, for each of those.
};

// A Ruleset over interned positions, for the solvers that look positions up. It serves one search.
template <bool Scoring>
class InternedGame {
 public:
  using Score = std::int64_t;
  struct Position {
    Node* node = nullptr;
    std::uint32_t ply = 0;
  };
  using Move = InternedMove;
  using Moves = std::vector<Move>;
  using Key = PositionKey<1>;
  using Endgame = ReachedTable;
  static constexpr bool kScoring = Scoring;
  // Extra turns too make paths to one position differ.
  static constexpr bool kGainsInPlay = true;

  // `line` is null unless the search is depth first.
  InternedGame(KnownMoves& known, std::shared_ptr<SearchLine> line)
      : known_(known), line_(std::move(line)) {}

  // For another thread of the same search.
  [[nodiscard]] InternedGame branch() const { return {known_, line_ ? line_->another() : nullptr}; }

  [[nodiscard]] Position at(std::string_view position) const { return {known_.intern(position)}; }

  void moves(const Position& position, Moves& list) const {
    known_.moves(*position.node, list);
    if (line_ != nullptr) line_->enter(*position.node, position.ply, list.size());
  }
  [[nodiscard]] bool has_moves(const Position& position) const {
    return known_.has_moves(*position.node);
  }
  static Step<Position, Score> play(const Position& position, const Move& move) {
    return {{move.next, position.ply + 1}, move.gain, move.again != 0};
  }
  static Score final_score(const Position& position) {
    return KnownMoves::final_score(*position.node);
  }
  static Key key(const Position& position) { return {position.node->number}; }
  [[nodiscard]] Key symmetric_key(const Position& position) const {
    return {known_.symmetric_number(*position.node)};
  }

  static bool has_cycles() { return false; }
  // A search may know of values from further off than it has itself gone.
  static Score horizon(const Position& /*position*/) {
    return Scoring ? Score{1} << 60 : kWinNow / 2;
  }
  [[nodiscard]] Position start() const { return at(rules().start()); }
  [[nodiscard]] Position parse(std::string_view text) const { return at(rules().parse(text)); }
  [[nodiscard]] std::string text(const Position& position) const {
    return rules().text(position.node->text());
  }
  [[nodiscard]] std::string move_text(const Position& position, const Move& move) const {
    std::vector<textual::Move> list;
    rules().moves(position.node->text(), list);
    return rules().move_text(list.at(move.index));
  }

 private:
  [[nodiscard]] const Rules& rules() const { return known_.rules(); }

  KnownMoves& known_;
  std::shared_ptr<SearchLine> line_;
};

}  // namespace gamesweep::textual
