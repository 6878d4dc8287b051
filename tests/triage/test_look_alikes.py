"""Pairs of reports that look alike, and whether they are one bug."""

import re

import pytest

from tests.samples import result_error

SAME, RELATED, NEW = "duplicate of 1", "related to [1]", "new"
NIL = "runtime error: invalid memory address or nil pointer dereference"


def verdict(decision):
    related = [match.entry.number for match in decision.verdict.related]
    if decision.entry.duplicate_of:
        return f"duplicate of {decision.entry.duplicate_of}"
    return f"related to {related}" if related else NEW


def changed(before, after, path="size", address="example_disk.a"):
    def cty(value):
        if isinstance(value, str):
            return f'cty.StringVal("{value}")'
        return "null" if value is None else f"cty.{value}" if isinstance(value, bool) else f"cty.NumberIntVal({value})"

    return result_error(f".{path}: was {cty(before)}, but now {cty(after)}", address)


def hidden(path="size"):
    return result_error(f".{path}: inconsistent values for sensitive attribute", "example_disk.a")


def cut(words=""):
    return f"{words}\n\n{changed(1, 2).partition('produced an unexpected')[0]}\n```\n"


def diff(line):
    return (
        "Every plan shows this again, however often I apply.\n\n```\n  # example_disk.b will be updated in-place\n"
        f'  ~ resource "example_disk" "b" {{\n        id = "1"\n      {line}\n    }}\n\n'
        "Plan: 0 to add, 1 to change, 0 to destroy.\n```\n"
    )


def crash(message=NIL, *, at="flattenDisk:120 +0x4c", by="readDisk", build="1.4.0", address="0x10", on="example_disk"):
    """With `at=None` the trace is missing."""
    signal = f"[signal SIGSEGV: segmentation violation code=0x1 addr={address} pc=0x{abs(hash((at, build))):x}]\n"
    function, _, place = (at or "").partition(":")
    package = "github.com/example/terraform-provider-example/internal/provider"
    trace = (
        f"goroutine 9 [running]:\n{package}.{function}(0xc0001)\n\t{package}/disk.go:{place}\n"
        f"{package}.{by}(0xc0002)\n\t{package}/disk.go:40 +0x1f\n"
    )
    return (
        f'```\nError: Plugin did not respond\n\n  with {on}.a,\n  on main.tf line 1, in resource "{on}" "a":\n\n'
        f"Stack trace from the terraform-provider-example_v{build} plugin:\n\n"
        f"panic: {message}\n{signal if message == NIL else ''}\n{trace if at else ''}```\n"
    )


def assertion(has, wanted="string", **how):
    return crash(f"interface conversion: interface {{}} is {has}, not {wanted}", **how)


def conversion(go_type="[]provider.mountModel", path="mounts", on="example_disk", value="unknown"):
    place = f'  with {on}.a,\n  on main.tf line 1, in resource "{on}" "a":\n\n' if on else ""
    return (
        f"```\nError: Value Conversion Error\n\n{place}An unexpected error was encountered trying to build a value.\n\n"
        f"Received {value} value, however the target type cannot handle {value} values.\n\n"
        f"Path: {path}\nTarget Type: {go_type}\nSuggested Type: basetypes.ListValue\n```\n"
    )


def blocks(before, after):
    return result_error(f".mount: block count changed from {before} to {after}", "example_disk.a")


RETYPED = result_error(".object: wrong final value type: incorrect object attributes")

