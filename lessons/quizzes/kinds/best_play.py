"""Pick a card in the middle of a deal. Every near-best one is right."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Self

from django.utils.translation import gettext_lazy

from game.coach import Advice, Principle, advise, is_ready, near_best
from game.coach.card_play import card_by_principle
from game.rules import (
    CONCEDE,
    SEATS,
    Deal,
    Rules,
    View,
    card_points,
    left_of,
    parse_card,
    shuffled_hands,
    write_deal,
)
from game.words.coach import explain_advice
from game.words.said import Said
from game.words.seats import LEARNER

from ...skills import Skill
from ..decisions import Decision
from ..forms import Response
from ..question import Brief

CARDS_BEFORE = {1: (3,), 2: (1, 2), 3: (0,)}  # in the trick, by step
HIGHEST, LOWEST = "highest", "lowest"
SIMULATIONS = 6  # at most, for one question
# With the last card of a trick, these need no simulation: the points are there to be counted.
PLAIN = (Principle.FEED_PARTNER, Principle.GIVE_LITTLE)


@dataclass(frozen=True)
class BestPlay(Decision):
    slug = "best-play"
    title = gettext_lazy("Best play")
    summary = gettext_lazy("Several cards are legal. Which is the best?")
    drills = ((Skill.CARD_PLAY, None),)
    simulates = True

    @classmethod
    def drafts(cls, random: Random, brief: Brief) -> Iterator[Self]:
        # Chosen first, or the highest card, or else the lowest, would be a good guess.
        shunned = random.choice([HIGHEST, LOWEST])
        steps = _decisions(random, brief.rules, CARDS_BEFORE[brief.step], shunned)
        for deal, advice in islice(steps, SIMULATIONS if is_ready() else 0):
            view = deal.view(LEARNER)
            good = near_best(view, random.getrandbits(31))
            if advice.action in good and _is_a_test(view, good, shunned):
                yield cls(brief.rules, write_deal(deal), good)
        for deal, advice in _decisions(random, brief.rules, CARDS_BEFORE[1], shunned):
            view = deal.view(LEARNER)
            good = _as_many_points(view, advice)
            if advice.principle in PLAIN and _is_a_test(view, good, shunned):
                yield cls(brief.rules, write_deal(deal), good)

    def guesses(self) -> set[str]:
        return _guesses(self.view, self.accepted)

    def reasons(self, response: Response) -> list[Said]:
        advice = card_by_principle(self.view, tuple(map(parse_card, self.accepted)))
        others = tuple(action for action in self.accepted if action != advice.action)
        return [explain_advice(replace(advice, close=others), self.view)]


def _decisions(
    random: Random, rules: Rules, before: tuple[int, ...], shunned: str
) -> Iterator[tuple[Deal, Advice]]:
    """At most one real choice from each deal between steady players, with their advice."""
    while True:
        deal, found = Deal(shuffled_hands(random), random.choice(SEATS), rules), []
        while deal.turn is not None:
            advice = advise(view := deal.view(deal.turn))
            if len(view.legal_cards) > 2 and len(view.trick) in before and advice.action != CONCEDE:
                explained = advice.principle is not Principle.SIMULATION
                if explained and _is_a_test(view, (advice.action,), shunned):
                    found.append((deal, view.seat, advice))
            deal = deal.after(advice.action)
        if found:
            deal, seat, advice = random.choice(found)
            yield _seen_from(deal, seat), advice


def _seen_from(deal: Deal, seat: int) -> Deal:
    """The same deal with the table turned, so that `seat` is the learner's."""
    hands = [deal.dealt[left_of(seat, steps)] for steps in SEATS]
    turned = Deal(hands, left_of(deal.dealer, -seat), deal.rules)
    for action in deal.actions:
        turned = turned.after(action)
    return turned


def _is_a_test(view: View, good: tuple[str, ...], shunned: str) -> bool:
    return shunned not in _guesses(view, good) and 2 * len(good) <= len(view.legal_cards)


def _guesses(view: View, good: tuple[str, ...]) -> set[str]:
    legal, cards = view.legal_cards, [parse_card(action) for action in good]
    extremes = {HIGHEST: max(legal).rank, LOWEST: min(legal).rank}
    found = {name for name, rank in extremes.items() if any(card.rank is rank for card in cards)}
    for place, card in enumerate(legal):
        if card in cards:
            found |= {f"{place} from the left", f"{len(legal) - 1 - place} from the right"}
    return found


def _as_many_points(view: View, advice: Advice) -> tuple[str, ...]:
    """The advised card, and the others that put about as many points in the trick."""
    advised = card_points([parse_card(advice.action)], view.rules)
    alike = [
        str(card) for card in view.legal_cards if abs(card_points([card], view.rules) - advised) < 5
    ]
    return tuple(dict.fromkeys([advice.action, *alike]))
