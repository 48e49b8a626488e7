// kind = "census": paths and distinct positions, ply by ply.
#include "runners/experiments/game_instances.hpp"

namespace gamesweep {
namespace {

enum Table : std::uint8_t { kPlies, kSummary, kTimings };

class CensusExperiment final : public Experiment {
 public:
  void declare(OptionSet& options) override {
    games_.declare(options);
    options.add("depth", depth_, codec::optional(codec::integer(0, 100'000'000)),
                "The last ply to count; without it, play goes on to the end");
    options.add("symmetry", symmetries_, codec::sweep(codec::boolean()),
                "Whether symmetric positions count as one");
    options.add("distinct", distinct_, codec::boolean(),
                "Whether to count positions too; paths alone need almost no memory");
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    constexpr std::size_t kFew = 64;
    games_.prepare(options, inputs);
    for (const GameInstances::Instance& instance : games_.instances()) {
      if (games_.uses_start() && !instance.arena->has_start()) {
        throw InputError(options["params"].place,
                         games_.description(instance) + " has no start: give 'position'");
      }
      if (!depth_ && instance.arena->has_cycles()) {
        throw InputError(
            options["game"].place,
            games_.description(instance) + " has cycles, so its paths never end: give 'depth'");
      }
    }
    // A few counts each spread over all the threads; many run side by side.
    const std::size_t count = games_.case_count() * symmetries_.size();
    return {.unit = "count",
            .shards = std::vector<Shard>(count, {.exclusive = count <= kFew}),
            .details = {games_.summary(),
                        "a count's time and memory depend on the game, and are not estimated"}};
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override {
    using enum ColumnType;
    const std::vector<Column> start =
        games_.columns({GameInstances::position_column(),
                        {"symmetry", boolean, "Whether symmetric positions count as one"}});
    const auto with = [&](const std::vector<Column>& rest) { return extended(start, rest); };
    const Column first{"first_wins", integer,
                       "Finished games that the player to move at ply 0 won"};
    const Column draws{"draws", integer, "Finished games that were drawn"};
    const Column second{"second_wins", integer, "Finished games that the other player won"};
    return {{"plies", "The game tree, ply by ply", Gather::stream,
             with({{"ply", integer, "Moves from the position; an extra turn or a pass is one"},
                   {"paths", integer,
                    "Move sequences of this length (perft), with finished games not carried on. "
                    "Here and below, -1 stands for a count past 2^63"},
                   {"positions", integer, "Distinct positions at this ply; -1 when not counted"},
                   {"games", integer, "Paths that finish the game at this ply"},
                   first,
                   draws,
                   second}),
             Headline::when_short},
            {"summary", "The same, added over the plies", Gather::stream,
             with({{"plies", integer, "The last ply counted"},
                   {"paths", integer, "Nodes of the game tree, with the root"},
                   {"positions", integer,
                    "One that occurs at two plies counts twice; -1 when not counted"},
                   {"games", integer, "Finished games"},
                   first,
                   draws,
                   second}),
             Headline::always},
            {"timings", "The time of each count", Gather::stream,
             with({{"seconds", real, "Seconds on the clock"}})}};
  }

  void run_shard(std::size_t shard, ShardContext& context) override {
    const auto [instance, position] = games_.at(shard / symmetries_.size());
    const search::CensusSettings settings{depth_ ? static_cast<std::size_t>(*depth_) : SIZE_MAX,
                                          symmetries_[shard % symmetries_.size()], distinct_};
    const std::vector<search::PlyCount> counts =
        instance.arena->census(position, settings, context, context.memory());
    const Row start = extended(instance.params, {instance.arena->position_text(position),
                                                 integer_cell(settings.symmetry)});
    const auto emit = [&](Table table, std::size_t ply, const search::PlyCount& count) {
      const auto [first, draws, second] = count.results;
      std::int64_t games = 0;
      for (const std::int64_t paths : count.results) search::add_paths(games, paths);
      context.emit(table, extended(start, {integer_cell(ply), count.paths, count.positions, games,
                                           first, draws, second}));
    };
    search::PlyCount total;
    for (std::size_t ply = 0; ply < counts.size(); ++ply) {
      emit(kPlies, ply, counts[ply]);
      total += counts[ply];
      total.positions = distinct_ ? total.positions + counts[ply].positions : -1;
    }
    emit(kSummary, counts.size() - 1, total);
    context.emit(kTimings, extended(start, {context.seconds()}));
  }

 private:
  GameInstances games_;
  std::optional<std::int64_t> depth_;
  std::vector<bool> symmetries_{false};
  bool distinct_ = true;
};

}  // namespace

std::unique_ptr<Experiment> make_census() { return std::make_unique<CensusExperiment>(); }

}  // namespace gamesweep
