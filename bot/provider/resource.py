"""Whether a Go file implements a resource type, and where in the file its schema begins."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from fnmatch import fnmatchcase

from bot.decoding import decode
from bot.provider.declaration import Sdk
from bot.provider.go import GoExpression, GoFile, Program, Variable
from bot.provider.go_nodes import child_text, declaration_of, descendants, parameters
from bot.provider.names import prefix_of, short_name, squashed
from bot.terraform.syntax.trees import text_of

_RESOURCE_METHOD = re.compile(r"\*(?:\w*[rR]esource|res)\.(Schema|Metadata|Create|ImportState)Response")
_DATA_SOURCE = re.compile(r"datasource\.(?:Schema|Read)Response|func [dD]ata_?[sS]ource|@\w+DataSource\(")
_SDK_RESULT = re.compile(r"\*\w+\.Resource|\w*(?:schema|sdk|common)\.Resource")
_WRITES = re.compile(r"\b(?:Create|Delete)(?:Context|WithoutTimeout)?\s*[:=]")
_NAME_AFFIXES = re.compile(r"^(?:new)?(?:resource)?|resource$")
# `req.ProviderTypeName + "_queue"`, or the same by `Sprintf`.
_COMPOSED_NAME = re.compile(
    r'ProviderTypeName\s*\+\s*"_(\w+)"(?!\s*\+)|Sprintf\("%s_(\w+)",\s*\w+\.ProviderTypeName'
    r'|Sprintf\("%s_%s",\s*\w+\.ProviderTypeName,\s*"(\w+)"'
)
# `req.ProviderTypeName + "_" + r.kind + "_role"`, or the same by `Sprintf`.
_NAME_EXPRESSION = re.compile(r"\.TypeName = (.*\bProviderTypeName\b.*)")
_LITERAL = re.compile(r'"([\w%]*)"')
# What stands before a name that is kept in a constant or a field, or passed to the provider's own wrapper.
_NAMING = r"(?:(?:Name|Type)\w*\s*[:=]|Resource\w*(?:\[.*\])?\((?:\s*[\w.]+,)*)\s*"
# The ways in which a file states its own type, as against mentioning another's.
_STATED_NAME = re.compile(
    r"(?:TypeName\s*=|ResourceType\(\) string \{\s*return|@(?:SDK|Framework)Resource\(|\.Schema\{\s*Name:"
    r'|(?:const|var)?\s\w*Resource(?:Type|Name)\s*=)\s*"([a-z0-9]+(?:_[a-z0-9_]+)?)"'
)
_IMPORTS: dict[Sdk, re.Pattern[str]] = {
    "framework": re.compile(r"terraform-plugin-framework/resource(?:/schema)?$"),
    "sdkv2": re.compile(r"(?:helper/schema|/pluginsdk)$"),
}


class Evidence(IntEnum):
    """What a file's content says on whether it implements a type."""

    ANOTHER_TYPE = 0
    NONE = 1
    PATTERN = 2  # it makes the names of several types at run time, and this one fits
    SHORT_NAME = 3  # it names the type, but for the provider's prefix
    FULL_NAME = 4


@dataclass(frozen=True, slots=True)
class Candidate:
    """What one file says on being a resource type's."""

    path: str
    sdk: Sdk | None
    evidence: Evidence
    has_resource: bool  # it was seen to define one, whether or not the schema could be read
    is_data_source: bool


@dataclass(frozen=True, slots=True)
class Implementation:
    name: str  # of the type that has the methods, or of the function that builds it
    sdk: Sdk
    roots: list[GoExpression | Variable]  # of its schema; empty if that is in a file that was not read
    code: str = ""  # where it would state its type
    builder: GoExpression | None = None  # code that lists its operations, where they are not methods


def read_resource(resource_type: str, file: GoFile) -> Candidate:
    code = decode(file.content)
    implementations = _implementations(Program([file]), file, resource_type)
    chosen = _choose(implementations, resource_type)
    is_data_source = bool(_DATA_SOURCE.search(code)) and not _WRITES.search(code) and not _RESOURCE_METHOD.search(code)
    evidence = _stated(code, resource_type)
    if evidence == Evidence.NONE and chosen:
        quoted = _quoted(code, file.path, resource_type)
        evidence = max(_in_identifier(chosen.name, resource_type), quoted, _by_pattern(code, resource_type))
    return Candidate(file.path, sdk_of(chosen, file), evidence, bool(implementations), is_data_source)


def implementation_in(program: Program, main: GoFile, resource_type: str) -> Implementation | None:
    return _choose(_implementations(program, main, resource_type), resource_type)


def sdk_of(implementation: Implementation | None, file: GoFile) -> Sdk | None:
    if implementation:
        return implementation.sdk
    imported = [sdk for sdk, pattern in _IMPORTS.items() if any(map(pattern.search, file.imports.values()))]
    return imported[0] if len(imported) == 1 else None


def wrapped_resource(implementation: Implementation) -> list[GoExpression]:
    """The one literal with operations in a function that returns `Wrap(resource)`, and does not touch its schema."""
    builder = implementation.builder
    if builder is None or re.search(r"\.Schema(?:\[| =)", text_of(builder.node)):
        return []
    literals = (builder.at(node) for node in descendants(builder.node, "composite_literal"))
    resources = [one for one in literals if any(_WRITES.match(f"{name}:") for name in one.fields())]
    return resources if len(resources) == 1 else []


