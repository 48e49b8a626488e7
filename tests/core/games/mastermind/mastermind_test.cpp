#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>
#include <tuple>

#include "core/games/mastermind/in_order.hpp"
#include "core/games/mastermind/player.hpp"
#include "core/games/mastermind/splitter.hpp"
#include "core/util/random.hpp"
#include "tests/support/refusal.hpp"

namespace gamesweep::mastermind {
namespace {

using testing_support::refuses;
using Texts = std::vector<std::string>;

// The oracle works on texts, and has no vectors, symmetry, bounds or logarithms.
std::string plain_score(const std::string& guess, std::string secret) {
  int blacks = 0;
  int shared = 0;
  for (std::size_t peg = 0; peg < guess.size(); ++peg) blacks += guess[peg] == secret[peg] ? 1 : 0;
  for (const char colour : guess) {
    if (const std::size_t peg = secret.find(colour); peg != std::string::npos) {
      secret[peg] = '-';
      ++shared;
    }
  }
  return std::to_string(blacks) + "b" + std::to_string(shared - blacks) + "w";
}

std::map<std::string, Texts> plain_split(const std::string& guess, const Texts& secrets) {
  std::map<std::string, Texts> parts;
  for (const std::string& secret : secrets) parts[plain_score(guess, secret)].push_back(secret);
  return parts;
}

// For entropy: the product of size^size, exactly, as its length and its digits in base 10^9.
std::vector<std::int64_t> plain_cost(Strategy strategy, const std::map<std::string, Texts>& parts) {
  if (strategy == Strategy::most_parts) return {-std::ssize(parts)};
  std::vector<std::int64_t> cost{strategy == Strategy::entropy ? 1 : 0};
  for (const auto& [answer, part] : parts) {
    const std::int64_t size = std::ssize(part);
    if (strategy == Strategy::knuth) cost[0] = std::max(cost[0], size);
    if (strategy == Strategy::expected_size) cost[0] += size * size;
    for (std::int64_t i = 0; strategy == Strategy::entropy && i < size; ++i) {
      std::int64_t carry = 0;
      for (std::int64_t& digit : cost) {
        carry += digit * size;
        digit = carry % 1'000'000'000;
        carry /= 1'000'000'000;
      }
      if (carry > 0) cost.push_back(carry);
    }
  }
  cost.push_back(std::ssize(cost));
  std::reverse(cost.begin(), cost.end());
  return cost;
}

std::string plain_guess(Strategy strategy, const Texts& all, const Texts& secrets) {
  if (strategy == Strategy::first_consistent || secrets.size() == 1) return secrets[0];
  std::vector<std::tuple<std::vector<std::int64_t>, bool, std::string>> ranked;
  ranked.reserve(all.size());
  for (const std::string& guess : all) {
    ranked.emplace_back(plain_cost(strategy, plain_split(guess, secrets)),
                        std::count(secrets.begin(), secrets.end(), guess) == 0, guess);
  }
  return std::get<2>(*std::min_element(ranked.begin(), ranked.end()));
}

void plain_games(Strategy strategy, const Texts& all, const Texts& secrets, Texts guesses,
                 std::map<std::string, Texts>& games) {
  guesses.push_back(plain_guess(strategy, all, secrets));
  for (const auto& [answer, part] : plain_split(guesses.back(), secrets)) {
    if (part[0] == guesses.back()) {
      games[part[0]] = guesses;
    } else {
      plain_games(strategy, all, part, guesses, games);
    }
  }
}

Texts texts_of(const Codes& codes, std::span<const Code> list) {
  Texts texts;
  texts.reserve(list.size());
  for (const Code code : list) texts.push_back(codes.text(code));
  return texts;
}

Spread play_all(const Codes& codes, const Player& player, Code first,
                const Player::GameVisitor& visit = {}) {
  Workspace workspace;
  Spread spread;
  for (const std::vector<Code>& part : player.split(first, codes.all())) {
    spread.add(player.play_after(first, part, workspace, visit));
  }
  return spread;
}

using Size = std::pair<std::size_t, std::size_t>;
constexpr std::array kRanking{Strategy::knuth, Strategy::entropy, Strategy::expected_size,
                              Strategy::most_parts};

TEST(Mastermind, ScoresAsThePlainRuleDoes) {
  const Codes usual(4, 6);
  EXPECT_EQ(usual.answer_text(usual.score(usual.parse("1122"), usual.parse("1234"))), "1b1w");
  EXPECT_EQ(usual.answer_count(), 14U);
  Random random(1);
  for (const auto& [pegs, colours] : {Size{1, 1}, {2, 32}, {4, 16}, {5, 8}, {7, 8}, {10, 4}}) {
    const Codes codes(pegs, colours);
    for (int i = 0; i < 2'000; ++i) {
      const Code guess = codes.nth(random.below(codes.count()));
      const Code secret = codes.nth(random.below(codes.count()));
      ASSERT_EQ(codes.answer_text(codes.score(guess, secret)),
                plain_score(codes.text(guess), codes.text(secret)));
      ASSERT_EQ(codes.score(guess, secret) == codes.winning_answer(), guess == secret);
      ASSERT_EQ(guess < secret, codes.text(guess) < codes.text(secret));
      ASSERT_EQ(codes.parse(codes.text(guess)).copies, guess.copies);
    }
  }
}

TEST(Mastermind, EachLaneCountsWhatSingleScoresGive) {
  Random random(2);
  for (const auto& [pegs, colours] : {Size{1, 5}, {2, 32}, {4, 16}, {5, 8}, {10, 4}}) {
    const Codes codes(pegs, colours);
    for (bool uses_avx2 = false;
         const std::size_t count : {1U, 1U, 255U, 255U, 256U, 256U, 1'100U, 1'100U}) {
      uses_avx2 = !uses_avx2;
      std::vector<Code> secrets(count);
      for (Code& secret : secrets) secret = codes.nth(random.below(codes.count()));
      std::array<Code, kLanes> guesses;
      GuessBlock block{};
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        guesses[lane] = codes.nth(random.below(codes.count()));
        const Pegs guess = codes.pegs_of(guesses[lane]);
        for (std::size_t peg = 0; peg < pegs; ++peg) block[peg][lane] = guess[peg];
      }
      Splitter splitter(codes, secrets, uses_avx2 && has_avx2());
      splitter.split({});  // It must leave nothing behind.
      const Splits& splits = splitter.split(block);
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const auto parts = Player(codes, Strategy::first_consistent).split(guesses[lane], secrets);
        for (std::size_t answer = 0; answer < parts.size(); ++answer) {
          ASSERT_EQ(splits.size(answer, lane), parts[answer].size());
        }
        EXPECT_EQ(int{splits.parts[lane]},
                  std::ranges::count_if(parts, [](const auto& part) { return !part.empty(); }));
      }
    }
  }
}

