// kind = "learn": trains evaluations on samples of a solved table, and judges the moves they
// choose.
#include <fmt/format.h>

#include <algorithm>

#include "runners/kinds/common/kept_tables.hpp"
#include "runners/kinds/common/learning.hpp"
#include "runners/kinds/learn/tables.hpp"

namespace gamesweep {
namespace learn {
namespace {

// A shard is one table. A point is one seed and size of sample, with every model.
class LearnExperiment final : public Experiment, private Points {
 public:
  void declare(OptionSet& options) override {
    using namespace codec;
    games_.declare(options);
    options.add("model", models_, sweep(choice<std::size_t>(names_of(kLearners))), "What to train");
    options.add("samples", samples_, sweep(integer(1, kMostSamples)),
                "How many positions to train on, from the retrograde table of each `position`");
    options.add("seed", seeds_, sweep(integer(0, INT64_MAX)), "Chooses them, and those held out");
    options.add("held_out", held_out_, integer(1, kMostSamples),
                "How many positions to judge by; at most a fifth of the table");
    options.add("keep_weights", keeps_weights_, boolean(), "Whether to write what was learned");
    kept_.declare(options);
  }

  Plan prepare(const OptionSet& options, Inputs& inputs) override {
    constexpr double kSecondsASlot = 300e-9;
    constexpr double kSecondsASample = 3e-6;
    games_.prepare(options, inputs);
    kept_.prepare(options, inputs);
    require_features(options["game"].place, games_.game());
    limit_sweep(games_.case_count() * points_each(), GameInstances::kMaxPositions, "sample",
                options["samples"].place);
    const auto drawn = static_cast<std::uint64_t>(std::ranges::max(samples_) + held_out_);
    Plan plan{.unit = "sample",
              .details = {games_.summary() + ", " + counted(models_.size(), "model")}};
    for (std::size_t number = 0; number < games_.case_count(); ++number) {
      const TablePlan table = table_of(games_.at(number));
      const std::uint64_t held = table.is_sized ? std::min(drawn, table.slots) : 0;
      table_bytes_.push_back(table.bytes);
      plan.shards.push_back({.work = points_each(),
                             .exclusive = true,
                             .bytes = kept_.least_bytes(table.bytes) + held * kBytesASample,
                             .points = static_cast<std::uint32_t>(points_each())});
      plan.memory_grows = plan.memory_grows || !table.is_sized;
      plan.seconds += static_cast<double>(table.slots) * kSecondsASlot +
                      static_cast<double>(held * points_each()) * kSecondsASample;
    }
    kept_.describe(plan, true);
    return plan;
  }

  [[nodiscard]] std::vector<TableSchema> tables() const override {
    return tables_for(
        games_.columns({{"position", ColumnType::text, "The position whose table was learned"}}),
        models_.size() == kLearners.size(), keeps_weights_);
  }

  void run_shard(std::size_t shard, ShardContext& context) override {
    const auto& [instance, position] = games_.at(shard);
    const std::string& text = instance.arena->position_text(position);
    Sampling sampling{.training = static_cast<std::size_t>(std::ranges::max(samples_)),
                      .held_out = static_cast<std::size_t>(held_out_)};
    std::vector<std::size_t> firsts;  // The first point of each seed that is needed.
    for (std::size_t point = 0; point < points_each(); ++point) {
      const std::size_t seed = point / samples_.size();
      if (!context.needs(point) || (!firsts.empty() && firsts.back() == seed * samples_.size()))
        continue;
      firsts.push_back(seed * samples_.size());
      sampling.seeds.push_back(static_cast<std::uint64_t>(seeds_[seed]));
    }
    constexpr double kTableShare = 0.5;
    TableWorkspace workspace(context,
                             kept_.request(games_, instance, table_bytes_[shard], context.memory()),
                             kTableShare);
    auto first = firsts.begin();
    const auto study = [&](std::span<const Example> examples, const lookahead::Roots& held_out) {
      require_examples(examples, text);
      const Examination examination(held_out);
      for (std::size_t size = 0; size < samples_.size(); ++size) {
        const std::size_t own = *first + size;
        if (!context.needs(own)) continue;
        train(examples.first(std::min(examples.size(), static_cast<std::size_t>(samples_[size]))),
              examination, key(shard * points_each() + own, kSummary), context.emitter(own),
              context);
        context.report(kTableShare + (1 - kTableShare) * static_cast<double>(own + 1) /
                                         static_cast<double>(points_each()));
      }
      ++first;
    };
    const lookahead::Searches& searches = instance.arena->lookahead();
    at_place(games_.place_of(position),
             [&] { searches.visit_samples(text, sampling, workspace, study); });
  }

