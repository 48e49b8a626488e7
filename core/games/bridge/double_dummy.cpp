#include "core/games/bridge/double_dummy.hpp"

#include <algorithm>
#include <span>

#include "core/games/bridge/card_order.hpp"
#include "core/games/bridge/partitions.hpp"

namespace gamesweep::games::bridge {
namespace {

constexpr bool is_north_south(Seat seat) { return seat % 2 == 0; }

class PartitionSearch {
 public:
  PartitionSearch(const Position& root, Suit trump, const Referee& referee)
      : root_(root), trump_(trump), referee_(referee), hands_(root.hands) {
    for (unsigned turn = 0; turn < root.played; ++turn) {
      hands_[seat_after(root.leader, turn)] |= only(root.trick[turn]);
    }
    held_ = holdings_of(hands_);
  }

  BestPlay run() {
    const int tricks = root_.tricks_left();
    const bool for_north_south = is_north_south(root_.mover());
    play_ = {.most = tricks, .nodes = 1};
    if (tricks == 0) return play_;
    std::optional<Card> card;
    try {
      // Until the mover has reached some number, no card is known.
      for (int wanted = first_guess(); play_.least < play_.most || !card;) {
        wanted = std::min(std::max(wanted, play_.least + 1), play_.most);
        Cards ranks = 0;
        const Trick trick = first_trick(for_north_south ? wanted : tricks + 1 - wanted);
        if (play<0, true>(trick, ranks) == for_north_south) {
          play_.least = wanted;
          card = root_card_;
        } else {
          play_.most = wanted - 1;
        }
      }
      play_.card = card;
    } catch (const Stopped&) {
      play_.card.reset();
    }
    return play_;
  }

 private:
  struct Stopped {};

  struct Trick {
    // These are as at its start.
    Seat leader;
    int tricks_left;
    int target;  // For North and South.
    Cards in_play;
    std::uint64_t shape;
    Partitions::Owners owners;
    Cards favoured = 0;

    std::array<Card, kSeats> cards{};
    unsigned winning_turn = 0;
  };

  // Clubs are left out, since the other lengths and the tricks left tell them.
  static constexpr std::uint64_t shape_unit(Seat seat, Suit suit) {
    return suit + 1 == kSuits ? 0 : std::uint64_t{1} << 4 * (3 * seat + suit);
  }

  [[nodiscard]] Trick first_trick(int target) const {
    Trick trick{root_.leader, root_.tricks_left(), target, root_.in_play(), 0, {}};
    for (Suit suit = 0; suit < kSuits; ++suit) {
      trick.owners[suit] = owners_of(hands_, suit);
      for (Seat seat = 0; seat < kSeats; ++seat) {
        trick.shape += shape_unit(seat, suit) * static_cast<unsigned>(length_of(held_[seat][suit]));
      }
    }
    return trick;
  }

  // From the honours and the trumps of the mover's side.
  [[nodiscard]] int first_guess() const {
    const Cards ours = hands_[root_.mover() % 2] | hands_[root_.mover() % 2 + 2];
    int lead = 0;
    for (Cards rest = root_.in_play(); rest != 0; rest &= rest - 1) {
      const auto card = static_cast<Card>(std::countr_zero(rest));
      const int points = std::max(static_cast<int>(rank_of(card)) - 8, 0);
      lead +=
          ((ours & only(card)) != 0 ? 1 : -1) * (2 * points + (suit_of(card) == trump_ ? 5 : 0));
    }
    return (6 * root_.tricks_left() + lead + 12) / 12;
  }

  // Whether North and South reach the target. It adds the cards whose ranks that rests on.
  bool start(Trick& trick, Cards& ranks) {
    if (trick.target <= 0 || trick.target > trick.tricks_left) return trick.target <= 0;
    const bool leads = is_north_south(trick.leader);
    const int for_others = trick.tricks_left + 1 - trick.target;
    const int wanted = leads ? trick.target : for_others;
    if (const SureTricks sure = Cashing(held_, trump_, wanted).from(trick.leader);
        sure.count >= wanted) {
      ranks |= sure.ranks;
      return leads;
    }
    const int against = leads ? for_others : trick.target;
    if (const SureTricks sure = sure_against(held_, trick.leader, trump_, against);
        sure.count >= against) {
      ranks |= sure.ranks;
      return !leads;
    }
    if (trick.tricks_left == 1) return play<0, false>(trick, ranks);

    const std::uint64_t shape =
        (trick.shape * 16 + static_cast<unsigned>(trick.tricks_left)) * kSeats + trick.leader;
    const Partitions::Found found = partitions_.find(shape, trick.owners, trick.target);
    if (found.members != nullptr) {
      for (Suit suit = 0; suit < kSuits; ++suit) {
        const int count = (32 - std::countr_zero(found.members->mask[suit])) / 2;
        if (count > 0) ranks |= in_suit(top_cards(holding(trick.in_play, suit), count), suit);
      }
      return found.makes;
    }
    trick.favoured = found.lead;
    Cards own = 0;
    const bool makes = play<0, false>(trick, own);
    remember(shape, trick, own, makes);
    ranks |= own;
    return makes;
  }