TEST(Mastermind, EveryGameIsTheOraclesGuessForGuess) {
  for (const auto& [pegs, colours] : {Size{1, 1}, {3, 1}, {1, 6}, {2, 7}, {3, 4}, {4, 3}, {6, 2}}) {
    const Codes codes(pegs, colours);
    const Texts all = texts_of(codes, codes.all());
    std::vector<Strategy> strategies(kRanking.begin(), kRanking.end());
    strategies.push_back(Strategy::first_consistent);
    for (const Strategy strategy : strategies) {
      std::map<std::string, Texts> expected;
      plain_games(strategy, all, all, {}, expected);
      const Player player(codes, strategy);
      const Code first = player.guess(codes.all());
      std::map<std::string, Texts> games;
      const Spread spread = play_all(codes, player, first, [&](std::span<const Code> guesses) {
        games[codes.text(guesses.back())] = texts_of(codes, guesses);
      });
      EXPECT_EQ(games, expected) << pegs << " pegs, " << colours << " colours";
      Spread counted;
      for (const auto& [secret, guesses] : expected) counted.add(guesses.size(), 1);
      EXPECT_EQ(spread, counted);
      EXPECT_EQ(play_all(codes, player, first), counted);
    }
  }
}

TEST(Mastermind, GuessesAsTheOracleDoesOnSetsPastOneBatch) {
  const Codes codes(3, 7);
  Random random(3);
  std::vector<Code> secrets = codes.all();
  std::erase_if(secrets, [&](Code /*secret*/) { return random.below(5) == 0; });
  ASSERT_GT(secrets.size(), 255U);
  for (const Strategy strategy : kRanking) {
    EXPECT_EQ(codes.text(Player(codes, strategy).guess(secrets)),
              plain_guess(strategy, texts_of(codes, codes.all()), texts_of(codes, secrets)));
  }
}

TEST(Mastermind, EqualEntropiesTieExactly) {
  // 4^4 = (2^2)^4, and 6^6 = (2^2)^3 (3^3)^2.
  const Ranking ranking(Strategy::entropy, 6);
  const auto cost = [&](std::size_t size) { return ranking.with_part(0, size); };
  EXPECT_TRUE(cost(4) == 4 * cost(2));
  EXPECT_TRUE(cost(6) == 3 * cost(2) + 2 * cost(3));
  EXPECT_NEAR(static_cast<double>(cost(5)) / static_cast<double>(cost(2)), 5.804820237218405,
              1e-14);
}

TEST(Mastermind, PlayingInOrderIsFirstConsistentFromEveryFirstGuess) {
  for (const auto& [pegs, colours] : {Size{1, 1}, {1, 9}, {2, 11}, {4, 4}, {7, 2}}) {
    const Codes codes(pegs, colours);
    const Player player(codes, Strategy::first_consistent);
    InOrderPlayer in_order(codes);
    for (std::size_t first = 0; first < codes.count(); ++first) {
      ASSERT_EQ(in_order.play(first), play_all(codes, player, codes.nth(first)));
    }
  }
}

TEST(Mastermind, ListsOneFirstGuessOfEachPattern) {
  const Codes usual(4, 6);
  EXPECT_EQ(texts_of(usual, usual.patterns()), (Texts{"1111", "1112", "1122", "1123", "1234"}));
  const Codes two(5, 2);
  EXPECT_EQ(texts_of(two, two.patterns()), (Texts{"11111", "11112", "11122"}));
}

TEST(Mastermind, RefusesBadSizesAndCodes) {
  EXPECT_TRUE(refuses([] { return Codes(8, 8); }, "16,777,216 codes, but the limit is 2,097,152"));
  EXPECT_TRUE(refuses([] { return Codes(3, 22); }, "pegs x colours is 66"));
  EXPECT_TRUE(refuses([] { return Codes(0, 6); }, "1 to 10 pegs"));
  EXPECT_TRUE(refuses([] { return Codes(4, 6).parse("112"); }, "has 3 pegs"));
  EXPECT_TRUE(refuses([] { return Codes(4, 6).parse("1172"); }, "peg 3"));
}

}  // namespace
}  // namespace gamesweep::mastermind
