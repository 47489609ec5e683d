"""Other tools' own readers must find in each export the labels that went in. Started by ./run."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

CLI = Path(sys.argv[1]).resolve()
TEXTS = ['The kettle leaks, "badly".', "Boils fast\nand quietly", "Ça fuit 漏水 again", "Lid broke off today"]
LABELS = ["fault", "praise, mostly", "fault", "fault"]
IDS = ["007", "008", "009", "010"]
SETS = [["fault", "noise"], ["praise, mostly"], [], ["fault"]]


def plateau(*arguments: str) -> Any:
    return json.loads(subprocess.run([CLI, *arguments, "--json"], check=True, stdout=subprocess.PIPE).stdout)


def export(name: str, *options: str, project: str = "text.plateau") -> str:
    plateau("export", project, name, *options)
    return name


def make_projects() -> None:
    from PIL import Image

    with open("text.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [("code_id", "text", "label"), *zip(IDS, TEXTS, LABELS), ("011", "It leaks", "")]
        )
    plateau("new", "text.plateau", "text.csv")
    Path("table.csv").write_text("mass,length,label\n1.5,9,a\n8.5,2,b\n1.25,8,a\n9.5,1,b\n")
    plateau("new", "table.plateau", "table.csv")
    Path("sets.jsonl").write_text(
        "".join(
            json.dumps({"text": text, "label": names or ["x"]}) + "\n" for text, names in zip(TEXTS, SETS)
        )
    )
    plateau("new", "sets.plateau", "sets.jsonl", "--task", "multilabel")
    plateau("class", "remove", "sets.plateau", "x")
    Path("papers.ris").write_text(
        "".join(
            f"TY  - JOUR\nTI  - Trial {n} of kettles\nAB  - On {n} leaks.\nAU  - Kettle Group\nER  - \n\n"
            for n in ("one", "two", "three")
        )
    )
    plateau(
        "new",
        "papers.plateau",
        "papers.ris",
        "--goal",
        "find",
        "--class",
        "relevant",
        "--class",
        "irrelevant",
    )
    plateau("label", "papers.plateau", "1", "irrelevant")
    plateau("label", "papers.plateau", "2", "relevant")
    for colour in ("blue", "red"):
        Path("pictures", colour).mkdir(parents=True)
        for size in (40, 48):
            picture = Image.new("RGB", (size, size), colour)
            picture.paste("white", (0, 0, 12, 12))
            picture.save(f"pictures/{colour}/{colour} {size}.png")
    plateau("new", "images.plateau", "pictures")


class Clients(unittest.TestCase):
    def test_pandas(self) -> None:
        import pandas

        for frame in (
            pandas.read_csv(export("out.csv"), dtype=str),
            pandas.read_csv(export("out.tsv"), sep="\t", dtype=str),
            pandas.read_json(export("out.jsonl"), lines=True, dtype=False).explode("label"),
        ):
            self.assertEqual(
                [list(frame[name]) for name in ("code_id", "text", "label")], [IDS, TEXTS, LABELS]
            )

    def test_openpyxl(self) -> None:
        import openpyxl

        rows = list(openpyxl.load_workbook(export("out.xlsx")).active.values)
        self.assertEqual(rows[1:], list(zip(IDS, TEXTS, LABELS)))

    def test_liac_arff(self) -> None:
        import arff

        data = arff.loads(Path(export("out.arff")).read_text(encoding="utf-8"))["data"]
        self.assertEqual([row[-2:] for row in data], [list(pair) for pair in zip(TEXTS, LABELS)])

    def test_scikit_learn(self) -> None:
        from sklearn.datasets import load_svmlight_file

        features, labels = load_svmlight_file(export("out.libsvm", project="table.plateau"), zero_based=False)
        self.assertEqual(features.shape, (4, 2))
        self.assertEqual([label == labels[0] for label in labels], [True, False, True, False])

    def test_liblinear(self) -> None:
        name = export("linear.libsvm", project="table.plateau")
        subprocess.run(["liblinear-train", "-q", name, "model"], check=True)
        self.assertIn(
            "(4/4)", subprocess.check_output(["liblinear-predict", name, "model", "guesses"], text=True)
        )

    def test_datasets_json(self) -> None:
        import datasets

        rows = datasets.Dataset.from_json(export("all.jsonl", "--predictions"), cache_dir="cache")
        self.assertEqual(list(rows["label"]), [[label] for label in LABELS] + [[]])
        self.assertIn(rows[4]["predicted_label"], LABELS)

    def test_datasets_imagefolder(self) -> None:
        import datasets

        folder = export("folder", "--format", "imagefolder", project="images.plateau")
        rows = datasets.load_dataset("imagefolder", data_dir=folder, split="train", cache_dir="cache")
        found = sorted((row["label"], row["image"].convert("RGB").getpixel((30, 30))) for row in rows)
        self.assertEqual(found, [("blue", (0, 0, 255))] * 2 + [("red", (255, 0, 0))] * 2)

    def test_label_studio(self) -> None:
        from label_studio_sdk.label_interface import LabelInterface

        for project, labels in (("text", LABELS), ("images", ["blue", "blue", "red", "red"])):
            name = export(f"{project}.json", "--predictions", project=f"{project}.plateau")
            tasks = json.loads(Path(name).read_bytes())
            interface = LabelInterface(Path(f"{project}.config.xml").read_text(encoding="utf-8"))
            interface.validate()
            for task in tasks:
                # validate_task() raises a TypeError on any task with annotations, so they are checked apart.
                self.assertTrue(interface.validate_task({"data": task["data"]}))
                self.assertTrue(all(map(interface.validate_annotation, task["annotations"])))
                self.assertTrue(all(map(interface.validate_prediction, task.get("predictions", []))))
            found = [
                each["result"][0]["value"]["choices"][0] for task in tasks for each in task["annotations"]
            ]
            self.assertEqual(found, labels)

    def test_label_studio_converter(self) -> None:
        from label_studio_sdk.converter import Converter

        name = export("whole.json")
        # The server numbers the tasks as it imports them.
        tasks = [{"id": at} | task for at, task in enumerate(json.loads(Path(name).read_bytes()))]
        Path(name).write_text(json.dumps(tasks), encoding="utf-8")
        converter = Converter(Path("whole.config.xml").read_text(encoding="utf-8"), project_dir=None)
        for form, suffix in (("JSON_MIN", "json"), ("CSV", "csv")):
            converter.convert(name, form, form, is_dir=False)
            plateau("new", f"{form}.plateau", f"{form}/result.{suffix}")
            lines = Path(export(f"{form}.jsonl", project=f"{form}.plateau")).read_bytes().splitlines()
            self.assertEqual(
                [(row["text"], *row["label"]) for row in map(json.loads, lines)], [*zip(TEXTS, LABELS)]
            )

    def test_sets(self) -> None:
        import datasets
        from label_studio_sdk.label_interface import LabelInterface

        name = export("sets-out.jsonl", project="sets.plateau")
        self.assertEqual(list(datasets.Dataset.from_json(name, cache_dir="cache")["label"]), SETS)
        # doccano imports an object a line, with a text and a list of labels under these keys.
        rows = [json.loads(line) for line in Path(name).read_bytes().splitlines()]
        self.assertEqual([(row["text"], row["label"]) for row in rows], list(zip(TEXTS, SETS)))

        tasks = json.loads(Path(export("sets.json", project="sets.plateau")).read_bytes())
        interface = LabelInterface(Path("sets.config.xml").read_text(encoding="utf-8"))
        interface.validate()
        self.assertEqual(next(iter(interface.controls)).attr["choice"], "multiple")
        answers = [task["annotations"][0] for task in tasks]
        self.assertTrue(all(map(interface.validate_annotation, answers)))
        self.assertEqual(
            [[name for part in each["result"] for name in part["value"]["choices"]] for each in answers], SETS
        )

    def test_ris(self) -> None:
        import rispy
        from asreview.data.loader import load_records

        name = export("out.ris", "--all", project="papers.plateau")
        self.assertEqual(
            [entry["title"] for entry in rispy.load(Path(name), encoding="utf-8")],
            [f"Trial {n} of kettles" for n in ("one", "two", "three")],
        )
        self.assertEqual([record.included for record in load_records(name, dataset_id="a")], [0, 1, None])

    def test_pubmed_and_ovid(self) -> None:
        import rispy
        from asreview.data.loader import load_records

        Path("found").mkdir()
        Path("found/a.nbib").write_text(
            "PMID- 1\nDP  - 2019 Mar 15\nTI  - Moss\nPG  - 101-10\nLID - 10.1000/a [doi]\nFAU - Reed, Ann\n"
        )
        Path("found/b.ris").write_text(
            "TY  - JOUR\nDB  - Embase\nT1  - Oak\nA1  - Ash, B\nY1  - 2020//\nER  -\n"
        )
        plateau("new", "found.plateau", "found", "--class", "0", "--class", "1")
        plateau("label", "found.plateau", "1", "1")
        for name in ("found.csv", "found.ris"):
            records = load_records(export(name, "--all", project="found.plateau"), dataset_id="a")
            self.assertEqual([(each.title, each.included) for each in records], [("Moss", 1), ("Oak", None)])
            self.assertEqual(records[0].doi, "10.1000/a")
        entries = rispy.load(Path("found.ris"), encoding="utf-8")
        self.assertEqual(
            [
                (each["year"], each["authors"], each["name_of_database"], each.get("end_page"))
                for each in entries
            ],
            [("2019", ["Reed, Ann"], "PubMed", "110"), ("2020", ["Ash, B"], "Embase", None)],
        )

    def test_asreview(self) -> None:
        import pandas
        from asreview.data.tabular import CSVWriter

        frame = pandas.DataFrame(
            {
                "title": TEXTS,
                "included": [1, 1, None, 0],
                "asreview_group_id": range(4),
                "asreview_label": [1, 0, None, 0],
            }
        )
        CSVWriter.write_data(frame, "asreview.csv")
        found = plateau("inspect", "asreview.csv")
        self.assertEqual((found["classes"], found["unlabeled"]), ({"0": 2, "1": 1}, 1))
        self.assertEqual(
            [column["name"] for column in found["columns"] if column["kind"] != "ignored"],
            ["title", "asreview_label"],
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(HF_HOME=scratch, HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1")
        make_projects()
        unittest.main(argv=[sys.argv[0], *sys.argv[2:]], verbosity=2)
