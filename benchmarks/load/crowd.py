"""150 learners each make a move a second for a minute, one move in ten with a hint.

python -m benchmarks.load.crowd [--postgres] [--waitress]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

from .player import Player
from .site import running_site

LEARNERS, SECONDS = 150, 60


def play(player, start):
    """A move that is late is still made: falling behind shows in how long the run takes."""
    moves, hints, owed = [], [], player.random.randrange(10)
    start += player.random.random()
    for second in range(SECONDS):
        time.sleep(max(0, start + second - time.monotonic()))
        owed += 1
        if owed >= 10 and player.deciding:
            owed -= 10
            hints.append(player.hint().seconds)
        moves.append(player.move().seconds)
    return moves, hints


def spread(seconds):
    cuts = quantiles([each * 1000 for each in seconds], n=100)
    return f"{len(seconds)}; median {cuts[49]:.0f} ms, 95% {cuts[94]:.0f} ms, 99% {cuts[98]:.0f} ms"


def main():
    with running_site(__doc__) as site, ThreadPoolExecutor(LEARNERS) as pool:
        players = [Player(site.port, seed) for seed in range(LEARNERS)]
        for player in players:
            player.start_game()
        start, memory = time.monotonic() + 1, []
        runs = [pool.submit(play, player, start) for player in players]
        while not all(run.done() for run in runs):
            time.sleep(0.1)
            if time.monotonic() > start + 10 * len(memory):
                memory.append(site.largest_worker())
        took = time.monotonic() - start
        errors = [run.exception() for run in runs if run.exception()]
        results = [run.result() for run in runs if not run.exception()]
        wrong = sum(player.stored() != player.made for player in players)
    print(f"errors: {len(errors)}", *errors[:3])
    print(f"learners with a lost or doubled move: {wrong}")
    print(f"the run took {took:.1f} s")
    print("moves:", spread([each for moves, _ in results for each in moves]))
    print("hints:", spread([each for _, hints in results for each in hints]))
    print("largest worker every 10 s, in MB:", *memory)
    sys.exit(bool(errors or wrong))


if __name__ == "__main__":
    main()
