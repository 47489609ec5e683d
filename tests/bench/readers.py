"""Times each reader at two sizes beside pandas, and prints the table of docs/measurements/speed.md.

Usage: python readers.py BIN_FOLDER [FILE_NAME...]. `tests/bench/run readers` builds and installs what it needs.
It ends with status 1 if a reader takes over twice its peer's time, or if its time grows faster than the rows.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import docx
import fpdf
import numpy as np
import pandas as pd
import pypdf
import pyreadstat
import xlwt

GROWTH = 10
CLASSES = {1: "praise", 2: "complaint"}
OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
EXCEL = "urn:schemas-microsoft-com:office:spreadsheet"


def make_items(count: int) -> pd.DataFrame:
    random = np.random.default_rng(1)
    words = np.array([f"w{number:x}" for number in range(20_000)], dtype=object)
    chosen = words[random.zipf(1.2, (count, 40)) % len(words)]
    return pd.DataFrame(
        {
            "id": np.arange(count),
            "text": [" ".join(row[:length]) for row, length in zip(chosen, random.integers(10, 41, count))],
            "age": random.integers(18, 90, count),
            "price": random.integers(1, 100_000, count) / 100,
            "shop": random.choice(["north", "south", "east", "west"], count),
            "label": random.choice(list(CLASSES.values()), count),
        }
    )


def rows_of(items: pd.DataFrame) -> Iterator[list[object]]:
    yield list(items.columns)
    yield from items.astype(object).to_numpy().tolist()


def markup(items: pd.DataFrame, row: str, text: str, number: str) -> str:
    def cells(values: list[object]) -> str:
        return "".join((text if isinstance(value, str) else number).format(value) for value in values)

    return "".join(row.format(cells(values)) for values in rows_of(items))


def write_xls(items: pd.DataFrame, path: Path) -> None:
    book = xlwt.Workbook()
    sheet = book.add_sheet("Items")
    for line, row in enumerate(rows_of(items)):
        for column, cell in enumerate(row):
            sheet.write(line, column, cell)
    book.save(path)


def write_ods(items: pd.DataFrame, path: Path) -> None:
    """By hand, as pandas' writer would take longer than all the rest."""
    cell = "<table:table-cell office:value-type={}><text:p>{{0}}</text:p></table:table-cell>"
    text, number = cell.format('"string"'), cell.format('"float" office:value="{0}"')
    spaces = " ".join(f'xmlns:{name}="{OFFICE}:{name}:1.0"' for name in ("office", "table", "text"))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr(
            "META-INF/manifest.xml",
            f'<manifest:manifest xmlns:manifest="{OFFICE}:manifest:1.0"><manifest:file-entry '
            'manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>',
        )
        package.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Items">'
            + markup(items, "<table:table-row>{}</table:table-row>", text, number)
            + "</table:table></office:spreadsheet></office:body></office:document-content>",
        )


def write_excel_xml(items: pd.DataFrame, path: Path) -> None:
    text, number = (f'<Cell><Data ss:Type="{kind}">{{}}</Data></Cell>' for kind in ("String", "Number"))
    path.write_text(
        f'<Workbook xmlns="{EXCEL}" xmlns:ss="{EXCEL}"><Worksheet ss:Name="Items"><Table>'
        + markup(items, "<Row>{}</Row>\n", text, number)
        + "</Table></Worksheet></Workbook>"
    )


def write_html(items: pd.DataFrame, path: Path) -> None:
    path.write_text(f"<table>{markup(items, '<tr>{}</tr>', '<td>{}</td>', '<td>{}</td>')}</table>")


def write_coded(write: Callable[..., None]) -> Callable[[pd.DataFrame, Path], None]:
    codes = {name: code for code, name in CLASSES.items()}
    return lambda items, path: write(
        items.assign(label=items["label"].map(codes)), str(path), variable_value_labels={"label": CLASSES}
    )


def write_fasttext(items: pd.DataFrame, path: Path) -> None:
    path.write_text("".join("__label__" + items["label"] + " " + items["text"] + "\n"))


def write_turk(items: pd.DataFrame, path: Path) -> None:
    hits = items.rename(columns={"id": "HITId", "text": "Input.text", "label": "Answer.label"})
    pd.concat(hits.assign(WorkerId=worker) for worker in ("W1", "W2", "W3")).to_csv(path, index=False)


def write_word(items: pd.DataFrame, folder: Path) -> None:
    folder.mkdir()
    document = docx.Document()
    paragraph = document.add_paragraph()
    for number, text in enumerate(items["text"]):
        paragraph.text = f"{text} " * 20
        document.save(str(folder / f"{number}.docx"))


