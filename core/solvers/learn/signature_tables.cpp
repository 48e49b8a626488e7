// After Samuel (1967). A table is looked up by the levels of three inputs. Its answer, made coarse
// in turn, is an input of the next layer, until one table is left.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/solvers/learn/model.hpp"

namespace gamesweep::learn {
namespace {

constexpr std::size_t kInputsATable = 3;
constexpr std::size_t kLevelsOfAFeature = 5;
constexpr std::size_t kLevelsOfATable = 7;

// Cuts an input into at most so many levels, where that best tells the examples' worths apart:
// each cut is the one that most lowers the squared error.
class Coarsening {
 public:
  Coarsening(const std::vector<double>& inputs, std::span<const Example> examples,
             std::size_t levels) {
    std::map<double, Sum> by_value;
    for (std::size_t i = 0; i < inputs.size(); ++i) by_value[inputs[i]].add(examples[i]);
    std::vector<double> values;
    std::vector<Sum> before(1);  // Of all below each value, and then of all.
    for (const auto& [value, sum] : by_value) {
      values.push_back(value);
      before.push_back({before.back().count + sum.count, before.back().worth + sum.worth});
    }
    std::vector<std::size_t> ends{0, values.size()};
    while (ends.size() <= std::min(levels, values.size())) {
      const std::size_t cut = best_cut(before, ends);
      ends.insert(std::ranges::upper_bound(ends, cut), cut);
    }
    for (std::size_t level = 1; level + 1 < ends.size(); ++level)
      starts_.push_back(values[ends[level]]);
  }

  [[nodiscard]] std::size_t levels() const { return starts_.size() + 1; }
  [[nodiscard]] std::size_t level_of(double input) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts_, input) - starts_.begin());
  }
  // As a range, such as [2,4).
  [[nodiscard]] std::string text(std::size_t level) const {
    return fmt::format("{},{})", level > 0 ? fmt::format("[{:.6g}", starts_[level - 1]) : "(",
                       level < starts_.size() ? fmt::format("{:.6g}", starts_[level]) : "");
  }

  struct Sum {
    double count = 0;
    double worth = 0;

    void add(const Example& example) {
      ++count;
      worth += static_cast<double>(example.worth);
    }
  };

 private:
  static std::size_t best_cut(const std::vector<Sum>& before,
                              const std::vector<std::size_t>& ends) {
    const auto explained = [&](std::size_t first, std::size_t end) {
      const double worth = before[end].worth - before[first].worth;
      return worth * worth / (before[end].count - before[first].count);
    };
    std::size_t best = 0;
    double best_gain = 0;
    for (std::size_t level = 1; level < ends.size(); ++level) {
      const std::size_t first = ends[level - 1];
      for (std::size_t cut = first + 1; cut < ends[level]; ++cut) {
        const double gain =
            explained(first, cut) + explained(cut, ends[level]) - explained(first, ends[level]);
        if (best != 0 && gain <= best_gain) continue;
        best = cut;
        best_gain = gain;
      }
    }
    return best;
  }

  std::vector<double> starts_;  // Of each level but the first.
};

class SignatureTables final : public Model {
  // For each input of a layer, its value in each example.
  using Columns = std::vector<std::vector<double>>;

