"""The adapter for terraform-plugin-framework."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.provider.go.machine import Machine
from bot.provider.go.syntax import Spot, field_text, parameters
from bot.provider.go.values import (
    ANY,
    ELEMENT,
    KNOWN,
    NIL,
    Call,
    Cell,
    Origin,
    Root,
    Subject,
    Value,
    Write,
    joined,
    may_be,
    only,
    string_in,
    written,
)
from bot.provider.model import Declaration, Operation, Reading, SchemaType
from bot.provider.sdks import framework_values
from bot.provider.sdks.adapter import RESULT, Adapter
from bot.provider.sdks.framework_values import FRAMEWORK, is_frameworks
from bot.provider.sdks.objects import unwrapped
from bot.provider.sdks.schemas import literal_of

PREFIX = "\0"  # stands for the provider's name

_ENTRY = re.compile(
    r"(Bool|Int|Float|Number|String|Dynamic|Object|Single|List|Map|Set)(\d*)(?:Nested)?(Attribute|Block)"
)
_TYPES: dict[str, SchemaType] = {
    "String": "string", "Bool": "bool", "Int": "number", "Float": "number", "Number": "number", "Dynamic": "dynamic",
    "List": "list", "Set": "set", "Map": "map", "Object": "object", "Single": "object",
}  # fmt: skip
_HOLDERS = ("Single", "List", "Set", "Map")
_KINDS = ("String", "Bool", "Int64", "Int32", "Float64", "Float32", "Number", "List", "Set", "Map", "Object", "Dynamic")
_METHODS: dict[Operation, str] = {
    "create": "Create", "read": "Read", "update": "Update", "plan": "ModifyPlan", "validate": "ValidateConfig",
}  # fmt: skip
# The field of an entry that lists code for an operation, and how the names of that code's methods start.
_LISTS = {"plan": ("PlanModifiers", "PlanModify"), "validate": ("Validators", "Validate")}
_RESPONSE = "response"
_ROOTS: tuple[Root, ...] = ("plan", "config", "state")
_NOT_EMPTY = re.compile(
    r"^\w+validator\.(?:UTF8)?(?:Size|Length)(?:AtLeast|Between)\([1-9]|^stringvalidator\.OneOf(?![\s\S]*\"\")"
)
_KEYED = re.compile(r"MapType|DynamicType")
_BARE_NAME = re.compile(r"&?(?:\w+\.)?(\w+)")


def type_name(machine: Machine, resource: Value) -> str | None:
    """What `Metadata` answers."""
    request = machine.new(cells={"ProviderTypeName": Cell(machine.constant(PREFIX))})
    response = machine.new(is_built=True)
    machine.run_method(resource, "Metadata", machine.new(), request, response)
    if machine.methods(Subject(resource), "Metadata"):
        name = string_in(machine.field(response, "TypeName"))
        return name and re.sub(f"{PREFIX}(?=[a-z])", f"{PREFIX}_", name)  # the provider's own name then ends in `_`
    # The method is another module's, whose struct the constructor has given the name.
    things = (thing for case in resource for thing in machine.contents(case))
    return string_in(joined(thing.cells["TypeName"].value for thing in things if "TypeName" in thing.cells))


def is_resource(machine: Machine, value: Value) -> bool:
    """A data source has a `Schema` too, but its requests are of another package."""
    methods = (one.at for name in ("Schema", "Create") for one in machine.methods(Subject(value), name) if one.at)
    declared = ((at, node) for at in methods for _, node in parameters(at.node.child_by_field_name("parameters")))
    types = (machine.types.of(at, node.child_by_field_name("type")) for at, node in declared)
    return any(of and is_frameworks(of.package, "resource") for of in types)


class Framework(Adapter):
    sdk = "framework"
    module = FRAMEWORK

    def schemas(self) -> list[Value]:
        response = self.machine.new(is_built=True)
        self.machine.run_method(self.resource, "Schema", self.machine.new(), self.machine.new(), response)
        self.versioned = self.machine.field(response, "Schema")
        return self.nested(self.versioned)

    def nested(self, entry: Value) -> list[Value]:
        holders = (entry, self.machine.field(entry, "NestedObject"))
        return [self.machine.field(holder, name) for holder in holders for name in ("Attributes", "Blocks")]

    def declared(self, place: Declaration, entry: Value) -> Declaration | None:
        machine = self.machine
        of = machine.holders(entry)[0].type
        kind = _ENTRY.fullmatch(of.name) if of and not of.at else None
        flags = self.flags(entry, "Required", "Optional", "Computed")
        modifiers = self._listed(entry, "PlanModifiers")
        if not (kind and flags and place.entry) or modifiers is None:
            return None
        default = only(machine.field(entry, "Default"))
        static = default.maker.argument(0) if default and default.maker and "Static" in default.maker.name else ()
        element, custom = place.entry.fields.get("ElementType"), only(machine.field(entry, "CustomType"))
        package = custom.type.package if custom and custom.type and custom.made else ""
        return replace(
            place,
            flags_known=True,
            type=_TYPES[kind[1]],
            kind=(kind[1] + kind[2]).replace("Single", "Object"),
            holds_keys=kind[1] in ("Map", "Dynamic") or bool(element and _KEYED.search(element.text)),
            is_block=kind[3] == "Block",
            required=flags["Required"],
            optional=flags["Optional"],
            computed=flags["Computed"],
            sensitive=(self.flags(entry, "Sensitive") or {}).get("Sensitive"),
            has_default=self.has(entry, "Default"),
            default=literal_of(static),
            has_custom_type=self.has(entry, "CustomType"),
            custom_package=package if package.startswith(f"{FRAMEWORK}-") else None,
            validated_members=frozenset(self._names_in_validators(entry) if kind[1] in _HOLDERS else ()),
            rejects_empty=any(_NOT_EMPTY.search(at.text) for _, at, _ in self._listed(entry, "Validators") or ()),
            plan_modifiers=tuple(name for name, _, _ in modifiers),
            forces_replacement=any("RequiresReplace" in name for name, _, _ in modifiers),
            entry=place.entry._replace(modifiers={name: at for name, at, _ in modifiers}),
        )

    def _names_in_validators(self, entry: Value) -> Iterator[str]:
        """The last step of each path that is given to its validators, or to those of its elements."""
        holders = (entry, self.machine.field(entry, "NestedObject"))
        waiting = [self.machine.elements(self.machine.field(holder, "Validators")) for holder in holders]
        for value in waiting:
            self.machine.spend()
            if text := string_in(value):
                yield text.rpartition(".")[2]
            for thing in self.machine.holders(value):
                waiting += [*(thing.maker.operands if thing.maker else ()), *(thing.items or ())]

    def _listed(self, entry: Value, field: str) -> list[tuple[str, Spot, Value]] | None:
        """The name, the place and the value of each plan modifier or validator."""
        listed = self.machine.field(entry, field)
        thing = only(listed)
        if not (thing and thing.is_built) or (ELEMENT in thing.cells and thing.cells[ELEMENT].value):
            return None
        found = []
        for item in filter(None, thing.items or ()):
            at, maker = item[0].trail[-1].at if item[0].trail else thing.made, item[0].thing.maker
            if at and (name := _BARE_NAME.match(at.text)):
                found.append((maker.name if maker else name[1], at, item))
        return found

    def perform(self, operation: Operation, attributes: Mapping[str, Declaration]) -> None:
        machine, target = self.machine, "Plan" if operation == "plan" else "State"
        _configure(machine, self.resource)
        first: Root = "plan" if operation == "plan" else "state"
        is_new = operation == "create"
        self.start_from(lambda name: machine.new(NIL, is_built=True) if is_new else self.input(first, (name,)))
        result = self.handle(f"new {first}", RESULT)
        response = self.handle(_RESPONSE, **{target: result})
        self.events.start = next((one.at for one in machine.methods(Subject(self.resource), _METHODS[operation])), None)
        machine.run_method(self.resource, _METHODS[operation], machine.new(), self._request(), response)
        machine.is_complete &= not machine.has_failed  # an operation that can only fail has likely been misread
        is_assigned = any(case.trail for case in (*machine.field(response, target), *machine.field(result, "Raw")))
        if is_assigned:
            machine.escaped.add(RESULT)
        self._note_replacement(response)
        for path in attributes if operation in _LISTS else ():
            self._run_listed(path, *_LISTS[operation])

    def _request(self, **more: Value) -> Value:
        return self.handle("", **{root.title(): self.handle(root, Origin(root)) for root in _ROOTS}, **more)

    def _note_replacement(self, response: Value) -> bool:
        replaces = any("RequiresReplace" in thing.cells for thing in self.machine.holders(response))
        self.events.replaces |= replaces
        return replaces

    def _run_listed(self, path: str, field: str, verb: str) -> None:
        """The provider's own plan modifiers or validators on an attribute."""
        machine, steps = self.machine, tuple(path.split("."))
        for _, at, item in self._listed(self.entries[path], field) or ():
            names = [verb + kind for kind in _KINDS if machine.methods(Subject(item), verb + kind)]
            is_stock = all(one.thing.maker and is_frameworks(one.thing.maker.package, "planmodifier") for one in item)
            if field == "PlanModifiers" and not (names or is_stock):
                self.events.planned[path] = machine.new(ANY)
            for name in names[:1]:
                values = {f"{root.title()}Value": self.input(root, steps) for root in _ROOTS}
                response = self.handle("", PlanValue=self.events.planned.get(path, values["PlanValue"]))
                machine.has_failed = False
                machine.run_method(item, name, machine.new(), self._request(**values), response)
                self.events.planned[path] = machine.field(response, "PlanValue")
                if self._note_replacement(response):
                    self.events.readings.append(Reading(at, Origin("plan", steps), name, ANY))

    def library(self, call: Call) -> list[Value] | None:
        if (role := self.role_of(call)).removeprefix("new ") in _ROOTS:
            self._on_data(call, next(root for root in _ROOTS if role.endswith(root)), is_result=role.startswith("new"))
            return [self.machine.new(KNOWN)]
        if self._is_handed_an_error(call):
            self.machine.has_failed = True
            return [self.machine.new(KNOWN)]
        known = self._on_diagnostics(call) or self._on_path(call)
        return [known] if known else framework_values.constructed(self, call) or framework_values.method(self, call)

    def _is_handed_an_error(self, call: Call) -> bool:
        """A branch that gives another module the response but no model, and then returns, has reported an error."""
        given = [thing for one in call.arguments for thing in self.machine.holders(one.value)]
        if call.receiver or not any(thing.role == _RESPONSE for thing in given) or not _ends_a_branch(call):
            return False
        return all(
            thing.role == _RESPONSE or not (thing.role or thing.cells or (thing.type and thing.type.at))
            for thing in given
        )

    def _on_diagnostics(self, call: Call) -> Value | None:
        if call.name in ("NewErrorDiagnostic", "NewAttributeErrorDiagnostic") and is_frameworks(call.package, "diag"):
            self.machine.has_failed = True
            return self.machine.new()
        if call.receiver is None or any(one.origin for one in self.machine.holders(call.receiver.value)):
            return None
        if (call.name in ("AddError", "AddAttributeError") and len(call.arguments) > 1) or _gives_up(call):
            self.machine.has_failed = True
        elif call.name not in ("AddWarning", "AddAttributeWarning") and not _appends_diagnostics(call):
            return self.machine.tested("failed") if call.name == "HasError" else None
        return self.machine.new(KNOWN)

    def _on_path(self, call: Call) -> Value | None:
        """A path is its dotted names."""
        name, holder = string_in(call.argument(0)), string_in(call.receiver.value) if call.receiver else None
        if name and call.name == "Root" and is_frameworks(call.package, "path"):
            return self.machine.constant(name)
        if holder and call.name in ("AtListIndex", "AtMapKey", "AtSetValue"):
            return self.machine.constant(holder)
        return self.machine.constant(f"{holder}.{name}") if holder and name and call.name == "AtName" else None

    def _on_data(self, call: Call, root: Root, *, is_result: bool) -> None:
        """A method of the plan, the configuration or the state."""
        machine, path = self.machine, string_in(call.argument(1)) or ""
        cell = self.events.result.get(path.partition(".")[0]) if is_result else None
        match call.name:
            case "Get" if not (is_result and self.events.saves):
                self.decode(self.input(root, ()), call.argument(1), call)
            case "GetAttribute" if path:
                source = cell.value if cell and "." not in path else self.input(root, (*path.split("."),))
                self.decode(source, call.argument(2), call)
            case "GetAttribute":  # by a path that is made at run time
                machine.overwrite([call.argument(2)], lambda of: machine.new(ANY, type=of, taint={Origin(root): ()}))
            case "Set" if is_result:
                self.save(call.argument(1), call)
            case "SetAttribute" if cell:
                self._set(cell, path, call, is_plan=root == "plan")
            case "RemoveResource":
                self.remove(call)
            case name if name != "PathMatches":
                machine.escape(*call.operands)

    def _set(self, cell: Cell, path: str, call: Call, *, is_plan: bool) -> None:
        machine, given = self.machine, call.argument(2)
        given = unwrapped(machine, given if "nil" in may_be(given) else machine.dereferenced(given))
        key = f'"{path.rpartition(".")[2]}'
        new = written(given, Write(call.at, machine.guard, key=key, replaced=cell.value))
        if "." in path and is_plan:
            self.events.planned[path] = new
        machine.put(cell, cell.value + machine.derived(new) if "." in path else new)


