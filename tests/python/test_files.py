import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from plateau_learn import PlateauError, load_model, read_project, themes


def table(blobs, count, seed):
    rows, classes = blobs(count, seed)
    frame = pd.DataFrame(
        rows + np.random.default_rng(seed).normal(0, 2, rows.shape).round(2), columns=list("vwxyz")
    )
    frame["skewed"] = np.exp(frame.v).round(2)
    frame["kind"] = np.where(frame.w > 2, "high", "low")
    frame.loc[::7, "x"] = np.nan
    return frame.assign(label=classes)


def check_agreement(cli, folder, train, fresh, options, vectors=None):
    train.to_csv(folder / "train.csv", index=False)
    fresh.drop(columns="label").to_csv(folder / "fresh.csv", index=False)
    cli("new", "p.plateau", "train.csv", *options.split())
    cli("model", "p.plateau", "model.json", "--with-rows")
    cli("model", "p.plateau", "rowless.json")
    model, rowless = load_model(folder / "model.json"), load_model(folder / "rowless.json")
    more = (["--probabilities"] if model.classes else []) + (
        [] if vectors is None else ["--embeddings", "fresh.npy"]
    )
    cli("predict", "p.plateau", "fresh.csv", "out.csv", *more)
    expected = pd.read_csv(folder / "out.csv", keep_default_na=False)
    predicted = model.predict(fresh, vectors)
    if not model.classes:
        assert predicted == pytest.approx(expected.predicted_label, abs=0.01)
        assert np.abs(rowless.predict(fresh, vectors) - predicted).mean() < 0.1 * predicted.std()
        return
    assert np.abs(rowless.predict_proba(fresh, vectors) - model.predict_proba(fresh, vectors)).mean() < 0.02
    assert [each if isinstance(each, str) else ";".join(each) for each in predicted] == list(
        expected.predicted_label
    )
    assert np.allclose(
        model.predict_proba(fresh, vectors),
        expected[[f"probability_{name}" for name in model.classes]],
        atol=0.002,
    )


@pytest.mark.parametrize("classes", ["ab", "abc"])
@pytest.mark.parametrize(
    "options",
    [
        "--model lr",
        "--model svm",
        "--model trees",
        "--model auto",
        "--model lr --kernel rbf",
        "--model svm --kernel poly",
        "--kernel rbf --kernel-form preimage",
    ],
)
def test_each_kind_of_model(blobs, cli, tmp_path, options, classes):
    train = table(blobs, 150, 0)
    check_agreement(cli, tmp_path, train[train.label.isin(list(classes))], table(blobs, 40, 1), options)


def test_numbers(blobs, cli, tmp_path):
    train, fresh = table(blobs, 80, 0), table(blobs, 20, 1)
    check_agreement(cli, tmp_path, train.assign(label=train.v * 2 - train.w), fresh, "--model gpr")


def test_numbers_from_many_features(cli, tmp_path):
    random = np.random.default_rng(0)
    vectors = random.normal(size=(150, 5)) @ random.normal(size=(5, 300))
    frame = pd.DataFrame({"x": np.arange(150) + 0.5, "label": 20 + vectors[:, 0]})
    np.save(tmp_path / "train.npy", vectors[:120])
    np.save(tmp_path / "fresh.npy", vectors[120:])
    check_agreement(
        cli, tmp_path, frame[:120], frame[120:], "--model gpr --embeddings train.npy", vectors[120:]
    )


@pytest.mark.parametrize("options", ["", "--model svm", "--task multilabel --class unused"])
def test_texts_and_sets(texts, cli, tmp_path, options):
    def frame(count, seed):
        words, sets = texts(count, seed)
        return pd.DataFrame(
            {
                "text": words,
                "label": [";".join(names if "task" in options else names[:1]) or "other" for names in sets],
            }
        )

    check_agreement(cli, tmp_path, frame(120, 0), frame(30, 1), options)


def test_pairs_and_decimal_commas(blobs, cli, tmp_path):
    def frame(count, seed):
        rows, classes = blobs(count, seed)
        return pd.DataFrame(
            {
                "pairs": [f"1:{row[0]} 4:{row[1]}" for row in rows],
                "size": [f"{row[2]:.2f}".replace(".", ",") for row in rows],
                "label": classes,
            }
        )

    check_agreement(cli, tmp_path, frame(90, 0), frame(30, 1), "--role pairs=vector --role size=numeric")


def test_embeddings(blobs, cli, tmp_path):
    np.save(tmp_path / "train.npy", blobs(90, 0)[0])
    np.save(tmp_path / "fresh.npy", blobs(30, 1)[0])
    check_agreement(
        cli, tmp_path, table(blobs, 90, 0), table(blobs, 30, 1), "--embeddings train.npy", blobs(30, 1)[0]
    )
    with pytest.raises(PlateauError, match="vectors"):
        load_model(tmp_path / "model.json").predict(table(blobs, 30, 1))


