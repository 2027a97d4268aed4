"""Give each rank its suit: the one after it, or the one that heads its list."""

from collections.abc import Sequence
from typing import NamedTuple

from .faults import Fault, Unreadable
from .tokens import Token
from .vocabulary import Role


class Group(NamedTuple):
    """Places among the tokens."""

    suit_place: int
    ranks: list[int]


def group_by_suit(tokens: Sequence[Token]) -> list[Group]:
    groups: list[Group] = []
    heading: int | None = None
    waiting: list[int] = []
    start = 0
    for place, token in enumerate(tokens):
        if not token.joined or _role(tokens, place - 1) not in (Role.RANK, Role.SUIT):
            start = place
        if token.role is Role.RANK:
            waiting.append(place)
        elif token.role is Role.SUIT:
            own = _ranks_before(tokens, start, place, waiting, heading)
            listed = waiting[: len(waiting) - len(own)]
            # "Spades: AS KS" repeats the heading.
            repeats = heading is not None and tokens[heading].term.suit == token.term.suit
            if listed or not (own and repeats):
                groups += _close(tokens, heading, listed, void_allowed=not own)
            groups += [Group(place, own)] if own else []
            heading, waiting = None if own else place, []
    groups += _close(tokens, heading, waiting, void_allowed=True)
    _refuse_strays(tokens, groups)
    return groups


def _role(tokens: Sequence[Token], place: int) -> Role | None:
    return tokens[place].role if 0 <= place < len(tokens) else None


def _ranks_before(
    tokens: Sequence[Token], start: int, place: int, waiting: list[int], heading: int | None
) -> list[int]:
    """The waiting ranks that the suit at `place` takes. With none, it heads a list.

    `start` is where the run of ranks and suits typed with no gap begins.
    """
    if _role(tokens, place - 1) is Role.OF:
        if heading is not None and len(waiting) > 2:
            raise Unreadable(Fault.UNCLEAR_GROUP, tokens[waiting[-2]].word)
        return waiting if heading is None else waiting[-1:]
    after = _role(tokens, place + 1)
    leads = after is Role.COLON or (after is Role.RANK and tokens[place + 1].joined)
    if start < place:
        # In "AS K QH" the king's suit may have been forgotten, so QH does not lend its own.
        in_list = heading is not None and (leads or heading >= start)
        return [] if in_list else [rank for rank in waiting if rank >= start]
    return waiting if heading is None and not leads else []


def _close(
    tokens: Sequence[Token], heading: int | None, ranks: list[int], void_allowed: bool
) -> list[Group]:
    if heading is None:
        if ranks:
            raise Unreadable(Fault.NO_SUIT, tokens[ranks[0]].word)
        return []
    if ranks:
        return [Group(heading, ranks)]
    if not void_allowed or _role(tokens, heading + 1) not in (Role.COLON, Role.VOID):
        raise Unreadable(Fault.NO_RANK, tokens[heading].word)
    return []


def _refuse_strays(tokens: Sequence[Token], groups: Sequence[Group]) -> None:
    """No word is dropped: "of" must join two things, and "none" must follow an empty suit."""
    filled = {group.suit_place for group in groups}
    for place, token in enumerate(tokens):
        before, after = _role(tokens, place - 1), _role(tokens, place + 1)
        if token.role is Role.OF:
            stray = after is not (Role.RANK if before is Role.COUNT else Role.SUIT)
        elif token.role is Role.VOID and token.text.isalpha():
            suit = place - (2 if before is Role.COLON else 1)
            stray = _role(tokens, suit) is not Role.SUIT or suit in filled
        else:
            continue
        if stray:
            raise Unreadable(Fault.NOT_A_CARD, token.word)
    # "SA HK" is a bridge player's way, but beside "KS", "CAT" is only a word.
    glued = [group for group in groups if _glued_letter(tokens, group)]
    first = [group for group in glued if group.suit_place < group.ranks[0]]
    if first and len(first) < len(glued):
        raise Unreadable(Fault.NOT_A_CARD, tokens[first[0].suit_place].word)


def _glued_letter(tokens: Sequence[Token], group: Group) -> bool:
    letter = tokens[group.suit_place].text in ("s", "h", "d", "c", "p", "t")
    return letter and tokens[max(group.suit_place, group.ranks[0])].joined
