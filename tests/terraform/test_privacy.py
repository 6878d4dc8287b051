"""The user's own words reach no field that may be shown."""

import pytest

from bot.terraform.paste import read_paste
from tests.terraform.samples import final_plan_error, invalid_plan_error, result_error, update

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
        IMPORT + '  "doc": (\n"""\n{\n- "my_own": "a",\n}\n"""\n),\n}',
        "Resource ID: acme_queue.my_own\nMismatch reason: extra attributes: meta.a, my_own",
        "Error: Plugin did not respond\nIt began with my_own.tf, and acme_queue.my_own or `my_own_name` too.",
    ],
)
def test_keys_and_labels_stay_out(text):
    reports = read_paste(text, provider="acme").reports
    assert reports
    assert "y_own" not in " ".join(map(shown, reports))
