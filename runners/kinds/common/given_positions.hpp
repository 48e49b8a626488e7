#pragma once

#include "runners/model/experiment.hpp"

namespace gamesweep {

// The keys `position` and `positions`, for a kind that has no arena.
class GivenPositions {
 public:
  static constexpr std::size_t kMost = 1'000'000;

  void declare(OptionSet& options, const std::string& position_help,
               const std::string& positions_type, const std::string& positions_help) {
    options.add("position", position_, codec::raw("text; or a list"), position_help);
    options.add("positions", positions_, codec::raw(positions_type), positions_help);
  }

  // Whether `positions` is this word, and so lists nothing.
  [[nodiscard]] bool is_word(std::string_view word) const {
    return positions_.kind == Value::Kind::text && same_name(positions_.text, word);
  }

  // Empty when neither is given. The resolved config then has them all under `position`.
  Entries read(const OptionSet& options, Inputs& inputs, const ListFormat& format) {
    const bool has_list = options["positions"].is_given;
    if (!has_list && !options["position"].is_given) return {};
    if (has_list && options["position"].is_given) {
      throw InputError(options["positions"].place, "give 'position' or 'positions', and not both");
    }
    const Value given = has_list ? std::exchange(positions_, {}) : position_;
    Entries texts = inputs.entries(given, format);
    if (texts.empty()) throw InputError(given.place, in_quotes(given.name) + " has no positions");
    position_ = texts.resolved();
    return texts;
  }

  [[nodiscard]] Identity identity() const { return identify(position_); }

 private:
  Value position_;
  Value positions_;
};

}  // namespace gamesweep
