#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include "core/solvers/search/foresight.hpp"

namespace gamesweep::search {

template <Ruleset G>
using TableFor = TranspositionTable<typename G::Key, typename G::Score>;

// Fail-soft alpha-beta. prober.hpp says what its answers mean.
//
// Ordering includes a look at a position's children before any is searched: one that the game's
// bounds or the table already show to be good enough is then the only one entered.
//
// The search stops at every position but the root whose value an `Endgame` holds.
//
// In parallel, the root's moves are tried in the game's order alone, so that every thread names the
// same one.
template <Ruleset G, class Endgame = NoEndgame>
class AlphaBeta final : public Prober {
  using Score = typename G::Score;
  using Position = typename G::Position;
  using Range = ValueRange<Score>;
  using Table = TableFor<G>;
  using Sight = Foresight<G, Endgame>;
  // A move further down the list is too seldom the best to be worth a look.
  static constexpr std::size_t kMaxPreviews = 16;
  static constexpr std::size_t kMaxPostponed = 64;
  static constexpr Score kNoScore = std::numeric_limits<Score>::min();
  static constexpr std::uint32_t kNoIndex = UINT32_MAX;

 public:
  AlphaBeta(const G& game, Position root, const Settings& settings, Scale scale, const Table& table,
            const Endgame* endgame)
      : sight_(game, settings, scale, endgame),
        root_(std::move(root)),
        table_(table),
        orders_(settings.ordering),
        previews_children_(orders_ && (table_.exists() || sight_.can_settle())),
        scouts_(settings.approach == Approach::scouts),
        first_free_ply_(settings.parallel ? 1 : 0) {}

  std::optional<Answer> ask(const Question& question, Escort& escort) override {
    const auto in_range = [](std::int64_t bound) {
      return static_cast<Score>(
          std::clamp<std::int64_t>(bound, -Sight::kInfinity, Sight::kInfinity));
    };
    escort_ = &escort;
    last_ply_ = question.limit ? question.limit->plies : SIZE_MAX;
    ply_ = previews_used_ = 0;
    root_move_.reset();
    if (effort_.nodes >= escort.next_look && !escort.look(*this)) return std::nullopt;
    // The root gets no bounds and is always searched, since it must name a move.
    Node root{.step = {root_}, .is_favoured = question.limit && question.limit->favours_root};
    if (table_.exists()) root.address = address_of(root);
    const Score value = search(root, in_range(question.alpha), in_range(question.beta));
    if (value == kNoScore) return std::nullopt;
    if (!root_move_) return Answer{value};
    return Answer{value, natural_index(sight_.game(), root_, frames_[0].moves[*root_move_])};
  }

  [[nodiscard]] const Effort& effort() const override { return effort_; }
  [[nodiscard]] std::size_t plies() const override { return ply_; }
  [[nodiscard]] std::uint64_t hash_at(std::size_t ply) const override {
    return frames_[ply].address.hash;
  }
  [[nodiscard]] std::uint64_t nodes_under(std::size_t ply) const override {
    return effort_.nodes - frames_[ply].nodes_before;
  }

  const Path& path() override {
    path_.resize(ply_);
    for (std::size_t ply = 0; ply < ply_; ++ply) {
      Frame& frame = frames_[ply];
      if (frame.natural == kNoIndex) {
        frame.natural = natural_index(sight_.game(), frame.position, frame.moves[frame.current]);
      }
      path_[ply] = frame.natural;
    }
    return path_;
  }

  [[nodiscard]] std::optional<std::int64_t> secured() const override {
    if (ply_ == 0 || frames_[0].best <= frames_[0].alpha) return std::nullopt;
    return frames_[0].best;
  }

  bool leave_if_settled(std::size_t ply) override {
    const Frame& frame = frames_[ply];
    const auto entry = table_.find(frame.address);
    if (!entry) return false;
    const Score value =
        settled(narrowed(Sight::kUnknown, *entry, ply), frame.alpha, frame.asked_beta);
    if (value != kNoScore) cut_line(ply, value);
    return value != kNoScore;
  }

  bool postpone(std::size_t ply) override {
    Frame& parent = frames_[ply - 1];
    if (!may_postpone(parent, ply)) return false;
    parent.postponed |= std::uint64_t{1} << parent.current;
    cut_line(ply, kNoScore);
    return true;
  }

