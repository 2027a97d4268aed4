"""Time a card beside a bare page: in a first deal, in a 50th, and with 10,000 games stored.

python -m benchmarks.load.move_cost [--postgres] [--waitress]
"""

from collections import defaultdict
from random import Random
from statistics import median

from django.apps import apps

from game.coach import advise
from game.rules import Deal, Phase, shuffled_hands, write_deal

from .player import Player
from .site import running_site

DEALS, STORED_GAMES, DEALS_A_GAME = 30, 10_000, 5


def steady_deals():
    for seed in range(DEALS):
        deal = Deal(shuffled_hands(Random(seed)), seed % 4)
        while deal.turn is not None:
            deal = deal.after(advise(deal.view(deal.turn)).action)
        yield deal


def store_deals(games, count, text):
    played = apps.get_model("game", "PlayedDeal")
    rows = (played(game=game, number=n + 1, notation=text) for game in games for n in range(count))
    played.objects.bulk_create(rows, batch_size=1000)


def store_games(text):
    game, learner = apps.get_model("game", "Game"), apps.get_model("accounts", "Learner")
    seat = apps.get_model("game", "Seat")
    learners = list(learner.objects.all())
    learners += learner.objects.bulk_create(learner() for _ in range(STORED_GAMES // 10))
    games = game.objects.bulk_create((game(notation=text) for _ in range(STORED_GAMES)), 1000)
    seats = [
        seat(game=each, number=number, learner=None if number else learners[n % len(learners)])
        for n, each in enumerate(games)
        for number in range(4)
    ]
    seat.objects.bulk_create(seats, batch_size=1000)
    store_deals(games, DEALS_A_GAME, text)


def measure(player, games, deals):
    """Median ms for each kind of request. They take turns, so all meet the same noise."""
    times = defaultdict(list)
    for deal in deals:
        for state, card in zip(deal.history(), deal.actions, strict=False):
            if state.turn != 0 or state.phase is not Phase.PLAY:
                continue
            # Whichever game comes second finds the position in the server's caches.
            games = dict(reversed(games.items()))
            for name, game in games.items():
                game.notation, game.step, game.over = write_deal(state), 0, False
                game.save()
                game.seats.update(meld_seen=True)
                game.played.filter(number=game.number).delete()
                reply = player.send(f"/en/play/{game.pk}/", {"step": 0, "card": card}, htmx=True)
                assert (reply.status, reply.step) == (200, 1)
                times[name].append(reply.seconds)
            for name in ("bare", "barest"):
                reply = player.send(f"/{name}")
                assert reply.status == 200
                times[name].append(reply.seconds)
    return {name: 1000 * median(each) for name, each in times.items()}


def main():
    deals = list(steady_deals())
    finished = write_deal(deals[0])
    with running_site(__doc__) as site:
        player = Player(site.port)
        player.start_game()
        player.start_game()
        first, fiftieth = apps.get_model("game", "Game").objects.all()
        fiftieth.number = 50
        store_deals([fiftieth], 49, finished)
        games = {"first": first, "fiftieth": fiftieth}
        measure(player, games, deals[:3])
        few = measure(player, games, deals)
        store_games(finished)
        many = measure(player, games, deals)
    card = few["first"]
    print(f"a card: {card:.2f} ms")
    for name, through in (("bare", "all the site's"), ("barest", "only the session")):
        print(f"bare page, {through} middleware: {few[name]:.2f} ms, 1 to {card / few[name]:.1f}")
    print(f"in the 50th deal: {few['fiftieth'] / card:.2f} times the first")
    print(
        f"with {STORED_GAMES} games stored: {many['first'] / card:.2f} times, "
        f"while the bare page took {many['barest'] / few['barest']:.2f} times as long"
    )


if __name__ == "__main__":
    main()
