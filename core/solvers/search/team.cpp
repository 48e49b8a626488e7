#include "core/solvers/search/team.hpp"

#include <algorithm>
#include <random>

namespace gamesweep::search {
namespace {

constexpr std::chrono::microseconds kTimeBetweenLooks{15};
constexpr std::uint8_t kMovesThatMayCutOff = 3;
constexpr std::size_t kMostWatchedPlies = 256;
constexpr std::size_t kBusyPlacesAThread = 1024;
constexpr std::uint64_t kLeastNodesWorthSaving = 128;
// A proof is saved if it took at least one part in so many of all the work, so that the journal
// grows with the logarithm of the time.
constexpr std::uint64_t kPartsOfTheWork = 1 << 21;

}  // namespace

class alignas(64) Team::Member final : public Escort {
 public:
  Member(Team& team, Prober& prober, std::uint64_t number)
      : team_(team),
        prober_(prober),
        heading_(team.heading_),
        next_post_(team.next_time(team.start_)) {
    heading_.member = number;
    nodes_worth_saving = kLeastNodesWorthSaving;
    busy = &team.busy_;
    hopes = kMovesThatMayCutOff;
  }

  std::optional<Answer> ask(const Question& question) {
    next_look = 0;
    const std::optional<Answer> answer = prober_.ask(question, *this);
    shortened(0);
    if (has_posted_) post({});
    return answer;
  }

  bool look(Prober& /*search*/) override {
    if (team_.is_answered_.load(std::memory_order_relaxed)) return false;
    const std::uint64_t nodes = prober_.effort().nodes;
    const Clock::time_point now = Clock::now();
    const bool is_early = now - std::exchange(last_look_, now) < kTimeBetweenLooks;
    stride_ = is_early ? stride_ + stride_ / 16 + 1 : stride_ - stride_ / 16;
    next_look = nodes + stride_;
    if (nodes >= counted_ + Tally::kNodesAtOnce) report(nodes);
    if (now >= next_post_) {
      post(long_line());
      next_post_ = team_.next_time(now);
      team_.hear_other_teams(now);
    }
    if (!leaves_what_others_have()) show_line();
    return true;
  }

  void shortened(std::size_t plies) override {
    for (; line_.size() > plies; line_.pop_back()) team_.busy_.remove(line_.back());
    watched_plies = line_.size();
  }

  void proved(Prober& /*search*/, const Proof& proof) override {
    if (prober_.plies() < kMostWatchedPlies) writer_.add(prober_.path(), proof);
  }

 private:
  void report(std::uint64_t nodes) {
    Tally& tally = team_.occasion_.tally;
    const std::optional<std::int64_t> secured = prober_.secured();
    if (secured && team_.proves_bounds_) tally.at_least(team_.scale_.game_value(*secured));
    tally.count(nodes - std::exchange(counted_, nodes));
    nodes_worth_saving =
        std::max(kLeastNodesWorthSaving, nodes * team_.members_.size() / kPartsOfTheWork);
  }

  // The moves to those positions that are likely to outlast the post's journey.
  Path long_line() {
    const std::uint64_t nodes = prober_.effort().nodes;
    const std::uint64_t least = (nodes - std::exchange(nodes_at_post_, nodes)) / 4;
    std::size_t moves = 0;
    while (moves + 1 < line_.size() && prober_.nodes_under(moves + 1) >= least) ++moves;
    Path path = prober_.path();
    path.resize(moves);
    return path;
  }

  void post(const Path& claim) {
    team_.occasion_.workspace.post(writer_.take(heading_, claim));
    has_posted_ = true;
  }

  bool leaves_what_others_have() {
    const std::uint64_t hearings = team_.hearings_.load(std::memory_order_relaxed);
    const bool has_news = std::exchange(hearings_, hearings) != hearings;
    for (std::size_t ply = 1; ply < line_.size(); ++ply) {
      if (prober_.leave_if_settled(ply)) return true;
      if (has_news && team_.to_give_up_.has(line_[ply]) && prober_.postpone(ply)) return true;
    }
    return false;
  }

  // Only what lasts from one look to the next is shown, which is all that is worth avoiding.
  // Threads tend to reach a position together, so the second to show it gives way.
  void show_line() {
    while (line_.size() < std::min(prober_.plies(), kMostWatchedPlies)) {
      const std::size_t ply = line_.size();
      if (prober_.nodes_under(ply) < stride_) break;
      const std::uint64_t hash = prober_.hash_at(ply);
      if (ply > 0 && team_.busy_.has(hash) && prober_.postpone(ply)) break;
      line_.push_back(hash);
    }
    for (const std::uint64_t hash : line_) {
      if (!team_.busy_.has(hash)) team_.busy_.add(hash);  // Another may have left it, and wiped it.
    }
    watched_plies = line_.size();
  }

  Team& team_;
  Prober& prober_;
  PostHeading heading_;
  std::vector<std::uint64_t> line_;  // The hashes that it has shown, by ply.
  PostWriter writer_;
  std::uint64_t stride_ = 16;  // The nodes between looks.
  Clock::time_point last_look_;
  Clock::time_point next_post_;
  bool has_posted_ = false;
  std::uint64_t nodes_at_post_ = 0;
  std::uint64_t counted_ = 0;
  std::uint64_t hearings_ = 0;
};

Team::Team(Crew& crew, Scale scale, const Occasion& occasion)
    : scribe_(*crew.scribe),
      scale_(scale),
      occasion_(occasion),
      heading_{occasion.number, scale.limit, std::random_device()()},
      busy_(kBusyPlacesAThread * std::max<std::size_t>(crew.probers.size(), 4)),
      to_give_up_(kBusyPlacesAThread * 4) {
  occasion.workspace.read_posts([&](std::string_view post) { read_post(post, heading_, scribe_); });
  for (const std::unique_ptr<Prober>& prober : crew.probers) {
    members_.push_back(std::make_unique<Member>(*this, *prober, members_.size()));
  }
}

Team::~Team() = default;

Answer Team::ask(const Question& question) {
  proves_bounds_ = !question.limit;
  is_answered_ = false;
  Answer first;
  occasion_.workspace.for_each(members_.size(), [&](std::size_t member) {
    try {
      const std::optional<Answer> answer = members_[member]->ask(question);
      if (answer && !is_answered_.exchange(true)) first = *answer;
    } catch (...) {
      is_answered_ = true;
      throw;
    }
  });
  return first;
}

Team::Clock::time_point Team::next_time(Clock::time_point now) const {
  using std::chrono::milliseconds;
  return now +
         std::clamp<Clock::duration>((now - start_) / 200, milliseconds(100), milliseconds(5000));
}

void Team::hear_other_teams(Clock::time_point now) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || now < next_hearing_) return;
  next_hearing_ = now + (next_time(now) - now) / 2;
  occasion_.workspace.read_new_posts([&](std::string_view post) {
    std::optional<Claim> claim = read_post(post, heading_, scribe_);
    if (!claim) return;
    std::vector<std::uint64_t>& held = claims_[{claim->by.team, claim->by.member}];
    for (const std::uint64_t hash : held) {
      busy_.remove(hash);
      to_give_up_.remove(hash);
    }
    held = std::move(claim->hashes);
  });
  for (const auto& [whose, hashes] : claims_) {
    for (const std::uint64_t hash : hashes) {
      busy_.add(hash);
      if (whose.first < heading_.team) to_give_up_.add(hash);
    }
  }
  if (!claims_.empty()) ++hearings_;
}

}  // namespace gamesweep::search
