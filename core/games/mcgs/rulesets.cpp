#include "core/games/mcgs/rulesets.hpp"

#include <embedded/scripts.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/cgt/parser.hpp"
#include "core/cgt/printer.hpp"
#include "core/games/amazons/listing.hpp"
#include "core/games/clobber/listing.hpp"
#include "core/games/domineering/listing.hpp"
#include "core/games/script/scripted_game.hpp"
#include "core/games/toads_and_frogs/listing.hpp"
#include "core/ruleset/partizan/position_text.hpp"
#include "core/ruleset/partizan/region_key.hpp"

namespace gamesweep::games::mcgs {
namespace {

using Texts = std::vector<std::string>;

// A game's symbols, as MCGS writes them and as we do.
struct Symbols {
  std::string_view theirs;
  std::string_view ours;

  [[nodiscard]] std::string to_ours(std::string_view text) const {
    return translated(std::string(text), theirs, ours);
  }
  [[nodiscard]] Texts to_theirs(Texts texts) const {
    for (std::string& text : texts) text = translated(std::move(text), ours, theirs);
    return texts;
  }

  void check(std::string_view text) const {
    if (const std::size_t at = text.find_first_not_of(theirs); at < text.size()) {
      throw InputError(fmt::format("{} may have only the symbols {}", in_quotes(text), theirs));
    }
    const std::vector<std::string_view> rows = split(text, '|');
    if (std::ranges::any_of(rows,
                            [&](std::string_view row) { return row.size() != rows[0].size(); })) {
      throw InputError("the rows of " + in_quotes(text) + " differ in length");
    }
  }

  static std::string translated(std::string text, std::string_view from, std::string_view to) {
    for (char& symbol : text) {
      if (const std::size_t place = from.find(symbol); place < to.size()) symbol = to[place];
    }
    return text;
  }
};

class OnBoard final : public Ruleset {
 public:
  OnBoard(const partizan::Rules& rules, Symbols symbols) : rules_(rules), symbols_(symbols) {}

  [[nodiscard]] std::string checked(std::string_view position) const override {
    symbols_.check(position);
    if (position.empty())
      return symbols_.to_theirs({std::string(1, rules_.traits().symbols[0])})[0];
    std::ignore = setup_of(position);
    return std::string(position);
  }

  [[nodiscard]] Texts options(std::string_view position, Side side) const override {
    const auto [board, cells, graph] = setup_of(position);
    std::vector<partizan::Move> moves;
    rules_.moves(board, cells, side, moves);
    Texts texts;
    for (const partizan::Move move : moves)
      texts.push_back(position_text(rules_, board, rules_.play(board, cells, side, move)));
    return symbols_.to_theirs(std::move(texts));
  }

  [[nodiscard]] Texts parts(std::string_view position) const override {
    auto [board, cells, graph] = setup_of(position);
    Texts texts;
    while (cells.in_play() != 0) {
      const partizan::Cells region = rules_.first_region(board, cells);
      texts.push_back(position_text(rules_, board, cells.within(region)));
      cells = cells.within(~region);
    }
    return symbols_.to_theirs(std::move(texts));
  }

  [[nodiscard]] std::string key(std::string_view position) const override {
    const auto [board, cells, graph] = setup_of(position);
    return cells.in_play() == 0 ? "" : region_key(rules_, board, cells);
  }

 private:
  [[nodiscard]] partizan::Setup setup_of(std::string_view position) const {
    return parse_position(rules_, symbols_.to_ours(position), {});
  }

  const partizan::Rules& rules_;
  Symbols symbols_;
};

class Scripted final : public Ruleset {
 public:
  Scripted(const std::string& file, Symbols symbols)
      : script_(std::make_shared<const script::Script>(file, std::string(embedded::script(file)))),
        game_(script::Calls(script_, script_->defaults())),
        symbols_(symbols) {}

  [[nodiscard]] std::string checked(std::string_view position) const override {
    symbols_.check(position);
    return std::string(position);
  }
  [[nodiscard]] Texts options(std::string_view position, Side side) const override {
    return symbols_.to_theirs(game_.options(symbols_.to_ours(position), side));
  }
  [[nodiscard]] Texts parts(std::string_view position) const override {
    return symbols_.to_theirs(game_.parts(symbols_.to_ours(position)));
  }
  [[nodiscard]] std::string key(std::string_view position) const override {
    return game_.key(symbols_.to_ours(position));
  }

 private:
  std::shared_ptr<const script::Script> script_;
  script::ScriptedPartizan game_;
  Symbols symbols_;
};

// Numbers, nimbers, ups and switches. Each is played in its canonical form, but for a switch's
// first move.
class Abstract final : public Ruleset {
 public:
  enum class Form : std::uint8_t { number, nimber, ups, two_numbers };

