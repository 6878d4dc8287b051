import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class StandIn(ThreadingHTTPServer):
    """A Chat Completions API on loopback, which gives `answer`, or else `reply` as it is."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.reply, self.status, self.requests = {"rule": "none"}, None, 200, []
        self.may_answer = threading.Event()
        self.may_answer.set()
        url = f"http://127.0.0.1:{self.server_port}/v1"
        self.settings = {"MODEL_URL": url, "MODEL_NAME": "reader", "MODEL_API_KEY": "zq-key"}

    @property
    def told(self):
        return self.requests[-1]["messages"][-1]["content"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request | {"path": self.path, "authorization": self.headers["Authorization"]})
        server.may_answer.wait()
        body = server.reply or json.dumps({"choices": [{"message": {"content": json.dumps(server.answer)}}]}).encode()
        self.send_response(server.status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_): ...


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()
