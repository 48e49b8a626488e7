#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/cgt/parser.hpp"
#include "core/cgt/printer.hpp"
#include "core/cgt/thermograph.hpp"
#include "tests/support/random_games.hpp"

namespace gamesweep::cgt {
namespace {

// Game trees as written, ordered by the definition alone: the oracle for canonical forms.
class Trees {
 public:
  std::size_t random_tree(Random& random, int depth) {
    BySide<std::vector<std::size_t>> options;
    for (auto& list : options.both) {
      for (int left = depth == 0 ? 0 : random.between(0, 2); left > 0; --left) {
        list.push_back(random_tree(random, random.between(std::max(0, depth - 2), depth - 1)));
      }
    }
    trees_.push_back(options);
    return trees_.size() - 1;
  }

  std::size_t copy_of(GameStore& store, Game game) {
    BySide<std::vector<std::size_t>> options;
    for (const Side side : kSides) {
      for (const Game option : store.options(game, side)) {
        options[side].push_back(copy_of(store, option));
      }
    }
    trees_.push_back(options);
    return trees_.size() - 1;
  }

  Game value_of(GameStore& store, std::size_t tree) const {
    Options options;
    for (const Side side : kSides) {
      for (const std::size_t option : trees_[tree][side]) {
        options[side].push_back(value_of(store, option));
      }
    }
    return store.make(options);
  }

  bool less_or_equal(std::size_t a, std::size_t b) {
    if (const auto known = known_.find({a, b}); known != known_.end()) return known->second;
    const auto& left = trees_[a][Side::left];
    const auto& right = trees_[b][Side::right];
    return known_[{a, b}] = std::none_of(left.begin(), left.end(),
                                         [&](auto to) { return less_or_equal(b, to); }) &&
                            std::none_of(right.begin(), right.end(),
                                         [&](auto to) { return less_or_equal(to, a); });
  }

 private:
  std::vector<BySide<std::vector<std::size_t>>> trees_;
  std::map<std::pair<std::size_t, std::size_t>, bool> known_;
};

TEST(CanonicalForm, KeepsTheValueAndIsUniqueToIt) {
  GameStore store;
  Trees trees;
  Random random(1);
  std::vector<std::pair<std::size_t, Game>> samples;
  for (int trial = 0; trial < 300; ++trial) {
    const std::size_t tree = trees.random_tree(random, 5);
    const Game game = trees.value_of(store, tree);
    const std::size_t simplified = trees.copy_of(store, game);
    ASSERT_TRUE(trees.less_or_equal(tree, simplified) && trees.less_or_equal(simplified, tree));
    samples.emplace_back(simplified, game);
  }
  for (const auto& [tree, game] : samples) {
    for (const auto& [rival_tree, rival] : samples) {
      ASSERT_EQ(store.less_or_equal(game, rival), trees.less_or_equal(tree, rival_tree));
      ASSERT_EQ(game == rival,
                trees.less_or_equal(tree, rival_tree) && trees.less_or_equal(rival_tree, tree));
    }
  }
}

// Conway's count, in On Numbers and Games.
TEST(CanonicalForm, TwentyTwoValuesAreBornByDayTwo) {
  GameStore store;
  const std::vector<Game> day_one = parse_board(store, "0 + 1 + -1 + *");
  std::set<Game> values;
  for (unsigned chosen = 0; chosen < 256; ++chosen) {
    Options options;
    for (unsigned bit = 0; bit < 8; ++bit) {
      if ((chosen >> bit & 1U) != 0) options.both.at(bit / 4).push_back(day_one[bit % 4]);
    }
    values.insert(store.make(options));
  }
  EXPECT_EQ(values.size(), 22U);
}

class RandomGames : public testing::Test {
 protected:
  Game any() {
    const int kind = random_.between(0, 2);
    return parse_game(store_, testing_support::random_game(
                                  random_, {3, 2, kind == 0 ? 1 : 5, 1 << kind, kind < 2}));
  }

  GameStore store_;
  Thermographs graphs_{store_};
  Random random_{7};
};

TEST_F(RandomGames, FormAGroup) {
  for (int trial = 0; trial < 150; ++trial) {
    const Game a = any();
    const Game b = any();
    ASSERT_EQ(store_.add(a, store_.negate(a)), store_.number(0)) << print(store_, a);
    ASSERT_EQ(store_.add(store_.add(a, b), store_.negate(b)), a)
        << print(store_, a) << " " << print(store_, b);
  }
}

TEST_F(RandomGames, ReadBackAsPrintedAndPrintAlikeInAnyStore) {
  for (int trial = 0; trial < 1000; ++trial) {
    const Game game = any();
    for (const Style style : {Style::compact, Style::nested}) {
      const std::string text = print(store_, game, style);
      ASSERT_EQ(parse_game(store_, text), game) << text;
      GameStore fresh;
      ASSERT_EQ(print(fresh, parse_game(fresh, text), style), text);
    }
  }
}

TEST_F(RandomGames, HaveWallsThatAreTheStopsOfTheCooledGame) {
  for (int trial = 0; trial < 300; ++trial) {
    const Game game = any();
    for (int eighths = 0; eighths < 40; eighths += random_.between(1, 5)) {
      const Dyadic tax = Dyadic::fraction(eighths, 3);
      const Game cooled = graphs_.cool(game, tax);
      for (const Side side : kSides) {
        ASSERT_EQ(in_favour_of(side, graphs_.of(game).walls[side].at(tax)).text(),
                  store_.stop(cooled, side).text());
      }
      ASSERT_EQ(store_.is_number(cooled), tax > graphs_.of(game).temperature);
    }
  }
}

TEST_F(RandomGames, HaveMeansThatAddAndTemperaturesThatDoNotRise) {
  for (int trial = 0; trial < 150; ++trial) {
    const Game a = any();
    const Game b = any();
    const Thermograph& sum = graphs_.of(store_.add(a, b));
    ASSERT_EQ(sum.mean.text(), (graphs_.of(a).mean + graphs_.of(b).mean).text());
    ASSERT_TRUE(sum.temperature <= std::max(graphs_.of(a).temperature, graphs_.of(b).temperature));
  }
}

}  // namespace
}  // namespace gamesweep::cgt
