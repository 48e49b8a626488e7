#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/ruleset/evaluation.hpp"

// Static evaluations that are learned from solved positions.
namespace gamesweep::learn {

using games::FeatureValues;

// In a win/loss game, examples are worth this much, 0, or its negative.
inline constexpr std::int32_t kWinWorth = 1000;

struct Example {
  FeatureValues features;
  std::int64_t worth = 0;  // For the side to move. In a scoring game, the margin still to come.
};

class Model {
 public:
  // One number that was learned.
  struct Weight {
    std::string part;
    std::string entry;
    double value = 0;
    std::int64_t examples = 0;  // That it rests on.
  };

  virtual ~Model() = default;

  // Rounded, and at most twice the largest worth of an example. Throws InputError on another count
  // of features.
  [[nodiscard]] std::int32_t evaluate(const FeatureValues& features) const;
  // `names` has one for each feature.
  [[nodiscard]] virtual std::vector<Weight> weights(
      const std::vector<std::string>& names) const = 0;

 protected:
  // There must be an example.
  explicit Model(std::span<const Example> examples);

  [[nodiscard]] std::size_t feature_count() const { return feature_count_; }
  [[nodiscard]] double mean_worth() const { return mean_worth_; }

 private:
  [[nodiscard]] virtual double predict(const FeatureValues& features) const = 0;
  void check(const FeatureValues& features) const;

  std::size_t feature_count_;
  double mean_worth_ = 0;
  double most_worth_ = 0;
};

std::unique_ptr<const Model> train_linear(std::span<const Example> examples);
std::unique_ptr<const Model> train_signature_tables(std::span<const Example> examples);

struct Learner {
  std::string_view name;
  std::string_view help;
  std::unique_ptr<const Model> (*train)(std::span<const Example>);
};

inline constexpr std::array kLearners{
    Learner{"linear", "A weighted sum of the features, fitted by least squares", train_linear},
    Learner{
        "signature",
        "Layers of tables, each looked up by three coarse features or by three tables before it",
        train_signature_tables}};

}  // namespace gamesweep::learn
