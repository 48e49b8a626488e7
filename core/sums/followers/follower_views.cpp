#include "core/sums/followers/follower_views.hpp"

#include <algorithm>
#include <utility>

namespace gamesweep::sums {
namespace {

class FollowerPart {
 public:
  FollowerPart(const Followers& followers, FollowerId id) : followers_(followers), id_(id) {}

  [[nodiscard]] bool is_live() const { return id_ != 0; }
  [[nodiscard]] Score temperature() const { return followers_.temperature_of(id_); }
  [[nodiscard]] Score wall(Side side, Score tax) const { return followers_[id_].wall(side, tax); }
  [[nodiscard]] const std::vector<Follower::Slope>& slopes(Side side) const {
    return followers_[id_].slopes[side];
  }

 private:
  const Followers& followers_;
  FollowerId id_;
};

template <class Definition>
class FollowerBoard {
 public:
  using Number = Score;

  FollowerBoard(const Followers& followers, const Turn& turn)
      : followers_(followers), turn_(turn), parts_(turn.parts), top_(hottest_of(parts_)) {}

  [[nodiscard]] unsigned size() const { return static_cast<unsigned>(parts_.size()); }
  FollowerPart operator[](unsigned slot) const { return {followers_, parts_[slot]}; }
  [[nodiscard]] Side mover() const { return turn_.mover; }
  [[nodiscard]] unsigned last_slot() const { return turn_.last_slot; }
  [[nodiscard]] Score top_temperature() const { return followers_.temperature_of(top_); }
  [[nodiscard]] Score ambient() const {
    static_assert(Definition::kReadsAmbient, "the strategy must declare that it reads the ambient");
    return followers_.temperature_at(ambient_level());
  }
  [[nodiscard]] std::int32_t ambient_level() const {
    return std::min(turn_.ambient, followers_[top_].level);
  }

 private:
  const Followers& followers_;
  const Turn& turn_;
  std::span<const FollowerId> parts_;
  FollowerId top_;
};

template <class Definition>
void apply_to_followers(const Followers& followers, const Turn& turn, Named& named) {
  const FollowerBoard<Definition> board(followers, turn);
  if constexpr (Definition::kReadsAmbient) named.ambient = board.ambient_level();
  named.tax = Definition::apply(board, named);
}

class FollowerCandidate final : public Candidate {
 public:
  FollowerCandidate(const Followers& followers, FollowerId id, Side mover, bool is_local)
      : followers_(followers), id_(id), mover_(mover), is_local_(is_local) {}

  [[nodiscard]] Dyadic temperature() const override { return temperature_of(id_); }
  [[nodiscard]] Dyadic follow_up() const override { return temperature_of(left_by(mover_)); }
  [[nodiscard]] Dyadic reply() const override { return temperature_of(left_by(other(mover_))); }
  [[nodiscard]] bool is_local() const override { return is_local_; }
  [[nodiscard]] Dyadic swing() const override { return followers_.unscaled(swing_of(id_)); }
  [[nodiscard]] Dyadic follow_up_swing() const override {
    return followers_.unscaled(swing_of(left_by(mover_)));
  }
  [[nodiscard]] Dyadic reply_swing() const override {
    return followers_.unscaled(swing_of(left_by(other(mover_))));
  }
  [[nodiscard]] Stakes stakes() const override { return followers_.stakes(id_, mover_); }

 private:
  [[nodiscard]] Dyadic temperature_of(FollowerId id) const {
    return id == 0 ? -1 : followers_.unscaled(followers_[id].temperature);
  }
  [[nodiscard]] Score swing_of(FollowerId id) const {
    return followers_[id].wall(Side::left, 0) + followers_[id].wall(Side::right, 0);
  }
  [[nodiscard]] FollowerId left_by(Side side) const {
    const auto heat = [&](const Move& move) {
      return std::pair(followers_[move.next].level, swing_of(move.next));
    };
    return std::ranges::max(followers_[id_].chosen[side], {}, heat).next;
  }

  const Followers& followers_;
  FollowerId id_;
  Side mover_;
  bool is_local_;
};

}  // namespace

FollowerStrategy on_followers(Strategy strategy) {
  static constexpr auto kApplied = Strategies::table(
      []<class Definition>(Definition /*listed*/) { return &apply_to_followers<Definition>; });
  return kApplied[static_cast<std::size_t>(strategy)];
}

Merit merit_of(const Preference& preference, const Followers& followers, FollowerId id, Side mover,
               bool is_local, const TopTemperatures& board) {
  return preference.merit(FollowerCandidate(followers, id, mover, is_local), board);
}

TopTemperatures temperatures_at(const Followers& followers, const TopLevels& levels) {
  TopTemperatures top;
  for (std::size_t i = 0; i < top.size() && levels[i] >= 0; ++i) {
    top[i] = followers.unscaled(followers.temperature_at(levels[i]));
  }
  return top;
}

}  // namespace gamesweep::sums
