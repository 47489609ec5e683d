"""Times every command, and the Python package, at a usual size and at ten times that size.

Usage: python growth.py PLATEAU_CLI [CASE...]. It prints the table of docs/measurements/speed.md, and ends with
status 1 if a target is missed. With --steps it prints a row for each command. The case `python` needs
`plateau_learn` on the path. Times are processor seconds, which a busy machine changes least.
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

MOST_GROWTH = 13
MOST_PROJECT = 50
NOTICEABLE = 0.2  # A shorter time says more about the clock than about growth.

Row = dict[str, str]


def word(number: int) -> str:
    return "".join(chr(ord("a") + int(digit)) + "aeiou"[at % 5] for at, digit in enumerate(str(number)))


def text_of(topics: list[int], draw: random.Random) -> str:
    """Twenty words: a quarter are its topics' own, and the others are drawn by Zipf's law."""
    own = [word(30_000 + 12 * draw.choice(topics) + draw.randrange(12)) for _ in range(5)]
    words = own + [word(int(20_000 ** draw.random())) for _ in range(15)]
    draw.shuffle(words)
    return " ".join(words)


def text_row(classes: int, draw: random.Random) -> Row:
    topic = draw.randrange(classes)
    return {"text": text_of([topic], draw), "label": f"c{topic}"}


def guessed_row(classes: int, draw: random.Random) -> Row:
    row = text_row(classes, draw)
    return row | {"guess": row["label"] if draw.random() < 0.8 else f"c{draw.randrange(classes)}"}


def set_row(classes: int, draw: random.Random) -> Row:
    topics = sorted({draw.randrange(classes) for _ in range(2)})
    return {"text": text_of(topics, draw), "label": "|".join(f"c{topic}" for topic in topics)}


def table_row(classes: int, draw: random.Random) -> Row:
    """With no classes, the label is a number."""
    x = [draw.gauss(0, 1) for _ in range(20)]
    target = x[0] * x[1] + abs(x[2]) + x[3] + draw.gauss(0, 0.3)
    label = f"c{int(abs(target) * 1.5) % classes}" if classes else f"{target:.3f}"
    return {f"x{at}": f"{value:.4f}" for at, value in enumerate(x)} | {"label": label}


@dataclass(frozen=True)
class Job:
    row: Callable[[int, random.Random], Row]
    rows: int
    labels: int
    classes: int
    options: tuple[str, ...] = ()
    piped: int = 20  # The labels that arrive on standard input, after those of the file.


CASES: dict[str, tuple[Job, str]] = {
    "texts": (Job(text_row, 6000, 300, 4), "rows"),
    "text-labels": (Job(text_row, 30_000, 2500, 4), "labels"),
    "classes": (Job(text_row, 6000, 3000, 100), "classes"),
    "table": (Job(table_row, 10_000, 300, 3), "rows"),
    "table-labels": (Job(table_row, 30_000, 2500, 3), "labels"),
    "numbers": (Job(table_row, 6000, 300, 0, ("--task", "regress")), "labels"),
    "sets": (Job(set_row, 6000, 1000, 20, ("--task", "multilabel")), "classes"),
    "guesses": (Job(guessed_row, 6000, 300, 20, ("--role", "guess=guess")), "rows"),
    "find": (Job(text_row, 6000, 100, 2, ("--goal", "find", "--find-class", "c1")), "rows"),
    "complete": (Job(text_row, 6000, 300, 4, ("--goal", "complete")), "rows"),
    "measure": (Job(text_row, 6000, 300, 4, ("--goal", "measure")), "rows"),
    "piped-numbers": (Job(table_row, 6000, 20, 0, ("--task", "regress"), 200), "piped"),
    "piped-classes": (Job(text_row, 6000, 20, 20, (), 500), "classes"),
    "piped-sets": (Job(set_row, 6000, 20, 20, ("--task", "multilabel"), 200), "classes"),
    "python": (Job(text_row, 6000, 0, 4), "rows"),
}

PYTHON_JOB = """
import csv, sys
import plateau_learn
rows = list(csv.DictReader(open(sys.argv[1])))
texts = [row["text"] for row in rows]
learner = plateau_learn.ActiveLearner(texts, classes=sorted({row["label"] for row in rows}))
while len(learner.labels) < 300:
    items = learner.ask(10)
    learner.tell(items, [rows[item]["label"] for item in items])
