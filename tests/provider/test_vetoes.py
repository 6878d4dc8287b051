"""What the source refutes is not said."""

import pytest

from tests.provider.samples import line_of
from tests.provider.widgets import NOTE, SEND_NOTE, changed, diff, entry, framework, panic, sdk

CONFIGURED = '```hcl\nresource "example_widget" "main" {\n  note = "a"\n}\n```\n'
NIL_MAP = "interface conversion: interface {} is nil, not map[string]interface {}"
NOT_EMPTY = "Validators: []validator.String{stringvalidator.LengthAtLeast(1)},"
DEFAULTED = entry("note", "String", "Optional: true,", "Computed: true,", 'Default: stringdefault.StaticString("a"),')


def with_imports(code):
    package = "github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
    return code.replace('\t"context"\n', f'\t"context"\n\t"{package}"\n')


def test_a_client_method_that_sounds_like_logging_still_sends(explain):
    code = framework(create="r.client.AddUsageWarning(plan.Note.ValueString())")
    outcome = explain(code, CONFIGURED + changed("a", "b"))
    assert ("not send" in outcome.comment, outcome.finding.confidence) == (False, "medium")


def test_no_guess_is_offered_that_the_source_settles(explain):
    assert "may not have sent" not in explain(framework(), changed("a", "b")).comment
    assert "does not read it" not in explain(framework(), changed("a", "null")).comment
    assert "it did take effect" not in explain(framework(create=""), changed("a", "b")).comment


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (sdk("Required: true,"), diff('- note = "west" -> null')),
        (sdk("Required: true,"), diff('~ note = "west" -> ""')),
        (framework(entry("note", "String", "Required: true,")), changed("", "west")),
        (framework(entry("note", "String", "Required: true,")), changed("a", "b")),
    ],
)
def test_a_required_attribute_is_never_said_not_to_be_set(explain, code, text):
    comment = explain(code, text).comment
    assert not [words for words in ("not set", "left unset", "`Computed`") if words in comment]


def test_no_workaround_is_one_that_the_schema_refuses(explain):
    required = framework(entry("note", "String", "Required: true,"))
    validated = framework(entry("note", "String", "Optional: true,", NOT_EMPTY))
    for code, text in (
        (required, changed("", "null")),
        (required, changed("a", "null")),
        (validated, changed("null", "")),
    ):
        assert explain(framework(), text).finding.advice.workaround
        assert explain(code, text).finding.advice.workaround is None


def test_json_with_a_suppress_function_is_not_said_to_be_compared_as_text(explain):
    text = diff('~ note = "{\\"a\\": 1, \\"b\\": 2}" -> "{\\"b\\":2,\\"a\\":1}"')
    assert "compared as plain text" in explain(sdk(), text).comment

    after = "func sameJSON(_, old, new string, _ *schema.ResourceData) bool {\n\treturn parsed(old) == parsed(new)\n}"
    outcome = explain(sdk("Optional: true,\nDiffSuppressFunc: sameJSON,", after=after), text)
    assert ("plain text" in outcome.comment, "SuppressJsonDiff" in outcome.comment) == (False, False)
    assert outcome.line()[1].startswith("func sameJSON")


@pytest.mark.parametrize(
    ("line", "message", "said"),
    [
        ("_ = err.(*api.Error)", "interface conversion: error is *url.Error, not *api.Error", "takes an error to be"),
        ('_ = d.Get("labels").(map[string]any)', NIL_MAP, "a key that the resource's schema does not have"),
        ('_ = widget.Extra["a"].(map[string]any)', NIL_MAP, "a part of the API's answer"),
        (
            '_ = d.Get("note").([]any)[0].(string)',
            "interface conversion: interface {} is nil, not string",
            "from an element of a list",
        ),
    ],
)
def test_the_cited_line_decides_what_an_assertion_was_about(explain, line, message, said):
    code = sdk(read=line)
    comment = explain(code, panic("readWidget", line_of(code, line), message, in_library=False)).comment
    assert (said in comment, "block" in comment) == (True, False)


def test_a_second_result_of_the_sdk_is_no_error(explain):
    code = sdk(read='_, now := d.GetChange("note")\n_ = now.(int)')
    text = panic("readWidget", line_of(code, "now.("), "interface conversion: interface {} is string, not int")
    assert "takes an error" not in explain(code, text).comment


def test_an_assertion_on_a_block_keeps_its_workaround(explain):
    code = sdk(read='_ = d.Get("note").([]any)[0].(map[string]any)')
    text = panic("readWidget", line_of(code, "[0]"), NIL_MAP, in_library=False)
    assert "empty nested block" in explain(code, text).comment


def test_a_default_that_the_api_overrules_is_to_be_removed(explain):
    outcome = explain(with_imports(framework(DEFAULTED)), changed("a", "b"))
    assert (outcome.line()[0], "remove that default" in outcome.comment) == ("default", True)


def test_a_siblings_field_is_a_finding_of_its_own_and_the_default_stays(explain):
    code = framework(
        f"{DEFAULTED}\n{NOTE.replace('note', 'zone')}",
        'Note types.String `tfsdk:"note"`\nZone types.String `tfsdk:"zone"`',
        create=f"{SEND_NOTE}\n{SEND_NOTE.replace('Note', 'Zone')}",
        read="text := widget.Zone\nmodel.Note = types.StringValue(text)\nmodel.Zone = types.StringValue(widget.Zone)",
    )
    outcome = explain(with_imports(code), changed("a", "b"))

    assert "the provider stores `note` from the field that belongs to `zone`" in outcome.comment
    assert (outcome.line(), "default" in outcome.comment) == (
        ("response", "model.Note = types.StringValue(text)"),
        False,
    )


def test_a_field_that_is_parsed_into_two_attributes_is_not_misread(explain):
    code = framework(
        f"{NOTE}\n{NOTE.replace('note', 'zone')}",
        'Note types.String `tfsdk:"note"`\nZone types.String `tfsdk:"zone"`',
        create=f"{SEND_NOTE}\n{SEND_NOTE.replace('Note', 'Zone')}",
        read='both := strings.Split(widget.Zone, " ")\n'
        "model.Note, model.Zone = types.StringValue(both[0]), types.StringValue(both[1])",
    )
    assert explain(code, changed("a", "b")).finding.rule == "value-overridden"


def test_a_set_has_no_order_to_blame(explain):
    text = diff('~ note = [\n- "b",\n"a",\n+ "b",\n]')
    as_list, as_set = (
        sdk().replace("Type:     schema.TypeString", f"Type: schema.Type{kind}") for kind in ("List", "Set")
    )
    assert [explain(code, text).finding.cause == "order-changed" for code in (as_list, as_set)] == [True, False]
