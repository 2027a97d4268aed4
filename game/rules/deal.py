"""One deal, from the first bid to the score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from .actions import (
    CONCEDE,
    Action,
    Give,
    IllegalMove,
    Phase,
    Refusal,
    parse_give,
    parse_trump,
)
from .auction import Auction
from .cards import Card, Cards, Suit, sort_cards, without
from .combinations import Meld
from .house import SCHOOL, Rules
from .meld import find_meld
from .position import Position
from .school import Settlement
from .scores import BySide, Score
from .tricks import Trick
from .view import Passed, View


@dataclass(frozen=True, init=False)
class Deal:
    """Immutable: `after` returns the next state. `totals` is the game's score before the deal."""

    dealt: tuple[Cards, ...]
    dealer: int
    rules: Rules
    totals: BySide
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
    position: Position | None = None  # from the first lead

    def __init__(
        self,
        hands: Iterable[Iterable[Card]],
        dealer: int = 3,
        rules: Rules = SCHOOL,
        totals: BySide = (0, 0),
    ) -> None:
        dealt, variant = tuple(map(sort_cards, hands)), rules.variant
        if [len(hand) for hand in dealt] != [variant.hand_size for _ in variant.seats]:
            raise ValueError(
                f"a deal needs {len(variant.seats)} hands of {variant.hand_size} cards"
            )
        if variant.extra_copy(chain(*dealt)):
            raise ValueError(f"a deal needs exactly {variant.copies} of each card")
        if dealer not in variant.seats:
            raise ValueError(f"the dealer is a seat from 0 to {variant.seats[-1]}")
        if tuple(totals) != (0, 0) and len(totals) != len(variant.sides):
            raise ValueError("the score has one total for each side")
        vars(self).update(
            dealt=dealt,
            dealer=dealer,
            rules=rules,
            totals=totals if any(totals) else (0,) * len(variant.sides),
            hands=dealt,
            auction=Auction(dealer, rules),
            turn=variant.left_of(dealer),
        )

    def after(self, action: Action | str, seat: int | None = None) -> "Deal":
        """Apply an action, or its text: "250", "pass", "H", "AS KS QS", "AS" or "concede".

        Raises IllegalMove, a ValueError. Give `seat` to have a move out of turn refused.
        """
        if self.turn is None:
            raise IllegalMove(Refusal.DEAL_OVER)
        if seat is not None and seat != self.turn:
            raise IllegalMove(Refusal.NOT_YOUR_TURN)
        text = str(action)
        if self.position:
            return self._concede(self.turn) if text == CONCEDE else self._play(text, self.position)
        if self.trump:
            return self._give(parse_give(text), self.turn, self.trump)
        if self.phase is Phase.AUCTION:
            return self._call(text)
        return self._name_trump(parse_trump(text).suit)

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        return () if self.turn is None else self.view(self.turn).legal_actions

    def view(self, seat: int) -> View:
        variant = self.rules.variant
        if seat not in variant.seats:
            raise ValueError(f"a seat is a number from 0 to {variant.seats[-1]}")
        return View(
            seat=seat,
            hand=self.hands[seat],
            rules=self.rules,
            totals=self.totals,
            phase=self.phase,
            turn=self.turn,
            auction=self.auction,
            trump=self.trump,
            passes=self.passes if variant.side_of(seat) == variant.side_of(self.bidder) else (),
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
    def score(self) -> Score:
        if self.phase is not Phase.DONE:
            raise ValueError("the deal is not over")
        view, variant = self.view(self.bidder), self.rules.variant
        contract = view.contract, view.bidding_side, view.team_meld
        if self.actions[-1] == CONCEDE:
            return variant.settle_unplayed(*contract)
        return variant.settle(*contract, view.trick_points, view.tricks_taken)

    @property
    def settlement(self) -> Settlement:
        """`score`, for a game of two teams."""
        return Settlement.of(self.score)

    @property
    def scores(self) -> BySide:
        return self.score.scores

    @property
    def totals_after(self) -> BySide:
        """The game's score, with this deal counted once it is done."""
        return self.score.added_to(self.totals) if self.phase is Phase.DONE else self.totals

    @property
    def winner(self) -> int | None:
        """The side that wins the game with this deal, if any."""
        if self.phase is not Phase.DONE:
            return None
        variant = self.rules.variant
        return variant.winner(self.totals_after, variant.side_of(self.bidder), self.rules.target)

    def next_deal(self, hands: Iterable[Iterable[Card]]) -> "Deal":
        """The game's next deal: the score carries over and the deal moves left."""
        if self.phase is not Phase.DONE or self.winner is not None:
            raise ValueError("only a finished deal of an unfinished game has a next one")
        return Deal(hands, self.rules.variant.left_of(self.dealer), self.rules, self.totals_after)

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

    def _name_trump(self, trump: Suit) -> "Deal":
        if self.rules.passing:
            turn = self.rules.variant.partner_of(self.bidder)
            return self._next(trump.value, trump=trump, phase=Phase.PASS, turn=turn)
        return self._next(trump.value, trump=trump, **self._first_lead(self.hands, trump))

    def _give(self, action: Give, seat: int, trump: Suit) -> "Deal":
        if len(action.cards) != self.rules.passing:
            raise IllegalMove(Refusal.WRONG_PASS_COUNT)
        hands, partner = list(self.hands), self.rules.variant.partner_of(seat)
        assert partner is not None
        try:
            hands[seat] = without(hands[seat], action.cards)
        except ValueError:
            raise IllegalMove(Refusal.PASS_NOT_IN_HAND) from None
        hands[partner] = sort_cards(hands[partner] + action.cards)
        return self._next(
            str(action),
            hands=tuple(hands),
            passes=(*self.passes, Passed(seat, action.cards)),
            turn=self.bidder,
            **(self._first_lead(tuple(hands), trump) if seat == self.bidder else {}),
        )

    def _first_lead(self, hands: tuple[Cards, ...], trump: Suit) -> dict[str, object]:
        return {
            "phase": Phase.PLAY,
            "melds": tuple(find_meld(hand, trump, self.rules) for hand in hands),
            "position": Position(hands, trump, self.bidder, self.rules),
        }

    def _concede(self, seat: int) -> "Deal":
        if not self.view(seat).may_concede:
            raise IllegalMove(Refusal.CANNOT_CONCEDE)
        return self._next(CONCEDE, phase=Phase.DONE, turn=None)

    def _play(self, text: str, position: Position) -> "Deal":
        position = position.after(text)
        turn = position.turn
        return self._next(
            text.strip(),
            position=position,
            hands=position.hands,
            trick=position.trick,
            tricks=position.tricks,
            turn=turn,
            phase=Phase.DONE if turn is None else Phase.PLAY,
        )
