"""The adapter for terraform-plugin-sdk, and for the typed layer that azurerm and its relatives put over it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.provider.go.machine import Machine
from bot.provider.go.memory import CLIENT
from bot.provider.go.values import (
    ANY,
    BLANK,
    ELEMENT,
    FILLED,
    KNOWN,
    NIL,
    PRESENT,
    UNKNOWN,
    Call,
    Is,
    Origin,
    Root,
    Subject,
    Value,
    Write,
    constant_of,
    joined,
    may_be,
    named_at,
    narrowed,
    only,
    string_in,
    written,
)
from bot.provider.model import Declaration, Operation, Reading, SchemaType
from bot.provider.sdks import framework_values
from bot.provider.sdks.adapter import RESULT, Adapter, functions_in
from bot.provider.sdks.schemas import literal_of

_TYPES: dict[str, SchemaType] = {
    "TypeString": "string", "TypeBool": "bool", "TypeInt": "number", "TypeFloat": "number",
    "TypeList": "list", "TypeSet": "set", "TypeMap": "map",
}  # fmt: skip
_NOT_EMPTY = re.compile(r"MinItems:\s+[1-9]|ValidateFunc:\s+validation\.StringIsNot(?:Empty|WhiteSpace)")
_SUFFIXES = ("", "Context", "WithoutTimeout")
_SDK = re.compile(r"github\.com/hashicorp/terraform(?:-plugin-sdk)?/")


def is_resource(machine: Machine, value: Value) -> bool:
    """Nested blocks and data sources have the same type, but create nothing."""
    cells = (thing.cells.get(f"Create{suffix}") for thing in machine.holders(value) for suffix in _SUFFIXES)
    creates = any(case.trail and case.may != NIL for cell in cells if cell for case in cell.value)
    return creates or is_typed(machine, value)


def is_typed(machine: Machine, value: Value) -> bool:
    return all(machine.methods(Subject(value), name) for name in ("Arguments", "Create", "ResourceType"))


class Sdkv2(Adapter):
    sdk = "sdkv2"
    module = "github.com/hashicorp/terraform-plugin-sdk/v2"
    _root: Root = "state"  # what `d.Get` reads

    def schemas(self) -> list[Value]:
        machine = self.machine
        if is_typed(machine, self.resource):
            return [one for name in ("Arguments", "Attributes") for one in machine.run_method(self.resource, name)]
        return [machine.field(self.resource, "Schema"), *machine.run(machine.field(self.resource, "SchemaFunc"))]

    def nested(self, entry: Value) -> list[Value]:
        return [self.machine.field(entry, "Elem", "Schema")]

    def declared(self, place: Declaration, entry: Value) -> Declaration | None:
        machine, kind = self.machine, self._type(entry)
        flags = self.flags(entry, "Required", "Optional", "Computed", "ForceNew")
        if not (kind and flags and place.entry):
            return None
        element, suppressor = machine.field(entry, "Elem"), only(machine.field(entry, "DiffSuppressFunc"))
        return replace(
            place,
            flags_known=True,
            type=kind,
            holds_keys="map" in (kind, self._type(element)),
            is_block=(flags["Required"] or flags["Optional"])
            and any(thing.type and thing.type.name == "Resource" for thing in machine.holders(element)),
            required=flags["Required"],
            optional=flags["Optional"],
            computed=flags["Computed"],
            sensitive=(self.flags(entry, "Sensitive") or {}).get("Sensitive"),
            forces_replacement=flags["ForceNew"],
            has_default=self.has(entry, "Default") or self.has(entry, "DefaultFunc"),
            default=literal_of(machine.field(entry, "Default")),
            rejects_empty=any(_NOT_EMPTY.match(at.text) for at in place.entry.fields.values()),
            suppresses_diff=self.has(entry, "DiffSuppressFunc"),
            entry=place.entry._replace(
                suppressor=suppressor.function.at if suppressor and suppressor.function else None
            ),
        )

    def _type(self, entry: Value) -> SchemaType | None:
        named = only(self.machine.field(entry, "Type"))
        return _TYPES.get(named.function.name) if named and named.function else None

    def data(self, root: Root) -> Value:
        """A `*schema.ResourceData`."""
        self._root = root
        return self.handle("data", RESULT, Origin(root))

    def perform(self, operation: Operation, attributes: Mapping[str, Declaration]) -> None:
        machine, name = self.machine, "CustomizeDiff" if operation == "plan" else operation.title()
        data, client = self.data("state" if operation == "read" else "plan"), machine.given(CLIENT)
        self.start_from(lambda attribute: self.input(self._root, (attribute,)))
        if is_typed(machine, self.resource):
            functions = machine.field(joined(machine.run_method(self.resource, name)), "Func")
            given = [self.handle("typed", RESULT, ResourceData=data, ResourceDiff=data, Client=client)]
        else:
            functions, given = (
                joined(machine.field(self.resource, name + suffix) for suffix in _SUFFIXES),
                [data, client],
            )
        if any(case.trail and not functions_in((case,)) and case.may != NIL for case in functions):  # another module's
            machine.escape(data)
        for case in functions_in(functions):
            at = case.thing.function.at if case.thing.function else None
            self.events.start = self.events.start or at
            has_context = (
                at and "Context" in at.at(at.node.children_by_field_name("parameters")[0]).text.partition(",")[0]
            )
            machine.has_failed = False
            machine.run((case,), *([machine.new()] if has_context else []), *given)

    def library(self, call: Call) -> list[Value] | None:
        machine, role = self.machine, self.role_of(call)
        if role in ("data", "typed"):
            return (self._on_data if role == "data" else self._on_typed)(call) or [machine.new(KNOWN)]
        if call.receiver:
            return self._on_value(call, call.receiver)
        if not _SDK.match(call.package):
            return None
        if call.name == "Errorf" or (call.name == "FromErr" and "nil" not in may_be(call.argument(0))):
            machine.has_failed = True
        if call.name in ("RetryableError", "NonRetryableError"):
            machine.has_failed = "nil" not in may_be(call.argument(0))
        return [call.argument(1)] if call.name == "NewSet" and call.arguments[1:] else None

    def _on_value(self, call: Call, receiver: Subject) -> list[Value] | None:
        """A `*schema.Set`, or a value of go-cty."""
        machine = self.machine
        if call.name == "HasError":
            return [machine.tested("failed")]
        if not all(case.thing.origin and not case.thing.origin.is_remote for case in receiver.value):
            return None
        if call.name in ("List", "AsValueSlice", "AsValueMap"):
            return [receiver.value]
        if call.name in ("Len", "LengthInt"):
            return [machine.viewed(receiver)]
        if call.name == "GetAttr" and (name := string_in(call.argument(0))):
            return [machine.field(receiver.value, f'"{name}')]
        if any(functions_in(one.value) for one in call.arguments):  # such as `ForEachElement`
            machine.escape(receiver.value)
            return None
        return framework_values.method(self, call) or [machine.derived(*call.operands)]

    def _get(self, root: Root, call: Call) -> Value:
        if (key := string_in(call.argument(0))) is None:
            return self.machine.new(KNOWN, taint={Origin(root): ()})
        steps = tuple(ELEMENT if step.isdecimal() else step for step in key.split(".") if step not in ("#", "%"))
        self.events.readings.append(Reading(call.at, Origin(root, steps), call.name, PRESENT, guard=self.machine.guard))
        is_declared = Origin(root, steps).dotted in self.entries and steps[-1:] != (ELEMENT,)
        value = narrowed(self.input(root, steps), PRESENT if is_declared else KNOWN) or self.input(root, steps)
        return self.machine.viewed(Subject(value)) if key.endswith(("#", "%")) else value

    def _on_data(self, call: Call) -> list[Value] | None:
        machine = self.machine
        match call.name:
            case "Get" | "GetOk" | "GetOkExists":
                value = self._get(self._root, call)
                test = Is(Subject(value), FILLED, ANY - FILLED) if call.name == "GetOk" else None
                return [value] if call.name == "Get" else [value, machine.tested(test, value)]
            case "GetChange":
                return [self._get("state", call), self._get(self._root, call)]
            case "HasChange" | "HasChanges" | "HasChangeExcept" | "HasChangesExcept":
                keys = [self._get(self._root, replace(call, arguments=(key,))) for key in call.arguments]
                # The change of one attribute may be all that a request needs to know. That of several only starts it.
                return [machine.tested("changed", *(keys if call.name == "HasChange" else ()))]
            case "Id":
                return [machine.new(PRESENT, taint={Origin("state", ("id",)): ()})]
            case "GetRawConfig" | "GetRawPlan" | "GetRawState":
                roots: dict[str, Root] = {"GetRawConfig": "config", "GetRawPlan": "plan"}
                return [self.input(roots.get(call.name, "state"), ())]
            case "GetRawConfigAt" | "State":
                machine.escape(*call.operands)
            case "SetId" if constant_of(call.argument(0)) == "":
                self.remove(call)
            case "ForceNew":
                self.events.replaces = True
            case "Set" | "SetNew":
                self._set(call, call.argument(1))
            case "SetNewComputed" | "Clear":
                self._set(call, machine.new(UNKNOWN if call.name == "SetNewComputed" else BLANK, is_built=True))
        return None

    def _set(self, call: Call, value: Value) -> None:
        machine, key = self.machine, string_in(call.argument(0))
        if key is None:
            machine.escaped.add(RESULT)
        elif cell := self.events.result.get(key):
            named = named_at(call.argument(0))
            write = Write(call.at, machine.guard, key=f'"{key}', replaced=cell.value, named=named)
            machine.put(cell, written(value, write))
        else:
            self.events.readings.append(
                Reading(call.at, Origin(self._root, (key,)), call.name, PRESENT, guard=self.machine.guard)
            )

    def _on_typed(self, call: Call) -> list[Value] | None:
        if call.name in ("Decode", "DecodeDiff"):
            self.decode(self.input(self._root, ()), call.argument(0), call)
        elif call.name == "Encode":
            self.save(call.argument(0), call)
        elif call.name == "MarkAsGone":
            self.remove(call)
        return None
