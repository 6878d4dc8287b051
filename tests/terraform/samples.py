"""Builders of Terraform output for the tests in this folder."""

import json
import textwrap

from bot.terraform.pastes import read_pastes
from bot.terraform.values import Bool, Items, Members, Null, Number, Text, Unknown

BLAME = "This is a bug in the provider, which should be reported in the provider's own issue tracker."
SOURCE = "registry.terraform.io/acme/acme"


def read_paste(text, **options):
    [paste] = read_pastes(text, **options).each
    return paste


def result_error(complaint, address="acme_queue.main"):
    return (
        "Error: Provider produced inconsistent result after apply\n\n"
        f'When applying changes to {address}, provider "provider[\\"{SOURCE}\\"]" produced an unexpected new value: '
        f"{complaint}.\n\n{BLAME}"
    )


def final_plan_error(complaint, address="acme_queue.main"):
    return (
        "Error: Provider produced inconsistent final plan\n\n"
        f"When expanding the plan for {address} to include new values learned so far during apply, "
        f'provider "{SOURCE}" produced an invalid new value for {complaint}.\n\n{BLAME}'
    )


def invalid_plan_error(detail):
    return f'Error: Provider produced invalid plan\n\nProvider "{SOURCE}" {detail}.\n\n{BLAME}'


def update(body):
    """A plan that updates one resource."""
    return (
        "Terraform will perform the following actions:\n\n  # acme_queue.main will be updated in-place\n"
        f'  ~ resource "acme_queue" "main" {{\n{textwrap.indent(textwrap.dedent(body).strip(chr(10)), " " * 6)}\n'
        "    }\n\nPlan: 0 to add, 1 to change, 0 to destroy."
    )


def fenced(text):
    return f"```\n{text}\n```"


def wrapped(text, width):
    options = {"break_long_words": False, "break_on_hyphens": False}
    return "\n".join(textwrap.fill(line, width, **options) for line in text.split("\n"))


def prefixed(text, margin):
    """`{n}` in the margin is a number that grows from line to line."""
    return "\n".join((margin.format(n=n) + line).rstrip() for n, line in enumerate(text.split("\n"), 97))


def boxed(text):
    return f"╷\n{prefixed(text, '│ ')}\n╵"


def as_go(value):
    """A value as go-cty prints it."""
    match value:
        case Null():
            return "cty.NullVal(cty.List(cty.String))"
        case Unknown():
            return "cty.UnknownVal(cty.String).RefineNotNull()"
        case Bool(flag):
            return f"cty.{flag}"
        case Number(number):
            return f'cty.MustParseNumberVal("{number}")'
        case Text(text):
            return f"cty.StringVal({json.dumps(text, ensure_ascii=False)})"
        case Items((), is_set):
            return "cty.SetValEmpty(cty.String)" if is_set else "cty.ListValEmpty(cty.String)"
        case Items(items, is_set):
            return f"cty.{'Set' if is_set else 'List'}Val([]cty.Value{{{', '.join(map(as_go, items))}}})"
        case Members(members, is_map) if not members:
            return "cty.MapValEmpty(cty.Bool)" if is_map else "cty.EmptyObjectVal"
        case Members(members, is_map):
            body = ", ".join(f"{json.dumps(name)}:{as_go(member)}" for name, member in members.items())
            return f"cty.{'Map' if is_map else 'Object'}Val(map[string]cty.Value{{{body}}})"


def only_report(text, **options):
    (report,) = read_paste(text, **options).reports
    return report


def only_change(text, **options):
    (change,) = only_report(text, **options).changes
    return change


def differences(text):
    return [(change.path.dotted, change.actual, change.expected) for change in only_report(text).changes]
