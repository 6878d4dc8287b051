import json
import re
from pathlib import Path

import pytest

from bot.diagnosis.examples import check_examples
from bot.diagnosis.rules.documents import DocumentError
from bot.triage.config import Config, parse_config
from tests import samples

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "labels:\nignore:\n  labels:\n"])
def test_an_empty_file_or_section_is_the_defaults(text):
    assert parse_config(text) == Config()


def test_letter_case_and_line_ends_do_not_matter():
    clean = parse_config("mode: label-only\nsummary: friday\nlabels:\n  regression: off\n  signatures: off\n")
    assert clean == parse_config(
        "mode: Label-Only\r\nsummary: FRIDAY\r\nlabels: {regression: 'Off', signatures: 'OFF'}"
    )


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("summary: off\nmood: comment", 2, "mood: unknown key"),
        ("mode: quiet", 1, "'explain-only' or 'dry-run'"),
        ("min_confidence: low", 1, "'medium' or 'high'"),
        ("labels:\n  duplicate: " + "x" * 51, 2, "50 characters"),
        ("mode: dry-run\nmode: comment", 2, "given twice"),
        ("advice:\n- rule: a\n  txt: b", 3, "unknown key"),
        ("mode: !!python/object/apply:os.getcwd []", 1, "not valid YAML"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, line, cause):
    with pytest.raises(DocumentError, match=f"line {line}: .*{re.escape(cause)}"):
        parse_config(text)


def test_the_manuals_examples_work(decisions):
    everything, api_rule, own_rule = re.findall(r"```yaml\n(.*?)```", (DOCS / "settings.md").read_text(), re.DOTALL)
    assert parse_config(everything) == Config()
    report = samples.result_error('.tier: was cty.StringVal("basic"), but now cty.StringVal("standard")')
    [decision] = decisions(report, settings=own_rule)
    assert "Rule `cache-tier-upgraded`" in decision.comment
    assert parse_config(own_rule).unknown_ids() == []
    config = parse_config(api_rule)
    assert config.rules[0].examples.match and check_examples(config.rules, config.catalog) == []


def test_the_published_schema_is_current():
    assert json.loads((DOCS / "tf-triage.schema.json").read_text()) == Config.model_json_schema(), "run: make docs"
