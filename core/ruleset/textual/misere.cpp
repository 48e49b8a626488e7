#include "core/ruleset/textual/misere.hpp"

namespace gamesweep::textual {
namespace {

// A `key` need only keep the normal value, so it is not passed on.
class Misere final : public Rules {
 public:
  explicit Misere(std::shared_ptr<const Rules> normal) : normal_(std::move(normal)) {}

  [[nodiscard]] std::int32_t final_score(std::string_view position) const override {
    return -normal_->final_score(position);
  }

  [[nodiscard]] bool is_scoring() const override { return false; }
  [[nodiscard]] std::string start() const override { return normal_->start(); }
  void moves(std::string_view position, std::vector<Move>& list) const override {
    normal_->moves(position, list);
  }
  [[nodiscard]] std::string parse(std::string_view text) const override {
    std::string position = normal_->parse(text);
    if (normal_->statement(text).is_nim_value) throw InputError("misère play has no nim values");
    return position;
  }
  [[nodiscard]] Statement statement(std::string_view text) const override {
    if (!normal_->statement(text).score) return {};
    return {.warning = "a stated result is that of normal play, and is not checked in misère play"};
  }
  [[nodiscard]] std::string text(std::string_view position) const override {
    return normal_->text(position);
  }
  [[nodiscard]] std::string move_text(const Move& move) const override {
    return normal_->move_text(move);
  }
  [[nodiscard]] Place place() const override { return normal_->place(); }
  [[nodiscard]] bool is_known_to_cycle() const override { return normal_->is_known_to_cycle(); }

 private:
  std::shared_ptr<const Rules> normal_;
};

}  // namespace

std::shared_ptr<const Rules> misere(std::shared_ptr<const Rules> rules) {
  if (rules->is_scoring()) throw InputError("its score decides it, and not the last move");
  return std::make_shared<Misere>(std::move(rules));
}

}  // namespace gamesweep::textual