PAIRS = {
    "booleans, one way": (changed(True, False), changed(True, False), SAME),
    "booleans, opposite ways": (changed(True, False), changed(False, True), RELATED),
    "booleans in a diff, opposite ways": (diff("~ size = false -> true"), diff("~ size = true -> false"), RELATED),
    "numbers with no relation": (changed(30, 45), changed(700, 12), RELATED),
    "numbers as text, with no relation": (changed("30", "45"), changed("700", "12"), RELATED),
    "numbers in another unit": (changed(2, 2048), changed(5, 5120), SAME),
    "a unit against a reset": (changed(2, 2048), changed(5, 0), RELATED),
    "numbers reset to zero": (changed(9, 0), changed(5, 0), SAME),
    "a stale counter": (changed(3, 4, "version"), changed(17, 18, "version"), SAME),
    "case, opposite ways": (changed("Ab", "ab"), changed("Ab", "AB"), RELATED),
    "case against spaces": (changed("Ab", "ab"), changed("ab ", "ab"), RELATED),
    "a dot added against one removed": (changed("a.test", "a.test."), changed("b.test.", "b.test"), RELATED),
    "a name qualified, in a diff and an error": (
        diff('~ size = "pool/a/k-123" -> "k-123"'),
        changed("k-456", "pool/b/k-456"),
        SAME,
    ),
    "a name qualified against one lost": (changed("k-456", "pool/b/k-456"), changed("k-1", None), RELATED),
    "a dynamic value's type": (RETYPED, RETYPED, RELATED),
    "two settings lost": (changed("a", None, 'options["x"]'), changed("b", None, 'options["y"]'), RELATED),
    "two settings respelled": (changed("A", "a", 'options["x"]'), changed("B", "b", 'options["y"]'), SAME),
    "two labels lost": (changed("a", None, 'labels["x"]'), changed("b", None, 'labels["y"]'), SAME),
    "blocks, one way": (blocks(0, 1), blocks(1, 2), SAME),
    "blocks, opposite ways": (blocks(0, 1), blocks(1, 0), RELATED),
    "a diff and an error, respelled": (diff('~ size = "xl" -> "XL"'), changed("Small", "small"), SAME),
    "an error and a diff, filled in": (changed(None, "std"), diff('- size = "std" -> null'), SAME),
    "a diff and an error, lost": (diff("~ size = false -> true"), changed(True, None), SAME),
    "a diff and an error, opposite ways": (diff('+ size = "big"'), changed(None, "std"), RELATED),
    "a diff and an error, any change": (diff('~ size = "red" -> "tall"'), changed("north", "blue"), RELATED),
    "a diff and a hidden error": (diff('+ size = "big"'), hidden(), RELATED),
    "one statement": (crash(), crash(), SAME),
    "two statements of one build": (crash(), crash(at="flattenDisk:131 +0x9a"), RELATED),
    "a statement that moved": (crash(), crash(at="flattenDisk:131 +0x5a", build="1.6.0"), SAME),
    "a statement that moved far": (crash(), crash(at="flattenDisk:480 +0x4c", build="2.0.0"), SAME),
    "two fields in two builds": (crash(), crash(at="flattenDisk:131 +0x9a", build="1.6.0", address="0x48"), RELATED),
    "two assertions": (assertion("nil"), assertion("float64"), RELATED),
    "one assertion in two places": (assertion("nil"), assertion("nil", at="flattenDisk:150 +0x9a"), RELATED),
    "a helper of two resources": (crash(), crash(by="readZone", on="example_zone"), RELATED),
    "a helper of create and update": (crash(), crash(by="updateDisk"), SAME),
    "an assertion without its trace": (assertion("int"), assertion("int", at=None), SAME),
    "the trace comes second": (assertion("int", at=None), assertion("int", build="1.5.0"), SAME),
    "another assertion without its trace": (assertion("int"), assertion("bool", at=None), RELATED),
    "no trace, and another resource": (assertion("int"), assertion("int", at=None, on="example_zone"), NEW),
    "a nil field without its trace": (crash(), crash(at=None), SAME),
    "any nil without its trace": (crash(address="0x0"), crash(at=None, address="0x0"), RELATED),
    "another nil field without its trace": (crash(), crash(at=None, address="0x88"), RELATED),
    "named in a sentence": (changed(None, 5, "max_iops"), cut("It fails if I leave max_iops out."), SAME),
    "named first in a sentence": (cut("It fails on `size`."), changed(None, 5), SAME),
    "named with its block": (changed(None, 5, "cache[0].size"), cut("It is about cache[0].size here."), SAME),
    "named in another block": (changed(None, 5, "cache[0].size"), cut("It is about boot[0].size here."), RELATED),
    "named as innocent": (changed(None, 5, "max_iops"), cut("My max_iops is fine, but the disk fails."), RELATED),
    "named among many": (changed(None, 5, "a_b"), cut("I set a_b and c_d and e_f and g_h."), RELATED),
    "another one named": (changed(None, 5, "max_iops"), cut("It fails without min_iops."), RELATED),
    "one Go type": (conversion(), conversion(on=None), SAME),
    "one Go type, no path": (conversion(), conversion(path=""), SAME),
    "one Go type in two resources": (conversion(), conversion(on="example_zone"), RELATED),
    "one Go type, null against unknown": (conversion(), conversion(value="null", on=None), RELATED),
    "a common Go type": (conversion("[]string"), conversion("[]string", on=None), RELATED),
    "two Go types": (conversion(), conversion("[]provider.portModel", "ports", on=None), NEW),
    "cited": (changed("A", "a"), cut("Same as #1."), SAME),
    "cited by its link": (
        changed("A", "a"),
        cut("I hit https://github.com/example/terraform-provider-example/issues/1 too."),
        SAME,
    ),
    "a link to another repository": (changed("A", "a"), cut("As https://github.com/a/b/issues/1 says."), RELATED),
    "cited, with unrelated numbers": (changed(30, 45), "This is #1 again.\n" + changed(700, 12), SAME),
    "cited as similar": (changed("A", "a"), cut("Possibly related to #1."), RELATED),
    "cited as different": (changed("A", "a"), "This is not the same as #1.\n" + hidden(), RELATED),
    "cited as another bug": (changed("A", "a"), "Different from #1.\n" + hidden(), RELATED),
    "cited, of values that differ": (changed("A", "a"), cut("The value differs just as in #1."), SAME),
    "cited, in another region": (changed("A", "a"), cut("Same as #1, in a different region."), SAME),
    "cited, against the evidence": (changed(True, False), "Same as #1.\n" + changed(False, True), RELATED),
    "cited, on another attribute": (changed("A", "a"), "Same as #1.\n" + changed("A", "a", "zone"), RELATED),
    "one flaw in two resources": (changed(None, ""), changed(None, "", address="example_zone.a"), RELATED),
    "an old bug beside a new one": (changed("A", "a"), changed("A", "a") + changed("x", None, "zone"), RELATED),
}


