#pragma once

#include <array>
#include <memory>
#include <optional>

#include "runners/kinds/common/kept_tables.hpp"
#include "runners/kinds/common/learning.hpp"
#include "runners/kinds/common/made_once.hpp"
#include "runners/kinds/lookahead/methods.hpp"

namespace gamesweep::lookahead {

// The key `learned`, and the evaluations that it trains: those of kind = "learn" with the same
// position, samples and seed.
class Learned {
 public:
  using Models = std::array<std::unique_ptr<const learn::Model>, learn::kLearners.size()>;

  void declare(OptionSet& options);
  void prepare(const OptionSet& options, const GameInstances& games,
               const std::vector<Method>& methods);

  // What training needs, at most.
  [[nodiscard]] std::uint64_t bytes(const KeptTables& kept) const;
  [[nodiscard]] Identity identity(std::size_t instance) const;
  // Null when no method needs them.
  std::shared_ptr<const Models> models(const GameInstances& games, std::size_t instance,
                                       const KeptTables& kept, ShardContext& context);

 private:
  Value given_;
  Place place_;
  std::int64_t samples_ = learn::kUsualSamples;
  std::int64_t seed_ = 1;
  std::optional<std::string> position_;

  std::vector<std::string> positions_;  // By instance.
  std::vector<std::uint64_t> table_bytes_;
  MadeOnce<Models> models_;
};

}  // namespace gamesweep::lookahead
