#include "core/sums/followers/followers.hpp"

#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <unordered_map>

#include "core/cgt/printer.hpp"
#include "core/cgt/thermograph.hpp"
#include "core/util/text.hpp"

namespace gamesweep::sums {
namespace {

using cgt::Game;

// Leaves room to add a few scores without overflow.
constexpr Score kMaxReach = Score{1} << 60;

// The distinct followers of some games, each translated to a mean of zero.
class Survey {
 public:
  Survey(cgt::GameStore& store, cgt::Thermographs& graphs, std::span<const Game> games)
      : store_(store), graphs_(graphs) {
    for (const Game game : games) discover(game);
    // The list grows while it is read.
    for (std::size_t done = 0; done < centred_.size();) {
      const Game game = centred_[done++];
      for (const Side side : kSides) {
        for (const Game option : store.options(game, side)) discover(option);
      }
    }
    std::stable_sort(centred_.begin(), centred_.end(),
                     [&](Game a, Game b) { return graph(a).temperature < graph(b).temperature; });
    for (std::size_t i = 0; i < centred_.size(); ++i) {
      ids_[centred_[i]] = static_cast<FollowerId>(i + 1);
    }
  }

  [[nodiscard]] const std::vector<Game>& centred() const { return centred_; }
  [[nodiscard]] int exponent() const { return exponent_; }
  const cgt::Thermograph& graph(Game game) { return graphs_.of(game); }
  FollowerId id(Game game) { return store_.is_number(game) ? 0 : ids_.at(centre(game)); }

  Follower follower(Game game) {
    Follower result;
    result.form = game;
    result.temperature = graph(game).temperature.scaled(exponent_);
    for (const Side side : kSides) {
      std::vector<Move>& moves = result.moves[side];
      for (const Game option : cgt::sorted_options(store_, game, side)) {
        moves.push_back({id(option), in_favour_of(side, graph(option).mean).scaled(exponent_)});
      }
      result.ends[side] = moves.size() == 1 && moves[0].next == 0;
      std::stable_sort(moves.begin(), moves.end(),
                       [](const Move& a, const Move& b) { return a.gain > b.gain; });
      const auto& segments = graph(game).walls[side].segments;
      for (std::size_t i = 0; i < segments.size(); ++i) {
        if (!segments[i].falling) continue;
        result.slopes[side].push_back(
            {segments[i].from.scaled(exponent_), segments[i + 1].from.scaled(exponent_)});
      }
    }
    result.is_plain_switch = result.ends[Side::left] && result.ends[Side::right];
    return result;
  }

 private:
  Game centre(Game game) { return store_.add(game, store_.number(-graph(game).mean)); }

  void discover(Game game) {
    if (store_.is_number(game)) return;
    const Game centred = centre(game);
    if (!ids_.emplace(centred, 0).second) return;
    centred_.push_back(centred);
    if (centred_.size() > Followers::kMaxFollowers) {
      throw InputError("the games have too many distinct followers: the limit is " +
                       with_commas(Followers::kMaxFollowers));
    }
    for (const Side side : kSides) {
      for (const auto& segment : graph(centred).walls[side].segments) {
        exponent_ = std::max(exponent_, segment.from.exponent());
      }
      for (const Game option : store_.options(centred, side)) {
        exponent_ = std::max(exponent_, graph(option).mean.exponent());
      }
    }
  }

  cgt::GameStore& store_;
  cgt::Thermographs& graphs_;
  std::vector<Game> centred_;
  std::unordered_map<Game, FollowerId> ids_;
  int exponent_ = 0;
};

// How far from its mean a follower's play can lead. `known` holds -1 where not yet computed.
Score part_reach(const std::vector<Follower>& followers, FollowerId id, std::vector<Score>& known) {
  if (known[id] < 0) {
    Score reach = std::max<Score>(followers[id].temperature, 0);
    for (const std::vector<Move>& moves : followers[id].moves.both) {
      for (const Move& move : moves) {
        reach = std::max(reach,
                         checked_add(std::abs(move.gain), part_reach(followers, move.next, known)));
      }
    }
    known[id] = reach;
  }
  return known[id];
}

}  // namespace

// Makes the forms again from the moves, since their first store is gone.
class Followers::Weigher {
 public:
  Stakes stakes(const Followers& followers, FollowerId id, Side mover) {
    const std::scoped_lock lock(mutex_);
    if (!work_) work_ = std::make_unique<Work>();
    if (const auto known = work_->stakes[mover].find(id); known != work_->stakes[mover].end())
      return known->second;
    return work_->stakes[mover][id] = stakes_of(work_->operators, form_of(followers, id), mover);
  }

