from random import Random

import pytest

from game.rules import DECK, FACES, parse_cards, write_cards
from game.tools.reader import MAXIMUM_LENGTH, Fault, Unreadable, read_cards
from tests.cases import read_cases

EITHER_PAGE = {
    "": "",
    " , ": "",
    "as ks qh": "AS KS QH",
    "As Kh Qd Tc": "AS KH QD TC",
    "ASKSQS": "AS KS QS",
    "as10sks": "AS TS KS",
    "AS;KS|QS/JS-9S.TS+JD&QD\n9H\tAH": "AS KS QS JS 9S TS JD QD 9H AH",
    "['AS', 'KS']": "AS KS",
    "AS:KS:QH": "AS KS QH",
    "* AS\r\n* 9H\r\n* 10H": "AS 9H TH",
    "QS 2x\r\nJD": "QS QS JD",
    "queen-of-spades, jack of\ndiamonds": "QS JD",
    "A S K H": "AS KH",
    "A-S, K-H": "AS KH",
    "1OS 1oh": "TS TH",
    "ＡＳ　１０Ｈ": "AS TH",
    "\ufeffA\u200bS\u00a0K\u200eH": "AS KH",
    "🂡 🂺 🃋🃝": "AS TH JD QC",
    "🔟♠️ 9️⃣❤️": "TS 9H",
    "♠A ♥K": "AS KH",
    "♠AKQ♥J109": "AS KS QS JH TH 9H",
    "AKQ♠ J9♦": "AS KS QS JD 9D",
    "A 10 K ♠ Q J ♦": "AS TS KS QD JD",
    "♠ A T K Q J": "AS TS KS QS JS",
    "♠ A K ♥ - ♦ Q": "AS KS QD",
    "S: A K H: Q D: J C: 9": "AS KS QH JD 9C",
    "S AK H Q D J C 9": "AS KS QH JD 9C",
    "SA HK D10 CA": "AS KH TD AC",
    "SAKQ HJ9": "AS KS QS JH 9H",
    "Spades: A\nHearts: none\nClubs:\nDiamonds: 9": "AS 9D",
    "Spades: AS KS; Hearts: QH": "AS KS QH",
    "Spades - A, K": "AS KS",
    "AS, hearts: K Q": "AS KH QH",
    "hearts: K Q, JD": "KH QH JD",
    "ace, king and queen of hearts": "AH KH QH",
    "A K Q of hearts": "AH KH QH",
    "a queen of spades, an ace of clubs and the 9 of hearts": "QS AC 9H",
    "queen spades jack diamonds": "QS JD",
    "2 QS": "QS QS",
    "2QS 2JD": "QS QS JD JD",
    "QS x2 JD": "QS QS JD",
    "QSx2 JD×2": "QS QS JD JD",
    "QS 2x JD": "QS JD JD",
    "QS 2x, JD": "QS QS JD",
    "2 x QS": "QS QS",
    "2x10S": "TS TS",
    "2x 10S, 2 x 9H": "TS TS 9H 9H",
    "QS (2) JD (x2)": "QS QS JD JD",
    "♠ A Kx2 Q": "AS KS KS QS",
    "two queens of spades": "QS QS",
    "both jacks of diamonds and a pair of tens of clubs": "JD JD TC TC",
    "spades: two aces, king": "AS AS KS",
    "deux dames de pique": "QS QS",
    "les deux as de cœur et un valet de trèfle": "AH AH JC",
    "l’as de carreau, le dix de TRÈFLE": "AD TC",
    "as, roi et dame de cœur": "AH KH QH",
    "roi a\u0300 tre\u0300fle": "KC",
    "AS DE COEUR": "AH",
    "As♥ D♠": "AH QS",
    "Cœur : as dix R D V": "AH TH KH QH JH",
    "COEUR: AS 10": "AH TH",
    "♠ RD ♥ AD": "KS QS AH QH",
    "RP DP DT 10T": "KS QS QC TC",
    "RCo DCa AsP 10co": "KH QD AS TH",
    "P: A R T: D V": "AS KS QC JC",
    "KP QT": "KS QC",
    "TD": "TD",
    "AD": "AD",
    "AS": "AS",
    "KH AC": "KH AC",
}
ONE_PAGE = [
    ("en", "AC 10C", "AC TC"),
    ("en", "A D", "AD"),
    ("en", "♠ A T 9", "AS TS 9S"),
    ("fr", "♠ A D 9", "AS QS 9S"),
    ("fr", "DT AT", "QC AC"),
    ("fr", "dix ♥", "TH"),
]
REFUSED = [
    ("en fr", "AS 8S", Fault.NO_SUCH_RANK, "8S"),
    ("en fr", "2S", Fault.NO_SUCH_RANK, "2S"),
    ("en fr", "1♠", Fault.NO_SUCH_RANK, "1♠"),
    ("en fr", "19S", Fault.NO_SUCH_RANK, "19S"),
    ("en fr", "two of hearts", Fault.NO_SUCH_RANK, "two"),
    ("en fr", "Huit de pique", Fault.NO_SUCH_RANK, "Huit"),
    ("en fr", "♠ A 8 K", Fault.NO_SUCH_RANK, "8"),
    ("en fr", "QS2 JD", Fault.NO_SUCH_RANK, "QS2"),
    ("en fr", "🂨", Fault.NO_SUCH_RANK, "🂨"),
    ("en fr", "AS cat KS", Fault.NOT_A_CARD, "cat"),
    ("en", "AS CAT KS", Fault.NOT_A_CARD, "CAT"),
    ("en fr", "AS ? KS", Fault.NOT_A_CARD, "?"),
    ("en fr", "AS\0", Fault.NOT_A_CARD, "AS\0"),
    ("en fr", "2 K's", Fault.NOT_A_CARD, "K's"),
    ("en fr", "nine of trump", Fault.NOT_A_CARD, "trump"),
    ("en fr", "KS none", Fault.NOT_A_CARD, "none"),
    ("en fr", "♠ A of", Fault.NOT_A_CARD, "of"),
    ("en fr", "AS K QH", Fault.NO_SUIT, "K"),
    ("en fr", "K, hearts: Q", Fault.NO_SUIT, "K"),
    ("en fr", "R D", Fault.NO_SUIT, "R"),
    ("en", "AS at KS", Fault.NO_SUIT, "at"),
    ("fr", "A D", Fault.NO_SUIT, "A"),
    ("fr", "as", Fault.NO_SUIT, "as"),
    ("en fr", "KS hearts", Fault.NO_RANK, "hearts"),
    ("en fr", "♠ A K ♥", Fault.NO_RANK, "♥"),
    ("en fr", "hearts: QS", Fault.NO_RANK, "hearts"),
    ("en fr", "QS queen of spades ♠Q", Fault.THIRD_COPY, "♠Q"),
    ("en fr", "3x QS", Fault.THIRD_COPY, "QS"),
    ("en fr", "three queens of spades", Fault.THIRD_COPY, "queens of spades"),
    ("en fr", "RC", Fault.UNCLEAR_C, "RC"),
    ("en fr", "RP AC", Fault.UNCLEAR_C, "AC"),
    ("fr", "KC QC", Fault.UNCLEAR_C, "KC"),
    ("fr", "AS 10C", Fault.UNCLEAR_C, "10C"),
    ("en fr", "♠ A K D J", Fault.UNCLEAR_D, "D"),
    ("fr", "♠ A T R", Fault.UNCLEAR_T, "T"),
    ("en fr", "a 10 of hearts", Fault.UNCLEAR_A, "a 10"),
    ("en fr", "cœur : 10 AS", Fault.UNCLEAR_AS, "AS"),
    ("en fr", "dix of hearts", Fault.UNCLEAR_DIX, "dix"),
    ("en", "dix ♥", Fault.UNCLEAR_DIX, "dix"),
    ("en fr", "queens of spades", Fault.UNCLEAR_COUNT, "queens"),
    ("en fr", "♠ A 2 K", Fault.UNCLEAR_COUNT, "2"),
    ("en fr", "K Q ♠ x2", Fault.UNCLEAR_COUNT, "x2"),
    ("en fr", "2x K Q ♠", Fault.UNCLEAR_COUNT, "2x"),
    ("en fr", "QS 2x JD 2x", Fault.UNCLEAR_COUNT, "2x"),
    ("en fr", "two 10s", Fault.UNCLEAR_COUNT, "two"),
    ("en fr", "0x QS", Fault.UNCLEAR_COUNT, "0x"),
    ("en fr", "spades: A, king and queen of hearts", Fault.UNCLEAR_GROUP, "king"),
]


