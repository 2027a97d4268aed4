"""Moving a game on. Each change is worked out in full first, then stored in one short write."""

from random import SystemRandom
from typing import Any

from game.coach import Advice, Level, advise_now
from game.models import Game, Help, Kind
from game.rules import (
    Deal,
    IllegalMove,
    Phase,
    Rules,
    Suit,
    find_meld,
    shuffled_hands,
    team_of,
    write_deal,
)
from game.signals import card_refused, meld_counted
from game.words.seats import LEARNER
from pinochle_site.accounts.models import Learner

from .first_deal import FIRST_DEAL
from .stages import Stage, is_counting, stage_of

_shuffler = SystemRandom()
_BEFORE_MELD = {"meld_asked": False, "meld_answer": None, "meld_seen": False}


def shuffled_deal(rules: Rules) -> Deal:
    """East deals, so that the learner speaks first."""
    return Deal(shuffled_hands(_shuffler), dealer=3, rules=rules)


def begin(
    learner: Learner, kind: Kind = Kind.GAME, deal: Deal | None = None, **fields: str
) -> Game:
    """Start a game, with a shuffled deal under the learner's rules unless one is given."""
    if kind == Kind.FIRST:
        deal = FIRST_DEAL
    if kind == Kind.TEST:
        deal, fields["help"] = _deal_with_meld(learner.rules), Help.NONE
    game = Game(learner=learner, kind=kind, **fields)
    deal = deal or shuffled_deal(learner.rules)
    game.text = write_deal(_computers_play(game, deal))
    game.save(force_insert=True)
    return game


def act(game: Game, action: str) -> None:
    """The learner's bid, trump or card, then the computer players' up to the next pause."""
    try:
        deal = game.deal.after(action, LEARNER)
    except IllegalMove as refused:
        index = len(game.deal.actions)
        verdict = refused.verdict
        is_fault = verdict and verdict.card in game.deal.hands[LEARNER]
        if is_fault and index not in game.refusals and game.note("refusals", index):
            view = game.deal.view(LEARNER)
            card_refused.send(Game, learner=game.learner, view=view, verdict=verdict)
        raise
    game.store(_computers_play(game, deal, game.meld_seen))


def go_on(game: Game, meld_answer: int | None = None) -> None:
    """Leave a pause: the learner's own count, the meld on show, or the score."""
    if is_counting(game):
        game.store(game.deal, meld_asked=True, meld_answer=meld_answer)
        if meld_answer is not None:
            view = game.deal.view(LEARNER)
            meld_counted.send(Game, learner=game.learner, view=view, answer=meld_answer)
    elif stage_of(game) is Stage.MELD:
        game.store(_computers_play(game, game.deal, meld_seen=True), meld_seen=True)
    else:
        deal = _computers_play(game, game.deal.next_deal(shuffled_hands(_shuffler)))
        game.store(deal, number=game.number + 1, hints=[], refusals=[], **_BEFORE_MELD)


def can_undo(game: Game) -> bool:
    deal = game.deal
    named_trump = deal.trump is not None and deal.bidder == LEARNER
    return game.kind != Kind.TEST and (deal.auction.has_spoken(LEARNER) or named_trump)


def undo(game: Game) -> None:
    """Back to the learner's previous decision in this deal."""
    *earlier, _ = game.deal.history()
    deal = next(state for state in reversed(earlier) if state.turn == LEARNER)
    changes: dict[str, Any] = {} if deal.phase is Phase.PLAY else _BEFORE_MELD
    game.store(deal, **changes)


def advice_for(game: Game, level: Level = Level.EXPERT) -> Advice:
    # The first deal's story depends on advice that is always the same.
    level = Level.STEADY if game.kind == Kind.FIRST else level
    return advise_now(game.deal.view(LEARNER), level, seed_of(game))


def note_advice(game: Game, advice: Advice) -> None:
    """So that the review never blames a move that the coach advised."""
    if (hint := [len(game.deal.actions), advice.action]) not in game.hints:
        game.note("hints", hint)


def seed_of(game: Game) -> int:
    """Fixed for a game, so that a reload or an undo changes nobody's mind."""
    return 0 if game.kind == Kind.FIRST else game.id.int % 2**31


def _deal_with_meld(rules: Rules) -> Deal:
    """Whatever the trump, the learner has something to count."""
    while True:
        deal = shuffled_deal(rules)
        if all(len(find_meld(deal.hands[LEARNER], suit).combinations) > 1 for suit in Suit):
            return deal


def _computers_play(game: Game, deal: Deal, meld_seen: bool = False) -> Deal:
    while deal.turn is not None and deal.turn != LEARNER:
        if deal.phase is Phase.PLAY and not meld_seen:
            break
        view = deal.view(deal.turn)
        level = game.partner if team_of(view.seat) == team_of(LEARNER) else game.opponents
        deal = deal.after(advise_now(view, Level(level), seed_of(game)).action)
    return deal