def test_a_pretrained_encoder(cli, tmp_path):
    encoder = Path(__file__).parents[1] / "files/encoders/bert"
    # An export leaves out the words and pairs of words that only one text has. Here none is that rare.
    words = [f"w{at % 5} v{at // 5 % 4} {['bread', 'goal', 'chip'][at // 20]}" for at in range(60)]
    pd.DataFrame({"text": words, "label": ["bread" in text for text in words]}).to_csv(
        tmp_path / "data.csv", index=False
    )
    cli("new", "p.plateau", "data.csv", "--encoder", encoder, "--text-column", "text")
    cli("model", "p.plateau", "model.json")
    cli("embed", "data.csv", "data.npy", "--encoder", encoder)
    cli("predict", "p.plateau", "data.csv", "out.csv", "--probabilities")
    model = load_model(tmp_path / "model.json")
    assert np.allclose(
        model.predict_proba(words, np.load(tmp_path / "data.npy"))[:, 1],
        pd.read_csv(tmp_path / "out.csv").probability_True,
        atol=0.002,
    )
    with pytest.raises(PlateauError, match="embed"):
        model.predict(words)


def test_says_what_it_cannot_read(tmp_path):
    path = tmp_path / "file"
    path.write_text(
        json.dumps(
            {
                "format": "plateau-model",
                "version": 1,
                "classes": ["a", "b"],
                "model": {},
                "features": [{"kind": "image"}],
            }
        )
    )
    with pytest.raises(PlateauError, match="pictures"):
        load_model(path)
    path.write_text("x,label\n" * 100)
    for read in (load_model, read_project):
        with pytest.raises(PlateauError, match="file"):
            read(path)
        with pytest.raises(FileNotFoundError):
            read(tmp_path / "absent")


def test_reads_a_project_while_it_is_labeled(blobs, cli, tmp_path):
    frame = table(blobs, 300, 0)
    frame.to_csv(tmp_path / "data.csv", index=False)
    name = "my #1 100%.plateau"
    cli("new", name, "data.csv", "--hide-labels")
    command = [os.environ["PLATEAU_CLI"], "label", name, "-"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        for row in range(200):
            print(f"{row + 1}\t{frame.label[row]}", file=process.stdin, flush=True)
            assert process.stdout.readline() == f"ok {row + 1}\n"
            if row % 20 == 0:
                assert read_project(tmp_path / name).labels == dict(frame.label[: row + 1])
    cli("undo", name)
    cli("class", "merge", name, "c", "b")
    status = cli("status", name, "--json")
    project = read_project(tmp_path / name)
    assert project.classes == ["a", "b"] and project.labels == dict(frame.label[:199].replace("c", "b"))
    assert project.curves["accuracy"]["value"][-1] == pytest.approx(status["accuracy"])
    assert len(project.curves["stability"]["labels"]) > 10


def test_reads_each_released_format(cli, tmp_path):
    fixtures = sorted((Path(__file__).parents[1] / "files").glob("**/*.plateau"))
    assert len(fixtures) >= 2
    for fixture in fixtures:
        copy = tmp_path / fixture.name
        copy.write_bytes(fixture.read_bytes())
        if "stream" in fixture.name:
            with pytest.raises(PlateauError, match="stream project"):
                read_project(copy)
            continue
        project = read_project(copy)
        assert copy.read_bytes() == fixture.read_bytes()
        status = cli("status", copy, "--json")
        assert len(project.labels) == status["labeled"] + status["shared"]


def test_reads_a_review(cli, tmp_path):
    titles = ["Moss on the roofs of northern towns", "Moss on the roofs of northern twons", "Ferns", "Oaks"]
    (tmp_path / "scopus.ris").write_text(
        "".join(f"TY  - JOUR\nTI  - {title}\nAU  - Reed, A\nPY  - 2019\nER  - \n" for title in titles)
    )
    cli("new", "p.plateau", "scopus.ris", "--goal", "find", "--class", "in", "--class", "out")
    cli("screeners", "p.plateau", "second")
    cli("label", "p.plateau", "-", stdin="1\tin\n3\tout\n4\tout\n")
    cli("label", "p-second.plateau", "-", stdin="1\tin\n3\tout\n4\tin\n")
    cli("merge", "p.plateau", "p-second.plateau")
    project = read_project(tmp_path / "p.plateau")
    assert project.duplicates == [[0, 1]]
    assert project.advice.agreement == {
        "overlap": 3,
        "agreed": 2,
        "kappa": pytest.approx(0.4),
        "conflicts": 1,
    }
    assert [project.prisma[key] for key in ("identified", "screened", "sought")] == [4, 3, 1]
    assert "Scopus (4)" in project.methods


def test_themes_and_the_codebook_are_those_of_the_command_line(cli, tmp_path):
    texts = [f"{('late slow train', 'costly ticket price')[row % 2]} on day {row}" for row in range(120)]
    (tmp_path / "answers.csv").write_text("\n".join(["text", *texts]))
    cli("new", "p.plateau", "answers.csv", "--encoder", "builtin")
    found = themes(texts, 2, encoder="builtin")
    assert sorted(sorted(theme.items) for theme in found) == [list(range(0, 120, 2)), list(range(1, 120, 2))]
    listed = cli("themes", "p.plateau", "-n", "2", "--json")
    assert [theme.words for theme in found] == [theme["words"] for theme in listed]
    assert [len(theme.items) for theme in themes([[0.0], [0.1], [9.0]], 2)] == [2, 1]

    cli("class", "add", "p.plateau", "delay")
    cli("class", "definition", "p.plateau", "delay", "Any wait.")
    assert read_project(tmp_path / "p.plateau").definitions == {"delay": "Any wait."}
