"""What the functions and methods of the framework's `types` do."""

import re

from bot.provider.generated import generator_of
from bot.provider.go.expressions import is_change
from bot.provider.go.machine import Machine
from bot.provider.go.packages import UNKNOWN as UNKNOWN_PACKAGE
from bot.provider.go.types import GoType
from bot.provider.go.values import (
    ANY,
    BLANK,
    FILLED,
    KNOWN,
    NIL,
    PRESENT,
    TARGET,
    UNKNOWN,
    Call,
    Cell,
    Is,
    States,
    Subject,
    Value,
    may_be,
    only,
)
from bot.provider.model import Reading
from bot.provider.sdks.adapter import Adapter
from bot.provider.sdks.objects import untyped_fields, unwrapped

FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework"

_CONSTRUCTOR = re.compile(r"(?:New)?([A-Z]\w*?)(Null|Unknown|PointerValue|ValueFrom|ValueMust|Value)")
_GETTER = re.compile(r"Value[A-Z]\w*?(Pointer)?")
_SAME_VALUE = re.compile(r"To\w+Value|ValueFrom\w+|UnderlyingValue")
_OF_THE_TYPE = ("Type", "ElementType", "AttributeTypes")


def is_frameworks(package: str, name: str) -> bool:
    """Whether it is one of the framework's packages whose name ends so."""
    return package.startswith((FRAMEWORK, UNKNOWN_PACKAGE)) and package.endswith(name)


def is_settled(call: Call) -> bool:
    """A custom type answers these from fields that the framework has set, or by generated code that only copies."""
    things = [case.thing for case in call.receiver.value] if call.receiver else []
    if call.name == "ToObjectValue" and things:
        return all(one.type and one.type.at and generator_of(one.type.at.file.content) for one in things)
    is_input = bool(things) and all(one.origin and one.origin.path and not one.origin.is_remote for one in things)
    return is_input and (call.name in ("IsNull", "IsUnknown", "Equal") or _GETTER.fullmatch(call.name) is not None)


def constructed(adapter: Adapter, call: Call) -> list[Value] | None:
    found, machine = _CONSTRUCTOR.fullmatch(call.name), adapter.machine
    if not (found and is_frameworks(call.package, "types")) or call.receiver:
        return None
    kind, how = found.groups()
    content = () if how in ("Null", "Unknown") else call.argument(-1)
    given: States = may_be(content) or KNOWN
    may = {"Null": NIL, "Unknown": UNKNOWN}.get(how) or given & KNOWN or KNOWN
    if how in ("Value", "ValueMust"):  # a nil slice gives an empty list
        may = (may & PRESENT) | (BLANK if "nil" in may else frozenset())
    if kind == "Object" and may & PRESENT:
        may = (may - BLANK) | FILLED
    if how == "ValueFrom" and not machine.has_failed:
        structs = content if kind == "Object" else machine.elements(content)
        adapter.events.untyped += [(call.at, declared) for declared in untyped_fields(machine, structs)]
    cells = {TARGET: Cell(content, machine.epoch)} if content else {}
    made = machine.new(may, is_built=True, type=GoType("named", call.package, kind), cells=cells, made=call.at)
    return [made, machine.new(KNOWN)] if how == "ValueFrom" or (len(call.arguments) > 1 and how == "Value") else [made]


def _frameworks_own(machine: Machine, receiver: Subject) -> Subject:
    """Go finds a method through a pointer such as `&plan.Name`, and through a custom type."""
    pointer = only(receiver.value)
    if pointer and pointer.type is None and TARGET in pointer.cells:
        receiver = Subject(machine.dereferenced(receiver.value), pointer.cells[TARGET])
    value = unwrapped(machine, receiver.value)
    return receiver if value == receiver.value else Subject(value)


def method(adapter: Adapter, call: Call) -> list[Value] | None:
    """Those of `attr.Value` and its kinds. Custom types, and go-cty's values, have the same."""
    machine = adapter.machine
    if call.receiver is None or any(case.thing.origin and case.thing.origin.is_remote for case in call.receiver.value):
        return None
    subject = _frameworks_own(machine, call.receiver)
    value, getter = subject.value, _GETTER.fullmatch(call.name)
    if call.name in ("IsNull", "IsUnknown", "String", "Elements", "Equal") or getter:
        inputs = [(case.thing.origin, case.may) for case in value if case.thing.origin]
        adapter.events.readings += [Reading(call.at, origin, call.name, may) for origin, may in inputs]
    if call.name in ("IsNull", "IsUnknown"):
        states = NIL if call.name == "IsNull" else UNKNOWN
        return [machine.tested(Is(subject, states, ANY - states), value)]
    if call.name == "Equal" and call.arguments:
        if is_change(value, call.argument(0)):
            return [machine.tested("changed", value, call.argument(0))]
        other = only(call.argument(0))
        states = may_be(call.argument(0))
        is_fixed = other and other.is_built and states in (NIL, UNKNOWN)
        return [machine.tested(Is(subject, states, ANY - states) if is_fixed else None, value, call.argument(0))]
    if _SAME_VALUE.fullmatch(call.name):
        return [call.argument(-1) if call.name.startswith("ValueFrom") else value, machine.new(KNOWN)]
    if getter and getter[1]:
        may = (may_be(value) & KNOWN) | (BLANK if "unknown" in may_be(value) else frozenset())
        return [machine.derived(value, may=may)]
    if getter:
        return [machine.viewed(subject)]
    if call.name == "Attributes" and any(case.thing.is_built and case.may != NIL for case in value):
        return [machine.derived(value)]  # its members may be a struct's fields, which have no keys
    if call.name in ("Elements", "Attributes") and not call.arguments:
        return [value]
    if call.name in ("ElementsAs", "As") and len(call.arguments) == 3:
        adapter.decode(value, call.argument(1), call)
        return [machine.new(KNOWN)]
    return [machine.new()] if call.name in _OF_THE_TYPE and len(call.arguments) == 1 else None
