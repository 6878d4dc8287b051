"""Finds the code that a provider registers under a resource type's name."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from posixpath import basename, dirname

from bot.provider.go.machine import Machine
from bot.provider.go.syntax import GoFile, Spot, field_text, parts
from bot.provider.go.types import Types
from bot.provider.go.values import string_in
from bot.provider.model import Sdk
from bot.provider.names import short_name, squashed
from bot.provider.sdks.framework import PREFIX
from bot.provider.sdks.recognizing import (
    Found,
    listed_constructors,
    named_resources,
    recognized,
    resource_at,
    resources_in,
)

MAX_CANDIDATES = 40  # files in one search, and occurrences in one file

_UNLIKELY = re.compile(r"(?:^|[/_])(?:data_?sources?|ephemeral)[/_.](?!go)|(?:^|/)(?:examples|tools)/")
_DATA_FILE = re.compile(r"(?:^|/)data_[^/]*$")
_MARKED = (re.compile(r"(?:resource|res|r)(?:_(.+))?"), re.compile(r"(.+)_(?:resource|res|rs)(?:_gen)?"))


class Registry:
    def __init__(self, types: Types) -> None:
        self.types, self.packages = types, types.packages

    def find(self, resource_type: str, prefixes: frozenset[str], sdk: Sdk | None = None) -> list[Found]:
        """`prefixes` are the provider's names with which the type starts. Without any, only its full name counts."""
        found: dict[tuple[str, Sdk], Found] = {}
        for search in self._searches(resource_type, prefixes):
            for one in search:
                found.setdefault((one.home.file.path, one.adapter.sdk), one)
            if fitting := [one for one in found.values() if sdk in (None, one.adapter.sdk)]:
                if fitting[1:]:
                    fitting = [one for one in fitting if not self.packages.is_unused(one.home.file.package)] or fitting
                # A wrapper that works by reflection leaves it open whether a data source can create.
                return [one for one in fitting if not _DATA_FILE.search(one.home.file.path)] or fitting
        return list(found.values())

    def named_files(self, resource_type: str) -> list[str]:
        """`resource_example_widget.go`, `widget_resource.go`, or `store/widget/resource.go` for a `store_widget`."""
        wanted, found = {squashed(resource_type), squashed(short_name(resource_type))}, []
        for path in self.packages.paths:
            marks = filter(None, (pattern.fullmatch(basename(path)[:-3]) for pattern in _MARKED))
            spellings = ([*dirname(path).split("/"), marked[1] or ""] for marked in marks)
            endings = (squashed("".join(words[start:])) for words in spellings for start in range(len(words)))
            if not wanted.isdisjoint(endings) and not _UNLIKELY.search(path):
                found.append(path)
        return found[:MAX_CANDIDATES]

    def beside(self, file: GoFile, position: int, resource_type: str) -> Iterator[Found]:
        """What is registered under the type's name, whose literal starts there."""
        node = file.root.descendant_for_byte_range(position, position + len(resource_type) + 2)
        names = {resource_type, f"{PREFIX}_{short_name(resource_type)}"}
        return self._beside(Spot(file, node), names) if node else iter(())

    def _searches(self, resource_type: str, prefixes: frozenset[str]) -> Iterator[Iterable[Found]]:
        """The surest and cheapest come first."""
        shorts = [resource_type.removeprefix(f"{prefix}_") for prefix in prefixes]
        names = {resource_type, *shorts, *(f"{PREFIX}_{short}" for short in shorts)}
        whole = [f'"{resource_type}"', *(f'"{mark}{short}"' for short in shorts for mark in ("_", "%s_"))]
        yield self._by_literals(whole, resource_type, names)
        files = list(map(self.packages.file, self.named_files(resource_type) if prefixes else ()))
        yield (one for file in files for one in named_resources(self.types, file) if one.name in names)
        yield self._by_literals([f'"{short}"' for short in shorts], resource_type, names)
        yield filter(None, (self._listed_at(self._listed[name]) for name in names & self._listed.keys()))
        alone = (found[0] for found in map(partial(resources_in, self.types), files) if len(found) == 1)
        yield (one for one in alone if not one.name and not self._is_registered(one))

    def _by_literals(self, literals: list[str], resource_type: str, names: set[str]) -> Iterator[Found]:
        paths = sorted(self.packages.containing(*literals), key=lambda path: bool(_UNLIKELY.search(path)))
        for file in map(self.packages.file, paths[:MAX_CANDIDATES]):
            yield from (one for one in named_resources(self.types, file) if one.name in names)
            for at in _occurrences(file, "|".join(map(re.escape, literals))):
                spec = at.within("const_spec", "var_spec")
                if spec and field_text(spec.node, "value") == at.text:
                    yield from self._by_constant(spec, resource_type, names)
                elif f'"{resource_type}"' in at.text:
                    yield from self._beside(at, names)

    def _by_constant(self, spec: Spot, resource_type: str, names: set[str]) -> Iterator[Found]:
        constant, home = field_text(spec.node, "name"), dirname(spec.file.path)
        is_whole = field_text(spec.node, "value") == f'"{resource_type}"'
        is_exported = constant[:1].isupper() and is_whole
        paths = self.packages.containing(constant, within=None if is_exported else spec.file.package)
        for file in map(self.packages.file, sorted(paths, key=lambda path: dirname(path) != home)[:MAX_CANDIDATES]):
            yield from (one for one in named_resources(self.types, file) if one.name in names)
            for at in _occurrences(file, rf"\b(?:\w+\.)?{re.escape(constant)}\b") if is_whole else ():
                machine = Machine(self.types)
                if string_in(machine.attempt(partial(machine.evaluate, at)) or ()) == resource_type:
                    yield from self._beside(at, names)

    def _beside(self, name: Spot, names: set[str]) -> Iterator[Found]:
        """`"name": build()`, `all["name"] = build()`, `register("name", build)`, or `// @SDKResource("name")`."""
        holder = name.node.parent
        holder = holder.parent if holder and holder.type == "literal_element" else holder
        others = []
        if name.node.type == "comment" and "Resource(" in name.text:
            others = [one for one in parts(holder) if one.start_byte > name.node.start_byte][:1]
        elif holder and holder.type == "keyed_element":
            beside = (
                parts(one)[-1] for one in parts(holder.parent) if field_text(one, "key") in ("Schema", "Resource")
            )
            others = parts(holder)[1:] if name.at(parts(holder)[0]).holds(name) else list(beside)
        elif holder and holder.type == "argument_list":
            others = [one for one in parts(holder) if not name.at(one).holds(name)]
        elif holder and holder.type == "index_expression":
            others = parts(name.statement.node.child_by_field_name("right"))
        if len(others) == 1 and (record := parts(others[0])) and record[0].type == "literal_value":  # `{Resource: …}`
            others = [parts(element)[-1] for element in parts(record[0])]
        found = [one for other in others if (one := resource_at(self.types, name.at(other)))]
        builder = name.within("function_declaration") if holder and holder.type == "argument_list" else None
        is_returned = name.statement.node.type == "return_statement"
        if not found and builder and is_returned and "Resource" in field_text(builder.node, "result"):  # in a variable
            found = [*filter(None, [resource_at(self.types, builder)])]
        return (one for one in found if one.name is None or one.name in names)

    @cached_property
    def _listed(self) -> dict[str, int]:
        """A name that is put together at run time shows only when the provider's list of resources is walked."""
        machine, positions = Machine(self.types), {}
        for position, constructor in enumerate(machine.attempt(partial(listed_constructors, machine)) or ()):
            machine.restart()
            if (found := machine.attempt(partial(recognized, machine, constructor))) and found.name:
                positions[found.name] = position
        return positions

    def _listed_at(self, position: int) -> Found | None:
        machine = Machine(self.types)
        return machine.attempt(lambda: recognized(machine, listed_constructors(machine)[position]))

    def _is_registered(self, found: Found) -> bool:
        """Under some name, which is then another type's."""
        builder = found.home.within("function_declaration")
        name = field_text(builder.node, "name") if builder else "?"
        entry = re.compile(rb'"\w+":\s+(?:\w+\.)?%s\(' % re.escape(name.encode()))
        paths = self.packages.containing(f"{name}(", within=None if name[:1].isupper() else found.home.file.package)
        return any(entry.search(self.packages.tree.read(path)) for path in paths)


def _occurrences(file: GoFile, pattern: str) -> Iterator[Spot]:
    for found in islice(re.finditer(pattern.encode(), file.content), MAX_CANDIDATES):
        if node := file.root.descendant_for_byte_range(*found.span()):
            yield Spot(file, node)