 private:
  // Where a position's value comes from.
  enum class Source : std::uint8_t { search, endgame, finish, depth_limit };

  // A position about to be entered, and the move that led to it.
  struct Node {
    Step<Position, Score> step;
    typename Table::Address address{};
    Range known = Sight::kUnknown;
    bool is_recalled = false;  // Whether the table has narrowed that.
    bool is_favoured = false;  // By the depth limit.
    Source source = Source::search;
    Slot slot{};  // In the endgame table.
  };

  struct Frame {
    Position position{};
    typename G::Moves moves;
    typename Table::Address address{};
    std::uint64_t nodes_before = 0;
    std::uint64_t postponed = 0;  // A bit for each such move.
    std::size_t next = 0;
    std::size_t current = 0;
    std::size_t best_index = 0;
    std::size_t promoted = 0;       // Where the move now first stood in the ordered list.
    std::size_t first_preview = 0;  // The nodes of its first moves start here in `previews_`.
    std::size_t previewed = 0;
    std::uint32_t natural = kNoIndex;  // The current move's index, once it is known.
    Score alpha = 0;
    Score asked_beta = 0;
    Score beta = 0;  // No more than the position can be worth.
    Score best = 0;
    Score gain = 0;
    bool again = false;
    bool is_favoured = false;
    bool is_scouting = false;
    std::uint8_t hopes = 0;  // How many more moves must fail before no cut-off is expected.
  };

  // Here and below, kNoScore is for a value that is not known.
  [[gnu::flatten]] Score search(const Node& root, Score alpha, Score beta) {
    Node unpreviewed{};
    const Node* child = &root;
    while (true) {
      Score value = enter(*child, alpha, beta);
      for (child = nullptr; child == nullptr;) {
        if (ply_ == 0) return value;
        Frame& frame = frames_[ply_ - 1];
        if (!choose_move(frame, value)) {
          value = leave(frame);
          continue;
        }
        if (effort_.nodes >= escort_->next_look) [[unlikely]] {
          const std::size_t ply = ply_;
          if (!escort_->look(*this)) return kNoScore;
          value = value_after_cut_;
          if (ply_ < ply) continue;
        }
        value = kNoScore;
        child = child_of(frame, unpreviewed);
      }
      Frame& frame = frames_[ply_ - 1];
      frame.gain = child->step.gain;
      frame.again = child->step.again;
      const Score low = std::max(frame.alpha, frame.best) - frame.gain;
      const Score high = frame.is_scouting ? low + 1 : frame.beta - frame.gain;
      alpha = frame.again ? low : -high;
      beta = frame.again ? high : -low;
    }
  }

  // Takes in the value after the current move, and makes another current. False if none is needed.
  bool choose_move(Frame& frame, Score value) {
    if (value != kNoScore) {
      const Score worth = frame.gain + (frame.again ? value : -value);
      if (frame.is_scouting && worth > std::max(frame.alpha, frame.best) && worth < frame.beta) {
        ++effort_.re_searches;
        frame.is_scouting = false;
        return true;
      }
      if (worth >= frame.beta) {
        ++effort_.cutoffs;
        effort_.first_move_cutoffs += frame.best == kNoScore ? 1U : 0U;
      }
      if (worth > frame.best) frame.best_index = frame.current;
      frame.best = std::max(frame.best, worth);
      if (worth >= frame.beta) return false;
      if (frame.hopes > 0) --frame.hopes;
    }
    if (frame.next < frame.moves.size()) {
      frame.current = frame.next++;
    } else if (frame.postponed != 0) {
      frame.current = static_cast<std::size_t>(std::countr_zero(frame.postponed));
      frame.postponed &= frame.postponed - 1;
    } else {
      return false;
    }
    frame.natural = kNoIndex;
    frame.is_scouting = scouts_ && frame.best != kNoScore;
    return true;
  }

  // The node after the current move; or null if another thread is there, and the move can wait.
  const Node* child_of(Frame& frame, Node& unpreviewed) {
    const Node* child = &unpreviewed;
    if (frame.current < frame.previewed) {
      child = &previews_[frame.first_preview + frame.current];
    } else {
      play_into(unpreviewed, frame, frame.current);
      unpreviewed.known = bounds_of(unpreviewed);
    }
    if (escort_->busy == nullptr || child->source != Source::search || !may_postpone(frame, ply_) ||
        !escort_->busy->has(child->address.hash)) {
      return child;
    }
    frame.postponed |= std::uint64_t{1} << frame.current;
    return nullptr;
  }