def write_pdf(items: pd.DataFrame, folder: Path) -> None:
    folder.mkdir()
    for number, text in enumerate(items["text"]):
        document = fpdf.FPDF()
        document.set_font("helvetica")
        document.add_page()
        for line in range(20):
            document.text(10, 10 + 10 * line, text[:90])
        document.output(str(folder / f"{number}.pdf"))


def read_word(folder: Path) -> object:
    return [[part.text for part in docx.Document(str(path)).paragraphs] for path in folder.iterdir()]


def read_pdf(folder: Path) -> object:
    return [[page.extract_text() for page in pypdf.PdfReader(path).pages] for path in folder.iterdir()]


def read_excel_xml(path: Path) -> object:
    return pd.read_xml(path, xpath="//ss:Cell", namespaces={"ss": EXCEL})


def read_fasttext(path: Path) -> object:
    return pd.read_table(path, header=None)[0].str.split(n=1, expand=True)


def read_turk(path: Path) -> object:
    return pd.read_csv(path).groupby("HITId").agg({"Input.text": "first", "Answer.label": "nunique"})


@dataclass
class Reader:
    items: int  # At the larger size.
    write: Callable[[pd.DataFrame, Path], object]
    peer: str
    read: Callable[[Path], object]


READERS = {
    "items.parquet": Reader(500_000, pd.DataFrame.to_parquet, "`read_parquet`", pd.read_parquet),
    "items.feather": Reader(500_000, pd.DataFrame.to_feather, "`read_feather`", pd.read_feather),
    "items.sav": Reader(200_000, write_coded(pyreadstat.write_sav), "`read_spss`", pd.read_spss),
    "items.dta": Reader(200_000, write_coded(pyreadstat.write_dta), "`read_stata`", pd.read_stata),
    "items.xpt": Reader(
        200_000,
        lambda items, path: pyreadstat.write_xport(items, str(path), file_format_version=5),
        "`read_sas`",
        lambda path: pd.read_sas(path, encoding="utf-8"),
    ),
    "items.xlsx": Reader(
        30_000, lambda items, path: items.to_excel(path, index=False), "`read_excel`", pd.read_excel
    ),
    "items.xls": Reader(30_000, write_xls, "`read_excel`", pd.read_excel),
    "items.ods": Reader(30_000, write_ods, "`read_excel`", pd.read_excel),
    "excel.xml": Reader(30_000, write_excel_xml, "`read_xml`", read_excel_xml),
    "items.xml": Reader(
        30_000, lambda items, path: items.to_xml(path, index=False), "`read_xml`", pd.read_xml
    ),
    "items.html": Reader(30_000, write_html, "`read_html`", pd.read_html),
    "items.csv.zip": Reader(
        200_000, lambda items, path: items.to_csv(path, index=False), "`read_csv`", pd.read_csv
    ),
    "items.csv.tar": Reader(
        200_000, lambda items, path: items.to_csv(path, index=False), "`read_csv`", pd.read_csv
    ),
    "fasttext.txt": Reader(200_000, write_fasttext, "`read_table`, `split`", read_fasttext),
    "turk.csv": Reader(100_000, write_turk, "`read_csv`, `groupby`", read_turk),
    "word": Reader(300, write_word, "python-docx", read_word),
    "pdf": Reader(300, write_pdf, "pypdf", read_pdf),
}


def least_time(work: Callable[[], object], clock: Callable[[], float]) -> float:
    """The least of five runs, or of as many as start within two seconds."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(cli: Path, name: str, count: int) -> tuple[float, float]:
    """Plateau's processor seconds, and the peer's."""
    reader = READERS[name]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        reader.write(make_items(count), path)

        def inspect() -> None:
            run = subprocess.run(
                [cli, "inspect", path, "--json"], capture_output=True, text=True, check=False
            )
            if run.returncode != 0 or json.loads(run.stdout)["items"] != count:
                sys.exit(f"{name} was not read as {count} items. {run.stderr}")

        return least_time(inspect, time_of_children), least_time(lambda: reader.read(path), time.process_time)


def main() -> None:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(READERS):
        sys.exit(__doc__)
    cli = Path(sys.argv[1], "plateau-cli")
    missed = False
    print("| file | items | Plateau, s | peer | peer, s | × as long |\n|---|--:|--:|---|--:|--:|")
    for name in sys.argv[2:] or READERS:
        reader = READERS[name]
        few, their_few = measure(cli, name, reader.items // GROWTH)
        many, their_many = measure(cli, name, reader.items)
        met = many <= 2 * their_many and many <= 1.2 * GROWTH * few
        missed |= not met
        print(
            f"| `{name}` | {reader.items:,} | {few:.2f}, {many:.2f} | {reader.peer} | "
            f"{their_few:.2f}, {their_many:.2f} | {many / their_many:.2f}{'' if met else ': **missed**'} |",
            flush=True,
        )
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
