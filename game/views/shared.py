"""The link that lets anyone play a deal's cards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from game.forms import PlayersForm
from game.models import Kind
from game.sharing import parse_link, parse_scores
from game.table.flow import begin
from game.words.figures import figures_under
from game.words.house import describe_rules
from pinochle_site.accounts.learners import saved_learner
from pinochle_site.limits import too_many, within_limit


@require_http_methods(["GET", "HEAD", "POST"])
def shared(request: HttpRequest, code: str) -> HttpResponse:
    try:
        deal = parse_link(code)
    except ValueError:
        return render(request, "game/shared.html", status=404)
    to_beat = parse_scores(request.GET.get("beat", ""), deal)
    if request.method != "POST":
        with figures_under(deal.rules):
            context = {"hand": deal.hands[0], "rules": describe_rules(deal.rules), "beat": to_beat}
            return render(request, "game/shared.html", context)
    if not within_limit(request, "new_game"):
        return too_many(request)
    form = PlayersForm(request.POST)  # "Play it again" brings the settings along
    settings = form.chosen() if form.is_valid() else {}
    about = {"to_beat": to_beat}
    return redirect(begin(saved_learner(request), Kind.SINGLE, deal, 0, about, **settings))
