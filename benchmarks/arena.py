"""Play each deal twice, with the teams swapped, and report one level's lead over another.

python -m benchmarks.arena steady random --same-contracts
python -m benchmarks.arena expert steady
"""

from argparse import ArgumentParser
from collections import Counter, defaultdict
from random import Random
from statistics import fmean, median, quantiles, stdev
from time import process_time

from game.coach import Level, Principle, advise
from game.coach.warming import load
from game.rules import (
    PASS,
    Deal,
    Phase,
    Rules,
    View,
    parse_rules,
    partner_of,
    shuffled_hands,
)

RANDOM = "random"


class Record:
    """What the first level did and said, over a whole match."""

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.principles: Counter[Principle] = Counter()
        self.forecasts: defaultdict[str, list[tuple[float, bool]]] = defaultdict(list)
        self.contracts: list[Deal] = []


def fresh_deal(seed: int, rules: Rules) -> Deal:
    return Deal(shuffled_hands(Random(seed)), seed % 4, rules)


def up_to_first_lead(deal: Deal) -> Deal:
    while deal.turn is not None and deal.phase is not Phase.PLAY:
        deal = deal.after(advise(deal.view(deal.turn)).action)
    return deal


def with_interval(values: list[float]) -> str:
    return f"{fmean(values):+.1f} ± {1.96 * stdev(values) / len(values) ** 0.5:.1f}"


def play(deal: Deal, levels: tuple[str, str], seats: set[int], seed: int, record: Record) -> Deal:
    """Finish the deal, with the first level in these seats."""
    random = Random(seed)
    stated: dict[str, list[float]] = defaultdict(list)
    while deal.turn is not None:
        view, first = deal.view(deal.turn), deal.turn in seats
        level = levels[not first]
        if level == RANDOM:
            deal = deal.after(_random_action(view, random))
            continue
        start = process_time()
        advice = advise(view, level, seed)
        if first and advice.principle is not Principle.ONLY_CARD:
            record.seconds.append(process_time() - start)
            record.principles[advice.principle] += 1
            if advice.chance is not None and advice.action != PASS:
                bid = f" {view.seat} {advice.action}" if view.phase is Phase.AUCTION else ""
                stated[view.phase + bid].append(advice.chance)
        deal = deal.after(advice.action)
    winning_bid = f"{Phase.AUCTION} {deal.bidder} {deal.auction.contract}"
    for name, key in (("winning bid", winning_bid), ("trump", "trump"), ("cards", "play")):
        record.forecasts[name] += [(chance, deal.score.made) for chance in stated[key]]
    record.contracts.append(deal)
    return deal


def _random_action(view: View, random: Random) -> str:
    return str(random.choice(view.legal_cards)) if view.legal_cards else advise(view).action


def match(
    levels: tuple[str, str], seeds: range, rules: Rules, same_contracts: bool, alone: bool
) -> None:
    record, leads = Record(), []
    for seed in seeds:
        deal = fresh_deal(seed, rules)
        start = up_to_first_lead(deal) if same_contracts else deal
        lead = 0.0
        for team in (0, 1):
            seats = {team} if alone else {team, partner_of(team)}
            done = play(start, levels, seats, seed, record)
            points = done.view(0).trick_points if same_contracts else done.scores
            lead += (points[team] - points[1 - team]) / 2
        leads.append(lead)
    unit = "trick points" if same_contracts else "score points"
    print(f"{levels[0]} over {levels[1]}: {with_interval(leads)} {unit} a deal, {len(leads)} deals")
    report(record)


def report(record: Record) -> None:
    bid = [deal.score.made for deal in record.contracts if not deal.auction.stuck]
    stuck = [deal.score.made for deal in record.contracts if deal.auction.stuck]
    for name, made in (("bid", bid), ("left to the dealer", stuck)):
        print(f"contracts {name}: {len(made)}, {fmean(made or [0]):.0%} made")
    if record.seconds:
        typical, slow = median(record.seconds), quantiles(record.seconds, n=20)[-1]
        print(f"unforced decision, ms of CPU: median {typical * 1e3:.2f}, p95 {slow * 1e3:.2f}")
        share = record.principles[Principle.SIMULATION] / record.principles.total()
        print(f"explained only by the simulation: {share:.1%} of {record.principles.total()}")
    for name, forecasts in record.forecasts.items():
        for fifth in range(5):
            if band := [each for each in forecasts if min(4, int(5 * each[0])) == fifth]:
                said, happened = map(fmean, zip(*band, strict=True))
                span = f"{20 * fifth}-{20 * fifth + 20}%"
                print(f"{name}, {span}: stated {said:.1%}, made {happened:.1%} of {len(band)}")


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("levels", nargs=2, choices=[*Level, RANDOM])
    parser.add_argument("--same-contracts", action="store_true", help="steady bids for everyone")
    parser.add_argument("--alone", action="store_true", help="the first level has one seat only")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2_000_000, help="of the first deal")
    parser.add_argument("--rules", type=parse_rules, default="school", help="as doubles.passing-3")
    options = parser.parse_args()
    if Level.EXPERT in options.levels:
        load()
    seeds = range(options.seed, options.seed + options.deals)
    match(tuple(options.levels), seeds, options.rules, options.same_contracts, options.alone)


if __name__ == "__main__":
    main()