  [[nodiscard]] const Points* points() const override { return this; }

 private:
  [[nodiscard]] std::size_t points_each() const { return seeds_.size() * samples_.size(); }

  [[nodiscard]] TablePlan table_of(const GameInstances::Case& which) const {
    try {
      return which.instance.arena->tables().plan(which.position);
    } catch (const InputError& error) {
      throw InputError(games_.place_of(which.position),
                       fmt::format("{} has no retrograde table to learn from at {}: {}",
                                   games_.description(which.instance),
                                   in_quotes(which.instance.arena->position_text(which.position)),
                                   error.what()));
    }
  }

  void train(std::span<const Example> examples, const Examination& examination, const Row& start,
             const Emit& emit, Workspace& workspace) const {
    std::vector<std::string> features = names_of(games_.game().features);
    while (features.size() < examples[0].features.size())
      features.push_back(fmt::format("feature-{}", features.size() + 1));
    std::array<Examination::Costs, kLearners.size()> costs;
    for (const std::size_t learner : models_) {
      const std::unique_ptr<const Model> model = kLearners[learner].train(examples);
      const Row named = extended(start, {std::string(kLearners[learner].name)});
      costs[learner] = examination.costs(*model, workspace);
      emit(kSummary, extended(extended(named, {integer_cell(examples.size())}),
                              examination.summary(costs[learner])));
      if (!keeps_weights_) continue;
      for (const auto& [part, entry, value, count] : model->weights(features))
        emit(kWeights, extended(named, {part, entry, value, count}));
    }
    if (models_.size() == kLearners.size())
      emit(kComparisons, extended(start, Examination::comparison(costs[0], costs[1])));
  }

  [[nodiscard]] Identity identity(std::size_t point) const override {
    const std::size_t own = point % points_each();
    return identify(games_.identity(games_.at(point / points_each())),
                    seeds_[own / samples_.size()], samples_[own % samples_.size()], models_,
                    held_out_, keeps_weights_);
  }
  [[nodiscard]] std::string name(std::size_t point,
                                 const std::vector<TableSchema>& tables) const override {
    return key_text(tables[kSummary], key(point, kSummary));
  }
  [[nodiscard]] Row key(std::size_t point, std::size_t /*table*/) const override {
    const auto& [instance, position] = games_.at(point / points_each());
    const std::size_t own = point % points_each();
    return extended(instance.params,
                    {instance.arena->position_text(position), seeds_[own / samples_.size()],
                     samples_[own % samples_.size()]});
  }

  GameInstances games_;
  std::vector<std::size_t> models_{0, 1};
  std::vector<std::int64_t> samples_{kUsualSamples};
  std::vector<std::int64_t> seeds_{1};
  std::int64_t held_out_ = 10'000;
  bool keeps_weights_ = false;
  KeptTables kept_;

  std::vector<std::uint64_t> table_bytes_;
};

constexpr std::array kModelTerms{Term{kLearners[0].name, kLearners[0].help},
                                 Term{kLearners[1].name, kLearners[1].help}};

}  // namespace
}  // namespace learn

ExperimentKind make_learn_kind() {
  return {"learn",
          "Trains a linear sum and signature tables on solved positions, and compares the moves "
          "that they choose",
          make_experiment<learn::LearnExperiment>,
          {{"model", learn::kModelTerms}}};
}

}  // namespace gamesweep