  // Moves after one that may cause a cut-off would be wasted, and a last has nothing to wait for.
  [[nodiscard]] bool may_postpone(const Frame& parent, std::size_t ply) const {
    return parent.best != kNoScore && parent.hopes == 0 && parent.next < parent.moves.size() &&
           parent.current < kMaxPostponed && ply > first_free_ply_;
  }

  static Score settled(Range known, Score alpha, Score beta) {
    if (known.high <= alpha) return known.high;
    return known.low >= beta || known.low == known.high ? known.low : kNoScore;
  }

  // A position that needs a search goes on the stack.
  Score enter(const Node& node, Score alpha, Score beta) {
    ++effort_.nodes;
    effort_.plies = std::max(effort_.plies, ply_);
    Range known = node.known;
    if (const Score value = settled(known, alpha, beta); value != kNoScore) {
      effort_.leaves += node.is_recalled ? 0U : 1U;
      return value;
    }
    if (node.source == Source::finish || ply_ == last_ply_) {
      ++effort_.leaves;
      if constexpr (Finishes<G>) {
        if (ply_ != last_ply_)
          return sight_.game().finish(node.step.next, alpha, beta, effort_.nodes);
      }
      return sight_.cut_short(node.step.next, node.is_favoured);
    }
    std::size_t hint = 0;
    if (const auto entry = table_.exists() ? probe(node) : std::nullopt) {
      known = narrowed(known, *entry, ply_);
      if (const Score value = settled(known, alpha, beta); value != kNoScore && ply_ > 0)
        return value;
      if (orders_ && entry->note.at_least != 0 && ply_ >= first_free_ply_) hint = entry->note.move;
    }
    if (ply_ == frames_.size()) add_frame();
    Frame& frame = frames_[ply_];
    frame.position = node.step.next;
    sight_.list_moves(frame.position, frame.moves);
    if (frame.moves.empty()) {
      ++effort_.leaves;
      return sight_.scored(final_value(sight_.game(), frame.position), ply_);
    }
    frame.promoted = hint < frame.moves.size() ? hint : 0;
    for (std::size_t place = frame.promoted; place > 0; --place) {
      std::swap(frame.moves[place], frame.moves[place - 1]);
    }
    frame.address = node.address;
    frame.is_favoured = node.is_favoured;
    frame.nodes_before = effort_.nodes;
    frame.alpha = alpha;
    frame.asked_beta = beta;
    frame.beta = known.high > alpha ? std::min(beta, known.high) : beta;
    frame.best = kNoScore;
    frame.postponed = 0;
    const bool expects_cutoff = ply_ == 0 || (frames_[ply_ - 1].hopes > 0) == node.step.again;
    frame.hopes = expects_cutoff ? escort_->hopes : 0;
    frame.first_preview = previews_used_;
    frame.previewed = 0;
    const bool previews = previews_children_ && ply_ >= first_free_ply_ && ply_ + 1 != last_ply_;
    ++ply_;
    frame.next = previews && frame.moves.size() > 1 ? preview(frame) : 0;
    previews_used_ += frame.previewed;
    return kNoScore;
  }

  [[gnu::noinline]] void add_frame() { frames_.emplace_back(); }
  [[gnu::noinline]] void add_previews(std::size_t size) { previews_.resize(size); }

  std::optional<typename Table::Entry> probe(const Node& node) {
    const auto entry = table_.find(node.address);
    ++effort_.probes;
    effort_.hits += entry ? 1U : 0U;
    return entry;
  }

  [[nodiscard]] typename Table::Address address_of(const Node& node) const {
    const std::size_t tag = last_ply_ == SIZE_MAX ? 0 : 2 * (last_ply_ - ply_) + node.is_favoured;
    return Table::address_of(sight_.key_of(node.step.next), static_cast<std::uint32_t>(tag));
  }

