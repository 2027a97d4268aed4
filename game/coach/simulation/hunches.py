"""What other players' choices suggest. A hunch tilts the sample; it is never stated as a fact."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from game.rules import Auction, View, partner_of, seated, trick_winner

from ..bitview import Reading, must_beat
from ..compiling import Floats, Ints
from ..encoding import CARD_CODES, CODES, SUIT_CARDS, SUIT_CODES
from ..masks import ACES, HIGH_CARDS, KINGS, LOW_CARDS, NINES, TENS, suit_of, topping

DOUBT = 12  # points by which a player's opinion of a hand strays from the rule of thumb
WHIM = 0.02  # the weight left to a call that makes no sense for the hand


def card_odds(view: View, reading: Reading) -> Floats:
    """[seat, card]: how much likelier than by chance the seat holds the card, if it can."""
    odds = np.ones((4, CODES))
    codes = np.arange(CODES)
    for seat, cards, factor in _hunches(view, reading):
        odds[seat, cards >> codes & 1 == 1] *= factor
    return odds.clip(min=0.03)


def _hunches(view: View, reading: Reading) -> Iterator[tuple[int, int, float]]:
    trumps = SUIT_CARDS[reading.trump]
    duty = must_beat(reading.trump, view.rules)
    if view.rules.passing:
        yield view.bidder, trumps, 2.5
        yield view.bidder, ACES, 2.0
        yield partner_of(view.bidder), trumps & ~NINES, 0.1
        yield partner_of(view.bidder), ACES, 0.5
    ruffed = 0
    for leader, cards in [*(trick[:2] for trick in view.tricks), (view.leader, view.trick)]:
        for place, (seat, face) in enumerate(seated(leader, cards)):
            card = CARD_CODES[face]
            bit, suit = 1 << card, suit_of(card)
            if place == 0:
                if not bit & (ACES | TENS):
                    yield seat, ACES & ~trumps & ~ruffed, 0.2  # would have cashed it
                    yield seat, ACES & trumps, 0.4 if seat == view.bidder else 1.0
                continue
            ahead = trick_winner(cards[:place], reading.trump)
            over = topping(CARD_CODES[cards[ahead]], trumps)
            led = SUIT_CARDS[cards[0].suit]
            ruffed |= 0 if bit & led else led
            if bit & over:
                if place < 3 and bit & led & ~ACES:
                    yield seat, suit & ACES, 0.3  # would have made sure of the trick
            elif place - ahead != 2:
                factor = 0.15 if bit & HIGH_CARDS else 0.4
                yield seat, suit & bit - 1, factor  # would have given less
                yield seat, suit & over & ~duty, 0.3
            elif bit & LOW_CARDS and trick_winner(cards, reading.trump) == ahead:
                yield seat, suit & (KINGS | TENS) & ~over, 0.25  # would have fed the partner
                yield seat, suit & bit - 1, 0.4
            elif bit & (TENS | ACES):
                yield seat, suit & KINGS, 0.3


def auction_fit(view: View, worths: Ints) -> Floats:
    """For each deal, how well the other hands' `worths` fit their calls and the choice of trump."""
    best = worths.max(axis=2)
    fit = np.ones(len(worths))
    for seat, (made, declined) in _limits(view.auction).items():
        if seat != view.seat:
            keen = _rising(best[:, seat] - made + 5) if made else 1.0
            tired = _rising(declined - best[:, seat] - 5) if declined else 1.0
            # Until meld is shown, a high bid is far more often a rare hand than a whim.
            fit *= keen * tired + (WHIM**2 if made and not view.melds else WHIM)
    if view.trump is not None and view.bidder != view.seat:
        named = worths[:, view.bidder, SUIT_CODES[view.trump]]
        fit *= WHIM + np.exp((named - best[:, view.bidder]) / (DOUBT / 2))
    return fit


@lru_cache(maxsize=64)
def _limits(auction: Auction) -> dict[int, tuple[int, int]]:
    """For each seat that spoke, its highest bid and the bid that it would not make, or 0."""
    limits: dict[int, tuple[int, int]] = {}
    for index, (seat, bid) in enumerate(auction.calls):
        before = Auction(auction.dealer, auction.rules, auction.calls[:index])
        yielded = before.highest is not None and before.highest.seat == partner_of(seat)
        made = bid or limits.get(seat, (0, 0))[0]
        limits[seat] = made, 0 if bid or yielded else before.lowest_bid
    return limits


def _rising(points: Ints) -> Floats:
    return np.asarray(1 / (1 + np.exp(np.clip(-points / DOUBT, -50, 50))))
