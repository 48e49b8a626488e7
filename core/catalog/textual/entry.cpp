#include "core/catalog/arena.hpp"
#include "core/catalog/catalog.hpp"
#include "core/catalog/textual/roots.hpp"
#include "core/ruleset/textual/misere.hpp"

namespace gamesweep {
namespace {

using MakeRules = std::shared_ptr<const textual::Rules> (*)();

class NoParams final : public GameParams {
 public:
  explicit NoParams(MakeRules rules) : rules_(rules) {}

  void declare(OptionSet& /*options*/) override {}
  void read_files(const ListReader& /*read*/) override {}
  [[nodiscard]] std::unique_ptr<Arena> make() const override { return make_text_arena(rules_()); }
  [[nodiscard]] std::unique_ptr<Arena> make_misere() const override {
    return make_text_arena(textual::misere(rules_()));
  }

 private:
  MakeRules rules_;
};

}  // namespace

GameEntry text_entry(GameEntry entry, MakeRules rules) {
  entry.params = [rules] { return std::make_unique<NoParams>(rules); };
  entry.is_solved_by = textual::algorithms_for_texts(rules()->partizan() != nullptr);
  return entry;
}

}  // namespace gamesweep
