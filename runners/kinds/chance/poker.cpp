// Draw poker in kind = "chance".
#include "core/games/poker/draws.hpp"
#include "core/games/poker/strategies.hpp"
#include "core/numbers/big_numbers.hpp"
#include "runners/kinds/chance/game.hpp"

namespace gamesweep {
namespace {

using poker::Hold;
using poker::kCategories;
using poker::kHolds;

enum PokerDetail : std::uint8_t { kFinalHands, kStatedStrategies, kEachHold, kEachDeal };

// Sums over dealt hands, in poker::kScale.
struct PokerTotals {
  std::int64_t hands = 0;
  Uint128 best = 0;
  std::array<std::int64_t, kCategories> endings{};
  std::array<Uint128, poker::kStrategies.size()> by_strategy{};
  std::array<std::int64_t, poker::kStrategies.size()> mistakes{};

  [[nodiscard]] Fraction exact(Uint128 sum) const {
    return lowest_terms(big_integer(sum), big_integer(static_cast<Uint128>(hands) * poker::kScale));
  }
  [[nodiscard]] double mean(Uint128 sum) const { return to_double(exact(sum)); }
};

// The draws of one dealt hand.
class PokerDeal {
 public:
  PokerDeal(const poker::Hand& hand, poker::Draws& draws, const poker::PayTable& table)
      : hand_(hand), outcomes_(draws.of(hand)) {
    for (Hold hold = 0; hold < kHolds; ++hold) {
      worths_[hold] = poker::worth_of(outcomes_[hold], hold, table);
      if (!is_better(best_, hold)) best_ = hold;
    }
  }

  [[nodiscard]] std::string best_text() const { return poker::hold_text(hand_, best_); }
  [[nodiscard]] double best_value() const { return value_of(worths_[best_]); }

  // For so many hands that are like it.
  void add_to(PokerTotals& totals, int hands, bool with_strategies) const {
    const auto times = [&](Hold hold) {
      return static_cast<Uint128>(worths_[hold]) * static_cast<unsigned>(hands);
    };
    totals.hands += hands;
    totals.best += times(best_);
    for (std::size_t i = 0; i < kCategories; ++i) {
      totals.endings[i] += outcomes_[best_][i] * poker::weight_of_draw(best_) * hands;
    }
    for (std::size_t i = 0; with_strategies && i < poker::kStrategies.size(); ++i) {
      const Hold hold = poker::hold_of(i, hand_);
      totals.by_strategy[i] += times(hold);
      totals.mistakes[i] += worths_[hold] < worths_[best_] ? hands : 0;
    }
  }

  // The best first.
  [[nodiscard]] Rows hold_rows(const std::string& position) const {
    std::vector<Hold> holds;
    for (Hold hold = kHolds; hold-- > 0;) holds.push_back(hold);
    std::ranges::stable_sort(holds, [&](Hold a, Hold b) { return is_better(a, b); });
    Rows rows;
    for (const Hold hold : holds) {
      rows.push_back({position, poker::hold_text(hand_, hold), value_of(worths_[hold]),
                      value_of(worths_[best_] - worths_[hold])});
    }
    return rows;
  }

 private:
  static double value_of(std::int64_t worth) { return static_cast<double>(worth) / poker::kScale; }
  [[nodiscard]] bool is_better(Hold a, Hold b) const {
    return std::pair(worths_[a], std::popcount(a)) > std::pair(worths_[b], std::popcount(b));
  }

  poker::Hand hand_;
  std::array<poker::Outcomes, kHolds> outcomes_;
  std::array<std::int64_t, kHolds> worths_{};
  Hold best_ = 0;
};

class PokerGame final : public ChanceGame {
 public:
  void declare(OptionSet& params) override {
    Codec<poker::PayTable> pays = codec::parsed<poker::PayTable>("text");
    pays.read = [read = pays.read](const Value& value) {
      if (value.kind == Value::Kind::text) return read(value);
      throw InputError(
          R"('pays' is one text, as in pays = "800 50 25 9 6 4 3 2 1"; a list sweeps)");
    };
    params.add(
        "pays", table_, pays,
        "What one unit is paid: a table of Jacks or Better by its full house and flush, such as "
        "8/5; or nine numbers, from the royal flush down");
  }

