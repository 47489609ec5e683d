"""Plants duplicates and look-alikes among real titles and abstracts, and counts what the import joins.

Usage: duplicates.py CLI SCREENINGS [SEED]    SCREENINGS is a folder of CSV files with title and abstract.
       duplicates.py CLI SCREENINGS --time    times 10,000 and 100,000 records instead.
The authors, years, journals, pages and DOIs are invented.
"""

import csv
import json
import random
import re
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

TAGS = {
    "title": "TI",
    "abstract": "AB",
    "year": "PY",
    "journal": "JO",
    "volume": "VL",
    "pages": "SP",
    "doi": "DO",
}
SYLLABLES = [
    "ka",
    "lo",
    "mi",
    "ber",
    "son",
    "na",
    "ri",
    "te",
    "vo",
    "lin",
    "wa",
    "mü",
    "ga",
    "ros",
    "el",
    "dan",
]
SUFFIXES = [" [Article in English]", ". [French]", " [Review] [45 refs]", " (Review)", "[see comment]."]


def real_texts(folder):
    """The screenings overlap, so only the first of equal titles is kept."""
    texts = {}
    for path in sorted(Path(folder).glob("*.csv")):
        with open(path, newline="", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                texts.setdefault(re.sub(r"\W", "", row["title"].lower()), (row["title"], row["abstract"]))
    return [text for key, text in texts.items() if key]


def name(rng):
    return "".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))).title()


def work(rng, title, abstract):
    first = rng.randint(2, 2000)
    return {
        "title": title,
        "abstract": abstract,
        "authors": [f"{name(rng)}, {name(rng)}" for _ in range(rng.randint(1, 5))],
        "year": rng.randint(1995, 2024),
        "journal": f"Journal of {name(rng)}logical Research",
        "volume": rng.randint(1, 90),
        "pages": f"{first}-{first + rng.randint(1, 12)}",
        "doi": f"10.5555/{rng.getrandbits(40):x}",
    }


def typo(rng, title):
    at = rng.choice([at for at, letter in enumerate(title[:-1]) if letter.isalpha()])
    swapped = title[at + 1] + title[at]
    slip = rng.choice(["", title[at] * 2, rng.choice("aeionrst"), None])
    return title[:at] + (swapped + title[at + 2 :] if slip is None else slip + title[at + 1 :])


def markup(rng, title):
    words = title.split()
    at = rng.randrange(len(words))
    words[at] = rng.choice(["<i>{}</i>", "<b>{}</b>", "&lt;i&gt;{}&lt;/i&gt;"]).format(words[at])
    return " ".join(words).replace(" and ", " &amp; ")


TWINS = {
    "case and punctuation": lambda rng, title: title.upper().rstrip(".").replace("-", " "),
    "one typo": typo,
    "two typos": lambda rng, title: typo(rng, typo(rng, title)),
    "markup": markup,
    "a suffix": lambda rng, title: title + rng.choice(SUFFIXES),
    "typo, markup and suffix": lambda rng, title: markup(rng, typo(rng, title)) + rng.choice(SUFFIXES),
}


def as_other_database(rng, record):
    """Other forms of the names, and each field that a database may lack is missing one time in three."""
    form = rng.choice(["{0}, {1}", "{0} {1[0]}", "{1[0]}. {0}", "{1} {0}", "{0}, {1[0]}."])
    authors = [form.format(*each.split(", ")).replace("ü", "u") for each in record["authors"]]
    other = {**record, "authors": authors, "journal": record["journal"].replace("ournal of", "")[:-12]}
    lacking = [key for key in ("abstract", "doi", "pages", "volume", "journal") if rng.random() < 1 / 3]
    return {key: value for key, value in other.items() if key not in lacking}


