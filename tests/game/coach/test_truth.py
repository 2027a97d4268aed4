"""Whatever the coach states is held to the real hands, over thousands of deals."""

from collections import Counter
from random import Random

import pytest

from game.coach import Principle, advise, deduce
from game.coach.card_play import card_by_principle
from game.coach.facts import Above, Cause, Ceiling, Holds, Void, Winning
from game.coach.flaws import FlawKind, find_flaw
from game.rules import (
    SCHOOL,
    Phase,
    Rank,
    card_points,
    left_of,
    legal_plays,
    partner_of,
    sort_cards,
    tops,
    trick_winner,
)
from tests.deals import fresh_deal, random_rules

DEALS = 2000
P = Principle


def unseen(deal, seat):
    return [card for other in range(4) if other != seat for card in deal.hands[other]]


def play_in(deal, number, seat):
    """The cards before `seat`'s in that trick, and its card."""
    plays = [*(trick.plays for trick in deal.tricks), deal.view(0).plays][number - 1]
    place = [player for player, _ in plays].index(seat)
    return [card for _, card in plays[:place]], plays[place][1]


def check_fact(fact, deal, seat):
    match fact:
        case Void(other, suit, cause, number):
            assert all(card.suit != suit for card in deal.hands[other])
            if cause is not Cause.COUNTED:
                before, card = play_in(deal, number, other)
                assert card.suit != before[0].suit
                assert (card.suit == deal.trump) == (cause is Cause.TRUMPED)
                assert suit == (deal.trump if cause is Cause.DID_NOT_TRUMP else before[0].suit)
                assert (before[0].suit != suit) == (cause is Cause.DID_NOT_TRUMP)
        case Ceiling(other, top, number):
            assert all(each.rank <= top.rank for each in deal.hands[other] if each.suit == top.suit)
            before, card = play_in(deal, number, other)
            assert before[trick_winner(before, deal.trump)] == top
            assert not tops(card, top, deal.trump)
        case Holds(other, cards, cause):
            assert not Counter(cards) - Counter(deal.hands[other])
            if cause is Cause.MELDED:
                assert set(cards) <= set(deal.melds[other].cards)
            if cause is Cause.PASSED:
                assert set(cards) <= set(dict(deal.passes)[seat])
        case Above(card, higher):
            same_suit = {each for each in unseen(deal, seat) if each.suit == card.suit}
            assert set(higher) == {each for each in same_suit if each.rank > card.rank}
        case Winning(other, card):
            assert deal.view(seat).plays[trick_winner(deal.trick, deal.trump)] == (other, card)
        case _:
            pytest.fail(f"no check for {fact}")


class Play:
    """A card about to be played, with every hand open."""

    def __init__(self, deal, view, card):
        self.deal, self.view, self.card = deal, view, card
        self.trick = (*deal.trick, card)
        place = trick_winner(self.trick, deal.trump)
        self.best, self.winner = self.trick[place], left_of(view.leader, place)
        self.on_top = place == len(deal.trick)
        self.is_trump = card.suit == deal.trump
        self.partner = deal.hands[partner_of(view.seat)]
        self.side = [each for each in view.hand if each.suit != deal.trump]

    def rivals(self):
        steps = [steps for steps in (1, 3) if steps < 4 - len(self.deal.trick)]
        return [self.deal.hands[left_of(self.view.seat, each)] for each in steps]

    def threats(self):
        trump, rules = self.deal.trump, self.deal.rules
        legal = [
            each for hand in self.rivals() for each in legal_plays(hand, self.trick, trump, rules)
        ]
        return [each for each in legal if tops(each, self.best, trump)]

    def only_ruffs(self):
        return all(each.suit != self.trick[0].suit for each in self.threats())

    def higher_out(self):
        out = unseen(self.deal, self.view.seat)
        return any(each.suit == self.card.suit and each.rank > self.card.rank for each in out)

    def partner_wins(self):
        return self.winner == partner_of(self.view.seat)

    def counts(self):
        return card_points([self.card], self.deal.rules) > 0

    def low(self):
        return self.card.rank < Rank.KING or self.lowest_of(self.view.legal_cards)

    def lowest_of(self, cards):
        return self.card.rank == min(each.rank for each in cards)

    def lowest_winner(self):
        best = self.deal.trick[trick_winner(self.deal.trick, self.deal.trump)]
        return self.lowest_of(e for e in self.view.legal_cards if tops(e, best, self.deal.trump))

    def binds(self):
        return self.is_trump or self.deal.rules.must_beat == "always"

    def length(self, hand, suit=None):
        return sum(each.suit == (suit or self.card.suit) for each in hand)

    def has_trump(self):
        return len(self.side) < len(self.view.hand)