 private:
  struct Work {
    cgt::GameStore store;
    cgt::Operators operators{store};
    std::unordered_map<FollowerId, Game> forms;
    BySide<std::unordered_map<FollowerId, Stakes>> stakes;
  };

  Game form_of(const Followers& followers, FollowerId id) {
    if (const auto known = work_->forms.find(id); known != work_->forms.end()) return known->second;
    cgt::GameStore& store = work_->store;
    cgt::Options options;
    for (const Side side : kSides) {
      for (const Move& move : followers[id].moves[side]) {
        options[side].push_back(
            store.add(form_of(followers, move.next),
                      store.number(followers.unscaled(in_favour_of(side, move.gain)))));
      }
    }
    return work_->forms[id] = store.make(std::move(options));
  }

  std::mutex mutex_;
  std::unique_ptr<Work> work_;
};

Stakes Followers::stakes(FollowerId id, Side mover) const {
  return id == 0 ? Stakes() : weigher_->stakes(*this, id, mover);
}

Followers::Followers(cgt::GameStore& store, std::span<const Game> games, std::size_t most_parts)
    : Followers(store, *std::make_unique<cgt::Thermographs>(store), games, most_parts) {}

Followers::Followers(cgt::GameStore& store, cgt::Thermographs& graphs, std::span<const Game> games,
                     std::size_t most_parts)
    : followers_(1), most_parts_(most_parts), weigher_(std::make_shared<Weigher>()) {
  Survey survey(store, graphs, games);
  exponent_ = survey.exponent();
  for (const Game game : games) members_.push_back({survey.id(game), survey.graph(game).mean});
  for (const Game game : survey.centred()) {
    Follower follower = survey.follower(game);
    follower.first_as_hot = followers_.back().first_as_hot;
    if (followers_.back().temperature != follower.temperature) {
      temperatures_.push_back(follower.temperature);
      follower.first_as_hot = static_cast<FollowerId>(followers_.size());
    }
    follower.level = static_cast<std::int32_t>(temperatures_.size() - 1);
    followers_.push_back(std::move(follower));
  }
  for (const Follower& follower : followers_) temperatures_by_id_.push_back(follower.temperature);
  measure_scores();
  for (FollowerId id = 1; id < followers_.size(); ++id) {
    Follower& follower = followers_[id];
    for (const Side side : kSides) {
      for_each_best_move(id, side, follower.temperature,
                         [&](const Move& move) { follower.chosen[side].push_back(move); });
    }
  }
}

std::vector<FollowerId> Followers::reachable_from(FollowerId start) const {
  std::set<FollowerId> seen{0, start};
  for (std::vector<FollowerId> open{start}; !open.empty();) {
    const Follower& follower = followers_[open.back()];
    open.pop_back();
    for (const std::vector<Move>& moves : follower.moves.both) {
      for (const Move& move : moves) {
        if (seen.insert(move.next).second) open.push_back(move.next);
      }
    }
  }
  return {seen.begin(), seen.end()};
}

void Followers::measure_scores() {
  std::vector<Score> known(followers_.size(), -1);
  for (const Member& member : members_) {
    reach_ = std::max(reach_, part_reach(followers_, member.follower, known));
  }
  reach_ = checked_multiply(reach_, static_cast<Score>(most_parts_));
  if (reach_ > kMaxReach) refuse_overflow();

  for (const Follower& follower : followers_) {
    for (const Side side : kSides) {
      for (const Move& move : follower.moves[side]) {
        const Score next_stop =
            in_favour_of(side, move.gain) + followers_[move.next].wall(Side::left, 0);
        stride_ = std::gcd(stride_, next_stop - follower.wall(Side::left, 0));
      }
    }
  }
  stride_ = std::max<Score>(stride_, 1);
}

}  // namespace gamesweep::sums
