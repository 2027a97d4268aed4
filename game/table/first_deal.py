"""The narrated first deal.

A learner who follows the advice wins the auction, names trump and meets every duty. A test plays
it through, since a change to the `steady` principles can change its course.
"""

from game.rules import Deal, parse_cards

FIRST_DEAL = Deal(
    map(
        parse_cards,
        (
            "TS KS QS QS JS QH QC QC TD QD JD 9D",
            "TS AH TH KH JH AC KC JC AD TD KD 9D",
            "JS 9S AH TH KH QH 9H 9H KC KD QD JD",
            "AS AS KS 9S JH AC TC TC JC 9C 9C AD",
        ),
    ),
    dealer=3,
)
