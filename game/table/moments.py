"""A review, ready for the page."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from game.charts import Chart, line_chart
from game.coach import Moment, Review
from game.rules import Deal, IllegalMove, Phase, View
from game.words.coach import explain_moment
from game.words.figures import points
from game.words.play import name_action
from game.words.refusals import explain_refusal
from game.words.said import Said, join, say
from game.words.seats import LEARNER


@dataclass
class KeyMoment:
    moment: Moment
    deal: Deal  # just before the decision

    @cached_property
    def view(self) -> View:
        return self.deal.view(LEARNER)

    @property
    def title(self) -> str:
        if self.view.phase is Phase.PLAY:
            return _("Trick %(n)s") % {"n": len(self.view.tricks) + 1}
        return _("The auction") if self.view.phase is Phase.AUCTION else _("Choosing trump")

    @property
    def why(self) -> Said:
        return explain_moment(self.moment, self.view)

    def judge(self, action: str) -> tuple[bool, Said]:
        """A second try: any near-best move is right."""
        try:
            self.deal.after(action)
        except IllegalMove as refused:
            return False, explain_refusal(refused, self.deal.auction)
        move = name_action(action, self.view)
        if action in self.moment.accepted:
            return True, join([say(_("Yes: %(move)s is a good choice here."), move=move), self.why])
        return False, say(_("There is something better than %(move)s. Try again."), move=move)


def review_chart(review: Review) -> Chart:
    labels = [str(tricks) for tricks in range(len(review.curve))]
    return line_chart(list(zip(labels, review.curve, strict=True)), points)