learner.advice(), learner.mistakes(), learner.final_labels(), learner.predict(texts), plateau_learn.themes(texts)
"""


@dataclass
class Cost:
    seconds: float
    megabytes: float

    def then(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, max(self.megabytes, other.megabytes))


def cost_of(command: list[str], folder: Path, given: str = "") -> Cost:
    (folder / "given").write_text(given)
    with (folder / "given").open() as stdin, (folder / "errors").open("w") as errors:
        process = subprocess.Popen(command, cwd=folder, stdin=stdin, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"This failed: {' '.join(command)}\n{(folder / 'errors').read_text()}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)


def write_data(job: Job, path: Path, labels: int, seed: int) -> str:
    """Returns the lines for `label -`. Rows are not kept, as a child's peak memory starts from its parent's."""
    draw = random.Random(seed)
    lines = []
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(job.row(job.classes, draw)))
        writer.writeheader()
        for at in range(job.rows):
            row = job.row(job.classes, draw)
            if labels <= at < labels + job.piped:
                lines.append("\t".join([str(at + 1), *row["label"].split("|")]) + "\n")
            writer.writerow(row if at < labels else row | {"label": ""})
    return "".join(lines)


def steps(job: Job) -> Iterator[tuple[str, list[str]]]:
    classes = [part for at in range(job.classes) for part in ("--class", f"c{at}")]
    yield "new", ["new", "p.plateau", "data.csv", "--label-column", "label", *classes, *job.options]
    yield "first next", ["next", "p.plateau"]
    yield "label", ["label", "p.plateau", "-"]
    yield "status", ["status", "p.plateau"]
    if job.piped > Job.piped:
        return
    yield "mistakes", ["mistakes", "p.plateau"]
    yield "explain", ["explain", "p.plateau", str(job.rows)]
    yield "search", ["search", "p.plateau", word(30_001)]
    yield "similar", ["similar", "p.plateau", "1"]
    yield "themes", ["themes", "p.plateau"]
    yield "results", ["results", "p.plateau"]
    yield "export", ["export", "p.plateau", "out.csv", "--all", "--predictions"]
    yield "predict", ["predict", "p.plateau", "more.csv", "predicted.csv"]
    yield "share", ["share", "p.plateau", "copy.plateau", "--annotator", "second"]
    yield "merge", ["merge", "p.plateau", "copy.plateau"]
    yield "add", ["add", "p.plateau", "more.csv"]


def measure(cli: str, name: str, job: Job) -> tuple[dict[str, Cost], float]:
    """Returns what each step cost, and the size of the project over that of its file."""
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place)
        data, project = folder / "data.csv", folder / "p.plateau"
        if name == "python":
            write_data(job, data, job.rows, 1)
            return {"a whole job": cost_of([sys.executable, "-c", PYTHON_JOB, str(data)], folder)}, 0
        answers = write_data(job, data, job.labels, 1)
        write_data(replace(job, rows=job.rows // 10), folder / "more.csv", 0, 2)
        costs = {step: cost_of([cli, *arguments], folder, answers) for step, arguments in steps(job)}
        # Whether `new` or `next` runs the first round depends on the size.
        costs["new, next"] = costs.pop("new").then(costs.pop("first next"))
        return costs, project.stat().st_size / data.stat().st_size


def main() -> int:
    cli = str(Path(sys.argv[1]).resolve())
    names = [name for name in sys.argv[2:] if name != "--steps"] or list(CASES)
    missed = False
    print("| case | what grows | slowest step | time | steepest growth | memory | project / file |")
    print("|---|---|---|--:|---|--:|--:|")
    for name in names:
        job, grows = CASES[name]
        size = getattr(job, grows)
        small, _ = measure(cli, name, job)
        large, project = measure(cli, name, replace(job, **{grows: 10 * size}))
        growth = {step: large[step].seconds / max(small[step].seconds, NOTICEABLE / 10) for step in small}
        slowest = max(large, key=lambda step: large[step].seconds)
        steepest = max(growth, key=lambda step: growth[step])
        memory = [max(cost.megabytes for cost in costs.values()) for costs in (small, large)]
        is_met = max(growth[steepest], memory[1] / memory[0]) <= MOST_GROWTH and project <= MOST_PROJECT
        missed |= not is_met
        print(
            f"| {name} | {size:,} {grows} | {slowest} | {small[slowest].seconds:.2f} → {large[slowest].seconds:.2f} s "
            f"| {steepest} × {growth[steepest]:.1f} | {memory[0]:.0f} → {memory[1]:.0f} MB "
            f"| {f'{project:.0f}' if project else ''}{'' if is_met else ' **missed**'} |",
            flush=True,
        )
        for step in small if "--steps" in sys.argv else []:
            a, b = small[step], large[step]
            print(
                f"    {step}: {a.seconds:.2f} → {b.seconds:.2f} s, {a.megabytes:.0f} → {b.megabytes:.0f} MB"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
