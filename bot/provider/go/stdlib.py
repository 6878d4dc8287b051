"""What Go's own functions, and the standard library's, do with values."""

import re
from collections.abc import Callable

from bot.provider.go.functions import Functions
from bot.provider.go.syntax import Spot
from bot.provider.go.types import GoType
from bot.provider.go.values import (
    ANY,
    BLANK,
    ELEMENT,
    FILLED,
    KNOWN,
    PRESENT,
    Call,
    Cell,
    Value,
    Write,
    constant_of,
    joined,
    may_be,
    only,
    string_in,
    written,
)

_IO = re.compile(r"net(?:/http|/rpc|/smtp)?|os(?:/exec)?|io/ioutil|database/sql")
# They compute, log or report, and reach no API.
_INERT = re.compile(
    r"[a-z0-9/]+|golang\.org/x/(?:exp|text)/.*|github\.com/hashicorp/(?:terraform-plugin-|go-cty|go-hclog|go-multierror).*"
)
_DECODES = re.compile(r"Unmarshal|Decode|Sscan|As$")
_WRITES_OUT = re.compile(r"Fprint|Execute|Encode$|Write|Copy")
_VERB = re.compile(r"%[svd]")
_TEXT: dict[str, Callable[[str], str]] = {"ToLower": str.lower, "ToUpper": str.upper, "TrimSpace": str.strip}
_MAX_ITEMS = 2000


def does_io(package: str) -> bool:
    return _IO.fullmatch(package) is not None


def is_inert(package: str) -> bool:
    return _INERT.fullmatch(package) is not None and package != "reflect"


def decodes(call: Call) -> bool:
    return _DECODES.match(call.name) is not None


def writes_out(call: Call) -> bool:
    """To a writer, which is not followed."""
    return _WRITES_OUT.match(call.name) is not None


def made(machine: Functions, of: GoType | None, size: list[Value], at: Spot) -> Value:
    shape = machine.types.underlying(of)
    is_slice = shape is not None and shape.kind == "slice"
    is_empty = not (is_slice and size) or constant_of(size[0]) == 0
    items = () if is_slice and is_empty else None
    return machine.new(
        BLANK if is_empty else may_be(size[0]) & PRESENT or PRESENT, type=of, is_built=True, items=items, made=at
    )


def call(machine: Functions, call: Call) -> list[Value] | None:
    if call.package == "context" or "/terraform-plugin-log/" in call.package:
        # A value in a context, or in a log's fields, goes along with each request, but is no part of it.
        return [machine.new(KNOWN, type=GoType("named", call.package))]
    if call.receiver:
        return None
    result = _standard(machine, call) if call.package else _built_in(machine, call)
    return None if result is None else [result]


def _built_in(machine: Functions, call: Call) -> Value | None:
    first = call.argument(0)
    match call.name:
        case "len" | "cap":
            return machine.viewed(call.arguments[0])
        case "append":
            return _appended(machine, call)
        case "min" | "max":
            return machine.derived(*call.operands, may=PRESENT)
        case "panic":
            machine.has_failed = True
        case "copy":
            machine.write(first, ELEMENT, machine.elements(call.argument(1)), call.at)
        case "delete" if (key := string_in(call.argument(1))) is not None:
            machine.remove(first, key)
        case name if name != "delete":
            return first if GoType("named", name=name).is_basic or name == "any" else None
    return machine.new(ANY)


def _standard(machine: Functions, call: Call) -> Value | None:
    first = call.argument(0)
    match call.package.removeprefix("golang.org/x/exp/"), call.name:
        case ("errors", "New") | ("fmt", "Errorf"):
            return machine.derived(*call.operands, may=FILLED, type=GoType("nilable", name="error"))
        case "fmt", "Sprintf":
            return _formatted(machine, call)
        case "strings", name if name in _TEXT and (text := string_in(first)) is not None:
            return machine.constant(_TEXT[name](text))
        case "strings", "Join" if (listed := only(first)) and listed.items and ELEMENT not in listed.cells:
            glue, *texts = map(string_in, (call.argument(1), *listed.items))
            return None if glue is None or None in texts else machine.constant(glue.join(map(str, texts)))
        case "maps", "Copy":
            return _with_entries(machine, call, first, call.operands[1:])
        case ("maps", "Clone") | ("github.com/samber/lo", "Assign"):
            merged = machine.new(may_be(joined(call.operands)), is_built=True, type=first[0].thing.type)
            return _with_entries(machine, call, merged, call.operands)
        case "github.com/samber/lo", "Map":
            known, rest = machine.rounds(first)
            elements = filter(None, (*(element for _, element in known), rest))
            mapped = tuple(joined(machine.run(call.argument(1), element)[:1]) for element in elements)
            return machine.new(may_be(first), is_built=True, items=mapped)
        case "slices", "Clone":
            return first
        case "reflect", "ValueOf":
            machine.escape(first)
    return None


def _appended(machine: Functions, call: Call) -> Value:
    first, added = call.argument(0), call.operands[1:]
    old, may, is_exact = only(first), FILLED, not machine.loops
    if call.at.text.rstrip(",) \t\r\n").endswith("...") and added:
        spread = only(added[0])
        may = FILLED if FILLED in (may_be(first), may_be(added[0])) else may_be(first) | (may_be(added[0]) & FILLED)
        is_exact = is_exact and spread is not None and spread.items is not None
        added = list(spread.items or ()) if spread and is_exact else [machine.elements(added[0])]
    write = Write(call.at, machine.guard)
    added = [written(machine.copied(value), write) for value in added]
    of = next((case.thing.type for case in first), None)
    if is_exact and old and old.items is not None and ELEMENT not in old.cells and len(old.items) < _MAX_ITEMS:
        return machine.new(may, type=of, is_built=True, items=(*old.items, *added))
    elements = machine.capped(joined([machine.elements(first), *added]))
    return machine.new(may, type=of, is_built=True, cells={ELEMENT: Cell(elements, machine.epoch)})


def _formatted(machine: Functions, call: Call) -> Value:
    """A position in an SDK key, as in `rule.%d.port`, need not be known."""
    pattern, given = string_in(call.argument(0)), [constant_of(value) for value in call.operands[1:]]
    verbs = _VERB.findall(pattern or "")
    if pattern and len(verbs) == len(given) == pattern.count("%"):
        is_key = pattern.count("%d") == len(re.findall(r"\.%d(?:\.|$)", pattern))
        texts = [
            "0" if one is None and verb == "%d" and is_key else one for verb, one in zip(verbs, given, strict=True)
        ]
        if None not in texts and sum(len(str(text)) for text in texts) < 1000:
            return machine.constant(_VERB.sub(lambda _: str(texts.pop(0)), pattern))
    return machine.derived(*call.operands, may=FILLED if _VERB.sub("", pattern or "") else PRESENT)


def _with_entries(machine: Functions, call: Call, target: Value, sources: list[Value]) -> Value:
    for thing in (thing for source in sources for thing in machine.holders(source)):
        for key, value in machine.entries(thing).items() if thing.is_built else ():
            machine.write(target, f'"{key}', value, call.at)
        if rest := machine.cell(thing, ELEMENT).value:
            machine.write(target, ELEMENT, rest, call.at)
    return target
