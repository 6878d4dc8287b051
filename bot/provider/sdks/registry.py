"""Finds the code that a provider registers under a resource type's name."""

import re
from collections.abc import Callable, Iterator
from posixpath import basename, dirname
from typing import NamedTuple

from bot.provider.go.machine import Machine
from bot.provider.go.syntax import GoFile, Spot, field_text, parts
from bot.provider.go.types import Types
from bot.provider.go.values import Subject, Value, joined, string_in
from bot.provider.model import Sdk
from bot.provider.names import short_name, squashed
from bot.provider.sdks import framework, sdkv2
from bot.provider.sdks.adapter import Adapter

MAX_FILES = 40  # that are parsed in one search

_BUILDS = re.compile(r"\*?(?:\w+\.)?Resource(?:With\w+)?")
_NOT_A_RESOURCE = re.compile(r"(?:^|[/_])(?:data_?sources?|ephemeral)(?:[/_.])")
_MARKED = re.compile(r"(?:resource|res|r)(?:_(.+))?|(.+)_(?:resource|res|rs)(?:_gen)?")


class Registered(NamedTuple):
    adapter: Adapter
    name: str | None  # by the resource's own word; it may start with `framework.PREFIX`
    file: GoFile


class Registry:
    def __init__(self, types: Types) -> None:
        self.types, self.packages = types, types.packages
        self._listed: dict[str, int] | None = None

    def find(self, resource_type: str, prefixes: frozenset[str], sdk: Sdk | None = None) -> list[Registered]:
        """`prefixes` are the spellings of the provider's name with which the type starts. There may be none."""
        shorts = [resource_type.removeprefix(f"{prefix}_") for prefix in prefixes]
        names = {resource_type, *shorts, *(f"{framework.PREFIX}_{short}" for short in shorts)}
        literals = [f'"{resource_type}"', *(f'"{mark}{short}"' for short in shorts for mark in ("_", "%s_", ""))]
        files = list(self.packages.containing(*literals))
        named = self.named_files(resource_type) if prefixes else []
        searches: list[Callable[[], Iterator[Registered]]] = [
            lambda: self._by_name(files, literals[:1], names),
            lambda: self._by_name(files, [one for one in literals if "_" in one[:4]], names),
            lambda: (one for path in named for one in self._built_in(path) if one.name in names),
            lambda: self._by_name(files, literals, names),
            lambda: self._by_list(names),
            lambda: self._unregistered(named),
        ]
        found: dict[tuple[str, Sdk], Registered] = {}
        for search in searches:
            for one in search():
                found.setdefault((one.file.path, one.adapter.sdk), one)
            if fitting := [one for one in found.values() if sdk in (None, one.adapter.sdk)]:
                return fitting
        return list(found.values())

    def named_files(self, resource_type: str) -> list[str]:
        """`resource_example_widget.go`, `widget_resource.go`, or `store/widget/resource.go` for a `store_widget`."""
        wanted, found = {squashed(resource_type), squashed(short_name(resource_type))}, []
        for path in self.packages.paths:
            if (marked := _MARKED.fullmatch(basename(path)[:-3])) and not _NOT_A_RESOURCE.search(path):
                words = [*dirname(path).split("/"), marked[1] or marked[2] or ""]
                if any(squashed("".join(words[start:])) in wanted for start in range(len(words))):
                    found.append(path)
        return found[:MAX_FILES]

    def _by_name(self, files: list[str], literals: list[str], names: set[str]) -> Iterator[Registered]:
        holding = [path for path in files if any(one.encode() in self.packages.tree.read(path) for one in literals)]
        # A provider's list of resources, and the resource itself, name it on a line with one of these words.
        telling = re.compile(rb"(?:%s)" % b"|".join(re.escape(one.encode()) for one in literals or ["\0"]))
        holding.sort(key=lambda path: bool(_NOT_A_RESOURCE.search(path)))
        for file in map(self.packages.file, holding[:MAX_FILES]):
            yield from (one for one in self._built_in(file.path) if one.name in names)
            for found in list(telling.finditer(file.content))[:MAX_FILES]:
                node = file.root.descendant_for_byte_range(*found.span())
                if node and found[0].decode().strip('"') in names:
                    yield from self._beside(
                        Spot(file, node), names, is_full=found[0].decode() == literals[0] and "_" in literals[0][2:]
                    )

    def _beside(self, name: Spot, names: set[str], *, is_full: bool, may_follow: bool = True) -> Iterator[Registered]:
        """What is registered at a place where the name stands."""
        holder = name.node.parent
        while holder and holder.type in ("literal_element", "selector_expression", "expression_list"):
            holder = holder.parent
        others = []
        if name.node.type == "comment" and is_full:  # `// @SDKResource("example_widget")`
            following = name.node.next_named_sibling
            while following and following.type == "comment":
                following = following.next_named_sibling
            yield from self._from(name.at(following)) if following and "Resource(" in name.text else ()
        elif holder and holder.type in ("const_spec", "var_spec") and may_follow:
            yield from self._through_constant(name.file, field_text(holder, "name"), names, is_full)
        elif holder and holder.type in ("keyed_element", "argument_list"):
            others = [one for one in parts(holder) if not name.at(one).holds(name)]
        elif holder and holder.type == "index_expression" and (assignment := name.within("assignment_statement")):
            others = parts(assignment.node.child_by_field_name("right"))
        for other in others if is_full else ():
            yield from self._from(name.at(other))

    def _through_constant(self, home: GoFile, constant: str, names: set[str], is_full: bool) -> Iterator[Registered]:
        is_near = (lambda _: True) if constant[:1].isupper() else (lambda path: dirname(path) == dirname(home.path))
        word = re.compile(rb"\b%s\b" % re.escape(constant.encode()))
        using = sorted(
            filter(is_near, self.packages.containing(constant)), key=lambda path: dirname(path) != dirname(home.path)
        )
        for file in map(self.packages.file, using[:MAX_FILES]):
            yield from (one for one in self._built_in(file.path) if one.name in names)
            for found in list(word.finditer(file.content))[:MAX_FILES] if is_full else ():
                node = file.root.descendant_for_byte_range(*found.span())
                whole = node.parent if node and node.type == "field_identifier" else node
                machine = Machine(self.types)
                if (
                    whole
                    and whole.type != "comment"
                    and string_in(machine.attempt(lambda: machine.evaluate(Spot(file, whole))) or ()) in names
                ):
                    yield from self._beside(Spot(file, whole), names, is_full=True, may_follow=False)

    def _built_in(self, path: str) -> list[Registered]:
        """By the file's constructors, or else by its types."""
        file = self.packages.file(path)
        functions = [
            Spot(file, node)
            for node in file.declarations.values()
            if node.type == "function_declaration"
            and _BUILDS.fullmatch(field_text(node, "result"))
            and not parts(node.child_by_field_name("parameters"))
            and "terraform-plugin-framework" in " ".join(file.imports.values())
        ]
        found = [one for at in functions for one in self._from(at)]
        built = {
            thing.type.name
            for one in found
            for thing in one.adapter.machine.holders(one.adapter.resource)
            if thing.type
        }
        owners = {name.partition(".")[0] for name in file.declarations if name.endswith((".Metadata", ".ResourceType"))}
        declared = (self.packages.declaration(file.package, owner) for owner in sorted(owners - built))
        return found + [one for at in declared if at for one in self._from(at)]

    def _from(self, at: Spot) -> Iterator[Registered]:
        """A function, a type or an expression that may give a resource."""
        machine = Machine(self.types)

        def made() -> Value:
            if named := self.types.declared(at):
                return machine.zero(named)
            cell = (
                machine.global_cell(at, field_text(at.node, "name")) if at.node.type == "function_declaration" else None
            )
            return cell.value if cell else machine.evaluate(at)

        if found := machine.attempt(lambda: _recognized(machine, made())):
            yield found

    def _by_list(self, names: set[str]) -> Iterator[Registered]:
        """A name that is put together at run time shows only when the provider's `Resources` is walked."""
        if self._listed is None:
            machine, self._listed = Machine(self.types), {}
            for position, constructor in enumerate(machine.attempt(lambda: self._constructors(machine)) or ()):
                machine.restart()
                if (found := machine.attempt(lambda: _recognized(machine, constructor))) and found.name:  # noqa: B023
                    self._listed[found.name] = position
        for position in (self._listed[name] for name in names if name in self._listed):
            fresh = Machine(self.types)
            if found := fresh.attempt(lambda: _recognized(fresh, self._constructors(fresh)[position])):  # noqa: B023
                yield found

    def _constructors(self, machine: Machine) -> list[Value]:
        found: list[Value] = []
        machine.calls_back = False
        for file in map(self.packages.file, self.packages.containing(") Resources(")):
            for name in (
                [name for name in file.declarations if name.endswith(".Resources")]
                if "[]func()" in file.content.decode(errors="replace")
                else ()
            ):
                provider = machine.zero(
                    self.types.declared(self.packages.declaration(file.package, name.partition(".")[0]))
                )
                for thing in machine.holders(joined(machine.run_method(provider, "Resources", machine.new()))):
                    found += [*(thing.items or ()), *((case,) for case in machine.cell(thing, "[]").value)]
        return found

    def _unregistered(self, paths: list[str]) -> Iterator[Registered]:
        """The one resource in a file of that name, unless it says that it is another."""
        return (found[0] for found in map(self.in_file, paths) if len(found) == 1 and not found[0].name)

    def in_file(self, path: str) -> list[Registered]:
        file = self.packages.file(path)
        functions = (one for one in file.declarations.values() if one.type == "function_declaration")
        builders = (Spot(file, one) for one in functions if _BUILDS.fullmatch(field_text(one, "result")))
        return self._built_in(path) or [one for at in builders for one in self._from(at)]

    def unread_file(self, resource_type: str) -> str | None:
        """One that is named for the type, if no resource could be made out in it."""
        named = self.named_files(resource_type)
        is_unread = len(named) == 1 and not self.in_file(named[0])
        return named[0] if is_unread and b"datasource." not in self.packages.tree.read(named[0]) else None


def _recognized(machine: Machine, value: Value) -> Registered | None:
    machine.calls_back = False
    for _ in range(2):  # a constructor, or a function that gives one
        value = joined(machine.run(value)[:1]) or value
    adapter: Adapter
    if framework.is_resource(machine, value):
        adapter, name = framework.Framework(machine, value), framework.type_name(machine, value)
        methods = [one.at for method in ("Schema", "Create") for one in machine.methods(Subject(value), method)]
    elif sdkv2.is_resource(machine, value):
        adapter, name = sdkv2.Sdkv2(machine, value), string_in(joined(machine.run_method(value, "ResourceType")))
        methods = [thing.made for thing in machine.holders(value) if not name]
    else:
        return None
    homes = [thing.type.at for thing in machine.holders(value) if thing.type] + methods
    home = next(filter(None, homes), None)
    return Registered(adapter, name, home.file) if home else None
