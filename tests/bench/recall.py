#!/usr/bin/env python3
"""Compares stopping tests for the goal `find`, and prints a Markdown table. It needs scipy.

Each test is tried on the orders in which Plateau read the screenings in DATA, and on orders that are at chance.
An order is the ascending positions of the finds, counted from 1, with a 0 in front.
"""

from collections.abc import Callable
from statistics import fmean

import numpy as np
from scipy.special import betainc, gammaln, logsumexp
from scipy.stats import hypergeom
from stopping import Bench, Run, Table, run_command

MANY = 1_000_000  # With so many items, whole numbers no longer make a test more cautious than it means to be.
CHANCE_RUNS = 2000
CHANCE_FINDS = (19, 79, 219, 419)

# Whether "`missed` or more are left" is rejected, given the order so far, the items read and all the items.
Test = Callable[[np.ndarray, int, int, int], bool]


def window_test(level: Callable[[int], float], short: bool = False) -> Test:
    """The test of Callaghan and Müller-Hansen. `short` keeps to windows with fewer finds than are missed."""

    def rejects(order: np.ndarray, read: int, items: int, missed: int) -> bool:
        starts = order[::-1][: missed if short else None]
        found = np.arange(len(starts))
        chances = betainc(missed, found + 1, (items - read) / (items - starts))
        # That is the limit for many items. The exact value is slow, and it differs little.
        near = chances < 5 * level(missed)
        if items < MANY and near.any():
            chances = hypergeom.cdf(
                found[near], items - starts[near], found[near] + missed, read - starts[near]
            )
        return bool(chances.min() < level(missed))

    return rejects


def martingale(drawn: float = 1) -> Test:
    """Bets, from each find on, that finds are rarer than they would be if `missed` were left. It is valid at any time.

    The next item is a find with a chance of at least `drawn` times the share of finds among the unread. The stakes
    shrink from the last start backwards, so slowly that rejecting one count rejects all higher ones too.
    """

    def rejects(order: np.ndarray, read: int, items: int, missed: int) -> bool:
        starts = order[::-1][: 3 * missed]
        back = np.arange(len(starts))
        first, last = items - starts, items - np.r_[read, starts[:-1] - 1]
        left = drawn * (missed + back)
        rarity = np.maximum(1e-9, 0.6 * back / (back + missed))[:, None]

        def misses(finds: np.ndarray) -> np.ndarray:
            return np.asarray(gammaln(first - finds + 1) - gammaln(last - finds + 1))

        wealth = np.tril(misses(rarity * left) - misses(left)).sum(axis=1) + back * np.log(rarity[:, 0])
        stakes = np.log1p(-np.exp(-2.5 / missed)) - 2.5 * back / missed
        return bool(logsumexp(wealth + stakes) >= np.log(20))

    return rejects


def stop_of(test: Test, order: np.ndarray, items: int, least: int = 1) -> tuple[int, int]:
    """The items read and the finds at the stop for 95% recall. A test is at its strongest just before a find."""
    for found in range(least, len(order)):
        missed = found // 19 + 1

        def passes(read: int, found: int = found, missed: int = missed) -> bool:
            return items - read < missed or test(order[: found + 1], read, items, missed)

        low, high = int(order[found]), int(order[found + 1]) - 1 if found + 1 < len(order) else items
        if passes(high):
            while low < high and items < MANY:
                middle = (low + high) // 2
                low, high = (low, middle) if passes(middle) else (middle + 1, high)
            return high, found
    raise AssertionError("Reading everything passes any test.")


def order_of(run: Run) -> np.ndarray:
    """A simulation reports the recall at each round, so the finds of a round are spread evenly over it."""
    recalls = np.array([0, *(point["recall"] for point in run["curve"])])
    read = [0, *(point["labels"] for point in run["curve"])]
    finds = next(
        count for count in range(1, read[-1]) if np.allclose(recalls * count, np.round(recalls * count))
    )
    found = np.round(recalls * finds).astype(int)
    rounds = zip(read, read[1:], np.diff(found))
    return np.array(
        [0, *(a + 1 + (b - a) * (2 * at + 1) // (2 * new) for a, b, new in rounds for at in range(new))]
    )


def with_draws(order: np.ndarray, items: int, drawn: float, random: np.random.Generator) -> np.ndarray:
    """The order if each item is, with the chance `drawn`, a uniform draw from the unread and not the first of them."""
    unread = np.isin(np.arange(1, items + 1), order).tolist()
    finds = [unread.pop(random.integers(len(unread)) if random.random() < drawn else 0) for _ in range(items)]
    return np.r_[0, np.flatnonzero(finds) + 1]


def false_stops(test: Test, finds: int) -> float:
    random = np.random.default_rng(finds)
    orders = (np.r_[0, np.sort(random.choice(MANY, finds, replace=False)) + 1] for _ in range(CHANCE_RUNS))
    # No test stops with a fifth of the finds to come, so those looks are saved.
    return fmean(stop_of(test, order, MANY, 4 * finds // 5 - 3)[1] < 0.95 * finds for order in orders)


def tests(bench: Bench) -> None:
    paths = sorted([*bench.data.glob("screening/*.csv"), *bench.data.glob("text/screening_*.csv")])
    runs = [
        run for path in paths for run in bench.simulate(path, "--goal", "find", "--find-class", "included")
    ]
    columns = {"read": ".1%"} | {f"false, {finds} finds": ".1%" for finds in CHANCE_FINDS}
    table = Table("Tests of the recall", "test", columns)
    random = np.random.default_rng(1)
    for name, test, drawn in [
        ("windows, level 0.05", window_test(lambda _: 0.05), 0),
        ("windows, level 0.01", window_test(lambda _: 0.01), 0),
        ("short windows, falling level", window_test(lambda missed: 0.115 / (missed + 1.5), short=True), 0),
        ("martingale", martingale(), 0),
        ("known chances, half drawn", martingale(0.5), 0.5),
        ("known chances, all drawn", martingale(), 1),
    ]:
        read = fmean(
            stop_of(test, with_draws(order_of(run), run["items"], drawn, random), run["items"])[0]
            / run["items"]
            for run in runs
        )
        table.add(name, [read, *(false_stops(test, finds) for finds in CHANCE_FINDS)])


if __name__ == "__main__":
    run_command(__doc__, {"tests": tests})
