#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/numbers/dyadic.hpp"
#include "core/sums/rules/stakes.hpp"
#include "core/util/text.hpp"

// What each tie-break means. Both solvers read this list, so a new one is one more entry.
namespace gamesweep::sums {

// All that a tie-break sees of a live part that the strategy named. The fast solver ranks each
// follower beforehand and swaps slots, so nothing here may tell of the part's mean or its slot.
class Candidate {
 public:
  virtual ~Candidate() = default;

  [[nodiscard]] virtual Dyadic temperature() const = 0;
  // The temperature that the mover's move there leaves, and that the opponent's would. The tax is
  // the part's own temperature, the hottest of tied options counts, and every number has -1.
  [[nodiscard]] virtual Dyadic follow_up() const = 0;
  [[nodiscard]] virtual Dyadic reply() const = 0;
  // Whether the opponent just moved there.
  [[nodiscard]] virtual bool is_local() const = 0;
  // The left stop less the right stop: of the part, and of what those two moves leave. Of tied
  // options that are equally hot, the greatest counts.
  [[nodiscard]] virtual Dyadic swing() const = 0;
  [[nodiscard]] virtual Dyadic follow_up_swing() const = 0;
  [[nodiscard]] virtual Dyadic reply_swing() const = 0;
  [[nodiscard]] virtual Stakes stakes() const = 0;
};

// Keeps the candidates of greatest merit.
struct TieBreak : Term {
  using Merit = Dyadic (*)(const Candidate&);
  // Which of the candidates is played, if this is the rule's last tie-break.
  enum class Then : std::uint8_t { lowest_slot, best_slot };

  constexpr TieBreak(std::string_view its_name, std::string_view its_help, Merit its_merit,
                     Then its_then = Then::lowest_slot)
      : Term{its_name, its_help}, merit(its_merit), then(its_then) {}

  Merit merit;
  Then then;
};

// The merit for a tie-break that keeps the candidates that pass a test, unless none does.
inline Dyadic passes(bool test) { return test ? 1 : 0; }

inline constexpr std::array kTieBreaks{
    TieBreak{"first", "Passes all: the lowest slot is played",
             [](const Candidate& /*part*/) { return passes(true); }},
    TieBreak{"local", "The slot that the opponent just moved in",
             [](const Candidate& part) { return passes(part.is_local()); }},
    TieBreak{"follow-up", "The mover's move there leaves a temperature above 0",
             [](const Candidate& part) { return passes(part.follow_up() > 0); }},
    TieBreak{"deny", "The opponent's move there would leave a temperature above 0",
             [](const Candidate& part) { return passes(part.reply() > 0); }},
    TieBreak{"urgent-deny",
             "The opponent's move there would leave a temperature at least the part's own",
             [](const Candidate& part) { return passes(part.reply() >= part.temperature()); }},
    TieBreak{"search", "Last only: the best of the remaining candidates",
             [](const Candidate& /*part*/) { return passes(true); }, TieBreak::Then::best_slot},
};

}  // namespace gamesweep::sums