  void remember(std::uint64_t shape, const Trick& trick, Cards ranks, bool makes) {
    Partitions::Class members{};
    for (Suit suit = 0; suit < kSuits; ++suit) {
      const int count = length_of(holding(trick.in_play, suit) & -bottom_of(holding(ranks, suit)));
      members.mask[suit] = ~(UINT32_MAX >> 2 * count);
      members.owners[suit] = trick.owners[suit] & members.mask[suit];
    }
    Partitions::Tricks tricks;
    (makes ? tricks.least : tricks.most) = static_cast<std::int8_t>(trick.target - (makes ? 0 : 1));
    const Card& lead = last_leads_[static_cast<std::size_t>(trick.tricks_left)];
    partitions_.add(shape, members, tricks,
                    makes == is_north_south(trick.leader) ? &lead : nullptr);
  }

  [[nodiscard]] Cards favoured_lead(const Trick& trick) const {
    if (trick.favoured != 0) return trick.favoured;
    return only(last_leads_[static_cast<std::size_t>(trick.tricks_left)]);
  }

  template <unsigned kTurn, bool kIsFirstTrick>
  bool play(Trick trick, Cards& ranks) {
    const Seat mover = seat_after(trick.leader, kTurn);
    const Card winning = trick.cards[trick.winning_turn];
    const unsigned winning_turn = trick.winning_turn;
    Choices choices;
    if (kIsFirstTrick && kTurn < root_.played) {
      choices.insert({root_.trick[kTurn % root_.trick.size()], 0, 0});
    } else {
      list_choices({held_, trump_, mover, kTurn, suit_of(trick.cards[0]), winning,
                    winning_turn + 2 == kTurn},
                   trick.in_play, kTurn == 0 ? favoured_lead(trick) : 0, choices);
    }
    Cards all_ranks = 0;
    Cards as_good_as_tried = 0;
    for (const auto& [card, touching, merit] : std::span(choices.items).first(choices.size)) {
      const Suit suit = suit_of(card);
      if ((as_good_as_tried & only(card)) != 0) continue;
      if (++play_.nodes >= next_report_) report();
      trick.cards[kTurn] = card;
      trick.winning_turn = kTurn == 0 || beats(card, winning, trump_) ? kTurn : winning_turn;
      Cards own = 0;
      held_[mover][suit] ^= 1U << rank_of(card);
      bool makes = false;
      if constexpr (kTurn + 1 < kSeats) {
        makes = play<kTurn + 1, kIsFirstTrick>(trick, own);
      } else {
        makes = gather(trick, own);
      }
      held_[mover][suit] ^= 1U << rank_of(card);
      if (makes == is_north_south(mover)) {
        if (kIsFirstTrick && kTurn == root_.played) root_card_ = card;
        if (kTurn == 0) last_leads_[static_cast<std::size_t>(trick.tricks_left)] = card;
        ranks |= own;
        return makes;
      }
      all_ranks |= own;
      const Holding small = (bottom_of(holding(own, suit)) - 1) & 0xFFFF;
      if ((small >> rank_of(card) & 1) != 0) as_good_as_tried |= in_suit(small, suit);
    }
    // Cards that were left out for touching another must still do so, if any of them matters.
    for (const auto& [card, touching, merit] : std::span(choices.items).first(choices.size)) {
      const Suit suit = suit_of(card);
      if ((touching & -bottom_of(holding(all_ranks, suit))) != 0) all_ranks |= only(card);
    }
    ranks |= all_ranks;
    return !is_north_south(mover);
  }

  bool gather(const Trick& trick, Cards& ranks) {
    const Seat winner = seat_after(trick.leader, trick.winning_turn);
    const Card winning = trick.cards[trick.winning_turn];
    Trick next{
        winner,        trick.tricks_left - 1, trick.target - (is_north_south(winner) ? 1 : 0),
        trick.in_play, trick.shape,           trick.owners};
    for (unsigned turn = 0; turn < kSeats; ++turn) {
      const Card card = trick.cards[turn];
      const Suit suit = suit_of(card);
      if (suit == suit_of(winning) && card != winning) ranks |= only(winning);
      next.in_play ^= only(card);
      next.shape -= shape_unit(seat_after(trick.leader, turn), suit);
      const std::uint32_t lower =
          UINT32_MAX >> 2 * length_of(holding(next.in_play, suit) >> rank_of(card));
      next.owners[suit] = (next.owners[suit] & ~lower) | (next.owners[suit] << 2 & lower);
    }
    return start(next, ranks);
  }

  [[gnu::noinline]] void report() {
    next_report_ = referee_(play_);
    if (next_report_ == 0) throw Stopped();
  }

  const Position& root_;
  Suit trump_;
  const Referee& referee_;
  std::array<Cards, kSeats> hands_;  // At the start of the first trick.
  Holdings held_{};
  Partitions partitions_;
  std::array<Card, kRanks + 1> last_leads_{};  // That succeeded, by the tricks left.
  Card root_card_ = 0;
  BestPlay play_;
  std::uint64_t next_report_ = 0;
};

}  // namespace

BestPlay solve_double_dummy(const Position& position, Suit trump, const Referee& referee) {
  return PartitionSearch(position, trump, referee).run();
}

}  // namespace gamesweep::games::bridge
