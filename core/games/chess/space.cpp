#include "core/games/chess/space.hpp"

#include <algorithm>
#include <string>

#include "core/util/error.hpp"

namespace gamesweep::games::chess {

EndingSpace::EndingSpace(const Position& root) {
  const Material material(root);
  if (material.men().size() > kMostMenInTable) {
    throw InputError("chess tables hold endings of up to 5 men, kings included, but this has " +
                     std::to_string(material.men().size() + 2));
  }
  if (root.castling() != 0) {
    throw InputError("chess tables hold no positions with castling rights");
  }
  add(material);
}

void EndingSpace::add(const Material& material) {
  if (std::ranges::count(materials_, material) > 0) return;
  for (const Material& successor : material.successors()) add(successor);

  const auto tier = static_cast<std::uint8_t>(materials_.size());
  const std::vector<Man>& men = material.men();
  std::array<std::uint8_t, kMostMenInTable> order{0, 1, 2};
  do {
    Route route{tier};
    std::size_t code = 0;
    for (std::uint8_t place = 0; const std::uint8_t man : order) {
      if (man >= men.size()) continue;
      code = code * kManCodes + code_of(men[man]);
      route.places[man] = place++;
    }
    routes_[code] = route;
  } while (std::ranges::next_permutation(order).found);
  materials_.push_back(material);
  endings_.emplace_back(material);
}

std::vector<Tier> EndingSpace::tiers() const {
  std::vector<Tier> tiers;
  for (std::size_t tier = 0; tier < materials_.size(); ++tier) {
    const std::string name = materials_[tier].text();
    tiers.push_back(
        {name, endings_[tier].size(), TierShape::loopy, {name + " white", name + " black"}});
    // Only three pawns can delay a mate so long.
    if (std::ranges::count(materials_[tier].men(), Piece::pawn, &Man::piece) == 3) {
      tiers.back().value_limit = 127;
    }
  }
  return tiers;
}

bool EndingSpace::contains(const Position& position) const {
  return position.castling() == 0 && std::ranges::count(materials_, Material(position)) > 0;
}

}  // namespace gamesweep::games::chess
