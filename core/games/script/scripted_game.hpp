#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/games/script/calls.hpp"

namespace gamesweep::script {

// A script in which whoever cannot move loses. One with `moves` is impartial.
class ScriptedPartizan final : public textual::Partizan {
 public:
  explicit ScriptedPartizan(Calls calls) : calls_(std::move(calls)) {}

  [[nodiscard]] std::string start() const override;
  [[nodiscard]] std::vector<std::string> options(std::string_view position,
                                                 Side side) const override;
  [[nodiscard]] bool is_impartial() const override { return !calls_.script().is_partizan(); }
  [[nodiscard]] std::vector<std::string> parts(std::string_view position) const override;
  [[nodiscard]] bool has_key() const override { return calls_.script().has(Function::key); }
  [[nodiscard]] std::string key(std::string_view position) const override;
  [[nodiscard]] Place place() const override { return {calls_.script().file()}; }

 private:
  Calls calls_;
};

// A script played turn by turn. A partizan one's positions gain a last byte, for the mover.
class ScriptedGame final : public textual::Rules {
 public:
  // `mover` is first in a partizan game, unless a position names its own, as in "right: ..#".
  ScriptedGame(const Calls& calls, Side mover) : calls_(calls), unturned_(calls), mover_(mover) {}

  [[nodiscard]] const Calls& calls() const { return calls_; }

  [[nodiscard]] bool is_scoring() const override { return script().is_scoring(); }
  [[nodiscard]] std::string start() const override { return with_mover(unturned_.start(), mover_); }
  void moves(std::string_view position, std::vector<textual::Move>& list) const override;
  [[nodiscard]] std::int32_t final_score(std::string_view position) const override;

  [[nodiscard]] std::string parse(std::string_view text) const override;
  [[nodiscard]] std::string text(std::string_view position) const override;
  [[nodiscard]] std::string move_text(const textual::Move& move) const override;
  [[nodiscard]] Place place() const override { return unturned_.place(); }

  [[nodiscard]] bool has_symmetry() const override { return script().has(Function::key); }
  [[nodiscard]] std::string symmetric_key(std::string_view position) const override;
  [[nodiscard]] std::int32_t evaluate(std::string_view position) const override;
  [[nodiscard]] std::vector<std::int32_t> features(std::string_view position) const override;

  [[nodiscard]] const textual::Partizan* partizan() const override {
    return script().is_normal_play() ? &unturned_ : nullptr;
  }
  [[nodiscard]] textual::Turn turn(std::string_view position) const override;

 private:
  [[nodiscard]] const Script& script() const { return calls_.script(); }
  [[nodiscard]] std::string with_mover(std::string position, Side mover) const;

  Calls calls_;
  ScriptedPartizan unturned_;
  Side mover_;
};

}  // namespace gamesweep::script