  explicit Abstract(Form form) : form_(form) {}

  [[nodiscard]] std::string checked(std::string_view position) const override {
    const Texts items = items_of(position);
    const bool is_pair = items.size() == 2;
    if (form_ == Form::two_numbers && is_pair) return number(items[0]) + "," + number(items[1]);
    if (form_ == Form::ups && !items.empty() && items.size() <= 2) {
      const bool has_star = std::ranges::count(items, "*") == 1;
      const std::string ups =
          items.size() == 1 && has_star ? "0" : items[items[0] == "*" && is_pair ? 1 : 0];
      if (parse_integer(ups) && (has_star || !is_pair)) return ups + (has_star ? ",*" : "");
    } else if (items.size() == 1 && (form_ != Form::nimber || parse_integer(items[0]) >= 0)) {
      return number(items[0]);
    }
    throw InputError(in_quotes(position) + " is not written as its title asks");
  }

  [[nodiscard]] Texts options(std::string_view position, Side side) const override {
    const Texts items = items_of(position);
    if (form_ == Form::two_numbers && items.size() == 2)
      return {items[static_cast<std::size_t>(side)]};
    cgt::GameStore store;
    const std::int64_t count = parse_integer(items[0]).value_or(0);
    cgt::Game game = store.named({0, 0, count < 0 ? 0 : count});
    if (form_ == Form::ups) game = store.named({0, count, std::ssize(items) - 1});
    if (form_ == Form::number || form_ == Form::two_numbers)
      game = cgt::parse_game(store, items[0]);
    Texts texts;
    for (const cgt::Game option : cgt::sorted_options(store, game, side)) {
      const auto& [number, ups, nimber] = store.name(option).value();
      if (form_ == Form::ups) {
        texts.push_back(std::to_string(ups) + (nimber == 1 ? ",*" : ""));
      } else {
        texts.push_back(form_ == Form::nimber ? std::to_string(nimber) : number.text());
      }
    }
    return texts;
  }

 private:
  // Split by commas or spaces, though a fraction may have spaces too.
  static Texts items_of(std::string_view position) {
    std::string plain(position);
    std::ranges::replace(plain, ',', ' ');
    Texts items;
    for (const std::string_view word : split_words(plain)) {
      if (items.empty() || (!word.starts_with('/') && !items.back().ends_with('/')))
        items.emplace_back();
      items.back() += word;
    }
    return items;
  }

  static std::string number(const std::string& text) {
    cgt::GameStore store;
    const cgt::Game game = cgt::parse_game(store, text);
    if (!store.is_number(game)) throw InputError(in_quotes(text) + " is not a number");
    return store.stop(game, Side::left).text();
  }

  Form form_;
};

std::vector<Title> all_titles() {
  using Form = Abstract::Form;
  const auto on_board = [](const partizan::Rules& rules, Symbols symbols) {
    return std::make_shared<OnBoard>(rules, symbols);
  };
  const auto scripted = [](const char* file, Symbols symbols) {
    return std::make_shared<Scripted>(file, symbols);
  };
  const Symbols stones{"XO.|", "xo.|"};
  const auto clobber = on_board(partizan::clobber(), stones);
  const auto nogo = scripted("nogo.lua", stones);
  const auto elephants = scripted("elephants-and-rhinos.lua", {"XO.", "ER."});
  const auto number = std::make_shared<Abstract>(Form::number);
  return {{"amazons", "", on_board(partizan::amazons(), {"XO.#|", "xo.#|"})},
          {"cannibal_clobber", "", scripted("cannibal-clobber.lua", stones)},
          {"clobber", "", clobber},
          {"clobber_1xn", "", clobber},
          {"domineering", "", on_board(partizan::domineering(), {".#|", ""})},
          {"dyadic_rational", "", number},
          {"elephants", "", elephants},
          {"fission", "", scripted("fission.lua", {"X.#|", "x.#|"})},
          {"gen_toads", "1,1,0,0:", elephants},
          {"gen_toads", "1,1,1,0:", on_board(partizan::toads_and_frogs(), {"XO.#", "tf.#"})},
          {"integer_game", "", number},
          {"kayles", "", scripted("kayles.lua", {"0123456789 ", ""}), true},
          {"nimber", "", std::make_shared<Abstract>(Form::nimber), true},
          {"nogo", "", nogo},
          {"nogo_1xn", "", nogo},
          {"switch_game", "", std::make_shared<Abstract>(Form::two_numbers)},
          {"toppling_dominoes", "", scripted("toppling-dominoes.lua", {"XO#", "xo#"})},
          {"up_star", "", std::make_shared<Abstract>(Form::ups)}};
}

}  // namespace

std::span<const Title> titles() {
  static const std::vector<Title> kTitles = all_titles();
  return kTitles;
}

}  // namespace gamesweep::games::mcgs
