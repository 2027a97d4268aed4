"""Simulated learners' answers: someone who holds one slip, and people who guess.

The holders work each question out by their own mistaken rules, apart from the code that
diagnoses them, so that they can be used to check it. They play by the school rules.
"""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from game.rules import Card, Cards, Suit, parse_cards
from lessons.quizzes.forms import Response
from lessons.slips import Slip

AROUNDS = {"A": 100, "K": 80, "Q": 60, "J": 40}


def holder_answer(slip: Slip | None, question: Any) -> Response:
    """Right, except where the slip misleads."""
    match question.slug:
        case "winner":
            return {"place": str(_winner(slip, question.trick, question.trump))}
        case "trick":
            return {"card": sorted({str(card) for card in _legal(slip, question)})}
        case "meld":
            return {"total": sum(points for _, points, _ in _meld(slip, question))}
        case "find-meld":
            return {str(asked): _picks(slip, question, asked) for asked in question.classes}
        case "counters":
            worth = "ATKQ" if slip is Slip.QUEENS_COUNT else "ATK"
            last = question.last_trick and slip is not Slip.NO_LAST_TRICK
            return {"total": 10 * (sum(str(card)[0] in worth for card in question.pile) + last)}
        case "score":
            return _scores(slip, question)
    solution: Response = question.solution
    return solution


def random_answer(question: Any, random: Random) -> Response:
    """Any choice on offer, and a likely figure where one is typed."""
    if question.slug == "best-play":
        return {"move": str(random.choice(question.view.legal_cards))}
    if question.slug == "value":
        passes = random.random() < 0.3
        return {"passes": passes, "bid": None if passes else random.randrange(250, 400, 10)}
    response: Response = {}
    for name, field in question.fields().items():
        values = [value for value, _ in getattr(field, "choices", [])]
        if not values:
            response[name] = random.randrange(*(250, 320) if name == "contract" else (0, 200), 10)
        elif isinstance(question.solution[name], list):
            response[name] = sorted(random.sample(sorted(values), random.randint(1, 3)))
        else:
            response[name] = random.choice(values)
    return response


def blind_answers(question: Any) -> dict[str, bool]:
    """Whether each way of answering that ignores the question would be right here."""
    solution, accepts = question.solution, question.accepts
    if question.slug == "best-play":
        legal = question.view.legal_cards
        ways: dict[str, Card] = {f"legal card {n + 1}": card for n, card in enumerate(legal)}
        ways |= {"last legal card": legal[-1], "lowest": min(legal), "highest": max(legal)}
        return {name: accepts({"move": str(card)}) for name, card in ways.items()}
    if question.slug == "value":
        bids = {str(bid): accepts({"passes": False, "bid": bid}) for bid in range(250, 600, 10)}
        return bids | {"pass": accepts({"passes": True})}
    if question.slug == "trump":
        return {suit.name: accepts({"trump": suit.value}) for suit in Suit}
    right = {str(solution): True}
    if question.slug == "trick":
        hand, led = question.hand, question.trick[0].suit
        following = [card for card in hand if card.suit == led]
        trumps = [card for card in hand if card.suit == question.trump]
        picks = {f"card {n + 1}": [card] for n, card in enumerate(hand)} | {
            "all of them": hand,
            "all of the suit led": following,
            "the suit led, or else all": following or hand,
            "the suit led, or else trump, or else all": following or trumps or hand,
        }
        right |= {n: accepts({"card": sorted({*map(str, cards)})}) for n, cards in picks.items()}
    return right


def _strength(slip: Slip | None) -> Callable[[Card], int]:
    order = "9JQTKA" if slip is Slip.KING_OVER_TEN else "9JQKTA"
    return lambda card: order.index(str(card)[0])


def _beats(slip: Slip | None, card: Card, best: Card, trump: Suit) -> bool:
    strength = _strength(slip)
    if card == best:
        return slip is Slip.SECOND_TWIN
    if card.suit == best.suit:
        return strength(card) > strength(best)
    return card.suit == trump


def _winner(slip: Slip | None, trick: Cards, trump: Suit) -> int:
    best = 0
    for place, card in enumerate(trick):
        any_suit = slip is Slip.OTHER_SUIT and trick[best].suit != trump
        if _beats(slip, card, trick[best], trump) or (any_suit and card.rank > trick[best].rank):
            best = place
    return best


def _legal(slip: Slip | None, question: Any) -> list[Card]:
    hand, trick, trump = list(question.hand), question.trick, question.trump
    place = _winner(None if slip is Slip.OTHER_SUIT else slip, trick, trump)
    best, spares = trick[place], slip is Slip.SPARES_PARTNER and place == len(trick) - 2
    if cards := [card for card in hand if card.suit == trick[0].suit]:
        if spares or slip is Slip.FOLLOWS_LOW:
            return cards
        if slip is Slip.BEATS_TRUMPED:
            best = max(card for card in trick if card.suit == trick[0].suit)
    elif spares or slip is Slip.KEEPS_TRUMP:
        return hand
    else:
        cards = [card for card in hand if card.suit == trump]
    return [card for card in cards if _beats(slip, card, best, trump)] or cards or hand


def _meld(slip: Slip | None, question: Any) -> list[tuple[str, int, list[str]]]:
    trump, hand = question.trump, Counter(map(str, question.hand))
    pools = {name: hand.copy() for name in ("sequences", "pinochle", "arounds")}
    found = []

    def count(name: str, points: int, cards: list[str], uses_up: bool = True) -> None:
        pool = pools["sequences" if slip is Slip.NO_REUSE else name]
        copies = min(pool[card] for card in cards)
        found.extend([(name, points, cards)] * copies)
        pool.subtract(cards * copies if uses_up else [])

    for suit in Suit if slip is Slip.SIDE_RUN else [trump]:
        count("sequences", 150, [rank + suit for rank in "ATKQJ"], slip is not Slip.RUN_MARRIAGE)
    for suit in Suit:
        royal = suit == trump and slip is not Slip.PLAIN_ROYAL
        count("sequences", 40 if royal else 20, ["K" + suit, "Q" + suit])
    if slip is Slip.TEN_FOR_DIX:
        found.extend([("sequences", 10, ["T" + trump])] * hand["T" + trump])
    elif slip is not Slip.MISSED_DIX:
        count("sequences", 10, ["9" + trump])
    pinochle = parse_cards("QD JS" if slip is Slip.WRONG_PINOCHLE else "QS JD")
    count("pinochle", 40, [str(card) for card in pinochle])
    for rank, points in AROUNDS.items():
        held = [card for card in hand.elements() if card[0] == rank]
        if slip is Slip.SHORT_AROUND and len(held) >= 4 > len(set(held)):
            found.append(("arounds", points, held))
        count("arounds", points, [rank + suit for suit in Suit])
    return found


def _picks(slip: Slip | None, question: Any, asked: str) -> list[str]:
    found = _meld(None if slip is Slip.RUN_MARRIAGE else slip, question)  # the cards are the same
    used = Counter(card for name, _, cards in found if name == asked for card in cards)
    return sorted((used & Counter(map(str, question.hand))).elements())


def _scores(slip: Slip | None, question: Any) -> Response:
    meld = [question.meld[side] * (question.tricks[side] > 0) for side in (0, 1)]
    bidders, defenders = (meld[side] + question.trick_points[side] for side in (0, 1))
    if bidders < question.bid:
        bidders = -question.bid + (meld[0] if slip is Slip.SET_KEEPS_MELD else 0)
    elif slip is Slip.SCORES_BID:
        bidders = question.bid
    return {"bidders": bidders, "defenders": defenders}
