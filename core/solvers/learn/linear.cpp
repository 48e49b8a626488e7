#include <algorithm>

#include "core/solvers/learn/model.hpp"

namespace gamesweep::learn {
namespace {

// Solves equations whose matrix is positive definite. Each row ends in its right-hand side.
std::vector<double> solved(std::vector<std::vector<double>> rows) {
  const std::size_t size = rows.size();
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    for (std::size_t row = 0; row < size; ++row) {
      const double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t column = pivot; column <= size; ++column)
        rows[row][column] -= factor * rows[pivot][column];
    }
  }
  std::vector<double> unknowns(size);
  for (std::size_t row = 0; row < size; ++row) unknowns[row] = rows[row][size] / rows[row][row];
  return unknowns;
}

class Linear final : public Model {
 public:
  // Ridge regression, with the weight of one example: it settles features that are constant, or
  // that repeat each other.
  explicit Linear(std::span<const Example> examples)
      : Model(examples), examples_(std::ssize(examples)) {
    const std::size_t count = feature_count();
    const auto size = static_cast<double>(examples_);
    std::vector<double> means(count);
    for (const Example& example : examples) {
      for (std::size_t i = 0; i < count; ++i) means[i] += example.features[i];
    }
    for (double& mean : means) mean /= size;
    std::vector<std::vector<double>> rows(count, std::vector<double>(count + 1));
    std::vector<double> centred(count + 1);
    for (const Example& example : examples) {
      for (std::size_t i = 0; i < count; ++i) centred[i] = example.features[i] - means[i];
      centred[count] = static_cast<double>(example.worth) - mean_worth();
      for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j <= count; ++j) rows[i][j] += centred[i] * centred[j];
      }
    }
    for (std::size_t i = 0; i < count; ++i) rows[i][i] += rows[i][i] > 0 ? rows[i][i] / size : 1;
    weights_ = solved(std::move(rows));
    constant_ = mean_worth();
    for (std::size_t i = 0; i < count; ++i) constant_ -= weights_[i] * means[i];
  }

  [[nodiscard]] std::vector<Weight> weights(const std::vector<std::string>& names) const override {
    std::vector<Weight> all{{"sum", "constant", constant_, examples_}};
    for (std::size_t i = 0; i < weights_.size(); ++i)
      all.push_back({"sum", names[i], weights_[i], examples_});
    return all;
  }

 private:
  [[nodiscard]] double predict(const FeatureValues& features) const override {
    double sum = constant_;
    for (std::size_t i = 0; i < weights_.size(); ++i) sum += weights_[i] * features[i];
    return sum;
  }

  std::int64_t examples_;
  std::vector<double> weights_;
  double constant_ = 0;
};

}  // namespace

std::unique_ptr<const Model> train_linear(std::span<const Example> examples) {
  return std::make_unique<Linear>(examples);
}

}  // namespace gamesweep::learn