  // Sets all but `known`.
  void play_into(Node& child, const Frame& frame, std::size_t index) const {
    child.step = sight_.game().play(frame.position, frame.moves[index]);
    child.is_favoured = frame.is_favoured == child.step.again;
    if (sight_.seek(child.step.next, child.slot) && is_within_depth(child.slot)) {
      child.source = Source::endgame;
    } else if (ply_ == last_ply_) {
      child.source = Source::depth_limit;
    } else if (last_ply_ == SIZE_MAX && sight_.can_finish(child.step.next)) {
      child.source = Source::finish;
    } else {
      child.source = Source::search;
      if (!table_.exists()) return;
      child.address = address_of(child);
      table_.prefetch(child.address);
    }
  }

  // A win that the endgame table knows of counts only from the depth at which it ends.
  [[nodiscard]] bool is_within_depth(Slot slot) const {
    if (G::kScoring || last_ply_ == SIZE_MAX) return true;
    const Score value = sight_.endgame_value(slot);
    return value == 0 || static_cast<std::size_t>(distance_of(value)) <= last_ply_ - ply_;
  }

  [[nodiscard]] Range bounds_of(const Node& node) const {
    if (node.source != Source::endgame) return sight_.bounds(node.step.next, ply_);
    const Score value = sight_.scored(sight_.endgame_value(node.slot), ply_);
    return {value, value};
  }

  // The index of a move that is already known to reach beta, or else 0. The table is asked last,
  // which gives its memory time to arrive. References into `previews_` do not outlast this call.
  std::size_t preview(Frame& frame) {
    const std::size_t count = std::min<std::size_t>(frame.moves.size(), kMaxPreviews);
    if (previews_.size() < frame.first_preview + count) add_previews(frame.first_preview + count);
    Node* const children = &previews_[frame.first_preview];
    const auto reaches_beta = [&](const Node& child) {
      return child.step.gain + (child.step.again ? child.known.low : -child.known.high) >=
             frame.beta;
    };
    for (std::size_t index = 0; index < count; ++index) play_into(children[index], frame, index);
    for (std::size_t index = 0; index < count; ++index) {
      children[index].known = bounds_of(children[index]);
      children[index].is_recalled = false;
      frame.previewed = index + 1;
      if (reaches_beta(children[index])) return index;
    }
    for (std::size_t index = 0; index < count && table_.exists(); ++index) {
      Node& child = children[index];
      if (child.source != Source::search || child.known.low == child.known.high) continue;
      const auto entry = probe(child);
      if (!entry) continue;
      child.known = narrowed(child.known, *entry, ply_);
      child.is_recalled = true;
      if (reaches_beta(child)) return index;
    }
    return 0;
  }

  Score leave(const Frame& frame) {
    previews_used_ = frame.first_preview;
    if (--ply_ == 0) root_move_ = frame.best_index;
    if (!table_.exists()) return frame.best;
    std::size_t move = frame.best_index;
    if (move <= frame.promoted) move = move == 0 ? frame.promoted : move - 1;
    const std::uint64_t nodes = effort_.nodes - frame.nodes_before;
    const Note note = Note::of(frame.best > frame.alpha, frame.best < frame.beta, move, nodes);
    const Score stored = sight_.at_root(frame.best, ply_);
    table_.store(frame.address, stored, note);
    if (ply_ < escort_->watched_plies) escort_->shortened(ply_);
    if (nodes >= escort_->nodes_worth_saving)
      escort_->proved(*this, {frame.address.tag, stored, note});
    return frame.best;
  }

  void cut_line(std::size_t plies, Score value) {
    ply_ = plies;
    previews_used_ = frames_[plies].first_preview;
    value_after_cut_ = value;
    escort_->shortened(plies);
  }

  [[nodiscard]] Range narrowed(Range known, const typename Table::Entry& entry,
                               std::size_t ply) const {
    const Score value = sight_.at_ply(entry.value, ply);
    return {entry.note.at_least != 0 ? std::max(known.low, value) : known.low,
            entry.note.at_most != 0 ? std::min(known.high, value) : known.high};
  }

  Sight sight_;
  Position root_;
  Table table_;
  bool orders_;
  bool previews_children_;
  bool scouts_;
  std::size_t first_free_ply_;  // Before it, moves keep their order.

  Escort* escort_ = nullptr;
  std::size_t last_ply_ = SIZE_MAX;
  std::vector<Frame> frames_;
  std::size_t ply_ = 0;
  std::vector<Node> previews_;
  std::size_t previews_used_ = 0;
  Score value_after_cut_ = kNoScore;
  std::optional<std::size_t> root_move_;
  Path path_;
  Effort effort_;
};

}  // namespace gamesweep::search