def refusal(*arguments, **options):
    with pytest.raises(Unreadable) as raised:
        read_cards(*arguments, **options)
    return raised.value.fault, raised.value.word


@pytest.mark.parametrize("case", read_cases("typed_hands"), ids=lambda case: case["typed"])
def test_the_recorded_cases(case):
    if case["read_as"].startswith("refused"):
        assert refusal(case["typed"], case["language"])[1] in case["typed"].split()
    else:
        assert write_cards(read_cards(case["typed"], case["language"])) == case["read_as"]


@pytest.mark.parametrize("typed", EITHER_PAGE)
def test_clear_text_reads_alike_on_either_page(typed):
    for language in ("en", "fr"):
        assert write_cards(read_cards(typed, language)) == EITHER_PAGE[typed], language


@pytest.mark.parametrize(("language", "typed", "cards"), ONE_PAGE)
def test_the_page_decides_where_the_text_does_not(language, typed, cards):
    assert write_cards(read_cards(typed, language)) == cards


@pytest.mark.parametrize(("languages", "typed", "fault", "word"), REFUSED)
def test_a_refusal_names_its_cause_and_its_word(languages, typed, fault, word):
    for language in languages.split():
        assert refusal(typed, language) == (fault, word), language


def test_strict_notation_is_never_misread():
    random = Random(1)
    hands = [(card,) for card in FACES]
    hands += [tuple(random.sample(DECK, random.randint(2, 12))) for _ in range(300)]
    for hand in hands:
        text = write_cards(hand)
        assert read_cards(text, "en") == read_cards(text.lower(), "en") == hand
        if "C" not in text or "H" in text:
            assert read_cards(text, "fr") == hand


def test_the_text_beside_shows_what_c_means():
    assert read_cards("AC", "fr", beside="KH QS") == parse_cards("AC")


def test_cards_elsewhere_count_towards_the_two_copies():
    assert refusal("KS qs", "en", taken=parse_cards("QS QS")) == (Fault.THIRD_COPY, "qs")


def test_the_length_limit():
    assert read_cards("AS".ljust(MAXIMUM_LENGTH), "en") == parse_cards("AS")
    assert refusal("AS".ljust(MAXIMUM_LENGTH + 1), "en") == (Fault.TOO_LONG, "")
