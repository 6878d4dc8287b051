"""The user's own words reach no field that may be shown."""

import os
import random
from types import SimpleNamespace

import pytest

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.terraform.privacy.attributes import ProviderNames, ShownAttribute
from bot.triage.config import Config
from bot.triage.run_report import render_run_report
from tests.terraform.marked_output import FORMS, MARKER, MarkedOutput
from tests.terraform.samples import (
    final_plan_error,
    invalid_plan_error,
    only_change,
    only_report,
    read_paste,
    result_error,
    update,
)

MARKED_RUNS = int(os.environ.get("FUZZ_RUNS", "1000")) // len(FORMS)
CHANGED = "was null, but now cty.True"
IMPORT = "ImportStateVerify attributes not equivalent.\nmap[string]string{\n"


def shown(report):
    words = [report.resource_type, report.provider, report.panic and report.panic.function]
    return " ".join([*filter(None, words), *(str(names().shown(change.path)) for change in report.changes)])


@pytest.mark.parametrize(
    "text",
    [
        result_error(f'.a["my_own"].b: {CHANGED}', 'module.my_own["my_own.my_own"].acme_queue.my_own["my_own"]'),
        result_error(f'.a["x\\"].my_own[\\"y"]: {CHANGED}'),
        result_error(f".a[my_own.my_own]: {CHANGED}"),
        result_error(f".object.metadata.labels.my_own: {CHANGED}"),
        result_error(f".object.spec.podLabels.my_own: {CHANGED}"),
        result_error(f".object.spec.config.my_own: {CHANGED}"),
        result_error(f".object.data.my_own: {CHANGED}"),
        result_error(f".input.my_own: {CHANGED}", "terraform_data.a"),
        result_error(f".body.My_own: {CHANGED}"),
        result_error(f"acme_queue.my_own.a: {CHANGED}"),
        result_error(f".a: {CHANGED}", "acme_queue.my_own.a"),
        result_error(f".a: {CHANGED}", "module.my_own.a"),
        result_error(f".a: {CHANGED}", "@my_own.a"),
        final_plan_error('.tags_all: new element "my_own" has appeared'),
        invalid_plan_error(
            "planned an invalid value for x.acme_queue.my_own.a: planned value cty.True for a non-computed attribute"
        ),
        invalid_plan_error(
            "planned an invalid value for module.acme_queue.my_own.a.b: planned unknown for configured value"
        ),
        update('~ env = {\n+ "my_own" = "a"\n}'),
        update('~ doc = {\n+ my_own = "a"\n# (2 unchanged elements hidden)\n}'),
        update('~ tags = {\n+ my_own = "a"\n}'),
        update("~ doc = jsonencode(\n~ {\n~ my_own = 1 -> 2\n}\n)"),
        update("~ doc = jsonencode({\n~ my_own = 1 -> 2\n})"),
        update("~ doc = [] -> {\n+ my_own = 1\n}"),
        update("~ doc = <<-EOT\n    + my_own = 1\n  EOT"),
        update('- rule {\n- m = {\n- "my_own" = 1\n} -> null\n}\n+ rule {\n+ m = {\n+ "my_own" = 2\n}\n}'),
        '~ my_own = "a" -> "b"\n}\n)\n~ size = 1 -> 2',
        update("~ a = 1 -> 2") + '\n\nChanges to Outputs:\n  ~ my_own = "a" -> "b"',
        '~ acme_queue.my_own\n meta.my_own: "a" => "b"\n rule.0.meta.my_own.0.my_own: "" => "b"',
        '~ acme_queue.q\n meta.%: "0" => "1"\n meta.1.my_own: "" => "b"',
        IMPORT + '- "meta.my_own": "a",\n}',
        IMPORT + '- "doc": (\n- """\n- {\n- "my_own": "a",\n- }\n- """\n- ),\n}',
        IMPORT + '- "doc": `{"a": 1,\n"my_own": "a"}`,\n}',
        update('~ dsn = "host=a\nmy_own=b" -> "host=A"'),
        result_error('.a: was cty.StringVal("an unexpected new value: .my_own: was null"), but now null'),
        'Error: Provider produced inconsistent result after apply\n\ncty.StringVal("a .my_own: was b"), but now null',
        update("~ doc = <<-EOT\n      Error: Value Conversion Error\n      Path: my_own\n    + a\n  EOT"),
        f'body="tf_resource_type=my_own"\n\nproduced an unexpected new value: .a: {CHANGED}',
        IMPORT + '  "doc": (\n"""\n{\n- "my_own": "a",\n}\n"""\n),\n}',
        "Resource ID: acme_queue.my_own\nMismatch reason: extra attributes: meta.a, my_own",
        "Stack trace from the terraform-provider-acme plugin:\n\npanic: my_own.Load(0x1) failed",
        "Error: Plugin did not respond\nIt began with my_own.tf, and acme_queue.my_own or `my_own_name` too.",
    ],
)
def test_keys_and_labels_stay_out(text):
    reports = read_paste(text, provider="acme").reports
    assert reports
    assert "y_own" not in " ".join(map(shown, reports))