@pytest.mark.parametrize(("earlier", "later", "expected"), PAIRS.values(), ids=PAIRS)
def test_a_pair(decisions, earlier, later, expected):
    decision = decisions(earlier, later)[-1]
    assert verdict(decision) == expected
    assert bool(re.search(r"#1\b", decision.comment)) == (expected != NEW)
    assert "None" not in decision.comment


@pytest.mark.parametrize(
    "reports",
    [
        (changed(True, False), changed(False, True), hidden()),
        (hidden(), changed(True, False), changed(False, True)),
        (changed(True, False), hidden(), changed(False, True)),
        (assertion("int"), assertion("int", at="expandDisk:30 +0x1"), assertion("int", at=None)),
    ],
)
def test_missing_evidence_joins_nothing_where_the_place_has_two_bugs(decisions, reports):
    assert verdict(decisions(*reports)[-1]).startswith("related")


def test_many_reports_of_one_bug_do_not_hide_another_in_the_same_place(decisions):
    found = decisions(*[changed(True, False)] * 12, changed(False, True), changed(False, True))
    assert verdict(found[-1]) == "duplicate of 13"


def test_the_index_holds_no_value_and_no_word(decisions):
    reports = changed(31337, 4242), changed("Hunter", "hunter"), cut("It fails for `tiger_lily`, as in #99.")
    kept = repr([decision.entry for decision in decisions(*reports)]).lower()
    assert not any(secret in kept for secret in ("31337", "4242", "hunter", "tiger"))
