import json
import os
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import plateau_learn as pl
import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        text = json.loads(body["messages"][-1]["content"])["text"]
        self.server.asked.append(text)
        self.server.keys.add(self.headers["Authorization"])
        if len(self.server.asked) == self.server.stalls_at:
            self.server.stalled.set()
            self.rfile.read(1)
            return
        reply = {"choices": [{"message": {"content": "fruit" if "apple" in text else "tool"}}]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("PLATEAU_LLM_KEY", "sk-not-a-real-key")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.keys, server.stalls_at, server.stalled = [], set(), 0, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def shop(cli, tmp_path):
    rows = [f"a sweet apple {row},fruit" if row % 2 else f"a steel hammer {row},tool" for row in range(30)]
    rows[20:] = [row.split(",")[0] + "," for row in rows[20:]]
    (tmp_path / "shop.csv").write_text("\n".join(["text,label", *rows]))
    cli("new", "shop.plateau", "shop.csv", "--text-column", "text")
    return tmp_path / "shop.plateau"


def test_previews_tries_and_guesses(cli, shop, service):
    preview = pl.preview_guesses(shop)
    assert (preview.items, preview.columns, service.asked) == (30, ["text"], [])
    assert cli("guess", shop, "--dry-run", "--json")["prompt"] == preview.prompt
    trial = pl.try_guesses(shop, service.url, "small")
    assert trial.agreed == trial.tried == len(service.asked) > 0
    assert pl.guess(shop, service.url, "small", limit=12) == pl.GuessRun(12, 0, 18, "")
    assert pl.guess(shop, service.url, "small").left == 0
    assert service.keys == {"Bearer sk-not-a-real-key"}

    assert "guess" not in cli("next", shop, "--json")[0]
    shown = cli("next", shop, "-n", 10, "--guesses", "--json")
    assert all(each["guess"] is None for each in shown if each["reason"] == "check")
    item = next(each["item"] for each in shown if each["guess"])
    cli("accept", shop, item)
    project = pl.read_project(shop)
    assert project.accepted_guesses == [item - 1]
    assert project.labels[item - 1] == ("tool" if item % 2 else "fruit")


def test_resumes_after_a_kill(cli, shop, service):
    words = ["guess", shop, "--endpoint", service.url, "--llm", "small"]
    service.stalls_at = 11
    with subprocess.Popen(
        [os.environ["PLATEAU_CLI"], *words, "--parallel", "1"], stdin=subprocess.DEVNULL
    ) as run:
        assert service.stalled.wait(60)
        run.kill()
    assert cli(*words, "--json") == {"guessed": 20, "failed": 0, "left": 0, "first_failure": None}
    # Only the request that was under way is made again.
    assert (len(service.asked), len(set(service.asked))) == (31, 30)


def test_says_when_nothing_listens(shop):
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        with pytest.raises(pl.PlateauError, match="cannot be reached"):
            pl.guess(shop, f"http://127.0.0.1:{own.getsockname()[1]}/v1", "small")