def _implementations(program: Program, main: GoFile, resource_type: str) -> list[Implementation]:
    own = {name.name: function for name, function in program.functions.items() if name.directory == main.directory}
    here = [name for name, function in own.items() if function.file is main]
    types = (name.name for name, body in program.types.items() if body.file is main)
    owners = dict.fromkeys([*(name.partition(".")[0] for name in here if "." in name), *types])
    built = (
        Implementation(name, "sdkv2", [own[name]], builder=own[name])
        for name in here
        if _builds_sdk_resource(own[name], resource_type)
    )
    found = [*filter(None, (_with_methods(owner, own) for owner in owners)), *built]
    if any(one.roots for one in found):
        return found
    return _from_literals(main) or _from_schema_function(own, main, found) or found


def _with_methods(owner: str, functions: Mapping[str, GoExpression]) -> Implementation | None:
    methods = {name.partition(".")[2]: one for name, one in functions.items() if name.startswith(f"{owner}.")}
    code = "".join(text_of(methods[name].node) for name in ("Metadata", "ResourceType") if name in methods)
    if "Arguments" in methods and "Create" in methods:  # azurerm's typed layer over SDKv2
        schemas = (methods[name] for name in ("Arguments", "Attributes") if name in methods)
        return Implementation(owner, "sdkv2", [*schemas], code)
    responses = ((name, _RESOURCE_METHOD.search(child_text(one.node, "parameters"))) for name, one in methods.items())
    if not any(found and found[1] == name for name, found in responses):
        return None
    schema = methods.get("Schema")
    filled = (Variable(last, schema) for last in parameters(schema.node)[-1:]) if schema else ()
    return Implementation(owner, "framework", [*filled], code)


def _from_literals(main: GoFile) -> list[Implementation]:
    """A resource that is handed to a registry or to the provider's own wrapper: `Wrap({Create: …, Schema: …})`."""
    found = []
    for node in descendants(main.root, "composite_literal"):
        literal, top = GoExpression(node, main), declaration_of(node)
        fields = literal.fields()
        schema = fields.get("Schema") or fields.get("SchemaFunc")
        if schema and any(_WRITES.match(f"{name}:") or name == "Read" for name in fields):
            sdk = "sdkv2" if _SDK_RESULT.fullmatch(child_text(node, "type")) else sdk_of(None, main)
            if sdk == "framework" or _WRITES.search(text_of(node)):
                found.append(Implementation(child_text(top, "name"), sdk or "sdkv2", [schema], text_of(top), literal))
    return found


def _from_schema_function(
    functions: Mapping[str, GoExpression], main: GoFile, typed: list[Implementation]
) -> list[Implementation]:
    """The provider's own wrapper has the methods, and is passed a function that gives the schema."""
    schemas = [
        function
        for name, function in functions.items()
        if (result := child_text(function.node, "result")).endswith(".Schema")
        and function.file.imports.get(result.partition(".")[0], "").endswith("/resource/schema")
        and re.search(rb"[(\s]%s[,)]" % re.escape(name.encode()), main.content)
    ]
    return [replace(typed[0], roots=[schemas[0]])] if len(schemas) == len(typed) == 1 else []


def _builds_sdk_resource(function: GoExpression, resource_type: str) -> bool:
    """Nested blocks, data sources and the old schemas of state upgraders have the same type, but write nothing."""
    is_named = _in_identifier(child_text(function.node, "name"), resource_type) > Evidence.NONE
    is_built = _SDK_RESULT.fullmatch(child_text(function.node, "result"))
    return bool(is_built and (is_named or _WRITES.search(text_of(function.node))))


def _choose(implementations: list[Implementation], resource_type: str) -> Implementation | None:
    if len(implementations) == 1:
        return implementations[0]
    stating = [one for one in implementations if _stated(one.code, resource_type) > Evidence.NONE]
    named = stating or [one for one in implementations if _in_identifier(one.name, resource_type) > Evidence.NONE]
    return named[0] if len(named) == 1 else None


def _stated(code: str, resource_type: str) -> Evidence:
    names = set(_STATED_NAME.findall(code))
    if resource_type in names:
        return Evidence.FULL_NAME
    endings = {"".join(groups) for groups in _COMPOSED_NAME.findall(code)}
    if short_name(resource_type) in names | endings:
        return Evidence.SHORT_NAME
    others = {name for name in names if prefix_of(name) == prefix_of(resource_type)} | endings
    return Evidence.ANOTHER_TYPE if others and f'"{resource_type}"' not in code else Evidence.NONE


def _quoted(code: str, path: str, resource_type: str) -> Evidence:
    """The directories may supply the first words of the name."""
    words = short_name(resource_type).split("_")
    endings = ["_".join(words[start:]) for start in range(len(words)) if set(words[:start]) <= set(path.split("/"))]
    for name, evidence in [(resource_type, Evidence.FULL_NAME), *((one, Evidence.SHORT_NAME) for one in endings)]:
        if f'{name}"' in code and re.search(f'{_NAMING}"_?{re.escape(name)}"', code):
            return evidence
    return Evidence.NONE


def _by_pattern(code: str, resource_type: str) -> Evidence:
    """One implementation may be registered in a loop, with a variable for a part of each name."""
    for expression in _NAME_EXPRESSION.findall(code):
        if "Sprintf(" in expression:
            shape = "".join(_LITERAL.findall(expression)[:1])
        else:
            terms = (_LITERAL.fullmatch(term.strip()) for term in expression.split("+"))
            shape = "".join(term[1] if term else "%s" for term in terms)
        pattern = re.sub("%[sv]", "?*", shape)
        if re.search("[a-z]", pattern) and fnmatchcase(resource_type, pattern):
            return Evidence.PATTERN
    return Evidence.NONE


def _in_identifier(identifier: str, resource_type: str) -> Evidence:
    name = _NAME_AFFIXES.sub("", squashed(identifier))
    if name == squashed(resource_type):
        return Evidence.FULL_NAME
    return Evidence.SHORT_NAME if name == squashed(short_name(resource_type)) else Evidence.NONE
