from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.terraform.values import Bool, Hidden, Items, Members, Null, Number, Text, Unknown
from tests.terraform.samples import as_go, boxed, only_change, prefixed, result_error, wrapped

WORDS = st.text(st.sampled_from('ab1é漢"\\\n\t(){},:=/'), min_size=1, max_size=8)
SCALARS = st.one_of(
    st.sampled_from([Null(), Unknown(), Bool(True), Bool(False)]),
    st.decimals(-(10**9), 10**9, places=3).map(Number),
    st.lists(WORDS, max_size=4).map(" ".join).map(Text),
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.builds(Items, st.lists(inner, max_size=3).map(tuple), st.booleans())
        | st.builds(Members, st.dictionaries(st.sampled_from(["a", "b_c", "d"]), inner), st.booleans())
    ),
    max_leaves=10,
)
MARGINS = [
    "",
    "  | ",
    "> ",
    "\t\t",
    "2031-01-02T03:04:05.{n}Z ",
    'Step #{n} - "apply": ',
    "STDERR [eu/app] tofu: ",
    "{n} | ",
]


def unwrapped(value):
    match value:
        case Text():
            return replace(value, rewrapped=False)
        case Items(items):
            return replace(value, items=tuple(map(unwrapped, items)))
        case Members(members):
            return replace(value, members={name: unwrapped(member) for name, member in members.items()})
    return value


@settings(derandomize=True, max_examples=200, deadline=None)
@given(VALUES, VALUES, st.integers(20, 200), st.booleans(), st.sampled_from(MARGINS))
def test_any_value_parses_back_through_wrapping_and_margins(planned, actual, width, in_box, margin):
    text = wrapped(result_error(f".a: was {as_go(planned)}, but now {as_go(actual)}"), width)
    change = only_change(prefixed(boxed(text) if in_box else text, margin))
    assert (unwrapped(change.expected), unwrapped(change.actual)) == (planned, actual)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(VALUES, st.data())
def test_a_value_cut_off_anywhere_keeps_its_location(value, data):
    printed = as_go(value)
    head = result_error(".a[0].b: was ").partition("was ")[0] + "was "
    change = only_change(head + printed[: data.draw(st.integers(0, len(printed)))])
    assert (change.path.dotted, change.actual) == ("a.b", Hidden())


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        ("cty.NumberIntVal(1.048576e+06)", Number(Decimal(1048576))),
        ("cty.NumberFloatVal(-0.5)", Number(Decimal("-0.5"))),
        (r'cty.StringVal("a\x00\u00e9\U0001f600\\n")', Text("a\0é😀\\n")),
        ('cty.StringVal("a").Mark(marks.Sensitive)', Text("a")),
        ('cty.True.WithMarks(cty.NewValueMarks("a", marks.B))', Bool(True)),
        ('cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull("a)").NewValue()', Unknown()),
        ("cty.DynamicVal", Unknown()),
        ('cty.NullVal(cty.ObjectWithOptionalAttrs(map[string]cty.Type{"a":cty.Bool}, []string{"a"}))', Null()),
        ('cty.ObjectVal(map[string]cty.Value{"X-Key":cty.True})', Members({"X-Key": Bool(True)}, is_map=True)),
        ('"retyped"', Text("retyped")),
        ("12", Number(Decimal(12))),
        ('cty.StringVal("{"a":"b"}")', Text('{"a":"b"}')),
        ('cty.StringVal("abc...")', Text("abc", cut_off=True)),
        ('cty.StringVal("abc', Text("abc", cut_off=True)),
        ("cty.StringVal(<redacted>)", Hidden()),
        ("cty.ListVal([]cty.Value{cty.True, ...})", Items((Bool(True),), cut_off=True)),
        ('cty.StringVal("rate(x[5m])")', Text("rate(x[5m])")),
    ],
)
def test_a_value_is_read_and_so_is_the_one_after_it(printed, value):
    change = only_change(result_error(f".a: was {printed}, but now cty.False"))
    assert (change.expected, change.actual) == (value, Bool(False))


def test_a_string_says_when_a_line_break_fell_inside_it():
    change = only_change(result_error('.a: was cty.StringVal("x\ny"), but now cty.StringVal("x  y")'))
    assert (change.expected, change.actual) == (Text("x y", rewrapped=True), Text("x  y"))
