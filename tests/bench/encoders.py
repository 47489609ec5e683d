#!/usr/bin/env python3
"""Measures the pretrained encoders and prints Markdown tables. It downloads them.

DATA holds text/ and images/. `speed` needs requirements.txt.
"""

import csv
import os
import resource
import subprocess
import time
from statistics import fmean

from stopping import Bench, Run, Table, loss, run_command, with_all_labels

# The labels at which each set is compared, and the most rows that are used.
SETS = {"ag_news": (200, 3000), "trec_questions": (200, 3000), "sentiment_sentences": (100, 3000)}
SETS |= {"chinese_hotel_reviews": (100, 2000), "sms_spam": (100, 3000), "screening_depression": (100, 3000)}


def accuracy_at(runs: list[Run], labels: int) -> float:
    return 100 * fmean(
        [point for point in run["curve"] if point["labels"] <= labels][-1]["accuracy"] for run in runs
    )


def quality(bench: Bench) -> None:
    measures = {"accuracy there": ".1f", "all labels": ".1f", "stop": ".0f", "loss": ".2f"}
    columns = {f"{who}: {name}": form for who in ("built-in", "encoder") for name, form in measures.items()}
    table = Table("Built-in features, and the same with an encoder", "set", {"labels": ".0f"} | columns)
    cases = [
        (bench.variant(path, SETS[path.stem][1]), SETS[path.stem][0]) for path in bench.files(list(SETS))
    ]
    for path, labels in [*cases, (bench.data / "images", 100)]:
        row: list[float] = [labels]
        for encoder in ("builtin", "auto"):
            runs = bench.simulate(path, "--encoder", encoder)
            row += [accuracy_at(runs, labels), with_all_labels(runs, "accuracy")]
            row += [fmean(run["stops"]["auto"]["labels"] for run in runs), loss(runs, "auto")]
        table.add(path.stem, row)


def onnx_seconds(texts: list[str], file: str) -> float:
    """Loading, tokenising and encoding, in batches of like length."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    model, words = (hf_hub_download("Xenova/all-MiniLM-L6-v2", name) for name in (file, "tokenizer.json"))
    start = time.process_time()
    # Its threads spin while they wait, so one thread takes the least processor time.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    tokenizer = Tokenizer.from_file(words)
    tokenizer.enable_padding()
    tokenizer.enable_truncation(256)
    ordered = sorted(texts, key=len)
    for first in range(0, len(ordered), 16):
        batch = tokenizer.encode_batch(ordered[first : first + 16])
        ids = numpy.array([each.ids for each in batch])
        mask = numpy.array([each.attention_mask for each in batch])
        session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})
    return time.process_time() - start


def speed(bench: Bench) -> None:
    columns = {
        "Plateau": ".0f",
        "ONNX Runtime, float32": ".0f",
        "ONNX Runtime, int8": ".0f",
        "peak MB": ".0f",
    }
    table = Table("MiniLM: texts in a second of processor time", "texts", columns)
    subprocess.run([bench.cli, "encoder", "fetch", "minilm"], check=True, capture_output=True)
    with bench.files(["ag_news"])[0].open(encoding="utf-8", newline="") as file:
        news = [" ".join(row[:-1]) for row in csv.reader(file)][1:]
    # Long texts fit one window, so that both programs read the same tokens.
    long = [" ".join(" ".join(news[at : at + 8]).split()[:150]) for at in range(0, 1600, 8)]
    ours = []
    for texts in (news[:1000], long):
        path = bench.scratch / "texts.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["text"], *([text] for text in texts)])
        start = sum(os.times()[2:4])
        command = [str(bench.cli), "embed", str(path), str(path.with_suffix(".npy")), "--encoder", "minilm"]
        subprocess.run(command, check=True, capture_output=True)
        ours.append(len(texts) / (sum(os.times()[2:4]) - start))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    for name, texts, rate in zip(("40 words", "150 words"), (news[:1000], long), ours):
        files = ("onnx/model.onnx", "onnx/model_quantized.onnx")
        table.add(name, [rate, *(len(texts) / onnx_seconds(texts, file) for file in files), peak])


if __name__ == "__main__":
    run_command(__doc__, {"quality": quality, "speed": speed})
