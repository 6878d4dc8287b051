"""High confidence needs output that shows the cause, and unrelated configuration must not change the cause."""

import pytest

from tests.diagnosis.pastes import changed, configured, final_plan, only_finding, perpetual, result

UNKNOWNS = ('~ arn = "a" -> (known after apply)', '~ etag = "b" -> (known after apply)')
DATA_BLOCK = 'data "acme_image" "base" {\n  depends_on = [acme_build.base]\n}\n\n'
DEFAULT_TAGS = 'provider "acme" {\n  default_tags {\n    tags = { team = "a" }\n  }\n}\n\n'
CREATING = "acme_thing.main: Creating...\n"
BODY_CHANGED = final_plan(changed(".body", "a", "b"))


def set_element(member):
    element = f'cty.ObjectVal(map[string]cty.Value{{"host":{member}}})'
    return final_plan(f".rule: planned set element {element} does not correlate with any element in actual")


@pytest.mark.parametrize(
    ("text", "cause", "confidence"),
    [
        (result(changed(".version", "14", "15")), "stale-computed", "high"),
        (result(changed(".engine_version", "14", "15")), "stale-computed", "medium"),
        (configured("size = 1") + result(changed(".zone", None, "west")), "server-default", "medium"),
        (result(".rule: block count changed from 0 to 1"), "server-default", "medium"),
        (CREATING + result(".rule: block count changed from 0 to 1"), "server-default", "high"),
        (result(changed(".id", "a", None)), "value-not-returned", "medium"),
        (result(changed(".note", "", None), changed(".size", 3, None)), "value-not-returned", "high"),
        (set_element("cty.UnknownVal(cty.String)"), "set-element-mismatch", "high"),
        (set_element("cty.False"), "set-element-mismatch", "medium"),
        (set_element('cty.StringVal("a")'), "upstream-changed", "medium"),
        (configured('body = filemd5("a")') + BODY_CHANGED, "input-changed", "high"),
        (configured('body = templatefile("a", var.inputs)') + BODY_CHANGED, "input-changed", "medium"),
        (configured('body = templatefile("a", { ip = acme_host.a.ip })') + BODY_CHANGED, "upstream-changed", "medium"),
        (DATA_BLOCK + configured("size = 1") + perpetual(*UNKNOWNS), "computed-noise", "high"),
        (
            DATA_BLOCK + configured("arn = data.acme_image.base.arn") + perpetual(*UNKNOWNS),
            "deferred-data-source",
            "medium",
        ),
        (DEFAULT_TAGS + perpetual("~ tags = {", '+ "team" = "a"', "}"), "default-tags", "medium"),
        (DEFAULT_TAGS + perpetual("~ tags = {", '- "scanned" = "a" -> null', "}"), "external-controller", "medium"),
    ],
)
def test_the_confidence_follows_the_evidence(text, cause, confidence):
    finding = only_finding(text)
    assert (finding.cause, finding.confidence) == (cause, confidence)


@pytest.mark.parametrize(
    ("version", "attributes", "is_sure"),
    [("", ["paused"], True), ("", ["paused", "locked"], False), ("Terraform v1.9.5\n\n", ["paused", "locked"], True)],
)
def test_several_invalid_plans_may_come_from_an_old_terraform(version, attributes, is_sure):
    errors = (
        'Error: Provider produced invalid plan\n\nProvider "acme" planned an invalid value for '
        f"acme_thing.main.{name}: planned value cty.False for a non-computed attribute.\n\n"
        for name in attributes
    )
    finding = only_finding(version + "".join(errors))
    assert (finding.confidence == "high", "Terraform before 1.2" in finding.advice.explanation) == (
        is_sure,
        not is_sure,
    )
