"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.rules import Suit, judge_play, parse_card, parse_cards
from game.words.verdicts import explain_verdict


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    hand = parse_cards("AH TH QH 9C")
    verdict = judge_play(parse_card("QH"), hand, parse_cards("KH"), Suit.SPADES)
    example = {"hand": hand, "allowed": verdict.allowed, "said": explain_verdict(verdict)}
    context = {"hand": parse_cards("AH TC KH QS JD"), "example": example}
    return render(request, "site/home.html", context)
