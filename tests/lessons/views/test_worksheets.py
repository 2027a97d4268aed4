import pytest

from game.coach import warming
from game.rules import VARIANTS, Rules, Suit, legal_plays, parse_cards
from lessons.quizzes.kinds import kinds_for
from tests.pages import soup
from tests.pinochle_site.histories import row_counts

pytestmark = pytest.mark.django_db
GAMES = [Rules.of(game) for game in VARIANTS.values()]


def sheet(client, kind, language="en", **query):
    return client.get(f"/{language}/worksheets/{kind}/", {"rules": "school", "sheet": 7} | query)


def cards_on(page):
    return [each["data-card"] for each in soup(page).select("main [data-card]")]


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "kind"), [(str(r), k) for r in GAMES for k in kinds_for(r)])
def test_every_quiz_can_be_answered_on_paper(client, rules, kind):
    page = soup(sheet(client, kind, rules=rules))
    questions = page.select_one("#questions")
    assert len(questions.select(".questions > li")) == 10
    assert [bool(each.text.strip()) for each in page.select(".answers > li > b")] == [True] * 10
    assert "tap" not in questions.text.lower()
    assert not questions.select(
        "details, button:not(.pick), .lit, [checked], input[type=text][value], .pick input"
    )
    ids = [each["id"] for each in page.select("[id]")]
    assert len(ids) == len(set(ids))


def test_the_answers_are_those_of_the_questions(client):
    page = soup(sheet(client, "trick", rules="must_beat-trump"))
    for asked, key in zip(page.select(".questions > li"), page.select(".answers b"), strict=True):
        hand, trick = parse_cards(asked["data-hand"]), parse_cards(asked["data-trick"])
        legal = legal_plays(hand, trick, Suit(asked["data-trump"]), Rules(must_beat="trump"))
        assert len(key.select(".chip")) == len(set(legal))


def test_an_address_always_gives_the_same_sheet_and_stores_nothing(client, learner):
    before = row_counts()
    url = client.get("/en/worksheets/trump/")["Location"]
    cards = cards_on(client.get(url))
    assert row_counts() == before
    client.post("/en/tools/house-rules/", {"rules": "variant-double"})
    warming._ready.set()
    assert cards_on(client.get(url.replace("/en/", "/fr/"))) == cards
    assert cards_on(sheet(client, "trump", sheet=0)) != cards


@pytest.mark.parametrize("part", ["questions", "answers"])
def test_one_part_can_be_printed_alone(client, part):
    assert [each["id"] for each in soup(sheet(client, "meld", only=part)).select(".paper")] == [
        part
    ]


def test_another_games_quiz_is_asked_in_that_game(client):
    assert "Three players" in soup(sheet(client, "bury")).select_one("#questions").text


@pytest.mark.parametrize("query", [{"sheet": "²"}, {"sheet": "9" * 5000}, {"rules": "passing-"}])
def test_a_damaged_link_says_so(client, query):
    page = sheet(client, "meld", "fr", **query)
    assert page.status_code == 404
    assert "lien" in soup(page).select_one("[role=alert]").text


def test_wrong_methods_and_kinds(client):
    assert client.post("/en/worksheets/meld/").status_code == 405
    assert sheet(client, "own-puzzle").status_code == 404
