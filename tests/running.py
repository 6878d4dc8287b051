"""The real `tf-triage` command, as a process."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from bot.settings import Settings
from tests.forking import ForkedServer

COMMAND = str(Path(sys.executable).with_name("tf-triage"))
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def clean_environment(settings=None):
    """This process's, without any setting of the developer's own."""
    inherited = {name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile the product again
    return inherited | {"no_proxy": "127.0.0.1,localhost", "COLUMNS": "120"} | (settings or {})


def run_command(*arguments, cwd=None, stdin="", settings=None):
    argv = [COMMAND, *map(str, arguments)]
    return subprocess.run(argv, cwd=cwd, input=stdin, env=clean_environment(settings), capture_output=True, text=True)


class Server:
    """`tf-triage serve` on a free port, in `directory`. It can be stopped and started again on the same port."""

    def __init__(self, directory, settings, *, forked=False):
        self._is_forked = forked
        self.directory, self.settings = Path(directory), {"PORT": "0", "WRITE_INTERVAL": "0"} | settings
        self.directory.mkdir(parents=True, exist_ok=True)
        self.process = None
        self._log = self.directory / "server.log"

    def start(self):
        starts = self.output.count('"listening"')
        environment = clean_environment(self.settings)
        if self._is_forked:
            self.process = ForkedServer(self.directory, environment, self._log)
        else:
            with self._log.open("ab") as log:
                self.process = subprocess.Popen(
                    [COMMAND, "serve"], cwd=self.directory, env=environment, stdout=log, stderr=log
                )
        deadline = time.monotonic() + 90
        while len(ports := re.findall(r'"listening".*"port": (\d+)}', self.output)) == starts:
            assert self.process.poll() is None and time.monotonic() < deadline, self.output
            time.sleep(0.02)
        self.settings["PORT"] = ports[-1]
        self.url = f"http://127.0.0.1:{ports[-1]}"
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(30)

    def kill(self):
        self.stop(signal.SIGKILL)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        return self._log.read_text() if self._log.exists() else ""

    @property
    def logs(self):
        return [json.loads(line) for line in self.output.splitlines() if line.startswith("{")]

    def request(self, path, body=None, headers=None):
        """The status and the text of the reply."""
        try:
            with _DIRECT.open(urllib.request.Request(self.url + path, body, headers or {}), timeout=30) as reply:
                return reply.status, reply.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    def metric(self, name):
        """The sum of the samples whose name and labels start so."""
        lines = self.request("/metrics")[1].splitlines()
        return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(name))

    def settle(self, timeout=60):
        """Wait until no job is left, so that a test can also assert what was not done."""
        deadline = time.monotonic() + timeout
        while self.metric("tf_triage_queue_depth"):
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)


@pytest.fixture
def start_bot(github, database_url, tmp_path):
    """Starts a server that the fake GitHub delivers to. Keywords are settings."""
    servers = []

    def start(**settings):
        server = Server(
            tmp_path / f"bot{len(servers)}", github.environment | {"DATABASE_URL": database_url} | settings, forked=True
        )
        servers.append(server)
        github.webhooks.url = f"{server.start().url}/webhook"
        return server

    yield start
    for server in servers:
        server.kill()
        print(server.output)  # pytest shows it when the test fails


@pytest.fixture
def bot(start_bot):
    return start_bot()
