"""Compile the coach into numba's disk cache: `python -m game.coach.simulation`."""

import os
import sys
from pathlib import Path

from ..compiling import can_cache
from ..warming import NOWHERE_TO_CACHE, load


def main() -> int:
    if not can_cache(main):
        return NOWHERE_TO_CACHE
    with Path(__file__).open("rb") as lock:
        if sys.platform != "win32":
            import fcntl

            os.nice(5)
            # Of several workers starting at once, one compiles and the others find its cache.
            fcntl.flock(lock, fcntl.LOCK_EX)
        load()
    return 0


if __name__ == "__main__":
    sys.exit(main())