def _appends_diagnostics(call: Call) -> bool:
    """Other types have an `Append` too."""
    is_spread = call.at.text.rstrip(",) \t\r\n").endswith("...")
    return call.name == "Append" and (
        is_spread or is_frameworks(call.package, "diag") or ".Diagnostics." in call.at.text
    )


def _gives_up(call: Call) -> bool:
    """`if err != nil { Append(diagnosticsOf(err)...); return }` reports an error, wherever the diagnostics are made."""
    if not _appends_diagnostics(call) or ".State." in call.at.text or not (branch := call.at.within("if_statement")):
        return False
    tested = re.fullmatch(r"(\w+) != nil", field_text(branch.node, "condition"))
    return bool(_ends_a_branch(call) and tested and re.search(rf"[( ]{tested[1]}[,)]", call.at.text))


def _ends_a_branch(call: Call) -> bool:
    after = call.at.statement.node.next_named_sibling
    return after is not None and after.type == "return_statement" and call.at.within("if_statement") is not None


def _configure(machine: Machine, resource: Value) -> None:
    """The fields that its constructor left unset get the provider's client."""
    for thing in machine.holders(resource):
        if thing.is_built and thing.role != "configured" and machine.types.fields(thing.type):
            thing.role = "configured"
            for name, cell in list(thing.cells.items()):
                if any(case.trail for case in cell.value):
                    _configure(machine, cell.value)
                else:
                    del thing.cells[name]
