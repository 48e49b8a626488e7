#include "runners/model/reducer.hpp"

#include <algorithm>
#include <utility>

namespace gamesweep {
namespace {

void add_to(Cell& total, const Cell& addend) {
  if (auto* integer = std::get_if<std::int64_t>(&total)) {
    *integer = checked_add(*integer, std::get<std::int64_t>(addend));
  } else if (auto* score = std::get_if<Dyadic>(&total)) {
    *score += std::get<Dyadic>(addend);
  } else {
    std::get<double>(total) += std::get<double>(addend);
  }
}

}  // namespace

void Reducer::add(const Row& row, std::uint64_t step) {
  key_.clear();
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (schema_.columns[i].reduce == Reduce::key) key_.push_back(row[i]);
  }
  std::vector<Kept>& kept = by_key_[key_];
  if (schema_.gather == Gather::top) {
    const auto stays_ahead = [&](const Kept& each) {
      return each.row.back() == row.back() ? each.step <= step : each.row.back() > row.back();
    };
    kept.insert(std::ranges::partition_point(kept, stays_ahead), {row, step});
    if (kept.size() > schema_.top_count) kept.pop_back();
  } else if (kept.empty()) {
    kept.push_back({row, step});
  } else {
    for (std::size_t i = 0; i < row.size(); ++i) {
      Cell& cell = kept[0].row[i];
      if (schema_.columns[i].reduce == Reduce::sum) add_to(cell, row[i]);
      if (schema_.columns[i].reduce == Reduce::max && cell < row[i]) cell = row[i];
    }
  }
}

Rows Reducer::take() {
  Rows rows;
  while (!by_key_.empty()) {
    auto node = by_key_.extract(by_key_.begin());
    for (Kept& each : node.mapped()) rows.push_back(std::move(each.row));
  }
  return rows;
}

}  // namespace gamesweep
