"""Writes tests/files/formats with other people's programs, so that the readers are tested against those.

Usage: python make-files.py FOLDER. Needs LibreOffice, and from PyPI: fpdf2, openpyxl, pandas, polars, pyarrow,
pyreadstat, python-docx and xlwt.
"""

import datetime
import decimal
import io
import json
import os
import subprocess
import sys
import tempfile

import docx
import fpdf
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import xlwt
from PIL import Image

TEXTS = ["The lamp works", "Crème brûlée 日本", "The tent broke"]


def convert(path: str, kind: str, folder: str = ".") -> None:
    subprocess.run(["soffice", "--headless", "--convert-to", kind, "--outdir", folder, path], check=True)


def png(colour: str) -> bytes:
    file = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return file.getvalue()


def write_workbooks() -> None:
    book = openpyxl.Workbook()
    book.active.title = "Read me"
    book.active["A1"] = "Coded by hand"
    sheet = book.create_sheet("Data")
    sheet.append(["code", "text", "seen", "price", "ok", "label"])
    sheet.append([7, "The lamp  works\nwell", datetime.date(2024, 2, 29), 1.5, True, "praise"])
    sheet.append([8, "Crème & <b> 日本", datetime.datetime(2024, 3, 1, 14, 30), 1234.25, False])
    sheet.append([9, "The tent broke", datetime.date(1999, 12, 31), "=D2*2", True, '=LOWER("COMPLAINT")'])
    sheet.append([10, "Nobody came today", None, -0.125])
    sheet.merge_cells("F2:F3")
    for row in range(2, 6):
        sheet.cell(row, 1).number_format = "000"
    sheet["D5"].number_format = "0%"
    sheet["B4"].comment = openpyxl.comments.Comment("a remark", "")
    sheet.row_dimensions[5].hidden = True
    old = book.create_sheet("Old")
    old.sheet_state = "hidden"
    for row in (["text", "n"], ["an old item", 2]):
        old.append(row)
    with tempfile.TemporaryDirectory() as folder:
        book.save(f"{folder}/book.xlsx")
        for kind in ("xls", "ods"):
            convert(f"{folder}/book.xlsx", kind)

    # These texts go on from one record into the next, in narrow and in wide characters.
    long = xlwt.Workbook()
    sheet = long.add_sheet("Long")
    for row, text in enumerate(["text", "é" * 9000, "日" * 5000, "the end"]):
        sheet.write(row, 0, text)
    long.save("long.xls")


def write_described(name: str, columns: dict[str, list[object]], features: dict[str, object]) -> None:
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    pq.write_table(pa.table(columns).replace_schema_metadata(metadata), name)


def write_arrow() -> None:
    frame = pd.DataFrame(
        {
            "text": TEXTS,
            "mass": np.array([0.1, np.nan, 1e5], "f4"),
            "id": [2**62 + 1, 2, 3],
            "seen": pd.to_datetime(["2024-02-29 09:00", "2024-03-01 14:30", None]),
            "label": pd.Categorical(["praise", None, "complaint"]),
        }
    )
    frame.to_parquet("pandas.parquet", compression="zstd")
    frame.to_feather("pandas.feather")
    pl.from_pandas(frame).write_ipc_stream("polars.arrows")
    classes = {"names": ["warm", "cold"], "_type": "ClassLabel"}
    pictures = [{"bytes": png(colour), "path": None} for colour in ("red", "blue", "pink")]
    write_described("pictures.parquet", {"image": pictures, "label": [0, 1, -1]}, {"label": classes})
    nested = {
        "text": TEXTS[:2],
        "labels": [[0], [0, 1]],
        "shop": [{"town": "Ayr"}, {"town": None}],
        "price": [decimal.Decimal("1.50"), None],
    }
    write_described("nested.parquet", nested, {"labels": {"feature": classes, "_type": "List"}})


def write_surveys() -> None:
    days = [datetime.date(2024, 2, 29), datetime.date(1959, 12, 31), None]
    frame = pd.DataFrame(
        {"text": TEXTS, "scale": [1, 3, 4], "mass": [0.1, None, 99], "seen": days, "label": [1, 9, 2]}
    )
    labels = {"label": {1: "praise", 2: "complaint", 9: "refused"}, "scale": {1: "poor", 5: "great"}}
    missing = {"label": [9], "mass": [99]}
    pyreadstat.write_sav(
        frame, "survey.sav", variable_value_labels=labels, missing_ranges=missing, row_compress=True
    )
    frame = frame.assign(label=[1, None, 2], mass=[0.1, None, None])
    pyreadstat.write_dta(frame, "survey.dta", variable_value_labels=labels)
    pyreadstat.write_xport(frame, "survey.xpt")


def write_documents() -> None:
    for name in ("praise", "complaint"):
        os.makedirs(f"documents/{name}", exist_ok=True)
    word = docx.Document()
    word.add_heading("Crème")
    paragraph = word.add_paragraph("The lamp ")
    paragraph.add_run("works").bold = True
    paragraph.add_run("\twell")
    word.save("documents/praise/a.docx")
    convert("documents/praise/a.docx", "odt", "documents/praise")
    pages = fpdf.FPDF()
    pages.set_font("helvetica")
    for text in ("The tent broke", "on page two"):
        pages.add_page()
        pages.cell(text=text)
    pages.output("documents/complaint/b.pdf")
    scan = fpdf.FPDF()
    scan.add_page()
    scan.image(io.BytesIO(png("red")))
    scan.output("documents/complaint/scan.pdf")


os.makedirs(sys.argv[1], exist_ok=True)
os.chdir(sys.argv[1])
write_workbooks()
write_arrow()
write_surveys()
write_documents()
