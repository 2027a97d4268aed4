"""The transposition table: the points that each team is known to take from a position.

An entry is 48 bits of key, then a byte for the opponents and a byte for the leader's team. The
slot implies the rest of the key, so two positions that play differently are never confused.
"""

from ..compiling import inlined
from .suits import SHAPE_BITS, shape_of
from .workspace import TABLE_BITS, Workspace

KEY_BITS = 4 * SHAPE_BITS + 2


@inlined
def clear_table(work: Workspace, tricks: int) -> None:
    """A table no larger than the search needs is quick to clear and stays in the cache."""
    work.table_bits = TABLE_BITS - 12 + tricks
    for slot in range(1 << work.table_bits):
        work.table[slot] = 0


@inlined
def key_of(work: Workspace, position: int, leader: int) -> int:
    key = leader
    for lane in range(4):
        key = key << SHAPE_BITS | shape_of(work, position, lane)
    # Multiplying by an odd number mixes the bits and loses none.
    return key * 0x278DDE6E5FD29F & (1 << KEY_BITS) - 1


@inlined
def look_up(work: Workspace, key: int) -> tuple[int, int]:
    entry = work.table[key >> KEY_BITS - work.table_bits] ^ key << 16
    known = 0 if entry >> 16 else entry
    return known & 255, known >> 8


@inlined
def store(work: Workspace, key: int, ours: int, theirs: int) -> None:
    work.table[key >> KEY_BITS - work.table_bits] = key << 16 | theirs << 8 | ours
