#!/usr/bin/env python3
"""Compares the stopping rules of a reproduction with MS, and prints Markdown tables.

Usage: plateau-cli experiment reproduce FOLDER OUT --json | tests/bench/reproduction.py
"""

import json
import sys
from math import sqrt
from statistics import fmean, stdev
from typing import Any

RULES = ["ms", "sp", "grad", "ou", "mc", "me", "quire", "auto"]

# One data set's entry in a report.
Cell = dict[str, Any]


def mean_of(cell: Cell, rule: str, measure: str) -> float:
    return float(cell["summary"][rule][measure]["mean"])


def dominates(cell: Cell, first: str, second: str) -> bool:
    """Whether the first rule took fewer labels and yet was more accurate."""
    fewer = mean_of(cell, first, "labels") < mean_of(cell, second, "labels")
    return fewer and mean_of(cell, first, "accuracy") > mean_of(cell, second, "accuracy")


def lead_over_ms(cells: list[Cell], rule: str) -> str:
    """Points of accuracy, paired by split and averaged over the sets, with two standard errors."""
    leads = [
        100 * fmean(run["stops"][rule]["accuracy"] - run["stops"]["ms"]["accuracy"] for run in repeat)
        for repeat in zip(*(cell["runs"] for cell in cells))
    ]
    margin = f" ± {2 * stdev(leads) / sqrt(len(leads)):.2f}" if len(leads) > 1 else ""
    return f"{fmean(leads):+.2f}{margin}"


def rule_row(cells: list[Cell], rule: str, rivals: list[str]) -> list[str]:
    def mean(measure: str) -> float:
        return fmean(mean_of(cell, rule, measure) for cell in cells)

    def wins(measure: str) -> int:
        best = [min(abs(mean_of(cell, rival, measure)) for rival in rivals) for cell in cells]
        return sum(abs(mean_of(cell, rule, measure)) <= least + 1e-12 for cell, least in zip(cells, best))

    better = sum(dominates(cell, rule, "ms") for cell in cells)
    worse = sum(dominates(cell, "ms", rule) for cell in cells)
    return [
        rule,
        f"{1 - mean('saved'):.0%}",
        f"{mean('delta_size'):+.0f}",
        f"{100 * mean('delta_acc'):.2f}",
        "" if rule == "ms" else lead_over_ms(cells, rule),
        "" if rule == "ms" else f"{better} : {worse}",
        f"{wins('delta_acc')} / {wins('delta_size')}" if rule in rivals else "",
    ]


def main() -> None:
    methods: dict[str, list[Cell]] = {}
    for name, report in json.load(sys.stdin).items():
        for cell in report["cells"] if name != "table5" else []:
            methods.setdefault(f"{name}: {cell['model']}, {cell['sampler']}", []).append(cell)
    for title, cells in methods.items():
        rules = [rule for rule in RULES if rule in cells[0]["summary"]]
        rivals = [rule for rule in rules if rule != "auto"]
        print(f"\n## {title}\n")
        print("| rule | labels | ΔSize | ΔAcc | accuracy over MS | sets won : lost | best ΔAcc / ΔSize |")
        print("|---|--:|--:|--:|--:|--:|--:|")
        for rule in rules:
            print("| " + " | ".join(rule_row(cells, rule, rivals)) + " |")


if __name__ == "__main__":
    main()
