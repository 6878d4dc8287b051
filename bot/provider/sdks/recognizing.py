"""Whether a piece of code gives a resource, of which SDK, and what the resource calls itself."""

import re
from typing import NamedTuple

from bot.provider.go.machine import Machine
from bot.provider.go.syntax import GoFile, Spot, field_text, parts, receiver_type
from bot.provider.go.types import GoType, Types
from bot.provider.go.values import Subject, Value, joined, string_in
from bot.provider.sdks import framework, sdkv2
from bot.provider.sdks.adapter import Adapter
from bot.provider.sdks.framework_values import FRAMEWORK

_NAMING = (".Metadata", ".ResourceType")
_RESOURCE = re.compile(r"\*?(?:\w+\.)?Resource(?:With\w+)?")


class Found(NamedTuple):
    adapter: Adapter
    name: str | None  # it may start with `framework.PREFIX`; an SDKv2 resource does not know its own
    home: Spot


def recognized(machine: Machine, value: Value) -> Found | None:
    machine.calls_back = False
    for _ in range(2):  # a constructor, or a function that gives one
        value = joined(machine.run(value)[:1]) or value
    value = _unwrapped(machine, value)
    things = machine.holders(value)
    adapter: Adapter | None = None
    homes = [thing.type.at for thing in things if thing.type]
    if framework.is_resource(machine, value):
        adapter, name = framework.Framework(machine, value), framework.type_name(machine, value)
        homes[:0] = [
            one.at for one in machine.methods(Subject(value), "Create") if one.receiver and one.receiver.value == value
        ]
    elif sdkv2.is_resource(machine, value):
        adapter, name = sdkv2.Sdkv2(machine, value), string_in(joined(machine.run_method(value, "ResourceType")))
        homes = [*(homes if name else ()), machine.first_entered, *(thing.made for thing in things)]
    home = next(filter(None, homes), None)
    return Found(adapter, name, home) if adapter and home else None


def _unwrapped(machine: Machine, value: Value) -> Value:
    """The one resource that another module's function was given, or that the provider's own record of it holds."""
    given = [one for case in value if case.thing.maker for one in case.thing.maker.operands]
    held = [cell.value for thing in machine.holders(value) if thing.is_built for cell in thing.cells.values()]
    deeper = [cell.value for one in held for thing in machine.holders(one) for cell in thing.cells.values()]
    for candidates in ([value], given, held, deeper):
        found = [one for one in candidates if framework.is_resource(machine, one) or sdkv2.is_resource(machine, one)]
        if found:
            return found[0] if len(found) == 1 else value
    return value


def resource_at(types: Types, at: Spot) -> Found | None:
    """A function, an expression, or the type that has a method."""
    machine = Machine(types)

    def value() -> Value:
        if owner := receiver_type(at.node):
            named = types.declared(types.packages.declaration(at.file.package, owner))
            return machine.zero(named) if named else machine.new(type=GoType("named", at.file.package, owner, at=at))
        is_function = at.node.type == "function_declaration"
        cell = machine.global_cell(at, field_text(at.node, "name")) if is_function else None
        return cell.value if cell else machine.evaluate(at)

    return machine.attempt(lambda: recognized(machine, value()))


def named_resources(types: Types, file: GoFile) -> list[Found]:
    """Those that know their own names: by the file's constructors, or else by its types."""
    uses_framework = b"resource.Resource" in file.content or f"{FRAMEWORK}/resource" in file.imports.values()
    constructors = (at for at in _builders(file) if not parts(at.node.child_by_field_name("parameters")))
    found = [one for at in constructors if uses_framework and (one := resource_at(types, at))]
    things = (thing for one in found for thing in one.adapter.machine.holders(one.adapter.resource))
    built = {thing.type.name for thing in things if thing.type}
    naming = (Spot(file, node) for name, node in file.declarations.items() if name.endswith(_NAMING))
    return found + [one for at in naming if receiver_type(at.node) not in built and (one := resource_at(types, at))]


def resources_in(types: Types, file: GoFile) -> list[Found]:
    return named_resources(types, file) or [one for at in _builders(file) if (one := resource_at(types, at))]


def listed_constructors(machine: Machine) -> list[Value]:
    """What the `Resources` method of each framework provider in the repository returns."""
    packages, found = machine.packages, list[Value]()
    machine.calls_back = False
    for file in map(packages.file, packages.containing(") []func() resource.Resource")):
        for owner in (name.removesuffix(".Resources") for name in file.declarations if name.endswith(".Resources")):
            provider = machine.zero(machine.types.declared(packages.declaration(file.package, owner)))
            for case in joined(machine.run_method(provider, "Resources", machine.new())):
                known, rest = machine.rounds((case,))
                found += [*(constructor for _, constructor in known), *((one,) for one in rest)]
    return list(dict.fromkeys(found))


def _builders(file: GoFile) -> list[Spot]:
    functions = (node for node in file.declarations.values() if node.type == "function_declaration")
    return [Spot(file, node) for node in functions if _RESOURCE.fullmatch(field_text(node, "result"))]
