"""Everything on the table's page. Until the deal is done, it all comes from the seat's view."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.coach import Advice
from game.models import Help, Kind, PlayedDeal, Seat
from game.rules import (
    Card,
    Cards,
    Score,
    Verdict,
    trick_winner,
)
from game.words import guide, play
from game.words.cards import chip
from game.words.coach import Hint, hint_for
from game.words.figures import in_tens, points
from game.words.said import Said, join, say
from game.words.seats import seen_by
from game.words.verdicts import explain_verdict

from .flow import Stage, can_undo, is_counting, is_deciding, is_held_up, stage_of
from .scene import Scene


@dataclass
class Reply:
    """The answer to one request, shown on top of the game as it stands."""

    moving: bool = False
    problem: Said | None = None
    verdict: Verdict | None = None  # on an illegal card
    answer: Said | None = None  # to a question about a card
    asked: int | None = None  # that card's number among those played
    advice: Advice | None = None
    about: Cards = ()  # the learner's own cards that the advice or the answer weighs
    drawer: str = ""
    typed: str = ""  # kept after a refusal
    chosen: Cards = ()


class Outcome(NamedTuple):
    score: Score
    both_there: bool
    headline: str
    played: PlayedDeal | None


@dataclass
class TablePage:
    seat: Seat
    reply: Reply = field(default_factory=Reply)

    def __post_init__(self) -> None:
        self.game, self.view = self.seat.game, self.seat.view
        self.eyes = seen_by(self.view)
        self.stage = stage_of(self.seat)
        self.counting = is_counting(self.seat)
        self.deciding = is_deciding(self.seat)
        self.held_up = is_held_up(self.seat)
        self.guided = self.seat.help == Help.GUIDED
        self.helped = self.seat.help != Help.NONE
        self.can_undo = can_undo(self.seat)
        self.url = self.game.get_absolute_url()
        self.step = str(self.game.step)
        self.scale = "tens" if in_tens() else "full"

    @cached_property
    def scene(self) -> Scene:
        reply = self.reply
        return Scene(
            self.view,
            deciding=self.deciding,
            moving=reply.moving,
            guided=self.guided,
            shows_meld=not self.counting,
            lit_in_hand=self.pointed[0] or self._singled_out,
            lit_plays=self._lit_plays,
            refused=reply.verdict.card if reply.verdict else None,
            chosen=reply.chosen,
            asks=True,
            key=self.step,
            totals=self.game.deal.totals_after,
        )

    @cached_property
    def pointed(self) -> tuple[Cards, Cards]:
        """The cards to light in the hand and in the trick. A twin elsewhere is another card."""
        reply, view = self.reply, self.view
        if verdict := reply.verdict:
            return verdict.allowed, tuple(card for card in (verdict.led, verdict.best) if card)
        said = self.hint.lead if self.hint else reply.answer
        if not said or not view.trick or reply.asked is not None:
            return reply.about, ()
        best = view.trick[self._best_in(view.trick)]
        return reply.about, (best,) if _names(said, best, besides=reply.about) else ()

    @property
    def _lit_plays(self) -> set[int]:
        view, reply = self.view, self.reply
        first = len(self.eyes.clockwise) * len(view.tricks)
        # The card led and the best card both come before any twin of theirs.
        lit = {first + view.trick.index(card) for card in self.pointed[1]}
        if reply.answer and reply.asked is not None:
            return self._explained(reply.asked, reply.answer)
        if self.last_card:
            own = (
                first
                - len(self.eyes.clockwise)
                + (self.seat.number - view.tricks[-1].leader) % len(self.eyes.clockwise)
            )
            return lit | self._explained(own, self.last_card[1])
        return lit

    def _explained(self, number: int, said: Said) -> set[int]:
        """A card that was played, and the one that it had to beat if the sentence names that."""
        played = [*(card for trick in self.view.tricks for card in trick.cards), *self.view.trick]
        lead = number - number % len(self.eyes.clockwise)
        best = lead + self._best_in(played[lead : max(number, lead + 1)])
        return {number, best} if _names(said, played[best], [played[number]]) else {number}

    def _best_in(self, trick: Sequence[Card]) -> int:
        assert self.view.trump
        return trick_winner(trick, self.view.trump)

    @property
    def _singled_out(self) -> Cards:
        """The cards just received, or the ones that make up the meld on show."""
        if self.stage is Stage.PASS and self.view.passes:
            return self.view.passes[-1].cards
        showing = self.stage is Stage.MELD and not self.counting
        return self.view.melds[self.seat.number].cards if showing else ()

    @cached_property
    def hint(self) -> Hint | None:
        return hint_for(self.reply.advice, self.view) if self.reply.advice else None

    @property
    def advised_jump(self) -> int | None:
        """A bid that the felt has no button for."""
        action = self.reply.advice.action if self.reply.advice else ""
        return int(action) if action.isdigit() and int(action) not in self.scene.bids else None

    @cached_property
    def last_card(self) -> tuple[Verdict, Said] | None:
        if not self.view.tricks or self.reply.problem or self.reply.answer:
            return None
        verdict = play.own_verdict(self.view, len(self.view.tricks) - 1)
        return verdict, explain_verdict(verdict)

    @cached_property
    def news(self) -> Said:
        """What the others did since the learner's last move."""
        view = self.view
        if view.tricks:
            return play.tell_trick(view, len(view.tricks) - 1)
        if self.stage is Stage.PLAY or self.outcome:
            return join([])
        auction_was_last = view.trump is None or not (
            view.bidder == self.seat.number or view.passes
        )
        calls = view.auction.calls_since(self.seat.number) if auction_was_last else ()
        contract = play.tell_contract(view) if self.stage is not Stage.AUCTION else ""
        return join([play.tell_calls(calls, view), contract, play.tell_passes(view)])

    @property
    def heard(self) -> tuple[Said, Said]:
        """For a screen reader, the cards that others see arrive: in the last trick, then this."""
        plays = self.view.tricks[-1].plays if self.view.tricks else ()
        seats = [seat for seat, _card in plays]
        since = plays[seats.index(self.seat.number) + 1 :] if plays else ()
        return play.tell_plays(since, self.view), play.tell_plays(self.view.plays, self.view)

    @property
    def team_meld(self) -> list[int]:
        return self.eyes.ours_first(self.view.team_meld)

    @property
    def prompt(self) -> str:
        """For a screen reader: what the felt shows at a glance."""
        if self.counting:
            return _("How much is your meld?")
        if self.stage is Stage.MELD:
            us, them = map(points, self.team_meld)
            return _("Meld: %(us)s for us, %(them)s for them") % {"us": us, "them": them}
        return " ".join([play.running_line(self.view), _("Your turn.")]) if self.deciding else ""

    @cached_property
    def guidance(self) -> Said | None:
        if not self.guided:
            return None
        topic = Stage.SCORE if self.stage is Stage.OVER else self.stage
        narrated = self.game.kind == Kind.FIRST
        spoke = self.view.auction.has_spoken(self.seat.number)
        begun = {Stage.AUCTION: spoke, Stage.PLAY: bool(self.view.tricks)}.get(topic, False)
        new = not begun and (narrated or topic not in self.seat.person.introduced)
        parts = [guide.introduce(topic, self.view)] if new else []
        if self.stage is Stage.AUCTION and self.view.auction.bids:
            parts.append(guide.what_a_bid_promises(self.view))
        if narrated and self.stage is Stage.PLAY and (duty := guide.introduce_duty(self.view)):
            parts.append(duty)
        return join(parts) if parts else None

    @property
    def own_count(self) -> tuple[bool, Said] | None:
        answer = self.seat.meld_answer
        if self.stage is not Stage.MELD or answer is None:
            return None
        total = self.view.melds[self.seat.number].total
        if answer == total:
            return True, say(_("Right: you have %(total)s in meld."), total=points(total))
        text = _("You counted %(answer)s, but your meld comes to %(total)s. Here it is.")
        said = say(text, answer=points(answer), total=points(total))
        return False, said.taught_in("counting-meld")

    @cached_property
    def outcome(self) -> Outcome | None:
        if self.stage not in (Stage.SCORE, Stage.OVER):
            return None
        deal = self.game.deal
        return Outcome(
            deal.score,
            sum(total >= deal.rules.target for total in deal.totals_after) > 1,
            play.tell_result(deal, self.seat.number, whole_game=self.game.kind == Kind.GAME),
            self.game.played.filter(number=self.game.number).first(),
        )


def _names(said: Said, card: Card, besides: Sequence[Card]) -> bool:
    """Whether a sentence names `card` itself, and not only its twin among `besides`."""
    return said.text.count(chip(card).text) > besides.count(card)
