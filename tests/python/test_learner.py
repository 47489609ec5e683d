import locale
import os
import runpy
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from plateau_learn import ActiveLearner, PlateauError, Stopper, simulate
from sklearn.linear_model import LogisticRegression


def label_until_stop(learner, answers):
    while not learner.advice().stop:
        items = learner.ask(10)
        learner.tell(items, [answers[item] for item in items])


FORMS = {
    "array": lambda rows: rows,
    "lists": lambda rows: rows.tolist(),
    "fortran": lambda rows: np.asfortranarray(rows, dtype=np.float32),
    "sparse": scipy.sparse.coo_matrix,
    "frame": pd.DataFrame,
    "wide": lambda rows: np.tile(rows, 60),
}


@pytest.mark.parametrize("form", FORMS)
def test_learns_and_stops_early(blobs, form):
    (rows, classes), (fresh, truth) = blobs(900), blobs(300, seed=1)
    learner = ActiveLearner(FORMS[form](rows), classes=["c", "a", "b"])
    label_until_stop(learner, classes)
    assert len(learner.labels) < 450
    assert np.mean(learner.predict(FORMS[form](fresh)) == truth) > 0.97
    assert (
        np.mean(np.array(["c", "a", "b"])[learner.predict_proba(FORMS[form](fresh)).argmax(axis=1)] == truth)
        > 0.97
    )
    assert learner.curves()["accuracy"]["value"][-1] > 0.85
    assert len(learner.figure().axes) == len(learner.curves()) >= 2


def test_gives_the_probabilities_of_scikit_learn(blobs):
    rows, classes = blobs(200)
    rows -= rows.mean(axis=0)
    learner = ActiveLearner(rows, ["a", "b", "c"], model="lr", c=0.5, checks=0, standardize=False)
    for _ in range(20):
        items = learner.ask(10)
        learner.tell(items, classes[items])
    assert learner.ask(5) == [] and learner.advice().state == "finished"
    assert np.allclose(
        learner.predict_proba(rows),
        LogisticRegression(C=0.5).fit(rows, classes).predict_proba(rows),
        atol=0.01,
    )


def test_texts_and_mixed_frames(texts):
    words, sets = texts(400)
    truth = np.array(["food" in names for names in sets])
    frame = pd.DataFrame(
        {"text": words, "size": pd.array([1, None] * 200, dtype="Int64"), "kind": ["x", None, "y", "z"] * 100}
    )
    for data in (words, pd.Series(words), frame):
        learner = ActiveLearner(data, [False, True])
        label_until_stop(learner, truth)
        assert np.mean(learner.predict(data) == truth) > 0.98
    with pytest.raises(PlateauError, match="size"):
        learner.predict(frame[["text", "kind"]])


def test_several_labels_and_numbers(texts):
    words, sets = texts(500)
    learner = ActiveLearner(words, ["food", "sport", "tech"], multilabel=True)
    label_until_stop(learner, sets)
    assert list(learner.predict(["w1 bread soup chip code", "w2 w3 w4"])) == [["food", "tech"], []]
    line = np.linspace(0, 10, 200)[:, None]
    learner = ActiveLearner(line)
    label_until_stop(learner, 3 * line[:, 0] - 1)
    assert learner.predict([[2.0], [7.0]]) == pytest.approx([5, 20], abs=0.3)


def test_the_other_goals(blobs):
    rows, classes = blobs(3000)
    wanted = np.where((classes == "a") & (rows[:, 4] > 0.5), "relevant", "other")
    learner = ActiveLearner(rows, ["other", "relevant"], goal="find")
    label_until_stop(learner, wanted)
    assert (
        learner.advice().found
        == list(learner.labels.values()).count("relevant")
        >= 0.95 * np.sum(wanted == "relevant")
    )
    assert len(learner.labels) < 2500
    learner = ActiveLearner(rows, list("abc"), goal="complete")
    label_until_stop(learner, classes)
    assert 0.98 <= learner.advice().certified <= np.mean(learner.final_labels() == classes)
    assert len(learner.labels) < 1000


def test_mistakes_raise_and_change_nothing(blobs):
    rows, _ = blobs(30)
    learner = ActiveLearner(rows, ["a", "b"])
    for items, labels, error in [
        ([0, 1], ["a", "z"], ValueError),
        ([0, 30], ["a", "b"], IndexError),
        ([0], [], ValueError),
        ([0.5], ["a"], TypeError),
    ]:
        with pytest.raises(error):
            learner.tell(items, labels)
    assert learner.labels == {} and len(learner.ask(100)) == 30
    for wrong in (
        lambda: learner.predict(rows),
        lambda: ActiveLearner(rows, ["a"]),
        lambda: ActiveLearner([], ["a", "b"]),
        lambda: ActiveLearner(rows * np.inf, ["a", "b"]),
        lambda: ActiveLearner(rows, ["a", "b"], sampler="none"),
    ):
        with pytest.raises(PlateauError):
            wrong()
    for setting in ({"tolerence": 1}, {"batch": "many"}, {"batch": -1}):
        with pytest.raises(TypeError):
            ActiveLearner(rows, ["a", "b"], **setting)


