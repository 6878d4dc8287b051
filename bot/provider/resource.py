"""Whether a Go file implements a resource type, and where in the file its schema begins."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from bot.decoding import decode
from bot.provider.declaration import ResourceSource, Sdk
from bot.provider.go import GoExpression, GoFile, Package, Variable
from bot.provider.go_nodes import (
    parameters,
)
from bot.provider.names import prefix_of, short_name, squashed
from bot.provider.schema import SchemaReader
from bot.terraform.syntax.trees import text_of

_FRAMEWORK_RESPONSE = re.compile(r"\*(?:\w*[rR]esource|res)\.SchemaResponse")
_SDK_RESULT = re.compile(r"\*?\w+\.Resource")
_WRITES = re.compile(r"\b(?:Create|Delete)(?:Context|WithoutTimeout)?\s*[:=]")
_GENERATED = re.compile(r"^// Code generated .* DO NOT EDIT", re.MULTILINE)  # Go's mark of a file not to be mended
_NAME_AFFIXES = re.compile(r"^(?:new)?(?:resource)?|resource$")
# `req.ProviderTypeName + "_queue"`, or the same by `Sprintf`.
_COMPOSED_NAME = re.compile(r'ProviderTypeName\s*\+\s*"_(\w+)"|Sprintf\("%s_(\w+)",\s*\w+\.ProviderTypeName')
# The ways in which a file states its own type, as against mentioning another's.
_STATED_NAME = re.compile(
    r"(?:TypeName\s*=|ResourceType\(\) string \{\s*return|@(?:SDK|Framework)Resource\(|\.Schema\{\s*Name:"
    r'|(?:const|var)?\s\w*Resource(?:Type|Name)\s*=)\s*"([a-z0-9]+(?:_[a-z0-9_]+)?)"'
)
_IMPORTS: dict[Sdk, re.Pattern[str]] = {
    "framework": re.compile(r'terraform-plugin-framework/resource(?:/schema)?"'),
    "sdkv2": re.compile(r'(?:helper/schema|/pluginsdk)"'),
}


class Evidence(IntEnum):
    """What a file's content says on whether it implements a type."""

    ANOTHER_TYPE = 0
    NONE = 1
    SHORT_NAME = 2  # it names the type, but for the provider's prefix
    FULL_NAME = 3


@dataclass(frozen=True, slots=True)
class Reading:
    source: ResourceSource
    evidence: Evidence
    has_resource: bool  # it was seen to define one, whether or not the schema could be read


@dataclass(frozen=True, slots=True)
class _Implementation:
    name: str  # of the function, or of the type that has the methods
    sdk: Sdk
    roots: list[GoExpression | Variable]
    code: str  # where it would state its type


def read_resource(resource_type: str, files: Mapping[str, bytes]) -> Reading:
    """The first file is the one in question. The others may hold parts of its schema."""
    parsed = [GoFile.parse(path, content) for path, content in files.items()]
    package, main = Package(parsed), parsed[0]
    code = decode(main.content)
    implementations = _implementations(package, main, resource_type)
    chosen = _choose(implementations, resource_type)

    evidence = _stated(code, resource_type)
    if evidence == Evidence.NONE and chosen:
        evidence = _in_identifier(chosen.name, resource_type)
    if chosen:
        declared = {} if _GENERATED.search(code) else SchemaReader(package).declarations(chosen.roots)
        source = ResourceSource(main.path, chosen.sdk, declared)
    else:
        imported = [sdk for sdk, pattern in _IMPORTS.items() if pattern.search(code)]
        source = ResourceSource(main.path, imported[0] if len(imported) == 1 else None)
    return Reading(source, evidence, bool(implementations))


def _implementations(package: Package, main: GoFile, resource_type: str) -> list[_Implementation]:
    found = []
    owners = {name.partition(".")[0] for name, function in package.functions.items() if function.file is main}
    for name, function in package.functions.items():
        owner, _, method = name.partition(".")
        if owner not in owners:
            continue
        naming = (package.functions.get(f"{owner}.{names_it}") for names_it in ("Metadata", "ResourceType"))
        code = "".join(text_of(names_it.node) for names_it in naming if names_it)
        if method == "Schema" and _FRAMEWORK_RESPONSE.search(text_of(function.node.child_by_field_name("parameters"))):
            responses: list[GoExpression | Variable] = [
                Variable(last, function) for last in parameters(function.node)[-1:]
            ]
            found.append(_Implementation(owner, "framework", responses, code))
        elif method == "Arguments" and f"{owner}.Create" in package.functions:  # azurerm's typed layer over SDKv2
            computed = package.functions.get(f"{owner}.Attributes")
            found.append(_Implementation(owner, "sdkv2", [function, computed] if computed else [function], code))
        elif function.file is main and _builds_sdk_resource(function, resource_type):
            found.append(_Implementation(owner, "sdkv2", [function], ""))
    return found


def _builds_sdk_resource(function: GoExpression, resource_type: str) -> bool:
    """Nested blocks, data sources and the old schemas of state upgraders have the same type, but write nothing."""
    result = text_of(function.node.child_by_field_name("result"))
    is_named = _in_identifier(text_of(function.node.child_by_field_name("name")), resource_type) > Evidence.NONE
    return bool(_SDK_RESULT.fullmatch(result) and (is_named or _WRITES.search(text_of(function.node))))


def _choose(implementations: list[_Implementation], resource_type: str) -> _Implementation | None:
    if len(implementations) == 1:
        return implementations[0]
    stating = [one for one in implementations if _stated(one.code, resource_type) > Evidence.NONE]
    named = stating or [one for one in implementations if _in_identifier(one.name, resource_type) > Evidence.NONE]
    return named[0] if len(named) == 1 else None


def _stated(code: str, resource_type: str) -> Evidence:
    names = set(_STATED_NAME.findall(code))
    if resource_type in names:
        return Evidence.FULL_NAME
    endings = {added or formatted for added, formatted in _COMPOSED_NAME.findall(code)}
    if short_name(resource_type) in names | endings:
        return Evidence.SHORT_NAME
    others = {name for name in names if prefix_of(name) == prefix_of(resource_type)} | endings
    return Evidence.ANOTHER_TYPE if others and f'"{resource_type}"' not in code else Evidence.NONE


def _in_identifier(identifier: str, resource_type: str) -> Evidence:
    name = _NAME_AFFIXES.sub("", squashed(identifier))
    if name == squashed(resource_type):
        return Evidence.FULL_NAME
    return Evidence.SHORT_NAME if name == squashed(short_name(resource_type)) else Evidence.NONE