@pytest.mark.timeout(0 if "FUZZ_RUNS" in os.environ else 60)
@pytest.mark.parametrize("form", FORMS)
def test_a_marker_in_every_value_key_and_label_is_neither_shown_nor_stored(form):
    pipeline = Pipeline("acme/terraform-provider-acme", Config())
    output, diagnosed = MarkedOutput(random.Random(form)), 0
    for _ in range(MARKED_RUNS):
        title, body = output.issue(form)
        decision = explain_text(pipeline, body, title)
        diagnosis = decision.case.diagnosis
        public = f"{decision.comment} {decision.entry} {decision.entry.keys} {render_run_report(diagnosis)}"
        assert MARKER not in public.lower(), f"{title}\n{body}"
        diagnosed += bool(diagnosis.findings)
    assert diagnosed > MARKED_RUNS / 2


def names(declared=(), keyed=(), documented=()):
    attributes = {path: SimpleNamespace(holds_keys=path in keyed) for path in (*declared, *keyed)}
    return ProviderNames(attributes, set(documented))


def inside(path):
    return ShownAttribute(path, is_inside=True)


@pytest.mark.parametrize(
    ("path", "files", "expected"),
    [
        (".size", names(), ShownAttribute("size")),
        ('.tags["my_own"]', names(), ShownAttribute("tags")),
        (".settings.mode", names(), inside("settings")),
        (".rule[0].port", names(), inside("rule")),  # a tuple's element prints like a block
        ('.rules["my_own"].port', names(), inside("rules")),
        (".settings.My-Own", names(), inside("settings")),
        (".rule[0].port", names(["rule.port"]), ShownAttribute("rule.port")),
        ('.rules["my_own"].port', names(["rules.port"], keyed=["rules"]), ShownAttribute("rules.port")),
        (".rule[0].extra.my_own.port", names(["rule.port"], keyed=["rule.extra"]), inside("rule.extra")),
        (".rule[0].port", names(["other.port"]), inside("rule")),
        (".rule[0].port", names(documented=["port"]), ShownAttribute("rule.port")),
        (".rule.my_own.port", names(documented=["port"]), inside("rule")),
        (".settings.port", names(keyed=["settings"], documented=["port"]), inside("settings")),
        (".myOwn.port", names(documented=["port"]), None),
    ],
)
def test_a_nested_name_in_an_error_is_shown_only_if_the_providers_files_hold_it(path, files, expected):
    assert files.shown(only_change(result_error(f"{path}: {CHANGED}")).path) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("~ rule {\n~ port = 1 -> 2\n}", ShownAttribute("rule.port")),
        ("~ rule {\n~ limit {\n~ burst = 1 -> 2\n}\n}", ShownAttribute("rule.limit.burst")),
        ("- rule {\n- a = 1\n- port = 1\n}\n+ rule {\n+ a = 1\n+ port = 2\n}", ShownAttribute("rule.port")),
        ("~ rule {\n~ extra = {\n~ my_own = 1 -> 2\n}\n}", inside("rule.extra")),
        (
            "- rule {\n- a = 1\n- b = {\n- my_own = 1\n}\n}\n+ rule {\n+ a = 1\n+ b = {\n+ my_own = 2\n}\n}",
            inside("rule.b"),
        ),
        ("~ rule = {\n~ port = 1 -> 2\n}", inside("rule")),
        ("~ rule = [\n~ {\n~ port = 1 -> 2\n},\n]", inside("rule")),
        ("~ doc = {\n~ my_own {\n~ port = 1 -> 2\n}\n}", inside("doc")),
        ("~ rule {\n...\n~ my_own = 1 -> 2\n}", inside("rule")),
        ("~ rule {\n    ...\n    ~ port = 1 -> 2\n  }", ShownAttribute("rule.port")),
    ],
)
def test_a_plan_proves_the_names_of_its_blocks_and_of_what_is_right_in_them(body, expected):
    assert names().shown(only_change(update(body)).path) == expected


