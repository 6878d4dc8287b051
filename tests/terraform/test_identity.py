import pytest

from bot import explain
from tests.diagnosis.pastes import only_finding
from tests.terraform.samples import boxed, read_paste, wrapped

WITH = "\n\n  with acme_queue.my_own,\n  on main.tf line 1:\n\n"


def as_sdk(identity):
    values = (f'"{k}":' + (f'cty.StringVal("{v}")' if v else "cty.NullVal(cty.String)") for k, v in identity.items())
    return f"cty.ObjectVal(map[string]cty.Value{{{', '.join(values)}}})"


def as_framework(identity):
    types = ", ".join(f'"{name}":tftypes.String' for name in identity)
    values = (f'"{k}":tftypes.String<' + (f'"{v}">' if v else "null>") for k, v in identity.items())
    return f"tftypes.Object[{types}]<{', '.join(values)}>"


def change(stored, returned, printed=as_sdk):
    return (
        f"Error: Unexpected Identity Change{WITH}During the read operation, the Terraform Provider unexpectedly "
        "returned a different identity than the previously stored one.\n\n"
        f"Current Identity: {printed(stored)}\n\nNew Identity: {printed(returned)}"
    )


@pytest.mark.parametrize("wrap", [str, lambda text: boxed(wrapped(text, 78)), lambda text: wrapped(text, 40)])
@pytest.mark.parametrize("printed", [as_sdk, as_framework])
@pytest.mark.parametrize(
    ("stored", "rule", "attributes"),
    [
        ({"id": "my_own a b c", "region": "my_own"}, "identity-changed", ("id",)),
        ({"id": "my_own b c", "region": None}, "identity-changed", ("region",)),
        ({"id": "my_own b c", "region": "my_own_too"}, "identity-scope-changed", ("region",)),
        ({"id": None, "region": None}, "identity-stored-as-null", ()),
    ],
)
def test_the_two_identities_are_compared_and_never_repeated(stored, rule, attributes, printed, wrap):
    text = wrap(change(stored, {"id": "my_own b c", "region": "my_own"}, printed))
    finding = only_finding(text)
    assert (finding.rule, finding.resource_type, finding.attributes) == (rule, "acme_queue", attributes)
    assert "my_own" not in explain(text).comment


def test_a_value_that_is_cut_off_is_no_difference():
    text = change({"id": "a", "region": "north"}, {"id": "b", "region": "north"})
    assert only_finding(text.removesuffix('th")})')).attributes == ("id",)


def test_two_masks_are_no_difference():
    text = change({"account_id": "<redacted>", "id": "a"}, {"account_id": "XXXX", "id": "b"})
    assert only_finding(text).attributes == ("id",)


def test_another_account_is_checked_before_state_is_touched():
    comment = explain(change({"account_id": "1", "id": "a"}, {"account_id": "2", "id": "b"})).comment
    assert "credentials" in comment
    assert "state rm" not in comment


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (f"Error: Missing Resource Identity After Update{WITH}", "identity-missing"),
        (f"{WITH}The Terraform Provider unexpectedly returned no resource identity data", "identity-missing"),
        (f"Error: Provider produced null identity{WITH}", "identity-missing"),
        ("Error: Provider produced null identity\n\nIt produced a null identity for acme_queue.a.", "identity-missing"),
        (f"Error: Unable to Upgrade Resource Identity{WITH}", "identity-schema-changed"),
        (
            "Error: Provider produced different identity\n\n"
            'Provider "acme" returned a different identity for acme_queue.my_own than the previously stored one.',
            "identity-changed",
        ),
        (
            "Error: Provider produced invalid identity\n\n"
            'Provider "acme" returned an identity with unknown values for acme_queue.my_own.',
            "identity-undetermined",
        ),
    ],
)
def test_errors_that_show_no_identity(text, rule):
    finding = only_finding(text)
    assert (finding.signature, finding.rule, finding.resource_type) == ("identity-mismatch", rule, "acme_queue")
    assert finding.confidence != "low"


@pytest.mark.parametrize(
    "text",
    [
        "Please add resource identity to acme_queue.",
        "Error: updating the managed identity: the current identity: lacks a role",
        "Error: invalid identity token",
    ],
)
def test_other_identities_get_no_answer(text):
    assert read_paste(text).reports == ()