def test_later_discard_and_undo(blobs):
    rows, classes = blobs(40)
    learner = ActiveLearner(rows, list("abc"), checks=0)
    assert not learner.undo() and not learner.redo()
    later, gone, *rest = learner.ask(40)
    with pytest.raises(PlateauError, match="no item 40"):
        learner.exclude([later, 40])
    learner.skip([later])
    learner.exclude([gone])
    for item in rest:
        learner.tell([item], [classes[item]])
    assert learner.ask(5) == [later] and learner.labels == {item: classes[item] for item in rest}
    assert list(learner.final_labels()) == [None if at == gone else name for at, name in enumerate(classes)]
    right = classes[rest[0]]
    wrong = "b" if right == "a" else "a"
    learner.tell(rest[:1], [wrong])
    assert learner.mistakes()[0][:3] == (rest[0], wrong, right)
    assert learner.undo() and learner.labels[rest[0]] == right
    assert learner.redo() and learner.labels[rest[0]] == wrong


def test_final_labels_of_sets(texts):
    words, sets = texts(150)
    learner = ActiveLearner(words, ["food", "sport", "tech"], multilabel=True, checks=0)
    learner.tell(range(120), sets[:120])
    learner.exclude([149])
    assert list(learner.final_labels()) == [*sets[:149], None]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"describe": "bread"}, "the goal is train"),
        ({"goal": "find", "describe": "bread"}, "no text has a word of it"),
        ({"goal": "find", "sampler": "mixed"}, "the goal is find"),
        ({"goal": "find", "find_class": "z"}, 'no class "z"'),
        ({"encoder": "minilm"}, "no column has the role text"),
    ],
)
def test_says_why_a_setting_cannot_apply(blobs, tmp_path, settings, reason):
    rows, classes = blobs(60)
    for data in (rows, scipy.sparse.csr_matrix(rows)):
        with pytest.raises(PlateauError, match=reason):
            ActiveLearner(data, list("abc"), **settings)
        with pytest.raises(PlateauError, match=reason):
            simulate(data, classes, out=tmp_path / "out", **settings)
    assert not (tmp_path / "out").exists()


def test_downloads_from_any_thread_and_keeps_the_locale(texts, tmp_path, monkeypatch, capfd):
    empty_hub = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), empty_hub) as server, ThreadPoolExecutor() as pool:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in ("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE", "HF_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("PLATEAU_ENCODERS", str(tmp_path))
        monkeypatch.setenv("LC_ALL", "C.UTF-8")
        before = locale.setlocale(locale.LC_ALL)
        start = partial(ActiveLearner, texts(20)[0], ["a", "b"])
        for attempt in [pool.submit(start, encoder="minilm") for _ in range(2)]:
            assert "status 404" in str(attempt.exception())
        assert "choose builtin" in str(pool.submit(start, encoder="auto").exception())
        server.shutdown()
    assert locale.setlocale(locale.LC_ALL) == before and "QApplication" not in capfd.readouterr().err


def test_other_threads_run_and_ctrl_c_loses_nothing(blobs):
    rows, classes = blobs(100)
    inside, sent = threading.Event(), threading.Event()

    def slow(query):
        if not inside.is_set():
            inside.set()
            sent.wait()
            time.sleep(0.2)
        return query.pool

    def interrupt():
        inside.wait()
        os.kill(os.getpid(), signal.SIGINT)
        sent.set()

    learner = ActiveLearner(rows, list("abc"), sampler=slow, checks=0)
    waiting = learner.ask()  # As in the window, it stays first until it is answered.
    learner.tell(range(20), classes[:20])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        learner.ask(2)
    signal.signal(signal.SIGINT, before)
    assert learner.ask(3) == [*waiting, 20, 21] and learner.rounds()[-1]["labels"] == 20


def test_rules_judge_another_loop(blobs):
    rows, names = blobs(1000)
    classes = np.unique(names, return_inverse=True)[1]
    stopper, labeled = Stopper(), list(range(15))
    while True:
        probabilities = LogisticRegression().fit(rows[labeled], classes[labeled]).predict_proba(rows)
        if (advice := stopper.update(probabilities, labeled, classes[labeled])).stop:
            break
        labeled += [row for row in np.argsort(probabilities.max(axis=1)) if row not in labeled][:15]
    assert advice.stop_at == len(labeled) < 400
    assert np.mean(probabilities.argmax(axis=1) == classes) > 0.99
    assert stopper.curves()["auto"]["labels"][-1] == len(labeled)
    with pytest.raises(PlateauError, match="add up"):
        stopper.update(2 * probabilities, labeled, classes[labeled])
    with pytest.raises(PlateauError, match="model itself"):
        Stopper("ms")


def test_the_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(Path(__file__).parents[2] / "app/python/examples/example.py"), run_name="__main__")
    assert "Stopped after" in capsys.readouterr().out
    assert (tmp_path / "curves.png").exists() and (tmp_path / "results/experiment.json").exists()


def test_the_model_starts_from_guesses():
    rows = np.random.default_rng(1).normal(size=(300, 3))
    truth = ["ant", "bee", "cat"] * 100
    learner = ActiveLearner(rows, ["ant", "bee", "cat"], model="lr", guesses=[None, *truth[1:]])
    while len(learner.labels) < 150:
        items = learner.ask(10)
        learner.tell(items, [truth[item] for item in items])
    assert list(learner.final_labels()[1:]) == truth[1:]
    assert list(learner.predict(rows[:2], guesses=["cat", "ant"])) == ["cat", "ant"]
    assert learner.advice().guess_score[0] == 1
    with pytest.raises(PlateauError, match="no class"):
        ActiveLearner(rows, ["yes", "no"], guesses=truth)
    with pytest.raises(PlateauError, match="300 rows, but 2 guesses"):
        ActiveLearner(rows, ["ant", "bee"], guesses=["ant", "bee"])
