"""A schema's version, and its state upgraders."""

from bot.provider.go.machine import Machine
from bot.provider.go.paths import MAX_STEPS
from bot.provider.go.types import Field
from bot.provider.go.values import EXTRA, NIL, Subject, Thing, Value, constant_of, joined, may_be, only
from bot.provider.model import Versioning
from bot.provider.sdks.adapter import Adapter
from bot.provider.sdks.sdkv2 import is_typed


def versioning_of(adapter: Adapter) -> Versioning | None:
    """It has steps of its own, since a large resource's operations leave none."""
    machine = adapter.machine
    start, steps_left = machine.restart(), machine.steps_left
    machine.steps_left = MAX_STEPS
    versioning = machine.attempt(lambda: _read(adapter))
    machine.back_to(start)
    machine.steps_left = steps_left
    return versioning


def _read(adapter: Adapter) -> Versioning | None:
    machine, is_framework = adapter.machine, adapter.sdk == "framework"
    holder = _literal(machine, adapter.versioned)
    if not (holder and holder.made) or EXTRA in holder.cells or is_typed(machine, adapter.resource):
        return None
    version = machine.field(adapter.versioned, "Version" if is_framework else "SchemaVersion")
    if (number := _number(version)) is None:
        return None
    at = next((case.trail[-1].at for case in version if case.trail), holder.made)
    upgraded = _framework_upgraders if is_framework else _sdkv2_upgraders
    return Versioning(number, at, upgraded(machine, adapter.resource) if number else frozenset())


def _framework_upgraders(machine: Machine, resource: Value) -> frozenset[int] | None:
    if not machine.methods(Subject(resource), "UpgradeState"):
        fields = (route[-1] for thing in machine.holders(resource) for route in machine.types.routes(thing.type))
        may_inherit = any(one.is_embedded and not _is_own_struct(machine, one) for one in fields)
        return None if may_inherit else frozenset()
    upgraders = joined(machine.run_method(resource, "UpgradeState", machine.new()))
    if may_be(upgraders) == NIL:
        return frozenset()
    if not (thing := _literal(machine, upgraders)):
        return None
    keys = machine.cell(thing, EXTRA).value  # where the walk keeps those that are not strings
    has_every_key = len(keys) >= len(machine.elements(upgraders))  # not after `maps.Copy`
    return _numbers([(key,) for key in keys]) if has_every_key else None


def _is_own_struct(machine: Machine, field: Field) -> bool:
    body = machine.types.underlying(field.type and field.type.pointee)
    return body is not None and body.kind == "struct"


def _sdkv2_upgraders(machine: Machine, resource: Value) -> frozenset[int] | None:
    listed = machine.field(resource, "StateUpgraders")
    if _is_unset(listed):
        return frozenset()
    thing = _literal(machine, listed)
    return _numbers([machine.field(item, "Version") for item in thing.items]) if thing and thing.items else None


def _literal(machine: Machine, value: Value) -> Thing | None:
    """The one object that it is, if no code that was not followed can have changed that."""
    thing = only(machine.pointees(value))
    return thing if thing and thing.is_built and not thing.is_lent else None


def _is_unset(value: Value) -> bool:
    return all(case.thing.is_built and not case.trail for case in value)


def _number(value: Value) -> int | None:
    constant = constant_of(value)
    return constant if isinstance(constant, int) else 0 if value and _is_unset(value) else None


def _numbers(values: list[Value]) -> frozenset[int] | None:
    numbers = list(map(_number, values))
    return None if None in numbers else frozenset(number for number in numbers if number is not None)