  [[nodiscard]] Layout layout() const override {
    using enum ColumnType;
    const Column position{"position", text, "The hand dealt, or `any` before the deal"};
    const Column hold{"hold", text,
                      "The cards to keep. Of equal holds, the most cards, and then the highest"};
    const Column value{"value", real, "The return on one unit"};
    const Column cost{"cost", real, "How much less than the best that is"};
    return {
        {position, value, {"exact", text, "The same, as a fraction"}, hold},
        {{.name = "hands",
          .help = "How play ends under the best draws",
          .columns = {position,
                      {"hand", text, "The final hand"},
                      {"pay", integer, "What it is paid"},
                      {"probability", real, "Its chance"},
                      {"value", real, "Its part of the return"}},
          .headline = Headline::when_short},
         {.name = "strategies",
          .help = "What simple rules for drawing return",
          .columns = {position,
                      {"strategy", text, "The rule; `describe chance` explains each"},
                      value,
                      cost,
                      {"mistakes", real, "The share of the deals in which it gives something up"}},
          .headline = Headline::when_short},
         {.name = "holds",
          .help = "All 32 ways to play each given hand",
          .columns = {position, hold, value, cost}},
         {.name = std::string(kTable),
          .help = "The best draw to each of the 134,459 hands that differ by more than their "
                  "suits' names",
          .columns = {position, {"deals", integer, "The hands that it stands for"}, hold, value}}}};
  }

  [[nodiscard]] Size size() const override {
    return {poker::Draws::kSets, poker::Draws::kSets * sizeof(poker::Outcomes), 0.09};
  }

  void add_position(std::string_view text) override {
    given_.emplace_back(trimmed(text), poker::parse_hand(text));
  }

  [[nodiscard]] Result solve(const Run& run) const override {
    poker::Draws draws(run.method == chance::Method::bottom_up);
    Result result;
    for (const auto& [text, hand] : given_) {
      const PokerDeal deal(hand, draws, table_);
      PokerTotals totals;
      deal.add_to(totals, 1, true);
      result.summary.push_back(report(run, text, totals, deal.best_text()));
      for (const Row& row : run.emit ? deal.hold_rows(text) : Rows()) run.emit(kEachHold, row);
    }
    if (given_.empty())
      result.summary.push_back(report(run, "any", over_all_deals(run, draws), ""));
    result.evaluated = draws.sets_counted();
    if (!given_.empty() && run.keep_table) static_cast<void>(over_all_deals(run, draws));
    return result;
  }

 private:
  [[nodiscard]] PokerTotals over_all_deals(const Run& run, poker::Draws& draws) const {
    PokerTotals totals;
    poker::for_each_hand({}, 0, [&](const poker::Hand& hand) {
      const int hands = poker::class_size(hand);
      if (hands == 0) return;
      const PokerDeal deal(hand, draws, table_);
      deal.add_to(totals, hands, run.emit != nullptr);
      if (!run.keep_table) return;
      run.emit(kEachDeal, {poker::hold_text(hand, kHolds - 1), integer_cell(hands),
                           deal.best_text(), deal.best_value()});
    });
    return totals;
  }

  // Emits the details, and returns the row of the summary.
  [[nodiscard]] Row report(const Run& run, const std::string& position, const PokerTotals& totals,
                           const std::string& hold) const {
    for (std::size_t i = 0; run.emit && i < kCategories; ++i) {
      const auto ways = static_cast<Uint128>(totals.endings[i]);
      run.emit(kFinalHands,
               {position, std::string(poker::kCategoryNames[i]), table_.pays[i], totals.mean(ways),
                totals.mean(ways * static_cast<Uint128>(table_.pays[i]))});
    }
    for (std::size_t i = 0; run.emit && i < poker::kStrategies.size(); ++i) {
      run.emit(
          kStatedStrategies,
          {position, std::string(poker::kStrategies[i].name), totals.mean(totals.by_strategy[i]),
           totals.mean(totals.best - totals.by_strategy[i]),
           static_cast<double>(totals.mistakes[i]) / static_cast<double>(totals.hands)});
    }
    return {position, totals.mean(totals.best), totals.exact(totals.best).get_str(), hold};
  }

  poker::PayTable table_;
  std::vector<std::pair<std::string, poker::Hand>> given_;
};

}  // namespace

ChanceGameEntry draw_poker_entry() {
  return {"draw-poker",
          "Five cards are dealt from one pack. The player keeps any of them, draws as many as were "
          "discarded, and is paid by the final hand, from a pair of jacks up",
          "five cards, such as `As Ks Qs Js 9d`; the default is before the deal",
          []() -> std::unique_ptr<ChanceGame> { return std::make_unique<PokerGame>(); }};
}

}  // namespace gamesweep
