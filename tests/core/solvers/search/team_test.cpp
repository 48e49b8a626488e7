#include "core/solvers/search/team.hpp"

#include <gtest/gtest.h>

#include <mutex>
#include <string>

#include "core/games/kalah/kalah.hpp"
#include "core/solvers/search/solve.hpp"
#include "core/util/random.hpp"
#include "tests/support/threads.hpp"

namespace gamesweep::search {
namespace {

using Kalah = games::Kalah<2>;

// Every value is made from its key, so an entry that mixed two writes would show.
TEST(SharedTable, ThreadsNeverReadATornEntry) {
  using Table = TranspositionTable<PositionKey<2>, std::int64_t>;
  TableMemory memory;
  const Table table(memory, 8, 1, true);
  std::atomic<int> hits = 0;
  std::atomic<int> lies = 0;
  testing_support::Threads(4).for_each(4, [&](std::size_t thread) {
    Random random(thread);
    for (int trial = 0; trial < 200'000; ++trial) {
      const auto address = Table::address_of({random.below(6), random.below(6)});
      const auto value = static_cast<std::int64_t>(address.key[0] * 6 + address.key[1]);
      if (const auto entry = table.find(address)) {
        ++hits;
        lies += entry->value != value || entry->note.move != value ? 1 : 0;
      }
      table.store(address, value, Note::of(true, true, static_cast<std::size_t>(value), 1));
    }
  });
  EXPECT_GT(hits, 10'000);
  EXPECT_EQ(lies, 0);
}

TEST(SharedTable, EntriesOfOneKeyWithDifferentTagsStayApart) {
  using Table = TranspositionTable<PositionKey<1>, std::int32_t>;
  TableMemory memory;
  const Table table(memory, 40, 10);
  for (std::uint32_t tag = 0; tag < 10; ++tag) {
    EXPECT_FALSE(table.find(Table::address_of({7}, tag)));
    table.store(Table::address_of({7}, tag), static_cast<int>(tag), Note::of(true, true, 0, 1));
  }
  for (std::uint32_t tag = 0; tag < 10; ++tag) {
    EXPECT_EQ(table.find(Table::address_of({7}, tag)).value().value, tag);
  }
  EXPECT_FALSE(Table(memory, 39, 10).exists());
}

// Saves every proof of one thread's search.
class Recorder final : public Escort {
 public:
  Recorder() {
    next_look = UINT64_MAX;
    nodes_worth_saving = 50;
  }
  bool look(Prober& /*search*/) override { return true; }
  void proved(Prober& search, const Proof& proof) override { writer.add(search.path(), proof); }

  PostWriter writer;
};

class Posted final : public testing_support::Threads {
 public:
  explicit Posted(std::string post) : Threads(3), post_(std::move(post)) {}
  void read_posts(const PostVisitor& visit) override { visit(post_); }

 private:
  std::string post_;
};

TEST(Team, StartsFromWhatWasPostedForItsSearchAndNoOther) {
  const Kalah game({.holes = 4, .seeds = 3, .empty_capture = true});
  const Settings settings{.table = 1 << 16, .ordering = true, .parallel = true};
  const Scale scale = Scale::of(true, Kalah::horizon(game.start()), settings);
  TableMemory memory;
  AlphaBeta<Kalah> first(game, game.start(), settings, scale, {memory, settings.table}, nullptr);
  Recorder recorder;
  ASSERT_EQ(first.ask({-100, 100}, recorder).value().value, 8);
  Posted posted(recorder.writer.take({.search = 1, .limit = scale.limit}, {}));

  const auto nodes_of_search = [&](std::size_t number) {
    Tally tally;
    const Result result = solve(game, game.start(), settings, memory, {tally, posted, number});
    EXPECT_EQ(result.value, 8);
    return result.effort.nodes;
  };
  EXPECT_LT(nodes_of_search(1), first.effort().nodes / 20);
  EXPECT_GT(nodes_of_search(0), first.effort().nodes / 2);
}

}  // namespace
}  // namespace gamesweep::search
