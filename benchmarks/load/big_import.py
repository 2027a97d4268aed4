"""The longest that other learners wait for a move while the largest file is imported.

python -m benchmarks.load.big_import [--postgres] [--waitress]
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from uuid import uuid4, uuid5

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from .player import Player
from .site import running_site

SAMPLE = Path(__file__).parents[2] / "tests" / "fixtures" / "1.0.0.json"
PLAYERS = 3


def largest_file():
    """The sample's answers and games again and again, up to the limit."""
    export = json.loads(SAMPLE.read_bytes())
    course, game = export["course"], export["games"][-1]
    played = next(each for each in course["rounds"] if len(each["marks"]) == 10)
    answers, course["answers"], course["rounds"] = course["answers"][-10:], [], []
    moment, size = datetime(2024, 1, 1, tzinfo=UTC), 0
    while size < settings.IMPORT_MAX_SIZE - 100_000:
        uid, added = uuid4(), []
        for place, answer in enumerate(answers):
            moment += timedelta(minutes=10)
            dated = {"answered": moment.isoformat(), "day": str(moment.date())}
            added.append(answer | dated | {"uid": str(uuid5(uid, str(place)))})
        course["answers"] += added
        course["rounds"].append(played | {"uid": str(uid)})
        added.append(course["rounds"][-1])
        if len(course["rounds"]) % 10 == 0:
            export["games"].append(game | {"started": moment.isoformat()})
            added.append(game)
        size += len(json.dumps(added, separators=(",", ":"))) + 50
    print(f"{len(course['answers']):,} answers and {len(export['games']):,} games")
    return json.dumps(export, separators=(",", ":")).encode()


def upload(owner, content):
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("mine.json", content)})
    headers = {
        "Content-Type": MULTIPART_CONTENT,
        "Cookie": "; ".join(map("=".join, owner.cookies.items())),
        "X-CSRFToken": owner.cookies["csrftoken"],
    }
    line = HTTPConnection("127.0.0.1", owner.port, timeout=600)
    line.request("POST", "/en/accounts/import/", body, headers)
    assert line.getresponse().status == 302


def meanwhile(name, players, work):
    def play(player):
        waits = []
        while not done.done():
            waits.append(player.move().seconds)
            time.sleep(0.3)
        return waits

    start = time.perf_counter()
    with ThreadPoolExecutor(PLAYERS + 1) as pool:
        done = pool.submit(work)
        waits = [wait for each in pool.map(play, players) for wait in each]
    done.result()
    print(
        f"{name}: {time.perf_counter() - start:.0f} s; {len(waits)} moves, "
        f"median {median(waits):.2f} s, longest {max(waits):.2f} s"
    )


def main():
    with running_site(__doc__) as site:
        content = largest_file()
        owner, *players = (Player(site.port, seed) for seed in range(PLAYERS + 1))
        for player in (owner, *players):
            player.start_game()
        meanwhile("the import", players, lambda: upload(owner, content))
        print(f"largest worker: {site.largest_worker()} MB")
        meanwhile("the same again", players, lambda: upload(owner, content))
        meanwhile("deleting it", players, lambda: owner.send("/en/accounts/delete/", {"delete": 1}))


if __name__ == "__main__":
    main()
