// What every game must do, whatever can solve it.
#include <cmath>
#include <map>

#include "core/catalog/counts.hpp"
#include "core/util/random.hpp"
#include "runners/kinds/kinds.hpp"
#include "tests/conformance/samples.hpp"

namespace gamesweep::conformance {
namespace {

class AnyGame : public GameTest {};

TEST_P(AnyGame, NoParameterHasTheNameOfAColumn) {
  const auto params = game().params();
  OptionSet options;
  params->declare(options);
  for (const char* kind : {"solve", "census", "strategy"}) {
    const auto experiment =
        experiment_kinds()[require_name("kind", kind, names_of(experiment_kinds()))].make();
    for (const TableSchema& table : experiment->tables()) {
      for (const Column& column : published(table).columns) {
        if (column.name == "depth") continue;  // It gives way, and becomes search_depth.
        EXPECT_FALSE(find_name(column.name, names_of(options.all()))) << kind << " " << column.name;
      }
    }
  }
}

TEST_P(AnyGame, PlayoutsReadBackAndNameEachMoveOnce) {
  int played = 0;
  for (const Sample& sample : samples()) {
    SCOPED_TRACE(sample.label);
    const auto arena = sample.arena();
    const std::size_t roots = arena->position_count();
    for (std::size_t playout = 0; playout < 10; ++playout) {
      Random random(playout);
      auto moves = arena->successors(playout % roots);
      for (int ply = 0; ply < 200 && !moves.empty(); ++ply) {
        const std::map<std::string, std::string> by_name(moves.begin(), moves.end());
        ASSERT_EQ(by_name.size(), moves.size());
        arena->add_position(moves[random.below(moves.size())].second);
        moves = arena->successors(arena->position_count() - 1);
        ++played;
      }
    }
  }
  EXPECT_GT(played, 0);
}

TEST_P(AnyGame, CensusCountsThePathsThatMinimaxVisits) {
  int compared = 0;
  for (const Sample& sample : samples()) {
    SCOPED_TRACE(sample.label);
    const auto arena = sample.arena();
    const bool whole = !sample.large && !game().has_dice && !arena->has_cycles();
    const std::size_t depth = whole ? SIZE_MAX : 3;
    const auto paths = [&](bool symmetry, bool distinct) {
      std::int64_t total = 0;
      for (const auto& ply :
           arena->counts().census(0, {depth, symmetry, distinct}, workspace_, memory_)) {
        total += ply.paths;
      }
      return total;
    };
    const Solution plain = whole ? solve(*arena, 0, "minimax", 1'000'000) : Solution{};
    if (whole && !plain.verdict) continue;
    const std::int64_t expected =
        whole ? static_cast<std::int64_t>(plain.effort.nodes) : paths(false, false);
    EXPECT_EQ(paths(false, true), expected);
    EXPECT_EQ(paths(true, true), expected);
    if (whole) {
      EXPECT_EQ(paths(false, false), expected);
    }
    ++compared;
  }
  EXPECT_GT(compared, 0);
}

TEST_P(AnyGame, PlayoutsEstimateThePathsThatCensusCounts) {
  constexpr std::size_t kDepth = 2;
  constexpr std::uint64_t kPlayouts = 500;
  for (const Sample& sample : samples()) {
    SCOPED_TRACE(sample.label);
    const auto arena = sample.arena();
    const auto counts = arena->counts().census(0, {.depth = kDepth}, workspace_, memory_);
    const search::PlayoutTally tally = arena->counts().playouts(
        0, {.playouts = kPlayouts, .max_plies = kDepth, .draw_rules = false}, workspace_);
    ASSERT_EQ(tally.plies.size(), counts.size());
    const search::HugeMean& estimate = tally.plies.back().weights;
    EXPECT_NEAR(estimate.log10_mean(kPlayouts), std::log10(counts.back().paths),
                5 * estimate.log10_error(kPlayouts) + 1e-6);
    EXPECT_EQ(tally.results[0] + tally.results[1] + tally.results[2] + tally.unfinished, kPlayouts);
  }
}

TEST_P(AnyGame, DamagedPositionTextIsReadOrRefused) {
  for (const Sample& sample : samples()) {
    const std::string original = sample.arena()->position_text(0);
    const std::string alphabet = original + "0123456789-/|. xok";
    Random random(1);
    int refused = 0;
    for (int trial = 0; trial < 300; ++trial) {
      std::string text = original;
      for (int edit = random.between(1, 3); edit > 0; --edit) {
        text.replace(random.below(text.size() + 1), random.below(2), random.below(3),
                     alphabet[random.below(alphabet.size())]);
      }
      const auto arena = sample.params->make();
      try {
        arena->add_position(text);
      } catch (const InputError& error) {
        ++refused;
        EXPECT_GT(std::string_view(error.what()).size(), 10U);
        continue;
      }
      EXPECT_EQ(arena->counts().census(0, {.depth = 1}, workspace_, memory_).back().paths,
                std::max<std::int64_t>(std::ssize(arena->successors(0)), 1))
          << text;
    }
    EXPECT_GT(refused, 0) << sample.label;
  }
}

INSTANTIATE_TEST_SUITE_P(Games, AnyGame, testing::ValuesIn(names_of(game_catalog())), test_name);

}  // namespace
}  // namespace gamesweep::conformance
