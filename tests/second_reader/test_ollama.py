"""The real protocol, against Ollama with a small model. It proves the wiring, and not the accuracy."""

import os
import socket
import subprocess
import time
from pathlib import Path

import pytest

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.second_reader.client import Model
from bot.second_reader.reader import SecondReader
from bot.triage.config import Config
from tests import samples

TOOLS = Path(__file__).parents[2] / ".tools"

pytestmark = [pytest.mark.model, pytest.mark.timeout(600)]


@pytest.fixture
def ollama(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    environment = os.environ | {"OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1", "HOME": str(tmp_path)}
    (tmp_path / "Modelfile").write_text(f"FROM {TOOLS / 'small-model'}\n")

    def run(*arguments):
        return subprocess.run([TOOLS / "bin/ollama", *arguments], env=environment, cwd=tmp_path, capture_output=True)

    with subprocess.Popen([TOOLS / "bin/ollama", "serve"], env=environment) as server:
        try:
            while server.poll() is None and run("list").returncode:
                time.sleep(0.2)
            run("create", "small").check_returncode()
            yield Model(f"http://{address}/v1", "small")
        finally:
            server.terminate()


def test_its_answer_is_one_of_the_offered_rules(ollama, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("bot.second_reader.client.TIMEOUT_SECONDS", 500)  # a busy machine is no fault
    outcomes, error = [], samples.result_error(".size: was null, but now cty.NumberIntVal(5)")
    decision = explain_text(Pipeline("", Config(), reader=SecondReader(ollama, on_outcome=outcomes.append)), error)
    assert outcomes == ["answered"]
    assert decision.case.model_choice.rule in (decision.case.diagnosis.findings[0].rule, "none")
