#pragma once

#include <memory>
#include <string>
#include <utility>

#include "core/catalog/catalog.hpp"
#include "core/games/script/scripted_game.hpp"

namespace gamesweep {

// A script's parameters, with `mover` for a partizan one that is played turn by turn.
class ScriptParams final : public GameParams {
 public:
  explicit ScriptParams(std::shared_ptr<const script::Script> script, bool has_turns = true)
      : script_(std::move(script)), values_(script_->defaults()), has_turns_(has_turns) {}

  void declare(OptionSet& options) override;
  void read_files(const ListReader& /*read*/) override {}
  [[nodiscard]] std::unique_ptr<Arena> make() const override;
  [[nodiscard]] std::unique_ptr<Arena> make_misere() const override;
  [[nodiscard]] std::shared_ptr<const script::ScriptedGame> game() const;

 private:
  std::shared_ptr<const script::Script> script_;
  Value values_;
  Side mover_ = Side::left;
  bool has_turns_;
};

// A script as a game of the catalog. The entry refers to `name`.
GameEntry script_entry(std::string_view name, const std::shared_ptr<const script::Script>& script);

}  // namespace gamesweep
