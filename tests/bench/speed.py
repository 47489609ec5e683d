"""Times Plateau and its peers on the same data, and prints the table of docs/measurements/speed.md.

Usage: python speed.py BIN_FOLDER [numbers] [texts] [backlog]. tests/bench/run builds and installs what it needs.
It ends with status 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

ROWS = 1_000_000
TEXTS = 200_000
KEYS = 250


@dataclass
class Run:
    """One finished process. Times are in milliseconds from its start."""

    lines: list[dict[str, list[float]]]
    first_line: float
    time: float
    megabytes: float

    def typical(self, name: str) -> float:
        return median(self.lines[-1][name])


def run(*command: object, is_json: bool = True, beside: list[str] | None = None) -> Run:
    """A child's peak memory starts from its parent's, so this script imports nothing large.

    `beside` is a command that runs from the first line of output to the end.
    """
    has_display = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    environment = ({} if has_display else {"QT_QPA_PLATFORM": "offscreen"}) | dict(os.environ)
    start = time.perf_counter()
    with subprocess.Popen(
        [str(part) for part in command], stdout=subprocess.PIPE, env=environment
    ) as process:
        assert process.stdout is not None
        lines = [process.stdout.readline()]
        first_line = time.perf_counter()
        companion = subprocess.Popen(beside, stdout=subprocess.DEVNULL) if beside else None
        lines += process.stdout.readlines()
        if companion:
            companion.kill()
            companion.wait()
        _, status, usage = os.wait4(process.pid, 0)
    end = time.perf_counter()
    if status != 0:
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    results = [json.loads(line) for line in lines if line and is_json]
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(results, 1000 * (first_line - start), 1000 * (end - start), usage.ru_maxrss * unit / 1e6)


def middle(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda each: each.time)[len(runs) // 2]


def peer(name: str, pool: Path) -> float:
    return run(sys.executable, Path(__file__).with_name("peers.py"), name, pool).typical("times")


def drop_from_cache(path: Path) -> None:
    if sys.platform == "linux":
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def shown(milliseconds: float) -> str:
    return f"{milliseconds / 1000:.2f} s" if milliseconds >= 1000 else f"{milliseconds:.3g} ms"


class Benchmark:
    def __init__(self, programs: Path, folder: Path) -> None:
        self.bench, self.cli, self.folder = programs / "plateau-bench", programs / "plateau-cli", folder
        self.missed = False

    def row(self, work: str, ours: str, other: str, target: str = "", met: bool = True) -> None:
        self.missed |= not met
        print(f"| {work} | {ours} | {other} | {target}{'' if met else ': **missed**'} |", flush=True)

    def faster(self, work: str, ours: float, name: str, theirs: float, least: float = 0) -> None:
        other = f"{name} {shown(theirs)}; {theirs / ours:.1f} × as fast"
        self.row(work, shown(ours), other, f"at least {least} ×" if least else "", theirs >= least * ours)

    def within(self, work: str, ours: float, name: str, theirs: float, most: float) -> None:
        other = f"{name} {shown(theirs)}; {ours / theirs:.2f} × as long"
        self.row(work, shown(ours), other, f"at most {most} ×", ours <= most * theirs)

    def memory(self, work: str, megabytes: float, pool: Path) -> None:
        parts = [pool.with_suffix(suffix) for suffix in (".values", ".columns", ".starts")]
        matrix = sum(part.stat().st_size for part in parts if part.exists()) / 1e6
        most = 2 * matrix + 250
        self.row(
            work,
            f"{megabytes:.0f} MB",
            f"matrix {matrix:.0f} MB",
            f"at most {most:.0f} MB",
            megabytes <= most,
        )

    def growth(self, work: str, small: Run, large: Run, name: str = "") -> None:
        before, after = (each.typical(name) if name else each.time for each in (small, large))
        ratios = after / before, large.megabytes / small.megabytes
        sizes = f"{shown(before)} to {shown(after)}; {small.megabytes:.0f} to {large.megabytes:.0f} MB"
        self.row(
            work, sizes, "time × {:.1f}, memory × {:.1f}".format(*ratios), "at most × 10", max(ratios) <= 10
        )

    def make(self, kind: str, rows: int) -> Path:
        pool = self.folder / f"{kind}-{rows}"
        run(self.bench, kind, pool, rows)
        return pool

    def create(self, pool: Path, classes: int = 2, *options: str) -> Run:
        project = pool.with_suffix(".plateau")
        project.unlink(missing_ok=True)
        names = [f"--class=c{number}" for number in range(classes)]
        return run(self.cli, "new", project, pool.with_suffix(".csv"), *names, *options, is_json=False)

    def numbers(self) -> None:
        pool = self.make("numbers", ROWS)
        # In turns, as both depend on how readily the system hands out memory just then.
        turns = [(peer("read-csv", pool), self.create(pool)) for _ in range(5)]
        imported = middle([ours for _, ours in turns])
        theirs = median(theirs for theirs, _ in turns)
        self.within("import, 1,000,000 × 50", imported.time, "`pandas.read_csv`", theirs, 2)

        self.create(pool, 2, "--model=lr")
        few = run(self.bench, "rounds", pool, 500)
        rounds = run(self.bench, "rounds", pool, 1000)
        run(self.bench, "share", pool)
        ours = rounds.typical("round")
        self.within("round, 1,000,000 × 50", ours, "plain read", rounds.typical("read"), 1.6)
        self.faster("", ours, "NumPy by hand", peer("by-hand", pool), 2)
        self.faster("", ours, "modAL", peer("modal", pool), 8)
        self.faster("", ours, "scikit-activeml", peer("activeml", pool))
        whole = f"{shown(rounds.typical('checkpoint'))} with the forecast"
        self.row("ranking at a checkpoint", shown(rounds.typical("checkpoint_ranked")), whole)

        many = run(self.bench, "rounds", pool, 5000)
        window = self.window(pool, many.lines[0]["commit"])
        self.memory("peak memory, import", imported.megabytes, pool)
        self.memory("peak memory, window", window.megabytes, pool)

        self.create(pool)
        blend = run(self.bench, "rounds", pool, 1000)
        self.within("round with the default model", blend.typical("round"), "linear", ours, 10)
        self.row("its checkpoint", shown(blend.typical("checkpoint")), "")
        self.keys("key while that model trains", run(self.bench, "window", pool, KEYS))
        self.freezes("1,000,000 rows", pool)

        tenth = self.make("numbers", ROWS // 10)
        self.growth("import, ten times the rows", middle([self.create(tenth) for _ in range(5)]), imported)
        self.create(tenth, 2, "--model=lr")
        self.growth("round, ten times the rows", run(self.bench, "rounds", tenth, 1000), rounds, "round")
        self.growth("round, 500 to 5,000 labels", few, many, "round")
        self.growth("checkpoint, 500 to 5,000 labels", few, many, "checkpoint")

    def window(self, pool: Path, commits: list[float]) -> Run:
        drop_from_cache(pool.with_suffix(".plateau"))
        watcher = [str(self.cli), "status", "--follow", str(pool.with_suffix(".plateau"))]
        window = run(self.bench, "window", pool, KEYS, beside=watcher)
        replays = window.lines[0]["training"] != [0]
        note = "it trains first" if replays else "no round is run"
        met = window.first_line <= 1000 and not replays
        self.row("reopening with 5,000 labels", shown(window.first_line), note, "at most 1 s", met)

        keys = window.lines[1]["keys"]
        slow, slow_commit = (quantiles(times, n=100)[-1] for times in (keys, commits))
        note = f"median {shown(median(keys))}; the commit alone {shown(slow_commit)}"
        met = slow <= slow_commit + 8
        self.row("key to next item, 99th percentile", shown(slow), note, "at most 8 ms over the commit", met)
        hasty = window.lines[1]["hasty"]
        self.row(
            "the same with hasty keys", shown(quantiles(hasty, n=100)[-1]), f"median {shown(median(hasty))}"
        )
        return window

    def keys(self, work: str, window: Run) -> None:
        keys = window.lines[1]["keys"]
        slow = quantiles(keys, n=100)[-1]
        self.row(work, shown(slow), f"median {shown(median(keys))}", "within a frame", slow <= 1000 / 60)

    def freezes(self, size: str, pool: Path) -> None:
        steps = {name: max(times) for name, times in run(self.bench, "freezes", pool).lines[0].items()}
        # The last steps meet a project whose items all have labels.
        full = {name: steps.pop(name) for name in ("labeling all", "undoing all", "closing")}
        for work, times in ((f"longest freeze, {size}", steps), ("the same, with all labeled", full)):
            worst = max(times, key=lambda name: times[name])
            self.row(work, shown(times[worst]), f"at “{worst}”", "at most 100 ms", times[worst] <= 100)

    def texts(self) -> None:
        pool = self.make("texts", TEXTS)
        imported = self.create(pool, 4)
        features = run(self.bench, "features", pool, 3).typical("features")
        self.faster("features, 200,000 texts", features, "`TfidfVectorizer`", peer("tfidf", pool), 1)
        rounds = run(self.bench, "rounds", pool, 1000)
        run(self.bench, "share", pool)
        ours = rounds.typical("round")
        self.faster("round, 200,000 texts", ours, "scikit-learn by hand", peer("by-hand", pool), 3)
        self.faster("", ours, "small-text", peer("small-text", pool), 15)
        self.memory("peak memory, texts", max(imported.megabytes, rounds.megabytes), pool)
        self.keys("key while texts are encoded", run(self.bench, "encoding", pool, KEYS))
        self.create(pool, 4)
        run(self.bench, "rounds", pool, 1000)
        self.freezes("200,000 texts", pool)

    def status(self, project: Path, labels: dict[int, int]) -> float:
        """The time to catch up after those labels."""
        lines = "".join(f"{item + 1}\tc{label}\n" for item, label in labels.items())
        subprocess.run(
            [self.cli, "label", project, "-"], input=lines, text=True, check=True, capture_output=True
        )
        return run(self.cli, "status", project, is_json=False).time

    def backlog(self) -> None:
        for kind, rows, name in (
            ("numbers", TEXTS, "200,000 rows"),
            ("classes", 10_000, "200 classes"),
            ("texts", TEXTS, "200,000 texts"),
        ):
            pool = self.make(kind, rows)
            unlabeled = self.create(pool, 4)
            run(self.bench, "share", pool)
            self.faster(
                f"fit, {name}",
                run(self.bench, "fits", pool, 3).typical("fits"),
                "scikit-learn",
                peer("fit", pool),
                2,
            )

        labeled = self.folder / "labeled.csv"
        names = ["label", *(f"c{label}" for label in pool.with_suffix(".truth").read_bytes())]
        with pool.with_suffix(".csv").open() as lines, labeled.open("w") as file:
            file.writelines(f"{name},{line}" for name, line in zip(names, lines))
        created = run(self.cli, "new", labeled.with_suffix(".plateau"), labeled, is_json=False)
        self.within("import, 200,000 labeled texts", created.time, "unlabeled", unlabeled.time, 1.5)

        pool = self.make("texts", 10_000)
        project, truth = pool.with_suffix(".plateau"), pool.with_suffix(".truth").read_bytes()
        times = []
        for count in (500, 5000):
            self.create(pool, 4)
            times.append(self.status(project, dict(enumerate(truth[:count]))))
        self.within("`status` after 5,000 piped labels", times[1], "after 500", times[0], 10)
        one = self.status(project, {item: (truth[item] + 1) % 4 for item in range(2)})
        many = self.status(project, {item: (truth[item] + 1) % 4 for item in range(2, 202)})
        self.within("`status` after 200 corrections", many, "after 2", one, 2)


def main() -> None:
    parts = {"numbers": Benchmark.numbers, "texts": Benchmark.texts, "backlog": Benchmark.backlog}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(parts):
        sys.exit(__doc__)
    programs = Path(sys.argv[1]).resolve()
    # Beside the build, as the usual temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=programs.parent) as folder:
        benchmark = Benchmark(programs, Path(folder))
        print("| work | Plateau | beside it | target |\n|---|---|---|---|")
        for name in sys.argv[2:] or parts:
            parts[name](benchmark)
    sys.exit(1 if benchmark.missed else 0)


if __name__ == "__main__":
    main()
