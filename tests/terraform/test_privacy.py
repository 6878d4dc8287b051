"""The user's own words reach no field that may be shown."""

import os
import random
from types import SimpleNamespace

import pytest

from bot import explain
from bot.diagnosis.catalog import builtin_catalog
from bot.diagnosis.engine import diagnose
from bot.terraform.paste import read_paste
from tests.terraform.marked_output import FORMS, MARKER, MarkedOutput
from tests.terraform.samples import final_plan_error, invalid_plan_error, only_change, only_report, result_error, update

MARKED_RUNS = int(os.environ.get("FUZZ_RUNS", "1000")) // len(FORMS)
CHANGED = "was null, but now cty.True"
IMPORT = "ImportStateVerify attributes not equivalent.\nmap[string]string{\n"


def shown(report):
    words = [report.resource_type, report.provider, report.panic and report.panic.function]
    return " ".join([*filter(None, words), *(change.path.dotted for change in report.changes)])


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
    output, diagnosed = MarkedOutput(random.Random(form)), 0
    for _ in range(MARKED_RUNS):
        title, body = output.issue(form)
        diagnosis = diagnose(body, builtin_catalog(), title=title, provider="acme")  # all that is stored comes from it
        comment = explain(body, title=title, repository="acme/terraform-provider-acme").comment
        assert MARKER not in f"{diagnosis} {comment}".lower(), f"{title}\n{body}"
        diagnosed += bool(diagnosis.findings)
    assert diagnosed > MARKED_RUNS / 2


def schema(**holds_keys):
    attributes = {path.replace("__", "."): SimpleNamespace(holds_keys=holds) for path, holds in holds_keys.items()}
    return {"acme_queue": SimpleNamespace(attributes=attributes)}.get


@pytest.mark.parametrize(
    ("path", "schemas", "dotted"),
    [
        (".settings.mode", None, "settings.mode"),
        (".settings.my_own", schema(settings=True), "settings"),
        (".rule[0].extra.my_own", schema(rule=False, rule__extra=True), "rule.extra"),
        (".body.my_own", None, "body"),
        (".body.properties.my_own.name", None, "body.properties"),
        (".body.charset", schema(body=False, body__charset=False), "body.charset"),
        ('.rules["my_own"].port', None, "rules"),
        ('.rules["my_own"].port', schema(rules=True, rules__port=False), "rules.port"),
        (".settings.my_own.camelCase", None, "settings"),
        (".input.my_own", None, "input"),
        (".input[0].codec", None, "input.codec"),
        (".env[0].name", None, "env.name"),
        (".tags.name", None, "tags"),
        (".hook[0].body.my_own", None, "hook.body"),
        (".hook.body.charset", schema(hook=False, hook__body=False, hook__body__charset=False), "hook.body.charset"),
    ],
)
def test_a_path_stops_at_a_map_or_a_dynamic_value(path, schemas, dotted):
    assert only_change(result_error(f"{path}: {CHANGED}"), schemas=schemas).path.dotted == dotted


def configured(argument):
    return f'resource "acme_queue" "main" {{\n  {argument}\n}}'


@pytest.mark.parametrize(
    ("beside", "reason", "dotted"),
    [
        ("", "was cty.TupleVal([]cty.Value{cty.True}), but now null", "doc"),
        ("", "was cty.NullVal(cty.DynamicPseudoType), but now cty.True", "doc"),
        ("", "wrong final value type: string required", "doc"),
        (result_error(".doc: wrong final value type: incorrect object attributes"), CHANGED, "doc"),
        (result_error(f".doc.myKey: {CHANGED}"), CHANGED, "doc"),
        (configured('doc = { "mode" = true }'), CHANGED, "doc"),
        (configured("doc = { mode = true, myKey = 1 }"), CHANGED, "doc"),
        (configured("doc = yamldecode(var.a)"), CHANGED, "doc"),
        (configured("doc = { for k, v in var.a : k => v }"), CHANGED, "doc"),
        ('```go\n"doc": schema.DynamicAttribute{\nOptional: true,\n},\n```', CHANGED, "doc"),
        (configured("doc = { mode = yamldecode(var.a) }"), CHANGED, "doc.mode"),
        (result_error(".other: wrong final value type: string required"), CHANGED, "doc.mode"),
        ("", 'was cty.NullVal(cty.Object(map[string]cty.Type{"a":cty.DynamicPseudoType})), but now null', "doc.mode"),
    ],
)
def test_the_paste_shows_that_an_unfamiliar_attribute_is_dynamic(beside, reason, dotted):
    report = only_report(f"{beside}\n\n{result_error(f'.doc.mode: {reason}')}")
    assert report.changes[-1].path.dotted == dotted


@pytest.mark.parametrize(
    ("key", "schemas", "dotted"),
    [
        ("rules.0.my_own", schema(rules=True), "rules"),
        ("settings.mode", None, "settings"),
        ("settings.mode", schema(settings=False, settings__mode=False), "settings.mode"),
    ],
)
def test_the_schema_tells_keys_from_names_in_a_flat_path(key, schemas, dotted):
    text = IMPORT + f'- "{key}": "a",\n}}'
    assert only_change(text, title="acme_queue", provider="acme", schemas=schemas).path.dotted == dotted


def test_the_resource_block_shows_that_a_name_is_a_block():
    block = 'resource "acme_queue" "main" {\n  output {\n    codec = "a"\n  }\n}\n\n'
    error = result_error(f".output[0].codec: {CHANGED}")
    assert [only_change(text).path.dotted for text in (error, block + error)] == ["output", "output.codec"]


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
        ('It is acme_banana.\n\nname = "acme_banana"', None),
        ("It is acme_banana, that is other_queue.acme_banana.", None),
    ],
)
def test_a_word_is_the_type_only_if_something_confirms_it(words, named):
    text = f"{words}\n\nproduced an unexpected new value: .a: {CHANGED}"
    assert only_report(text, provider="acme").resource_type == named
