"""A review, ready for the page."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from game.charts import line_chart
from game.coach import Moment, Review, criticise, is_ready
from game.coach.review import is_sound
from game.rules import Cards, Deal, IllegalMove, Phase, View, parse_cards
from game.words.coach import explain_moment, explain_praise
from game.words.figures import points
from game.words.play import name_action
from game.words.said import Said, join, say
from game.words.verdicts import explain_refusal


@dataclass
class KeyMoment:
    moment: Moment
    deal: Deal  # just before the decision

    @cached_property
    def view(self) -> View:
        assert self.deal.turn is not None
        return self.deal.view(self.deal.turn)

    @property
    def title(self) -> str:
        if self.view.phase is Phase.PLAY:
            return _("Trick %(n)s") % {"n": len(self.view.tricks) + 1}
        if self.view.phase is Phase.PASS:
            return _("Passing cards")
        return _("The auction") if self.view.phase is Phase.AUCTION else _("Choosing trump")

    @property
    def why(self) -> Said:
        criticism = criticise(self.view, self.moment.played, self.moment.advice)
        return explain_moment(self.moment, criticism, self.view)

    @property
    def cards(self) -> Cards:
        if self.view.phase is Phase.PASS:
            return parse_cards(self.moment.advice.action)
        return self.view.cards_among(self.moment.played, self.moment.advice.action)

    @property
    def praise(self) -> Said:
        return explain_praise(self.moment, self.view)

    def judge(self, action: str) -> tuple[bool, Said]:
        """A second try: any near-best move is right."""
        try:
            action = self.deal.after(action).actions[-1]
        except IllegalMove as refused:
            return False, explain_refusal(refused, self.deal.auction)
        move = name_action(action, self.view)
        # A review lists only the bids and passes that it weighed, so others are weighed now.
        listed = action in self.moment.accepted or self.view.phase in (Phase.PLAY, Phase.TRUMP)
        if action in self.moment.accepted if listed else self._is_sound(action):
            right = say(_("Yes: %(move)s is a good choice here."), move=move)
            return True, join(
                [right, _("Here is what the review said of your move in the game."), self.why]
            )
        return False, say(_("There is something better than %(move)s. Try again."), move=move)

    def _is_sound(self, action: str) -> bool:
        return action != self.moment.played and is_ready() and is_sound(self.view, action)


class ReviewPage:
    def __init__(self, review: Review, deal: Deal) -> None:
        states = list(deal.history())
        self.moments = [KeyMoment(each, states[each.index]) for each in review.moments]
        self.praised = review.praise and KeyMoment(review.praise, states[review.praise.index])
        self.chart = line_chart([(str(n), value) for n, value in enumerate(review.curve)], points)
