#include "core/solvers/search/approaches.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "core/solvers/search/team.hpp"

namespace gamesweep::search {
namespace {

class SoloEscort final : public Escort {
 public:
  SoloEscort(const Settings& settings, Scale scale, Tally& tally)
      : pacer_(settings.node_budget, tally),
        scale_(scale),
        tally_(tally),
        proves_bounds_(!settings.depth) {}

  bool look(Prober& search) override {
    const std::optional<std::int64_t> secured = search.secured();
    if (secured && proves_bounds_) tally_.at_least(scale_.game_value(*secured));
    const bool goes_on = pacer_.goes_on(search.effort().nodes);
    if (goes_on && tally_.wants_visits()) tally_.visits.push_back(search.path());
    next_look = pacer_.next();
    return goes_on;
  }

 private:
  Pacer pacer_;
  Scale scale_;
  Tally& tally_;
  bool proves_bounds_;
};

// Each function that asks returns nothing once the node budget is spent.
class Inquiry {
 public:
  using Asker = std::function<std::optional<Answer>(const Question&)>;

  Inquiry(Asker asker, const Settings& settings, Scale scale, Tally& tally)
      : asker_(std::move(asker)), settings_(settings), scale_(scale), tally_(tally) {}

  Result run() {
    Result result;
    if (settings_.depth) {
      const auto depth = static_cast<std::uint32_t>(*settings_.depth);
      result = scale_.is_scoring ? between_limits(depth) : ever_deeper(depth);
    } else if (const std::optional<Answer> found = value_under(std::nullopt)) {
      result = {scale_.game_value(found->value), found->move};
    }
    result.effort.re_searches = questions_ - std::min<std::uint64_t>(questions_, 1);
    return result;
  }

 private:
  std::optional<Answer> ask(const Question& question) {
    ++questions_;
    const std::optional<Answer> answer = asker_(question);
    if (!answer) return answer;
    const std::int64_t value = scale_.game_value(answer->value);
    const auto holds_if = [&](bool favours_root) {
      return !question.limit || question.limit->favours_root == favours_root;
    };
    if (answer->value > question.alpha && holds_if(false)) tally_.at_least(value);
    if (answer->value < question.beta && holds_if(true)) tally_.at_most(value);
    return answer;
  }

  std::optional<Answer> value_under(std::optional<DepthLimit> limit) {
    if (settings_.approach == Approach::bisect || settings_.approach == Approach::follow) {
      return by_null_windows(limit);
    }
    const std::int64_t edge =
        settings_.window == Window::tight ? std::max<std::int64_t>(scale_.limit, 1) : INT64_MAX;
    return ask({-edge, edge, limit});
  }

  // The last search to fail high names a best move.
  std::optional<Answer> by_null_windows(std::optional<DepthLimit> limit) {
    Bounds known{-scale_.limit - 1, scale_.limit};
    Bounds halved = known;
    Answer found;
    while (known.low < known.high) {
      const std::int64_t guess =
          std::clamp(next_guess(known, halved, found.value), known.low, known.high - 1);
      const std::optional<Answer> answer = ask({guess, guess + 1, limit});
      if (!answer || !answer->move) return answer;
      found.value = answer->value;
      if (answer->value > guess) found.move = answer->move;
      (answer->value > guess ? known.low : known.high) = answer->value;
    }
    return Answer{known.low, found.move};
  }

  // The bounds that a team gets differ from run to run. So it halves a range of its own, and a
  // resumed run, or another task, asks the questions whose proofs it has been given.
  std::int64_t next_guess(Bounds known, Bounds& halved, std::int64_t last) const {
    if (settings_.approach == Approach::follow) return last == known.low ? last : last - 1;
    if (!settings_.parallel) return guess_within(known);
    while (true) {
      const std::int64_t guess = std::clamp(guess_within(halved), halved.low, halved.high - 1);
      if (guess >= known.low && guess < known.high) return guess;
      halved = guess < known.low ? Bounds{guess + 1, halved.high} : Bounds{halved.low, guess};
    }
  }

  // A quick win or loss is the cheapest thing to rule out, so those are asked about first. Near a
  // draw every search costs about the same, and working outward from 0 reuses most of the table.
  [[nodiscard]] std::int64_t guess_within(Bounds range) const {
    constexpr std::int64_t kNearDraw = 24;
    const auto [low, high] = range;
    const std::int64_t middle = low + (high - low) / 2;
    if (!scale_.counts_plies) return middle;
    if (std::max(-low, high) < kNearDraw) return 0;
    return middle <= 0 ? std::min(middle, low / 2) : std::max(middle, high / 2);
  }

  Result between_limits(std::uint32_t depth) {
    const std::optional<Answer> least = value_under(DepthLimit{depth, false});
    if (!least) return {};
    tally_.at_least(scale_.game_value(least->value));
    const std::optional<Answer> most = value_under(DepthLimit{depth, true});
    if (!most) return {};
    tally_.at_most(scale_.game_value(most->value));
    if (least->value != most->value) return {.lacks_depth = true};
    return {least->value, least->move};
  }

  // The first depth that proves a win or a loss is its distance. The loser's best move is one that
  // escaped at the depth before.
  Result ever_deeper(std::uint32_t depth) {
    std::optional<std::uint32_t> escape;
    for (std::uint32_t plies = std::min(depth, 1U); plies <= depth; ++plies) {
      const DepthLimit against{plies, false};
      const DepthLimit towards{plies, true};
      const std::optional<Answer> win = ask({0, 1, against});
      if (!win) return {};
      const auto distance = static_cast<std::int32_t>(win->move ? plies : 0);
      if (win->value > 0) return {win_in(distance), win->move};
      const std::optional<Answer> loss = ask({-1, 0, towards});
      if (!loss) return {};
      if (loss->value < 0) return {loss_in(distance), escape || !loss->move ? escape : 0};
      escape = loss->move;
      if (plies != depth && !std::has_single_bit(plies)) continue;
      const std::optional<Answer> safe = ask({-1, 0, against});
      const std::optional<Answer> held = safe ? ask({0, 1, towards}) : std::nullopt;
      if (!held) return {};
      if (safe->value >= 0 && held->value <= 0) return {0, safe->move};
    }
    return {.lacks_depth = true};
  }

  Asker asker_;
  const Settings& settings_;
  Scale scale_;
  Tally& tally_;
  std::uint64_t questions_ = 0;
};

}  // namespace

Result close_in(Crew& crew, const Settings& settings, Scale scale, const Occasion& occasion) {
  SoloEscort escort(settings, scale, occasion.tally);
  std::optional<Team> team;
  if (crew.scribe) team.emplace(crew, scale, occasion);
  const auto ask = [&](const Question& question) {
    return team ? team->ask(question) : crew.probers[0]->ask(question, escort);
  };
  Result result = Inquiry(ask, settings, scale, occasion.tally).run();
  for (const std::unique_ptr<Prober>& prober : crew.probers) result.effort += prober->effort();
  return result;
}

}  // namespace gamesweep::search
