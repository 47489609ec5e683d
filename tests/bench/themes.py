"""Measures how pure ten themes are, and how well `revisit` finds the items of a class that was added late.

Usage: python themes.py PLATEAU_CLI ENCODER DATA.csv... ENCODER is a name such as minilm, or builtin.
DATA has a column called label. Each of five samples has up to 1,000 of its rows.
"""

import csv
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import fmean

ROWS, REPEATS, LABELED, OFFERED = 1000, 5, 300, 20


def run(cli: str, *arguments: object, lines: str = "") -> str:
    command = [cli, *map(str, arguments)]
    return subprocess.run(command, input=lines, check=True, capture_output=True, text=True).stdout


def measure(cli: str, encoder: str, rows: list[dict[str, str]], late: str) -> tuple[float, ...]:
    """The themes' purity, how many classes lead a theme, and two shares of offered items that belong."""
    truth = [row["label"] for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        data, project = Path(folder, "data.csv"), Path(folder, "p.plateau")
        with data.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(
                file, [name for name in rows[0] if name != "label"], extrasaction="ignore"
            )
            writer.writeheader()
            writer.writerows(rows)
        run(cli, "new", project, data, "--encoder", encoder)
        themes = json.loads(run(cli, "themes", project, "--json"))
        leaders = [Counter(truth[item - 1] for item in theme["items"]).most_common(1)[0] for theme in themes]

        # The late class has a name that tells nothing, and gets its items one by one.
        run(cli, "class", "add", project, "early")
        run(cli, "label", project, "-", lines="".join(f"{item + 1}\tearly\n" for item in range(LABELED)))
        run(cli, "class", "add", project, "x1")
        hits = []
        for item in [item for item in range(LABELED, len(rows)) if truth[item] == late][:5]:
            run(cli, "label", project, item + 1, "x1")
            offered = json.loads(run(cli, "revisit", project, "x1", "-n", OFFERED, "--json"))
            hits.append(fmean(truth[each["item"] - 1] == late for each in offered))
    purity = sum(count for _, count in leaders) / len(rows)
    return purity, len({name for name, _ in leaders}), hits[0], hits[-1]


def main(cli: str, encoder: str, paths: list[str]) -> None:
    print(
        "| data | encoder | purity | classes that lead a theme | offered items that belong, after 1 and 5 |"
    )
    print("|---|---|---|---|---|")
    for path in paths:
        with Path(path).open(newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        classes = [name for name, _ in Counter(row["label"] for row in rows).most_common()]
        results = [
            measure(
                cli,
                encoder,
                random.Random(seed).sample(rows, min(ROWS, len(rows))),
                classes[seed % len(classes)],
            )
            for seed in range(REPEATS)
        ]
        purity, covered, first, fifth = zip(*results)
        print(
            f"| {Path(path).stem} | {encoder} | {fmean(purity):.0%} ({min(purity):.0%}–{max(purity):.0%}) "
            f"| at least {min(covered)} of {len(classes)} | {fmean(first):.0%}, {fmean(fifth):.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
