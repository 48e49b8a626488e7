#include "core/solvers/learn/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/util/error.hpp"

namespace gamesweep::learn {

Model::Model(std::span<const Example> examples) : feature_count_(examples[0].features.size()) {
  if (feature_count_ == 0) throw InputError("'features' must give at least one number");
  for (const Example& example : examples) {
    check(example.features);
    mean_worth_ += static_cast<double>(example.worth);
    most_worth_ = std::max(most_worth_, std::abs(static_cast<double>(example.worth)));
  }
  mean_worth_ /= static_cast<double>(examples.size());
}

void Model::check(const FeatureValues& features) const {
  if (features.size() == feature_count_) return;
  throw InputError(
      fmt::format("'features' must give as many numbers for every position, but gave {} and {}",
                  feature_count_, features.size()));
}

std::int32_t Model::evaluate(const FeatureValues& features) const {
  check(features);
  const double limit = std::min(2 * most_worth_, 1e9);
  return static_cast<std::int32_t>(std::lround(std::clamp(predict(features), -limit, limit)));
}

}  // namespace gamesweep::learn
