#pragma once

#include <vector>

#include "core/cgt/thermograph.hpp"
#include "core/sums/rules/rule.hpp"

// Shows canonical forms to the definitions of strategies and tie-breaks, in exact numbers.
namespace gamesweep::sums {

class FormPart {
 public:
  struct Slope {
    Dyadic from;
    Dyadic to;
  };

  FormPart(cgt::Thermographs& graphs, cgt::GameStore& store, cgt::Game form)
      : graphs_(graphs), store_(store), form_(form) {}

  [[nodiscard]] bool is_live() const { return !store_.is_number(form_); }
  [[nodiscard]] Dyadic temperature() const { return is_live() ? graph().temperature : -1; }
  [[nodiscard]] Dyadic wall(Side side, const Dyadic& tax) const {
    return graph().walls[side].at(tax) - in_favour_of(side, graph().mean);
  }
  [[nodiscard]] Dyadic swing() const {
    return store_.stop(form_, Side::left) - store_.stop(form_, Side::right);
  }
  [[nodiscard]] Stakes stakes(Side mover) const {
    cgt::Operators operators(store_);
    return stakes_of(operators, form_, mover);
  }
  [[nodiscard]] std::vector<Slope> slopes(Side side) const;

  // The options that are best for `side`: by the other player's wall at the tax, then by the other
  // player's stop, then by mean.
  [[nodiscard]] std::vector<cgt::Game> best_options(Side side, const Dyadic& tax) const;
  // Of those, when the tax is the part's own, the hottest and then the one of greatest swing.
  [[nodiscard]] FormPart left_by(Side side) const;

 private:
  [[nodiscard]] const cgt::Thermograph& graph() const { return graphs_.of(form_); }

  cgt::Thermographs& graphs_;
  cgt::GameStore& store_;
  cgt::Game form_;
};

// The mover's turn, on a board with at least one live part.
class FormBoard {
 public:
  using Number = Dyadic;

  // Where a rule may move, lowest slot first, and under what tax.
  struct Allowed {
    std::vector<unsigned> slots;
    Dyadic tax;
  };

  FormBoard(cgt::Thermographs& graphs, cgt::GameStore& store, const std::vector<cgt::Game>& forms,
            Side mover, unsigned last_slot, const Dyadic& ambient);

  [[nodiscard]] unsigned size() const { return static_cast<unsigned>(parts_.size()); }
  const FormPart& operator[](unsigned slot) const { return parts_[slot]; }
  [[nodiscard]] Side mover() const { return mover_; }
  [[nodiscard]] unsigned last_slot() const { return last_slot_; }
  [[nodiscard]] Dyadic top_temperature() const;
  [[nodiscard]] Dyadic ambient() const { return ambient_; }

  [[nodiscard]] Allowed named_by(Strategy strategy) const;
  // One slot, unless the rule searches.
  [[nodiscard]] Allowed allowed_by(const Rule& rule) const;

 private:
  std::vector<FormPart> parts_;
  Side mover_;
  unsigned last_slot_;
  Dyadic ambient_;
};

}  // namespace gamesweep::sums
