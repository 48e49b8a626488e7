#include "core/solvers/canonical/appraiser.hpp"

#include "core/cgt/printer.hpp"

namespace gamesweep::cgt {

const Appraisal& Appraiser::of(const partizan::Board& board, const partizan::Position& position,
                               bool may_recur) {
  if (caches_ && !crowds_others()) {
    try {
      return appraise(board, position, may_recur);
    } catch (const OutOfMemory&) {
      caches_.reset();  // Earlier positions may be what filled the memory.
    }
  }
  caches_ = std::make_unique<Caches>(rules_, memory_);
  return appraise(board, position, may_recur);
}

bool Appraiser::crowds_others() const {
  return memory_.available() < memory_.total() / 8 &&
         caches_->lease.bytes() > memory_.total() / 1024;
}

void Appraiser::Caches::pay() {
  constexpr std::uint64_t kThermographBytes = 800;
  values.pay_from(lease, appraisals.size() * kThermographBytes);
}

const Appraisal& Appraiser::appraise(const partizan::Board& board,
                                     const partizan::Position& position, bool may_recur) {
  auto& [lease, store, values, operators, digests, appraisals] = *caches_;
  const Game game = may_recur ? values.of(board, position) : values.by_options(board, position);
  if (const auto known = appraisals.find(game); known != appraisals.end()) return known->second;
  const Thermograph& graph = operators.thermograph(game);
  Appraisal fresh{digests.of(game), try_print(store, game, Style::nested, longest_text_),
                  graph.mean, graph.temperature};
  if (remarks_) fresh.remarks = remarks_(operators, game);
  return appraisals.emplace(game, std::move(fresh)).first->second;
}

}  // namespace gamesweep::cgt
