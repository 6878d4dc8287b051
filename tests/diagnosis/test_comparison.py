from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.diagnosis.differences.comparison import DETAILS, Difference, compare
from bot.terraform.values import Bool, Hidden, Items, Members, Null, Number, Text, Unknown


def texts(*values):
    return Items(tuple(map(Text, values)))


@pytest.mark.parametrize(
    ("one", "other", "kind", "detail", "proven"),
    [
        ("West", "west", "case", "lower-cased", True),
        ("West", "WEST", "case", "upper-cased", True),
        ("a\n", "a", "whitespace", "trimmed", True),
        ("{}", "{}\n", "whitespace", "padded", True),
        ("a\r\nb", "a\nb", "whitespace", "line-ends", True),
        ("a  b", "a b", "whitespace", "spacing", True),
        ('{"b": 1, "a": 2}', '{"a":2,"b":1}', "json", "compact-json", True),
        ('{"a":2,"b":1}', '{"b":1,"a":2}', "json", "json-layout", True),
        ('{"a":1}', '{"a":1,"b":2}', "elements", "json-keys", True),
        ('{"a":1,...}', '{"b":1,...}', "json", "json-unread", False),
        ("example.com.", "example.com", "format", "trailing-mark", True),
        ("90m", "1h30m0s", "format", "duration", True),
        ("PT1H", "PT60M", "format", "duration", True),
        ("2000m", "2", "format", "quantity", True),
        ("1024Mi", "1Gi", "format", "quantity", True),
        ("2025-01-01T10:00:00+10:00", "2025-01-01T00:00:00Z", "format", "instant", True),
        ("2025-01-01T00:00:00.250Z", "2025-01-01T00:00:00Z", "format", "instant", True),
        ("10.0.0.1", "10.0.0.1/32", "format", "address", True),
        ("default", "projects/p/networks/default", "format", "qualified", False),
        ("West Europe", "westeurope", "format", "punctuation", False),
        ("deployer", "arn:aws:iam::1:role/deployer", "format", "qualified", False),
        ("logs", "arn:aws:logs:north:1:log-group:logs:*", "format", "qualified", False),
        ("https://a.example/v1/nets/a", "https://a.example/beta/nets/a", "format", "api-version", False),
        ("/a b", "/a%20b", "format", "encoding", False),
        ("@", "example.com", "format", "apex", False),
        ("tcp", "6", "format", "synonym", False),
        ("small", "6f1c2d3e-1111-4222-8333-444455556666", "format", "id-and-name", False),
        ("5ms", "&Duration{Duration:5ms,}", "format", "printed", False),
        ('{"port":"80"}', '{"port":80}', "json", "json-types", True),
        ('{"to":"a"}', '{"to":["a"]}', "json", "json-types", True),
        ('{"a":1,"b":null}', '{"a":1}', "json", "json-blanks", False),
        ('{"to":["a","b"]}', '{"to":["b","a"]}', "order", None, True),
        ("hunter2", "*******", "masked", "stars", False),
        ("a", "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8", "masked", "hash", False),
        ("a", '"a"', "quoting", "quotes-added", True),
        ("a,b", "b, a", "order", None, False),
    ],
)
def test_two_spellings_of_one_value(one, other, kind, detail, proven):
    found = compare(Text(one), Text(other))
    assert (found.kind, found.detail, found.proven) == (kind, detail, proven)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("90m", "1h"),
        ("1000M", "1Gi"),
        ("1.10", "11.0"),
        ("10.0.0.0/8", "10.0.0.0/16"),
        ('{"a":1}', '{"a":2}'),
        ('{"a":1}', '{"a":true}'),
        ("gold", "gold-plus"),
        ("https://a.example/v1/nets/a", "https://a.example/v2/nets/b"),
        ("old-secret", "xxxxxx"),
        ("2025-01-01T00:00:00.250Z", "2025-01-01T00:00:00.500Z"),
        ("gold", "rosegold"),
    ],
)
def test_near_misses_are_unrelated(one, other):
    assert compare(Text(one), Text(other)).kind == "unrelated"


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        (Null(), Text(""), "null-vs-empty"),
        (Bool(False), Null(), "null-vs-empty"),
        (Null(), Members({"id": Null()}), "null-vs-empty"),
        (Null(), Members({"key": Text("")}, is_map=True), "presence"),
        (Text(""), Text("a"), "presence"),
        (Bool(False), Bool(True), "unrelated"),
        (Text("a"), Unknown(), "unknown"),
        (Text("a"), Hidden(), "hidden"),
        (Text("abcd"), Text("ABC", cut_off=True), "case"),
        (Text("abcd"), Text("abc", cut_off=True), "hidden"),
        (Null(), Hidden(sensitive=True), "hidden"),
        (texts("B", "a"), texts("a", "b"), "case"),
        (Text("xxx"), Text("xxx"), "hidden"),
        (Text("a b", rewrapped=True), Text("a b"), "whitespace"),
        (texts("a", "b"), texts("b", "a"), "order"),
        (texts("a", "b"), texts("a"), "elements"),
        (texts("a", "B"), texts("a", "b"), "case"),
        (Members({"id": Unknown(), "note": Null()}), Members({"id": Text("1"), "note": Text("")}), "null-vs-empty"),
    ],
)
def test_other_values(one, other, kind):
    assert compare(one, other).kind == kind


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("0.001", "0.0010000000474974513", Difference("precision", "float")),
        ("9007199254740993", "9007199254740992", Difference("precision", "float")),
        ("1.256", "1.26", Difference("precision", "rounded", proven=False)),
        ("99.96", "99.9599", Difference("unrelated")),
        ("1700000000", "1700000001", Difference("unrelated")),
        ("1e999999", "1", Difference("unrelated")),
    ],
)
def test_numbers(one, other, expected):
    assert compare(Number(Decimal(one)), Number(Decimal(other))) == expected


awkward = st.text('0123456789.:-+/,TZPHMKimsh e{}[]"\n²٣', max_size=24)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["", "0001-01-01", "9999-12-31T23:59:59", '{"', "P"]), awkward, awkward)
def test_any_two_texts_compare(start, one, other):
    assert compare(Text(start + one), Text(start + other)).detail in (None, *DETAILS)
