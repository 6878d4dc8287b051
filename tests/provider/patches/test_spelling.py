"""ignore-case and ignore-space."""

import pytest

from tests.provider.patches.shapes import (
    RESPELLED,
    SENDS,
    assert_no_patch,
)
from tests.provider.widgets import (
    changed,
    diff,
    entry,
    framework,
    sdk,
)


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        (framework(), changed("West", "west"), "strings.EqualFold(priorNote.ValueString(), model.Note.ValueString())"),
        (framework(), changed("west ", "west"), "strings.TrimSpace(priorNote.ValueString()) =="),
        (sdk(), RESPELLED, '\t\t\t\t\treturn before != "" && after != "" && strings.EqualFold(before, after)\n'),
    ],
    ids=["case", "space", "sdkv2"],
)
def test_another_spelling_counts_as_the_same(explain, code, text, expected):
    patched = explain(code, text).patched()
    assert expected in patched
    assert '\t"context"\n\t"strings"\n\n' in patched


@pytest.mark.parametrize("text", [RESPELLED, diff('~ note = "west" -> "west "')], ids=["case", "space"])
def test_a_suppressed_diff_holds_on_refresh_and_is_said_not_to_be_sent(explain, text):
    outcome = explain(sdk(), text)
    assert "\t\t\t\t},\n\t\t\t\tDiffSuppressOnRefresh: true,\n\t\t\t},\n" in outcome.patched()
    assert f"**{SENDS}:** an edit that changes only the" in outcome.comment


@pytest.mark.parametrize(
    "written",
    ["{Type: schema.TypeString, Optional: true},", "{\n\t\t\t\tType:     schema.TypeString,\n\t\t\t\tOptional: true},"],
)
def test_an_entry_without_room_gets_a_line_for_each_field(explain, written):
    usual = "{\n\t\t\t\tType:     schema.TypeString,\n\t\t\t\tOptional: true,\n\t\t\t},"
    assert usual in sdk()
    assert explain(sdk().replace(usual, written), RESPELLED).patched() == explain(sdk(), RESPELLED).patched()


UNFIT = {
    "an SDKv2 entry has the field already": (sdk("Optional: true,\nDiffSuppressOnRefresh: false,"), RESPELLED),
    "an SDKv2 type is a constant": (sdk().replace("Type:     schema.", "Type:     kinds."), RESPELLED),
    "a suppressed diff would not end the error": (sdk(), changed("West", "west")),
    "the update does not send the new spelling": (
        framework(update=""),
        changed("West", "west"),
    ),
    "a modifier of the provider's own could replace the object": (
        framework(entry("note", "String", "Optional: true,", "PlanModifiers: []planmodifier.String{immutable{}},")),
        changed("West", "west"),
    ),
    "the name of an import is taken": (framework(after="var strings = 1"), changed("West", "west")),
    "inner whitespace differs": (framework(), changed("a  b", "a b")),
}


@pytest.mark.parametrize("reason", UNFIT)
def test_no_patch_where(explain, reason):
    assert_no_patch(explain(*UNFIT[reason]))
