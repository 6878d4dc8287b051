"""What holds for every built-in rule."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from bot.diagnosis.examples import check_complete, check_examples
from bot.diagnosis.rules.catalog import BUILTIN_RULES, Catalog, builtin_catalog, load_rules
from bot.diagnosis.rules.documents import load_document
from bot.diagnosis.rules.placeholders import PLACEHOLDERS
from bot.diagnosis.rules.reference import fact_reference, rule_reference, rule_schema
from bot.diagnosis.rules.rule import REPOSITORY_PRIORITY, Rule
from bot.terraform.families import FAMILIES
from tests.diagnosis.pastes import findings, only_finding, visible

DOCS = Path(__file__).parents[2] / "docs"
RULES = builtin_catalog().rules
each_rule = pytest.mark.parametrize("rule", RULES.values(), ids=RULES)


@each_rule
def test_examples(rule):
    assert check_complete(rule) + check_examples([rule], builtin_catalog()) == []
    assert all(map(findings, rule.examples.no_match)), "a near miss must be a report too"


@each_rule
def test_advice_is_brief_and_filled_in(rule):
    for text in ("No output here.", *rule.examples.match):
        advice = only_finding(text, rule=rule.id).advice
        assert len(visible(advice).split()) <= 105
        assert not re.search(
            r"\{[a-z_]+\}|\bNone (?!was|is)", " ".join([visible(advice), *(f.text for f in advice.fixes)])
        )


@each_rule
def test_advice_reads_well_when_no_attribute_is_known(rule):
    said = [*rule.headline, *rule.explanation, *rule.state, *rule.workaround, *rule.avoid, *rule.ask, *rule.fixes]
    for variant in said:
        text = variant.text.replace("{attribute}", PLACEHOLDERS["attribute"].fallback)
        assert not re.search(r"(?i)\b(the|an?) (\w+ (or \w+ )?)?the attribute|the attribute (block|entries)", text)


@each_rule
def test_conventions(rule):
    assert rule.priority < REPOSITORY_PRIORITY
    assert all(variant.text.startswith("Do not") for variant in rule.avoid)
    if rule.cause == "undetermined":
        assert rule.ask and rule.confidence != "high" and not rule.high_when
        assert not any("log" in variant.text.split() for variant in rule.ask)
    else:
        assert rule.workaround or rule.fixes


@pytest.mark.parametrize("signature", [name for name in FAMILIES if name != "other-error"])
def test_every_error_gets_exactly_one_rule(signature):
    rules = builtin_catalog().candidates(signature)
    assert not rules[-1].when and not rules[-1].unless
    assert len({rule.priority for rule in rules}) == len(rules)


def test_the_rule_files_fit_the_published_schema():
    validator = jsonschema.Draft202012Validator(json.loads(rule_schema()))
    for file in BUILTIN_RULES.rglob("*.yml"):
        validator.validate(yaml.load(file.read_bytes(), yaml.CSafeLoader))
    assert not validator.is_valid(yaml.safe_load(file.read_bytes()) | {"when": {"colour": "red"}})


@pytest.mark.parametrize(
    ("file", "generate", "command"),
    [
        (DOCS / "rules.md", lambda: rule_reference(builtin_catalog()), "reference"),
        (DOCS / "contributing/writing-rules.md", fact_reference, "facts"),
        (BUILTIN_RULES / "rule.schema.json", rule_schema, "schema"),
    ],
)
def test_generated_text_is_current(file, generate, command):
    is_current = generate() in file.read_text(encoding="utf-8")
    assert is_current, f"update {file.name} from `tf-triage rules {command}`"


def test_the_rule_in_the_guide_works():
    guide = (DOCS / "contributing/writing-rules.md").read_text(encoding="utf-8")
    block = re.search(r"```yaml\n(.*?) *```", guide, re.DOTALL)[1]
    rule = load_document(block, Rule, "writing-rules.md")
    assert rule.examples.match
    assert check_examples([rule], builtin_catalog()) == []


GROUP = """
common: {signatures: inconsistent-result, cause: value-overridden, headline: it changed, explanation: It did.}
rules:
  - {id: first}
  - {id: second, headline: it moved}
"""


def test_the_rules_of_a_group_take_what_they_lack_from_common(tmp_path):
    (tmp_path / "group.yml").write_text(GROUP)
    rules, errors = load_rules(tmp_path)
    assert not errors
    assert [(rule.id, rule.headline[0].text) for rule in rules] == [("first", "it changed"), ("second", "it moved")]


def test_a_fault_in_a_group_is_named(tmp_path):
    (tmp_path / "group.yml").write_text(GROUP.replace("id: second", "id: second, colour: red"))
    assert "line 5: rules[1].colour: unknown key" in str(load_rules(tmp_path)[1][0])
    (tmp_path / "group.yml").write_text(GROUP.replace("cause:", "owner: nobody, cause:"))
    assert "line 2: common: owner: " in str(load_rules(tmp_path)[1][0])


@pytest.mark.parametrize(
    ("edit", "is_reindexed"),
    [({"workaround": "Wait."}, False), ({"headline": "odd"}, False), ({"priority": 1}, True), ({"when": {}}, True)],
)
def test_only_an_edit_that_can_change_a_diagnosis_changes_the_digest(edit, is_reindexed):
    written = yaml.safe_load((BUILTIN_RULES / "inconsistent-result/case-changed.yml").read_bytes())
    edited = builtin_catalog().customised([Rule.model_validate(written | edit)])
    assert (edited.digest != builtin_catalog().digest) is is_reindexed


@pytest.mark.parametrize("signature", FAMILIES)
def test_loading_by_signature_misses_no_rule(signature):
    whole = Catalog(builtin_catalog().rules.values())
    assert builtin_catalog().candidates(signature) == whole.candidates(signature)
