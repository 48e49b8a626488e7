#include "core/sums/reference/form_views.hpp"

#include <algorithm>
#include <array>

namespace gamesweep::sums {
namespace {

template <class Item, class Merit>
std::vector<Item> best_by(std::vector<Item> items, const Merit& merit) {
  auto best = merit(items[0]);
  for (const Item& item : items) best = std::max(best, merit(item));
  std::erase_if(items, [&](const Item& item) { return merit(item) < best; });
  return items;
}

class FormCandidate final : public Candidate {
 public:
  FormCandidate(const FormBoard& board, unsigned slot) : board_(board), slot_(slot) {}

  [[nodiscard]] Dyadic temperature() const override { return board_[slot_].temperature(); }
  [[nodiscard]] Dyadic follow_up() const override {
    return board_[slot_].left_by(board_.mover()).temperature();
  }
  [[nodiscard]] Dyadic reply() const override {
    return board_[slot_].left_by(other(board_.mover())).temperature();
  }
  [[nodiscard]] bool is_local() const override { return slot_ == board_.last_slot(); }
  [[nodiscard]] Dyadic swing() const override { return board_[slot_].swing(); }
  [[nodiscard]] Dyadic follow_up_swing() const override {
    return board_[slot_].left_by(board_.mover()).swing();
  }
  [[nodiscard]] Dyadic reply_swing() const override {
    return board_[slot_].left_by(other(board_.mover())).swing();
  }
  [[nodiscard]] Stakes stakes() const override { return board_[slot_].stakes(board_.mover()); }

 private:
  const FormBoard& board_;
  unsigned slot_;
};

}  // namespace

std::vector<FormPart::Slope> FormPart::slopes(Side side) const {
  const std::vector<cgt::Wall::Segment>& segments = graph().walls[side].segments;
  std::vector<Slope> found;
  for (std::size_t i = 1; i < segments.size(); ++i) {
    if (segments[i - 1].falling) found.push_back({segments[i - 1].from, segments[i].from});
  }
  return found;
}

std::vector<cgt::Game> FormPart::best_options(Side side, const Dyadic& tax) const {
  const Dyadic paid = tax == kOwnTemperature ? temperature() : tax;
  return best_by(store_.options(form_, side), [&](cgt::Game option) {
    return std::array{-graphs_.of(option).walls[other(side)].at(paid),
                      in_favour_of(side, store_.stop(option, other(side))),
                      in_favour_of(side, graphs_.of(option).mean)};
  });
}

FormPart FormPart::left_by(Side side) const {
  const auto heat = [&](cgt::Game option) {
    const FormPart part(graphs_, store_, option);
    return std::array{part.temperature(), part.swing()};
  };
  return {graphs_, store_, best_by(best_options(side, temperature()), heat)[0]};
}

FormBoard::FormBoard(cgt::Thermographs& graphs, cgt::GameStore& store,
                     const std::vector<cgt::Game>& forms, Side mover, unsigned last_slot,
                     const Dyadic& ambient)
    : mover_(mover), last_slot_(last_slot), ambient_(ambient) {
  parts_.reserve(forms.size());
  for (const cgt::Game form : forms) parts_.emplace_back(graphs, store, form);
}

Dyadic FormBoard::top_temperature() const {
  return std::ranges::max_element(parts_, {}, &FormPart::temperature)->temperature();
}

FormBoard::Allowed FormBoard::named_by(Strategy strategy) const {
  static constexpr auto kApplied = Strategies::table([]<class Definition>(Definition /*listed*/) {
    return +[](const FormBoard& board, NamedSlots& named) -> Dyadic {
      return Definition::apply(board, named);
    };
  });
  NamedSlots named;
  const Dyadic tax = kApplied[static_cast<std::size_t>(strategy)](*this, named);
  return {{named.slots().begin(), named.slots().end()}, tax};
}

FormBoard::Allowed FormBoard::allowed_by(const Rule& rule) const {
  Allowed allowed = named_by(rule.strategy);
  std::vector<Dyadic> temperatures;
  for (const FormPart& part : parts_) {
    if (part.is_live()) temperatures.push_back(part.temperature());
  }
  const TopTemperatures top = top_temperatures(temperatures);
  for (const Preference& tie_break : rule.tie_breaks) {
    allowed.slots = best_by(allowed.slots, [&](unsigned slot) {
      return tie_break.merit(FormCandidate(*this, slot), top);
    });
  }
  if (!rule.searches()) allowed.slots.resize(1);
  return allowed;
}

}  // namespace gamesweep::sums
