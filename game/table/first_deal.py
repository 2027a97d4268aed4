"""The narrated first deal.

A learner who follows the advice wins the auction, names trump and meets every duty. A test plays
it through, since a change to the `steady` principles can change its course.
"""

from game.rules import Deal, parse_cards

FIRST_DEAL = Deal(
    map(
        parse_cards,
        (
            "AS TS AH QH AC KC QC QC AD TD JD 9D",
            "AS 9S AH TH QH JH 9H TC KC KD QD JD",
            "KS QS JS JS 9S TH KH KH JH AD TD 9D",
            "TS KS QS 9H AC TC JC JC 9C 9C KD QD",
        ),
    ),
    dealer=3,
)
