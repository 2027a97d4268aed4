"""What each button at the table does. Every one answers with a Reply, whatever was posted."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.coach import assess
from game.forms import SettingsForm
from game.models import Game, Help, Kind
from game.rules import CONCEDE, PASS, SEATS, IllegalMove, parse_card
from game.words.coach import explain_assessment
from game.words.figures import in_tens, read_points, shown_in_tens
from game.words.play import explain_played
from game.words.refusals import explain_refusal
from game.words.said import say
from game.words.seats import LEARNER

from . import flow
from .page import Reply
from .stages import DECISIONS, Stage, is_counting, stage_of


def run(game: Game, data: QueryDict) -> Reply:
    """Raises Overtaken if the game moved on meanwhile."""
    for name, (stages, command) in _COMMANDS.items():
        if name in data and stage_of(game) in stages:
            try:
                return command(game, data)
            except IllegalMove as refused:
                problem = explain_refusal(refused, game.deal.auction)
                typed = data.get("amount", "")
                return Reply(problem=problem, verdict=refused.verdict, typed=typed)
    return _not_now()


def was_carried_out(game: Game, data: QueryDict) -> bool:
    """Whether a post that is out of date asks for the very move that was last stored."""
    states = zip(game.deal.history(), game.deal.actions, strict=False)
    own = [action.split() for state, action in states if state.turn == LEARNER]
    asked = [word for name in ("bid", "trump", "card") for word in data.getlist(name)]
    one_behind = data.get("step") == str(game.step - 1)
    return one_behind and bool(own) and sorted(own[-1]) == sorted(asked)


def _not_now() -> Reply:
    return Reply(problem=say(_("That cannot be done just now. Here is the table as it stands.")))


def _act(game: Game, action: str) -> Reply:
    flow.act(game, action)
    return Reply(moving=True)


def _bid(game: Game, data: QueryDict) -> Reply:
    """A button carries full points, whatever the display."""
    with shown_in_tens(False):
        action = _read_bid(data.get("bid", ""))
    return _act(game, action)


def _typed_bid(game: Game, data: QueryDict) -> Reply:
    with _scale_shown(data):
        action = _read_bid(data.get("amount", ""))
    return _act(game, action)


def _scale_shown(data: QueryDict) -> AbstractContextManager[None]:
    """A figure is read as its page showed them, whatever another tab has chosen since."""
    return shown_in_tens({"tens": True, "full": False}.get(data.get("scale", ""), in_tens()))


def _read_bid(text: str) -> str:
    """Text that is neither a pass nor a number gives "", which the rules refuse with a reason."""
    if text.strip().casefold() in (
        PASS,
        _("Pass").casefold(),
        pgettext("button", "Pass").casefold(),
    ):
        return PASS
    try:
        return str(read_points(text))
    except ValueError:
        return ""


def _give(game: Game, data: QueryDict) -> Reply:
    codes = data.getlist("card")
    try:
        return _act(game, " ".join(codes))
    except IllegalMove as refused:
        held = {str(card): card for card in game.deal.hands[LEARNER]}
        kept = tuple(held[code] for code in codes if code in held)
        return Reply(problem=explain_refusal(refused, game.deal.auction), chosen=kept)


def _next(game: Game, data: QueryDict) -> Reply:
    answer = None
    if is_counting(game) and (data["next"] != "skip" or game.kind == Kind.TEST):
        typed = data.get("total", "")
        try:
            with _scale_shown(data):
                answer = read_points(typed)
        except ValueError as error:
            return Reply(problem=say("%(why)s", why=error), typed=typed)
        if answer < 0:
            return Reply(problem=say(_("This figure cannot be below zero.")), typed=typed)
    flow.go_on(game, answer)
    return Reply(moving=True)


def _undo(game: Game, data: QueryDict) -> Reply:
    if not flow.can_undo(game):
        return _not_now()
    flow.undo(game)
    return Reply(answer=say(_("You are back at your previous decision.")))


def _hint(game: Game, data: QueryDict) -> Reply:
    if game.help == Help.NONE:
        return _not_now()
    advice = flow.advice_for(game)
    flow.note_advice(game, advice)
    return Reply(
        advice=advice, about=game.deal.view(LEARNER).cards_among(advice.action, *advice.close)
    )


def _about(game: Game, data: QueryDict) -> Reply:
    view, code = game.deal.view(LEARNER), data.get("about", "")
    if game.help == Help.NONE or code not in map(str, view.legal_cards):
        return _not_now()
    assessment = assess(view, parse_card(code), flow.seed_of(game))
    answer = explain_assessment(assessment, view)
    weighed = view.cards_among(code, assessment.advice.action)
    return Reply(
        answer=answer, about=tuple(card for card in weighed if card in answer.cards), drawer="about"
    )


def _ask(game: Game, data: QueryDict) -> Reply:
    view, number = game.deal.view(LEARNER), data.get("ask", "")
    if number not in map(str, range(len(SEATS) * len(view.tricks) + len(view.trick))):
        return _not_now()
    return Reply(answer=explain_played(view, int(number)), asked=int(number))


def _settings(game: Game, data: QueryDict) -> Reply:
    form = SettingsForm(game, data)
    if not form.is_valid():
        return Reply(problem=say(_("Choose each setting from its list.")), drawer="settings")
    form.save()
    return Reply(answer=say(_("Your settings are saved.")))


_ALWAYS = tuple(Stage)
_COMMANDS: dict[str, tuple[tuple[Stage, ...], Callable[[Game, QueryDict], Reply]]] = {
    "undo": (_ALWAYS, _undo),
    "show": (_ALWAYS, lambda game, data: Reply(drawer=data.get("show", ""))),
    "settings": (_ALWAYS, _settings),
    "ask": (_ALWAYS, _ask),
    "hint": (DECISIONS, _hint),
    "about": ((Stage.PLAY,), _about),
    "next": ((Stage.MELD, Stage.SCORE), _next),
    "bid": ((Stage.AUCTION,), _bid),
    "amount": ((Stage.AUCTION,), _typed_bid),
    "trump": ((Stage.TRUMP,), lambda game, data: _act(game, data.get("trump", ""))),
    "give": ((Stage.PASS,), _give),
    "concede": ((Stage.PLAY,), lambda game, data: _act(game, CONCEDE)),
    "card": ((Stage.PLAY,), lambda game, data: _act(game, data.get("card", ""))),
}
