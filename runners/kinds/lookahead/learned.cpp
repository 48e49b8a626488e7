#include "runners/kinds/lookahead/learned.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/catalog/lookahead.hpp"

namespace gamesweep::lookahead {

void Learned::declare(OptionSet& options) {
  options.add(
      "learned", given_, codec::raw("{ position, samples, seed }"),
      "What the evaluations `linear` and `signature` are trained on, as in the kind learn. The "
      "defaults are the first position, 10,000 and 1");
}

void Learned::prepare(const OptionSet& options, const GameInstances& games,
                      const std::vector<Method>& methods) {
  const Option& key = options["learned"];
  place_ = key.is_given ? key.place : options["evaluation"].place;
  if (std::ranges::none_of(methods,
                           [](const Method& method) { return method.learner.has_value(); })) {
    if (!key.is_given) return;
    learn::require_features(place_, games.game());
    throw InputError(place_, "'learned' needs the evaluation linear or signature");
  }
  OptionSet lesson;
  lesson.add("position", position_, codec::optional(codec::text()), "");
  lesson.add("samples", samples_, codec::integer(1, learn::kMostSamples), "");
  lesson.add("seed", seed_, codec::integer(0, INT64_MAX), "");
  at_place(place_, [&] { lesson.read(given_.require(Value::Kind::table)); });
  given_ = lesson.resolved();
  for (const GameInstances::Instance& instance : games.instances()) {
    positions_.push_back(position_.value_or(instance.arena->position_text(0)));
    try {
      table_bytes_.push_back(instance.arena->tables().set_endgame(positions_.back()).bytes);
    } catch (const InputError& error) {
      throw InputError(place_, fmt::format("{} has no retrograde table to learn from at {}: {}; "
                                           "give a smaller 'position' in 'learned'",
                                           games.description(instance),
                                           in_quotes(positions_.back()), error.what()));
    }
  }
}

std::uint64_t Learned::bytes(const KeptTables& kept) const {
  if (positions_.empty()) return 0;
  return kept.least_bytes(std::ranges::max(table_bytes_)) +
         static_cast<std::uint64_t>(samples_) * learn::kBytesASample;
}

Identity Learned::identity(std::size_t instance) const {
  return identify(positions_[instance], samples_, seed_);
}

std::shared_ptr<const Learned::Models> Learned::models(const GameInstances& games,
                                                       std::size_t instance, const KeptTables& kept,
                                                       ShardContext& context) {
  if (positions_.empty()) return nullptr;
  return models_.get(instance, [&] {
    const GameInstances::Instance& own = games.instances()[instance];
    TableWorkspace workspace(context,
                             kept.request(games, own, table_bytes_[instance], context.memory()), 0);
    const learn::Sampling sampling{{static_cast<std::uint64_t>(seed_)},
                                   static_cast<std::size_t>(samples_)};
    auto trained = std::make_shared<Models>();
    const auto train = [&](std::span<const learn::Example> examples, const Roots& /*held_out*/) {
      learn::require_examples(examples, positions_[instance]);
      std::ranges::transform(learn::kLearners, trained->begin(),
                             [&](const auto& each) { return each.train(examples); });
    };
    at_place(place_, [&] {
      own.arena->lookahead().visit_samples(positions_[instance], sampling, workspace, train);
    });
    return trained;
  });
}

}  // namespace gamesweep::lookahead