def look_alikes(rng, record, other_abstract):
    """By kind: the record as it then is, and a different work."""
    title = record["title"].rstrip(".")
    fresh = work(rng, title, "")
    later = {**record, "abstract": "", "pages": fresh["pages"], "doi": fresh["doi"]}
    return {
        "a letter of the same title": (record, {**later, "authors": fresh["authors"]}),
        "the authors' reply, under the same title": (record, later),
        "a reply under the letter's DOI": (record, {**record, "title": title + ": reply", "abstract": ""}),
        "an erratum under the same DOI": (record, {**record, "title": "Erratum: " + title}),
        "parts I and II": (
            {**record, "title": title + ". Part I"},
            {**later, "title": title + ". Part II", "abstract": record["abstract"]},
        ),
        "chapters under a book's DOI": (
            {**record, "title": "Introduction", "abstract": ""},
            {**later, "title": "Introduction", "authors": fresh["authors"], "doi": record["doi"]},
        ),
        "talks on one page, under one DOI": (
            {**record, "title": title + " in men"},
            {**record, "title": title + " in women", "abstract": other_abstract},
        ),
        "a talk, and the paper two years on": (
            record,
            {
                **fresh,
                "abstract": record["abstract"],
                "authors": record["authors"],
                "year": record["year"] + 2,
            },
        ),
    }


def planted(rng, texts):
    """The records, and (kind, is one work, item, item) for each planted pair."""
    records, pairs = [], []
    for number, text in enumerate(rng.sample(texts, len(texts))):
        record = work(rng, *text)
        if number % 5 == 0:
            kind = rng.choice(list(TWINS))
            both = record, {**record, "title": TWINS[kind](rng, record["title"])}
        elif number % 5 == 1:
            kind, both = rng.choice(list(look_alikes(rng, record, rng.choice(texts)[1]).items()))
        else:
            records.append(record)
            continue
        records += [both[0], as_other_database(rng, both[1])]
        if kind.startswith("the authors' reply") and not records[-1].keys() & {"pages", "doi"}:
            kind = "the same, with neither pages nor a DOI"
        pairs.append((kind, kind in TWINS, len(records) - 1, len(records)))
    return records, pairs


def write_ris(path, records):
    with open(path, "w", encoding="utf-8") as file:
        for record in records:
            fields = [(TAGS[key], " ".join(str(record[key]).split())) for key in TAGS if key in record]
            fields += [("AU", author) for author in record["authors"]]
            file.write(
                "TY  - JOUR\n" + "".join(f"{tag}  - {value}\n" for tag, value in fields) + "ER  - \n\n"
            )


def groups_in(cli, records):
    """What `duplicates` lists, and its CPU seconds."""
    with tempfile.TemporaryDirectory() as folder:
        write_ris(f"{folder}/a.ris", records)
        subprocess.run([cli, "new", f"{folder}/p", f"{folder}/a.ris"], check=True, capture_output=True)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        found = json.loads(subprocess.check_output([cli, "duplicates", f"{folder}/p", "--json"]))
        return found, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def report(records, pairs, groups):
    state = {tuple(sorted(group["items"])): "joined" if group["joined"] else "doubtful" for group in groups}
    counts = Counter((not same, kind, state.pop((a, b), "apart")) for kind, same, a, b in pairs)
    print(f"{len(records)} records\n| Pair | Joined | In doubt | Apart |")
    for key in sorted({key[:2] for key in counts}):
        print(
            f"| {key[1]} |", " | ".join(str(counts[(*key, s)]) for s in ("joined", "doubtful", "apart")), "|"
        )
    print("Other groups:", dict(Counter(state.values())))


def many(rng, texts, count):
    """Each title is the start of one real title and the end of another."""
    halves = [(rng.choice(texts), rng.choice(texts)[0]) for _ in range(count * 5 // 7)]
    return planted(rng, [(a[: len(a) // 2] + b[len(b) // 2 :], abstract) for (a, abstract), b in halves])[0]


def main():
    cli, texts, option = sys.argv[1], real_texts(sys.argv[2]), [*sys.argv[3:], "1"][0]
    if option == "--time":
        for count in (10_000, 100_000):
            print(count, f"{groups_in(cli, many(random.Random(1), texts, count))[1]:.1f} s")
        return
    records, pairs = planted(random.Random(int(option)), texts)
    report(records, pairs, groups_in(cli, records)[0])


if __name__ == "__main__":
    main()
