"""Accuracy by day, and points lost by deal."""

from datetime import date

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from game.charts import Chart, line_chart
from game.models import PlayedDeal
from game.words.figures import points
from pinochle_site.accounts.models import Learner

from ..models import DayTotal

MARKS = 20  # the latest days, or deals


def accuracy_chart(learner: Learner) -> Chart:
    days = DayTotal.objects.filter(learner_id=learner.pk).order_by("-day")[:MARKS]
    series = [(_short(total.day), 100 * total.right / total.asked) for total in days]
    return line_chart(series[::-1], percent, including=(0, 100))


def points_lost_chart(learner: Learner) -> Chart:
    reviewed = PlayedDeal.objects.filter(game__learner_id=learner.pk, points_lost__isnull=False)
    deals = reviewed.order_by("-finished").values_list("finished", "points_lost")[:MARKS]
    series = [(_short(timezone.localdate(finished)), lost or 0) for finished, lost in deals]
    return line_chart(series[::-1], points)


def percent(value: float) -> str:
    return _("%(percent)s%%") % {"percent": round(value)}


def _short(day: date) -> str:
    # Translators: a date format in Django's letters, short enough for a chart's axis.
    return formats.date_format(day, _("n/j"))