@pytest.mark.parametrize(
    "code",
    [
        'resource "acme_queue" "main" {\n  rule {\n    port = 1\n  }\n}',
        '```go\n"port": schema.Int64Attribute{\nOptional: true,\n},\n```',
    ],
)
def test_the_reporters_own_code_proves_no_name(code):
    assert names().shown(only_change(f"{code}\n\n{result_error(f'.rule[0].port: {CHANGED}')}").path) == inside("rule")


@pytest.mark.parametrize(
    ("declared", "expected"), [([], inside("settings")), (["settings.mode"], ShownAttribute("settings.mode"))]
)
def test_the_schema_tells_keys_from_names_in_a_flat_path(declared, expected):
    files = names(declared)
    schemas = {"acme_queue": SimpleNamespace(attributes=files.declared)}.get
    change = only_change(IMPORT + '- "settings.mode": "a",\n}', title="acme_queue", provider="acme", schemas=schemas)
    assert (change.path.dotted, files.shown(change.path)) == (expected.path, expected)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("It is acme_route53_record.", "acme_route53_record"),
        ("It is acme_serverlessapplicationrepository_stack.", "acme_serverlessapplicationrepository_stack"),
        ("It is acme_k8s_v1beta1_job.", "acme_k8s_v1beta1_job"),
        ("### Affected Resource(s)\n\n* acme_a1b2c3", "acme_a1b2c3"),
        ('It is acme_a1b2c3.\n\nresource "acme_a1b2c3" "a" {}', "acme_a1b2c3"),
        ("It is acme_a1b2c3.", None),
        ("It is acme_wkqvbrtnzxpd.", None),
        ("It is acme_live_banana.", None),
        ("X-Api-Key: acme_banana", None),
        ("The database is called `acme_banana`.", None),
        ("workspace: acme_banana", None),
        ("Write to acme_banana@example.com.", None),
        ("Resource name: acme_banana", "acme_banana"),
        ("It is the resource called `acme_banana`.", "acme_banana"),
        ("It is acme_banana, in .config.acme_banana.role.", None),
        ('It is acme_banana, at module.edge["eu"].acme_banana.main.', "acme_banana"),
        ('It is acme_banana, whose element "acme_banana" has vanished.', None),
        ('It is acme_banana.\n\nname = "acme_banana"', None),
        ("It is acme_banana, that is other_queue.acme_banana.", None),
    ],
)
def test_a_word_is_the_type_only_if_something_confirms_it(words, named):
    text = f"{words}\n\nproduced an unexpected new value: .a: {CHANGED}"
    assert only_report(text, provider="acme").resource_type == named
