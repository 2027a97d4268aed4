import pytest

from game.rules import (
    Rules,
    Suit,
    find_meld,
    judge_play,
    legal_plays,
    parse_card,
    parse_cards,
    score_deal,
)
from tests.cases import read_cases


@pytest.mark.parametrize(
    ("column", "rules"),
    [
        ("total", Rules()),
        ("with_doubles", Rules(doubles=True)),
        ("with_run_extras", Rules(run_extras=True)),
    ],
)
def test_meld(column, rules):
    for row in read_cases("meld"):
        meld = find_meld(parse_cards(row["hand"]), Suit(row["trump"]), rules)
        assert meld.total == int(row[column]), row


def test_plays():
    for row in read_cases("plays"):
        position = parse_cards(row["hand"]), parse_cards(row["trick"]), Suit(row["trump"])
        for code, reason in (pair.split("=") for pair in row["reasons"].split()):
            verdict = judge_play(parse_card(code), *position, Rules())
            assert verdict.reason == reason, row
            assert verdict.legal == (not reason.startswith("must_"))
            assert verdict.legal == (verdict.card in legal_plays(*position, Rules()))


def test_scores():
    for row in read_cases("scores"):
        meld, points, tricks, scores = (
            tuple(map(int, row[name].split()))
            for name in ("meld", "trick_points", "tricks", "scores")
        )
        assert score_deal(int(row["bid"]), meld, points, tricks, Rules()) == scores, row