# What the words for each principle assert.
CLAIMS = {
    P.DRAW_TRUMP: lambda p: p.is_trump and not p.higher_out(),
    P.FORCE_OUT_TRUMP: lambda p: p.is_trump and p.higher_out(),
    P.TRUMP_FOR_BIDDER: lambda p: p.is_trump and p.deal.bidder == partner_of(p.view.seat),
    P.SURE_LEAD: lambda p: (
        not p.higher_out()
        and (p.is_trump or not any(p.length(hand, p.deal.trump) for hand in p.rivals()))
    ),
    P.CASH_WINNER: lambda p: not p.is_trump and not p.higher_out(),
    P.LEAD_TO_PARTNER: lambda p: (
        p.length(p.partner)
        and max(each for each in unseen(p.deal, p.view.seat) if each.suit == p.card.suit)
        in p.partner
    ),
    P.LEAD_FOR_RUFF: lambda p: not p.is_trump and not p.length(p.partner),
    P.FORCE_A_TRUMP: lambda p: not p.is_trump and not all(map(p.length, p.rivals())),
    P.FORCE_HIGH_CARD: lambda p: p.higher_out() and p.binds(),
    P.LONG_SUIT: lambda p: p.length(p.side) == max(Counter(e.suit for e in p.side).values()) > 2,
    P.SHORT_SUIT: lambda p: p.length(p.side) == 1 and p.has_trump(),
    P.KEEP_LAST_TRUMP: lambda p: len(p.view.hand) == 2 and p.side == [p.card],
    P.LEAD_LOW: lambda p: (
        (not p.side and p.lowest_of(p.view.hand))
        if p.is_trump
        else p.card.rank < Rank.KING or p.lowest_of(p.side)
    ),
    P.FEED_PARTNER: lambda p: p.partner_wins() and p.counts() and not p.threats(),
    P.FEED_LIKELY: lambda p: p.partner_wins() and p.counts() and p.only_ruffs(),
    P.FEED_AHEAD: lambda p: len(p.trick) == 2 and p.counts(),
    P.BET_ON_PARTNER: lambda p: p.counts() and (p.partner_wins() or len(p.trick) == 2),
    P.BANK_COUNTER: lambda p: p.on_top and p.counts() and not p.threats(),
    P.TRUMP_WITH_COUNTER: lambda p: p.on_top and p.is_trump and p.counts() and p.higher_out(),
    P.TRUMP_LOW: lambda p: p.is_trump and p.lowest_of(p.view.legal_cards),
    P.WIN_CHEAPLY: lambda p: p.on_top and not p.threats(),
    P.WIN_WITH_TOP: lambda p: p.on_top and p.rivals() and p.only_ruffs(),
    P.BEAT_CHEAPLY: lambda p: p.on_top and p.rivals() and p.lowest_winner(),
    P.RAISE_THE_BAR: lambda p: p.on_top and p.rivals() and p.binds(),
    P.KEEP_HIGH_CARDS: lambda p: p.partner_wins() and p.card.rank < Rank.KING,
    P.RISK_LITTLE: lambda p: not p.on_top and p.rivals() and p.low(),
    P.GIVE_LITTLE: lambda p: not p.on_top and not p.partner_wins() and p.low(),
    P.SIMULATION: lambda p: True,
}
FLAWS = {
    FlawKind.MAY_BE_TRUMPED: lambda p: p.counts() and not all(map(p.length, p.rivals())),
    FlawKind.MAY_BE_CAPTURED: lambda p: p.on_top and p.rivals() and p.higher_out(),
    FlawKind.FEEDS_OPPONENTS: lambda p: p.counts() and not p.on_top and not p.partner_wins(),
    FlawKind.STARVES_PARTNER: lambda p: p.partner_wins(),
    FlawKind.SPENDS_MORE: lambda p: not p.lowest_of(p.view.legal_cards),
}
PROBABLY_HOLDS = (P.FEED_LIKELY, P.TRUMP_WITH_COUNTER)


def test_every_fact_and_claim_holds_against_the_real_hands():
    seen, held = Counter(), Counter()
    for seed in range(DEALS):
        random = Random(seed)
        deal = fresh_deal(random, random_rules(random) if seed % 2 else SCHOOL)
        while deal.phase is not Phase.PLAY:
            deal = deal.after(advise(deal.view(deal.turn)).action)
        while deal.turn is not None:
            view = deal.view(deal.turn)
            legal = view.legal_cards
            card = random.choice(legal)
            if len(legal) > 1:
                # The expert may settle on any legal card, so any card's reason must be true.
                advice = card_by_principle(view, (card,))
                play = Play(deal, view, card)
                assert advice.action == str(card)
                assert CLAIMS[advice.principle](play), (seed, advice)
                for fact in advice.facts:
                    check_fact(fact, deal, view.seat)
                seen[advice.principle] += 1
                held[advice.principle] += advice.principle in PROBABLY_HOLDS and not play.threats()
                if random.random() < 0.1 and (flaw := find_flaw(view, card, random.choice(legal))):
                    assert FLAWS[flaw.kind](play), (seed, flaw)
                    seen[flaw.kind] += 1
                    if flaw.fact:
                        check_fact(flaw.fact, deal, view.seat)
            if random.random() < 0.08:
                seen.update(check_knowledge(deal, random.randrange(4)))
            deal = deal.after(str(card))
    assert set(seen) >= {*CLAIMS, *FLAWS, *Cause}
    assert all(held[principle] > 0.6 * seen[principle] for principle in PROBABLY_HOLDS)


def check_knowledge(deal, seat):
    knowledge = deduce(deal.view(seat))
    assert knowledge.out == sort_cards(unseen(deal, seat))
    for fact in (*knowledge.known, *knowledge.voids, *knowledge.ceilings):
        assert fact.seat != seat
        check_fact(fact, deal, seat)
    return [fact.cause for fact in (*knowledge.known, *knowledge.voids)]