 public:
  explicit SignatureTables(std::span<const Example> examples) : Model(examples) {
    Columns inputs(feature_count());
    for (const Example& example : examples) {
      for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i].push_back(example.features[i]);
    }
    while (layers_.empty() || inputs.size() > 1) {
      const std::size_t levels = layers_.empty() ? kLevelsOfAFeature : kLevelsOfATable;
      std::vector<Table>& layer = layers_.emplace_back();
      Columns outputs;
      for (std::size_t first = 0; first < inputs.size(); first += kInputsATable) {
        const auto own =
            std::span(inputs).subspan(first, std::min(kInputsATable, inputs.size() - first));
        layer.push_back(fill(own, levels, examples, outputs.emplace_back()));
      }
      inputs = std::move(outputs);
    }
  }

  [[nodiscard]] std::vector<Weight> weights(const std::vector<std::string>& names) const override {
    std::vector<Weight> all;
    std::vector<std::string> inputs = names;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
      std::vector<std::string> outputs;
      for (const Table& table : layers_[layer]) {
        const std::string part = fmt::format("table-{}.{}", layer + 1, outputs.size() + 1);
        for (std::size_t cell = 0; cell < table.worths.size(); ++cell) {
          all.push_back(
              {part, table.entry(cell, std::span(inputs).subspan(kInputsATable * outputs.size())),
               table.worths[cell], static_cast<std::int64_t>(table.sums[cell].count)});
        }
        outputs.push_back(part);
      }
      inputs = std::move(outputs);
    }
    return all;
  }

 private:
  struct Table {
    std::vector<Coarsening> inputs;
    std::vector<Coarsening::Sum> sums;
    std::vector<double> worths;

    template <class Input>
    [[nodiscard]] std::size_t cell_of(const Input& input) const {
      std::size_t cell = 0;
      for (std::size_t i = inputs.size(); i-- > 0;)
        cell = cell * inputs[i].levels() + inputs[i].level_of(input(i));
      return cell;
    }

    [[nodiscard]] std::string entry(std::size_t cell, std::span<const std::string> names) const {
      std::vector<std::string> ranges;
      for (std::size_t i = 0; i < inputs.size(); cell /= inputs[i++].levels()) {
        ranges.push_back(names[i] + " in " + inputs[i].text(cell % inputs[i].levels()));
      }
      return joined(ranges, "; ");
    }
  };

  // An entry is the mean worth of its examples, and of one more that stands in for those it lacks:
  // the mean of what its inputs say, each by itself.
  static Table fill(std::span<const std::vector<double>> columns, std::size_t levels,
                    std::span<const Example> examples, std::vector<double>& outputs) {
    Table table;
    std::size_t cells = 1;
    for (const auto& column : columns)
      cells *= table.inputs.emplace_back(column, examples, levels).levels();
    table.sums.resize(cells);
    std::vector<std::size_t> cell_of(examples.size());
    std::vector<std::vector<Coarsening::Sum>> alone(columns.size(),
                                                    std::vector<Coarsening::Sum>(levels));
    for (std::size_t example = 0; example < examples.size(); ++example) {
      cell_of[example] = table.cell_of([&](std::size_t i) { return columns[i][example]; });
      table.sums[cell_of[example]].add(examples[example]);
      for (std::size_t i = 0; i < columns.size(); ++i)
        alone[i][table.inputs[i].level_of(columns[i][example])].add(examples[example]);
    }
    for (std::size_t cell = 0; cell < cells; ++cell) {
      double guess = 0;
      for (std::size_t i = 0, rest = cell; i < columns.size(); rest /= table.inputs[i++].levels()) {
        const auto& [count, worth] = alone[i][rest % table.inputs[i].levels()];
        guess += worth / count / static_cast<double>(columns.size());
      }
      table.worths.push_back((table.sums[cell].worth + guess) / (table.sums[cell].count + 1));
    }
    for (const std::size_t cell : cell_of) outputs.push_back(table.worths[cell]);
    return table;
  }

  [[nodiscard]] double predict(const FeatureValues& features) const override {
    std::array<double, games::kMostFeatures> values{};
    std::ranges::copy(features, values.begin());
    for (const std::vector<Table>& layer : layers_) {
      for (std::size_t place = 0; place < layer.size(); ++place) {
        const Table& table = layer[place];
        values[place] = table.worths[table.cell_of(
            [&](std::size_t i) { return values[kInputsATable * place + i]; })];
      }
    }
    return values[0];
  }

  std::vector<std::vector<Table>> layers_;
};

}  // namespace

std::unique_ptr<const Model> train_signature_tables(std::span<const Example> examples) {
  return std::make_unique<SignatureTables>(examples);
}

}  // namespace gamesweep::learn
