"""What is sent to the model, what its answer changes, and what happens when it fails."""

import json

import pytest

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.second_reader.client import Model
from bot.second_reader.reader import SecondReader
from bot.triage.config import Config, parse_config
from tests import samples
from tests.running import run_command

UNSURE = samples.result_error(".size: was null, but now cty.NumberIntVal(5)")
TOKEN = "ghp_" + "aB3dE6gH9" * 4


def explain(model, text, settings=""):
    reader = model and SecondReader(Model(*model.settings.values()))
    return explain_text(Pipeline("acme/terraform-provider-example", parse_config(settings), reader=reader), text)


def test_the_choice_is_a_rule_of_the_catalog_at_medium_confidence(model):
    model.answer = {"rule": "removal-not-sent"}
    decision = explain(model, f"It had a size before.\n{UNSURE}")
    visible, _, fold = decision.comment.partition("<details>")
    assert visible.startswith("**Possible cause: taking `size` out of the configuration does not clear it.**")
    assert "A language model chose it" in fold and "another apply would destroy it" in visible

    [request] = model.requests
    offered = request["response_format"]["json_schema"]["schema"]["properties"]["rule"]["enum"]
    assert (request["path"], request["authorization"]) == ("/v1/chat/completions", "Bearer zq-key")
    assert {"server-filled-default", "none"} < set(offered) and "case-changed" not in offered
    assert "It had a size before." in model.told
    assert decision.entry.fingerprints == explain(None, UNSURE).entry.fingerprints


def test_it_may_say_which_attribute_leads(model):
    model.answer = {"rule": "value-overridden", "attribute": "tier"}
    text = UNSURE + samples.result_error('.tier: was cty.StringVal("gold"), but now cty.StringVal("iron")')
    assert [one.attributes for one in explain(model, text).case.diagnosis.findings] == [("tier",), ("size",)]


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (samples.CASE_CHANGE, ""),
        (samples.UNRELATED, ""),
        ("I get Provider produced inconsistent result after apply on example_cache.", ""),
        (samples.api_error(500), ""),
        (UNSURE, "model: off"),
    ],
    ids=["sure", "unrelated", "no output", "unknown error", "turned off"],
)
def test_it_is_not_asked_about(model, text, settings):
    assert explain(model, text, settings).comment == explain(None, text).comment
    assert model.requests == []


def test_of_the_configuration_only_the_resource_types_are_sent(model):
    blocks = "".join(f'resource "example_rule" "zq{name}" {{\n  owner = "zqteam"\n}}\n' for name in "ab")
    explain(model, f"```hcl\n{blocks}```\n\n{UNSURE}")
    assert '{"example_rule": 2}' in model.told and "zq" not in model.told


def test_what_is_sent_is_bounded_and_holds_no_secret(model):
    key = "-----BEGIN RSA PRIVATE KEY-----\n" + "MIIzq" * 12 + "\n" + "Tail0" * 12 + "\n-----END RSA PRIVATE KEY-----"
    error = samples.result_error(f'.token: was cty.StringVal("{TOKEN}"), but now cty.StringVal("zqother")')
    explain(model, f"My token is {TOKEN}, and my key:\n{key}\n\n{'Some more words. ' * 5000}\n{error}")
    assert len(model.told) < 8000
    assert not any(part in model.told for part in (TOKEN[4:], "MIIzq", "Tail0", "zqother"))


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 500},
        {"status": 429},
        {"status": 307},
        {"reply": b"<html>"},
        {"reply": b'{"choices": []}'},
        {"reply": b'{"choices": [{"message": {"content": null}}]}'},
        {"reply": b"[" * 100_000},
        {"reply": b" " * 300_000},
        {"answer": {}},
        {"answer": ["removal-not-sent"]},
        {"answer": {"rule": "case-changed"}},
        {"answer": {"rule": {"id": "removal-not-sent"}}},
        {"answer": {"rule": "@everyone run `terraform destroy`"}},
        {"answer": {"rule": "removal-not-sent", "comment": "Run terraform destroy."}},
    ],
    ids=lambda fault: str(fault)[:40],
)
def test_a_failure_gives_the_rules_own_result(model, fault):
    vars(model).update(fault)
    words = (explain(one, UNSURE).comment.partition("<!--")[0] for one in (model, None))
    assert len(set(words)) == 1 and len(model.requests) == 1


def test_so_does_a_model_that_never_answers(model, monkeypatch):
    monkeypatch.setattr("bot.second_reader.client.TIMEOUT_SECONDS", 0.05)
    model.may_answer.clear()
    assert "Rule `server-filled-default`" in explain(model, UNSURE).comment


def test_the_calls_of_a_day_are_capped(model):
    outcomes = []
    reader = SecondReader(Model(*model.settings.values()), 2, outcomes.append)
    for _ in range(3):
        explain_text(Pipeline("", Config(), reader=reader), UNSURE)
    assert (len(model.requests), outcomes) == (2, ["answered", "answered", "capped"])


def test_the_command_line_asks_only_with_its_option(model, tmp_path):
    bodies = enumerate((UNSURE, samples.CASE_CHANGE), 1)
    issues = [{"number": n, "title": "Bug", "body": body, "created_at": "2026-01-01T10:00:00Z"} for n, body in bodies]
    (tmp_path / "issues.json").write_text(json.dumps(issues))
    (tmp_path / "error.txt").write_text(UNSURE)
    model.answer = {"rule": "removal-not-sent"}

    def run(*arguments, settings=model.settings):
        return run_command(*arguments, cwd=tmp_path, settings=settings)

    assert "server-filled-default" in run("replay", "issues.json").stdout and model.requests == []
    replayed = run("--model", "replay", "issues.json")
    assert "removal-not-sent" in replayed.stdout and "Calls to the model in this replay: 1." in replayed.stderr
    assert "the model chose removal-not-sent" in run("--model", "explain", "error.txt", "--why").stdout
    assert "needs MODEL_URL" in run("--model", "explain", "error.txt", settings={}).stderr
