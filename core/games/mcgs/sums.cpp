#include <fmt/format.h>

#include <algorithm>

#include "core/games/mcgs/listing.hpp"
#include "core/games/mcgs/rulesets.hpp"

namespace gamesweep::games::mcgs {
namespace {

// One game of a sum. As text it is a letter for its title, in lower case if either player may make
// the other's moves; its position; and a line's end.
struct Summand {
  std::size_t title = 0;
  bool is_impartial = false;
  std::string_view position;

  static std::vector<Summand> all_in(std::string_view sum) {
    std::vector<Summand> all;
    for (const std::string_view line : split(sum, '\n')) {
      if (line.empty()) continue;
      all.push_back({static_cast<std::size_t>(line[0] - (line[0] >= 'a' ? 'a' : 'A')),
                     line[0] >= 'a', line.substr(1)});
    }
    return all;
  }

  [[nodiscard]] const Ruleset& rules() const { return *titles()[title].rules; }
  [[nodiscard]] std::string with(std::string_view other) const {
    return fmt::format(
        "{}{}\n", static_cast<char>((is_impartial ? 'a' : 'A') + static_cast<int>(title)), other);
  }
  [[nodiscard]] std::vector<std::string> options(Side side) const {
    std::vector<std::string> list = rules().options(position, is_impartial ? Side::left : side);
    if (is_impartial && !titles()[title].is_impartial) {
      std::ranges::move(rules().options(position, Side::right), std::back_inserter(list));
    }
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
    return list;
  }
};

std::string summand_of(const Test::Part& part) {
  std::vector<std::string> names = names_of(titles());
  require_name("game of MCGS's", part.title,
               {names.begin(), std::unique(names.begin(), names.end())});
  std::vector<std::string> prefixes;
  for (std::size_t index = 0; const Title& title : titles()) {
    const Summand summand{index++, part.is_impartial || title.is_impartial};
    if (!same_name(title.name, part.title)) continue;
    if (part.position.starts_with(title.prefix))
      return summand.with(title.rules->checked(part.position.substr(title.prefix.size())));
    prefixes.emplace_back(title.prefix);
  }
  throw InputError(part.title + " is played only with the parameters " + joined(prefixes, " or "));
}

// Calls `visit` with the sum after each move, the place of the summand, and what it became.
template <class Visit>
void for_each_option(std::string_view sum, Side side, const Visit& visit) {
  const std::vector<Summand> summands = Summand::all_in(sum);
  for (std::size_t place = 0; place < summands.size(); ++place) {
    const std::string_view old = summands[place].position;
    const auto start = static_cast<std::size_t>(old.data() - sum.data());
    for (const std::string& option : summands[place].options(side)) {
      visit(std::string(sum).replace(start, old.size(), option), place, option);
    }
  }
}

class Unturned final : public textual::Partizan {
 public:
  [[nodiscard]] std::string start() const override {
    throw InputError("mcgs needs 'position' or 'positions'");
  }
  [[nodiscard]] Place place() const override { return {}; }
  [[nodiscard]] bool is_impartial() const override { return false; }
  [[nodiscard]] bool is_impartial_from(std::string_view sum) const override {
    return std::ranges::all_of(Summand::all_in(sum), &Summand::is_impartial);
  }

  [[nodiscard]] std::vector<std::string> options(std::string_view sum, Side side) const override {
    std::vector<std::string> list;
    for_each_option(sum, side,
                    [&](std::string next, std::size_t /*place*/, const std::string& /*option*/) {
                      list.push_back(std::move(next));
                    });
    return list;
  }

  [[nodiscard]] std::vector<std::string> parts(std::string_view sum) const override {
    std::vector<std::string> list;
    for (const Summand& summand : Summand::all_in(sum)) {
      for (const std::string& part : summand.rules().parts(summand.position))
        list.push_back(summand.with(part));
    }
    return list;
  }

  [[nodiscard]] bool has_key() const override { return true; }
  // Only parts are asked about, and each is one summand.
  [[nodiscard]] std::string key(std::string_view part) const override {
    const Summand only = Summand::all_in(part).at(0);
    return only.with(only.rules().key(only.position));
  }
};

// A position is its summands, and then a byte for the mover.
class Sums final : public textual::Rules {
 public:
  [[nodiscard]] bool is_scoring() const override { return false; }
  [[nodiscard]] std::string start() const override { return unturned_.start(); }
  [[nodiscard]] std::int32_t final_score(std::string_view /*position*/) const override {
    return -1;
  }
  [[nodiscard]] Place place() const override { return {}; }
  [[nodiscard]] const textual::Partizan* partizan() const override { return &unturned_; }
  [[nodiscard]] textual::Turn turn(std::string_view position) const override {
    return {position.substr(0, position.size() - 1), static_cast<Side>(position.back())};
  }

  void moves(std::string_view position, std::vector<textual::Move>& list) const override {
    thread_local std::vector<std::pair<std::string, std::string>> named;
    const textual::Turn now = turn(position);
    named.clear();
    for_each_option(now.position, now.mover,
                    [&](const std::string& next, std::size_t place, const std::string& option) {
                      named.emplace_back(next + static_cast<char>(other(now.mover)),
                                         fmt::format("{}:{}", place, option));
                    });
    list.clear();
    for (const auto& [next, name] : named) list.push_back({next, name});
  }

  [[nodiscard]] std::string parse(std::string_view text) const override {
    Test test = Test::parse(text);
    if (test.nim_value) test.parts.push_back({"nimber", true, std::to_string(*test.nim_value)});
    std::string sum;
    for (const Test::Part& part : test.parts) sum += summand_of(part);
    if (test.must_be_impartial && !unturned_.is_impartial_from(sum))
      throw InputError("the command N needs games that are all impartial");
    if (sum.size() >= textual::kLongestPosition)
      throw InputError("it is past the limit of " + counted(textual::kLongestPosition, "byte"));
    return sum + static_cast<char>(test.mover);
  }
  [[nodiscard]] Statement statement(std::string_view text) const override {
    return Test::parse(text).stated;
  }

  [[nodiscard]] std::string text(std::string_view position) const override {
    std::string written;
    for (const auto& [index, is_impartial, own] : Summand::all_in(turn(position).position)) {
      const Title& title = titles()[index];
      written +=
          fmt::format("[{}{}] ({}{}) ", is_impartial && !title.is_impartial ? "impartial " : "",
                      title.name, title.prefix, own);
    }
    return written + (turn(position).mover == Side::left ? "{B}" : "{W}");
  }
  [[nodiscard]] std::string move_text(const textual::Move& move) const override {
    return std::string(move.name);
  }

 private:
  Unturned unturned_;
};

}  // namespace

std::shared_ptr<const textual::Rules> make_sums() { return std::make_shared<Sums>(); }

}  // namespace gamesweep::games::mcgs
