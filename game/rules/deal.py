"""One deal, from the first bid to the score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .auction import Auction
from .cards import (
    DECK,
    HAND_SIZE,
    SEATS,
    Card,
    Cards,
    Suit,
    left_of,
    parse_cards,
    partner_of,
    sort_cards,
    team_of,
    without,
    write_cards,
)
from .house import SCHOOL, Rules
from .meld import Meld, find_meld
from .refusals import IllegalMove, Refusal
from .scoring import Pair, Settlement, game_winner, settle, settle_concession, swap_for
from .tricks import Trick, judge_play, legal_plays, trick_winner
from .view import CONCEDE, Passed, Phase, View


@dataclass(frozen=True, init=False)
class Deal:
    """Immutable: `after` returns the next state. `totals` is the game's score before the deal."""

    dealt: tuple[Cards, ...]
    dealer: int
    rules: Rules
    totals: Pair
    hands: tuple[Cards, ...]  # what each seat still holds
    auction: Auction
    turn: int | None
    phase: Phase = Phase.AUCTION
    actions: tuple[str, ...] = ()
    trump: Suit | None = None
    passes: tuple[Passed, ...] = ()
    melds: tuple[Meld, ...] = ()
    tricks: tuple[Trick, ...] = ()
    trick: Cards = ()

    def __init__(
        self,
        hands: Iterable[Iterable[Card]],
        dealer: int = 3,
        rules: Rules = SCHOOL,
        totals: Pair = (0, 0),
    ) -> None:
        dealt = tuple(map(sort_cards, hands))
        if [len(hand) for hand in dealt] != [HAND_SIZE for _ in SEATS]:
            raise ValueError("a deal needs four hands of twelve cards")
        if sort_cards(card for hand in dealt for card in hand) != DECK:
            raise ValueError("a deal needs exactly two of each card")
        if dealer not in SEATS:
            raise ValueError("the dealer is a seat from 0 to 3")
        vars(self).update(
            dealt=dealt,
            dealer=dealer,
            rules=rules,
            totals=totals,
            hands=dealt,
            auction=Auction(dealer, rules),
            turn=left_of(dealer),
        )

    def after(self, action: str, seat: int | None = None) -> "Deal":
        """Apply "250", "pass", "H", "AS", "concede", or cards to pass such as "AS KS QS".

        Raises IllegalMove, a ValueError. Give `seat` to have a move out of turn refused.
        """
        if self.turn is None:
            raise IllegalMove(Refusal.DEAL_OVER)
        if seat is not None and seat != self.turn:
            raise IllegalMove(Refusal.NOT_YOUR_TURN)
        if self.phase is Phase.AUCTION:
            return self._call(action)
        if self.trump is None:
            return self._name_trump(action)
        if self.phase is Phase.PASS:
            return self._pass_cards(action, self.turn, self.trump)
        if action == CONCEDE:
            if not self.view(self.turn).may_concede:
                raise IllegalMove(Refusal.CANNOT_CONCEDE)
            return self._next(action, phase=Phase.DONE, turn=None)
        return self._play(action, self.turn, self.trump)

    def view(self, seat: int) -> View:
        if seat not in SEATS:
            raise ValueError("a seat is a number from 0 to 3")
        return View(
            seat=seat,
            hand=self.hands[seat],
            rules=self.rules,
            totals=self.totals,
            phase=self.phase,
            turn=self.turn,
            auction=self.auction,
            trump=self.trump,
            passes=tuple(each for each in self.passes if team_of(each.giver) == team_of(seat)),
            melds=self.melds,
            tricks=self.tricks,
            trick=self.trick,
        )

    def history(self) -> Iterator["Deal"]:
        """Every state from the fresh deal to this one: state n comes before `actions[n]`."""
        state = Deal(self.dealt, self.dealer, self.rules, self.totals)
        yield state
        for action in self.actions:
            state = state.after(action)
            yield state

    @property
    def bidder(self) -> int:
        return self.auction.bidder

    @property
    def settlement(self) -> Settlement:
        if self.phase is not Phase.DONE:
            raise ValueError("the deal is not over")
        view, team = self.view(self.bidder), team_of(self.bidder)
        meld = swap_for(team, view.team_meld)
        if self.actions[-1] == CONCEDE:
            return settle_concession(view.contract, meld)
        points, tricks = swap_for(team, view.trick_points), swap_for(team, view.tricks_taken)
        return settle(view.contract, meld, points, tricks)

    @property
    def scores(self) -> Pair:
        """When done: (seats 0 and 2, seats 1 and 3)."""
        return swap_for(team_of(self.bidder), self.settlement.scores)

    @property
    def totals_after(self) -> Pair:
        """The game's score by team, with this deal counted once it is done."""
        scores = self.scores if self.phase is Phase.DONE else (0, 0)
        return self.totals[0] + scores[0], self.totals[1] + scores[1]

    @property
    def winner(self) -> int | None:
        """The team that wins the game with this deal, if any."""
        if self.phase is not Phase.DONE:
            return None
        return game_winner(self.totals_after, team_of(self.bidder), self.rules)

    def next_deal(self, hands: Iterable[Iterable[Card]]) -> "Deal":
        """The game's next deal: the score carries over and the deal moves left."""
        if self.phase is not Phase.DONE or self.winner is not None:
            raise ValueError("only a finished deal of an unfinished game has a next one")
        return Deal(hands, left_of(self.dealer), self.rules, self.totals_after)

    def _next(self, action: str, **changes: object) -> "Deal":
        # Skips __init__: the cards were checked once, and each request replays a whole deal.
        state = object.__new__(Deal)
        vars(state).update(vars(self), actions=(*self.actions, action), **changes)
        return state

    def _call(self, action: str) -> "Deal":
        auction = self.auction.after(action)
        if (turn := auction.turn) is None:
            return self._next(action, auction=auction, phase=Phase.TRUMP, turn=auction.bidder)
        return self._next(action, auction=auction, turn=turn)

    def _name_trump(self, action: str) -> "Deal":
        try:
            trump = Suit(action)
        except ValueError:
            raise IllegalMove(Refusal.NOT_A_SUIT) from None
        if self.rules.passing:
            turn = partner_of(self.bidder)
            return self._next(trump.value, trump=trump, phase=Phase.PASS, turn=turn)
        melds = self._melds(self.hands, trump)
        return self._next(trump.value, trump=trump, phase=Phase.PLAY, melds=melds)

    def _pass_cards(self, action: str, seat: int, trump: Suit) -> "Deal":
        cards = sort_cards(_read_cards(action))
        if len(cards) != self.rules.passing:
            raise IllegalMove(Refusal.WRONG_PASS_COUNT)
        hands = list(self.hands)
        try:
            hands[seat] = without(hands[seat], cards)
        except ValueError:
            raise IllegalMove(Refusal.PASS_NOT_IN_HAND) from None
        hands[partner_of(seat)] = sort_cards(hands[partner_of(seat)] + cards)
        returned = seat == self.bidder
        return self._next(
            write_cards(cards),
            hands=tuple(hands),
            passes=(*self.passes, Passed(seat, cards)),
            turn=self.bidder,
            phase=Phase.PLAY if returned else Phase.PASS,
            melds=self._melds(hands, trump) if returned else (),
        )

    def _melds(self, hands: Iterable[Cards], trump: Suit) -> tuple[Meld, ...]:
        return tuple(find_meld(hand, trump, self.rules) for hand in hands)

    def _play(self, action: str, seat: int, trump: Suit) -> "Deal":
        played, hand = _read_cards(action), self.hands[seat]
        if len(played) != 1:
            raise IllegalMove(Refusal.NOT_A_CARD)
        card = played[0]
        if card not in legal_plays(hand, self.trick, trump, self.rules):
            verdict = judge_play(card, hand, self.trick, trump, self.rules)
            raise IllegalMove(Refusal.ILLEGAL_CARD, verdict)
        hands = (*self.hands[:seat], without(hand, played), *self.hands[seat + 1 :])
        cards = self.trick + played
        if len(cards) < len(SEATS):
            return self._next(str(card), hands=hands, trick=cards, turn=left_of(seat))
        leader = left_of(seat)
        winner = left_of(leader, trick_winner(cards, trump))
        tricks = (*self.tricks, Trick(leader, cards, winner))
        phase, turn = (Phase.PLAY, winner) if hands[winner] else (Phase.DONE, None)
        return self._next(str(card), hands=hands, trick=(), tricks=tricks, phase=phase, turn=turn)


def _read_cards(action: str) -> Cards:
    try:
        return parse_cards(action)
    except ValueError:
        raise IllegalMove(Refusal.NOT_A_CARD) from None
