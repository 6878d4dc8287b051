"""Past a limit the result is partial, and no input crashes a reader."""

import os
import random
import re

import pytest

from bot import explain
from bot.terraform import limits
from bot.terraform.pastes import read_pastes
from bot.triage.commands import find_explain
from bot.triage.markup import prose
from tests.hostile_texts import HOSTILE_TEXTS
from tests.terraform import test_evidence, test_go_tests, test_imports, test_panics, test_wrappings
from tests.terraform.samples import boxed, read_paste, result_error, update

ERROR = test_wrappings.ERROR
FUZZ_RUNS = int(os.environ.get("FUZZ_RUNS", "500"))
SEEDS = [
    boxed(ERROR),
    test_wrappings.PLAN,
    update(
        "~ a = jsonencode(\n~ {\n+ b = [\n+ 1,\n]\n}\n)\n~ c = <<-EOT\n    - d\n  EOT\n~ e = [\n- {\n- f = 1\n},\n]"
    ),
    result_error('.a: planned set element cty.ObjectVal(map[string]cty.Value{"a":cty.NumberIntVal(1e+06)}) does not'),
    '~ acme_queue.q\n a.#: "1" => "2"\n a.1234567.b: "" => <computed>\n a.7654321.b: "c" => ""',
    'Resource ID: a_b.c\nMismatch reason: attribute mismatch: a.0\n"a.0":*terraform.ResourceAttrDiff{Old:"", New:""',
    '{"@message":"Error: Value Conversion Error","diagnostic":{"detail":"\\ud83d Path: a[0]","address":"a_b.c"}}',
    test_imports.NEW + '- "a.#": "1",\n "b": strings.Join({\n- "c",\n}, ""),\n}',
    test_imports.OLD + test_imports.DUMP.format(1),
    f"panic: x\ngoroutine 1 [running]:\n{test_panics.FRAME}",
    test_evidence.HCL,
    '"a": {\nType: schema.TypeSet,\n},\nTerraform v1.0.0',
    test_go_tests.captured("verbose")[:1500],
    test_go_tests.captured("json")[:1500],
    *(text(100) for text in HOSTILE_TEXTS.values()),
]
NOISE = [*'"\\\n()[]{}.:`│\0\ud800İ²٣@', "```", "\x1b[", "9" * 5000, "1e9999", "EOT", " -> "]


def read_everything(text):
    paste = read_pastes(text, title=text[:40], provider="acme").each[-1]
    assert paste.versions and paste.go and paste.prose_expressions
    functions = [block.expression().functions for block in paste.configuration.blocks]
    assert None not in (paste.holds_secret, paste.changed_types, *functions)
    return paste


def mutated(generator):
    text = "\n".join(generator.sample(SEEDS, 2))
    for _ in range(generator.randint(1, 6)):
        start = generator.randrange(len(text) + 1)
        other = generator.choice(SEEDS)
        piece = generator.choice([generator.choice(NOISE), other[generator.randrange(len(other)) :][:60], ""])
        piece *= generator.choice([1, 1, 1, 5000 // (len(piece) + 1)])  # a slow pattern shows as a timeout
        text = text[:start] + piece + text[start + generator.choice([0, 0, 1, 10, 80]) :]
    return text


@pytest.mark.timeout(0 if "FUZZ_RUNS" in os.environ else 60)
def test_fuzzed_output_gives_only_plain_names():
    generator = random.Random(0)
    for _ in range(FUZZ_RUNS):
        text = mutated(generator)
        assert explain(text).comment and prose(text) and find_explain(f"/explain\n\n{text}")
        for report in read_everything(text).reports:
            names = [report.resource_type, report.provider, report.panic and report.panic.function]
            for name in filter(None, [*names, *(change.path.dotted for change in report.changes)]):
                assert re.fullmatch(r"[A-Za-z0-9_.-]+", name)


@pytest.mark.parametrize(
    "text",
    [
        result_error(".a: was " + "cty.ListVal([]cty.Value{" * 5000),
        result_error(".a: was cty.ListVal([]cty.Value{" + "cty.True, " * (limits.MAX_ELEMENTS + 1)),
        update("~ a = {\n" * 5000),
        update("- a {\n" * 5000),
        "\n".join(result_error(".a: was null", f"acme_queue.q[{n}]") for n in range(limits.MAX_REPORTS + 1)),
        update("".join(f"+ a{n} = 1\n" for n in range(limits.MAX_CHANGES + 1))),
    ],
    ids=["value", "elements", "plan", "blocks", "reports", "changes"],
)
def test_past_a_limit_the_result_is_partial(text):
    paste = read_everything(text)
    assert (paste.partial, paste.reports[0].resource_type) == (True, "acme_queue")


@pytest.mark.parametrize("opening", ["[", "(", '"${', "{ a = "])
def test_deeply_nested_code_is_no_crash(opening):
    paste = read_everything(f'resource "a_b" "c" {{\na = {opening * 3000}\n```\nx := {opening * 3000}')
    assert [block.type for block in paste.configuration.blocks] == ["a_b"]


@pytest.mark.parametrize("shape", HOSTILE_TEXTS)
def test_hostile_text_does_not_cost_the_diagnosis(shape):
    text = HOSTILE_TEXTS[shape](65_000)
    findings = explain(f"{ERROR}\n\n{text}").findings
    assert "inconsistent-result" in [finding["signature"] for finding in findings]
    assert find_explain(f"/explain\n\n{text}") and prose(text)


@pytest.mark.parametrize(
    "evidence",
    [
        HOSTILE_TEXTS["broken Go"](65_000),
        "x := 1\n" * 3000,
        'resource "a_b" "c" {\n  d = 1\n}\n' * 10_000,
        "It is slow.\n" * 25_000,
    ],
    ids=["time for parsing", "Go", "HCL", "prose"],
)
def test_evidence_past_its_limit_makes_the_result_partial(evidence):
    paste = read_everything(f"{ERROR}\n\n{evidence}")
    assert (paste.partial, paste.reports[0].resource_type) == (True, "acme_queue")


def test_ordinary_output_is_read_whole():
    assert not read_paste(ERROR).partial
