"""Every place where the code names an attribute, and what it does with it there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from tree_sitter import Node

from bot.provider.go import GoExpression, GoFile, GoName
from bot.provider.go_nodes import ancestors, arguments, child_text, declaration_of, holds, parts, value_assigned_to
from bot.provider.names import squashed
from bot.provider.trace import LineRole
from bot.provider.tracing.calls import function_name
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.namesakes import belongs_to
from bot.terraform.syntax.constants import attribute_named_by
from bot.terraform.syntax.trees import text_of

MAX_USES = 300  # of one name

_READS_VALUE = re.compile(r"Value\w*|Elements(?:As)?|As\w*|To(?:Slice|Ptr)|Attributes|Get")
_TESTS_VALUE = re.compile(r"Is(?:Null|Unknown)|Equal")
_MAKES_VALUE = re.compile(r"types\.|Value(?:From|Must|OrNull)?\(|(?:Null|Unknown)\(")
_TAKES_VALUE = re.compile(r"\.Value[A-Z]\w*\(\)|\.Get(?:Ok)?\(")
_DESCRIBES_TYPE = re.compile(r"&?(?:\w*(?:schema|sdk)\.\w+\{|\{\s*\w+:|\w*types\.\w+Type\b(?!\())", re.IGNORECASE)
_ONLY_REPORTS = re.compile(r"Add\w*(?:Error|Warning)|Errorf|Print\w*|Debug\w*|Trace|Info|Warn\w*")
_SDK_READS = re.compile(r"Get(?:Ok|OkExists|Change|Attr)?")
_RESPONSE_NAME = re.compile(r"flatten|from|populate|read|state|refresh|terraform|tomodel|totf", re.IGNORECASE)
_REQUEST_NAME = re.compile(r"expand|request|req$|create|update|to[A-Z]|build|payload", re.IGNORECASE)
_NOT_THE_RESOURCE = re.compile(r"data_?source|upgrade|migrat|move", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Use:
    at: GoExpression  # the name
    role: LineRole
    weight: float
    operations: frozenset[str] = frozenset()
    value: Node | None = None  # what is written there
    selector: Node | None = None  # `model.Field`
    struct: GoName | None = None  # the model, where its type is known
    key: str | None = None  # the whole path, where SDKv2's ResourceData is addressed
    only_tests: bool = False  # asks whether it is null, unknown or changed

    @property
    def is_sure(self) -> bool:
        return self.weight >= 0.5


class Uses:
    def __init__(self, code: ResourceCode) -> None:
        self._code = code
        self._folded = {file: file.content.lower() for file in code.program.files}
        self._of_name = cache(self._find)
        self.of = cache(self._of_path)

    def _of_path(self, path: str) -> list[Use]:
        """In the order of the files, and of their lines."""
        uses = self._of_name(path.rpartition(".")[2])
        return [use for use in uses if belongs_to(path, use.at, use.struct, use.key, self._code)]

    def unplaced(self, path: str) -> list[Use]:
        """Those of its name that only their surroundings have given to a namesake."""
        own = {use.at.node.id for use in self.of(path)}
        uses = self._of_name(path.rpartition(".")[2])
        return [use for use in uses if not (use.struct or use.key or use.at.node.id in own)]

    def _find(self, name: str) -> list[Use]:
        program = self._code.program
        fields = {field.name for field in self._code.types.tagged if field.attribute == name}
        constants = {one.name for one, value in program.values.items() if text_of(value.node) == f'"{name}"'}
        spellings = {name.lower(), squashed(name), *map(str.lower, fields | constants)}
        found: list[Use] = []
        for file in program.files:
            for node in self._tokens(file, spellings):
                use = self._use(GoExpression(node, file), name, fields, constants)
                if use and len(found) < MAX_USES:
                    found.append(self._placed(use))
        return found

    def _tokens(self, file: GoFile, spellings: set[str]) -> Iterator[Node]:
        """Those that end in one of the spellings, in any letter case."""
        pattern = re.compile(rb"(?:%s)\b" % b"|".join(re.escape(word.encode()) for word in sorted(spellings)))
        if any(word.encode() in self._folded[file] for word in spellings):
            for match in pattern.finditer(self._folded[file]):
                if node := file.root.descendant_for_byte_range(*match.span()):
                    yield node.parent if node.type.endswith("literal_content") and node.parent else node

    def _use(self, token: GoExpression, name: str, fields: set[str], constants: set[str]) -> Use | None:
        node, text = token.node, text_of(token.node)
        whole = node.parent if node.type == "field_identifier" and node.parent else node
        if node.type == "interpreted_string_literal":
            return self._of_key(token, text[1:-1]) if text[1:-1].rpartition(".")[2] == name else None
        if node.type not in ("identifier", "field_identifier"):
            return None
        if text in constants or attribute_named_by(text_of(whole)) == name:
            return self._of_key(token.at(whole), name)
        return self._of_field(token, name) if text in fields or text.lower() == squashed(name) else None

    def _placed(self, use: Use) -> Use:
        """Code that no operation reaches may belong to a neighbour, or be reached through a file that was not read."""
        operations = self._code.calls.operations_at(use.at)
        if operations - {"delete"}:
            return replace(use, operations=operations)
        top = declaration_of(use.at.node)
        is_other = _NOT_THE_RESOURCE.search(f"{use.at.file.path} {function_name(use.at)} {child_text(top, 'receiver')}")
        is_lost = not self._code.calls.reached.get("read") and use.at.file.directory == self._code.main.directory
        return replace(use, weight=use.weight * (0.05 if is_other or operations else 0.8 if is_lost else 0.3))

    def _side(self, at: GoExpression) -> LineRole | None:
        operations = self._code.calls.operations_at(at)
        if "read" in operations:
            return "response"
        if operations & {"create", "update"}:
            return "request"
        if operations:
            return "plan" if "plan" in operations else None
        name = function_name(at)
        return "response" if _RESPONSE_NAME.search(name) else "request" if _REQUEST_NAME.search(name) else None

    # A key: `d.Set("name", …)`, `block["name"]` or `"name": …`

    def _of_key(self, key: GoExpression, text: str) -> Use | None:
        parent, side = key.node.parent, self._side(key)
        calls = [outer for outer in ancestors(key.node) if outer.type == "call_expression"]
        if parent is None or self._is_declaration(key, text):
            return None
        if _is_only_reported(key.node):
            return None
        if use := next(filter(None, (self._of_call(key, text, call, side) for call in calls[:3])), None):
            return use
        value = _keyed_value(key.node)
        if parent.type == "index_expression":
            value = value_assigned_to(parent)
        if side is None or (value and _DESCRIBES_TYPE.match(text_of(value))):
            return None
        if value and _MAKES_VALUE.search(text_of(value)) and side != "plan":
            side = "response"
        is_direct = value or (parent.type == "index_expression" and side == "request")
        return Use(key, side, 1.0 if is_direct else 0.6, value=value)

    def _is_declaration(self, key: GoExpression, text: str) -> bool:
        """Of the attribute in the schema, or of a constant for its name."""
        declared = (self._code.attributes[path] for path in self._code.namesakes(text))
        is_constant = any(outer.type == "const_spec" for outer in ancestors(key.node))
        return is_constant or any((one.path, one.line) == (key.file.path, key.line) for one in declared)

    def _of_call(self, key: GoExpression, text: str, call: Node, side: LineRole | None) -> Use | None:
        method, passed = _method(call), arguments(call)
        is_first = bool(passed) and passed[0] == key.node
        if method == "Set" and is_first and len(passed) == 2 and _is_state(call):
            return Use(key, "response", 1.0, value=passed[1], key=text)
        if method == "SetAttribute" and len(passed) == 3 and holds(passed[1], key.node):
            role: LineRole = "plan" if ".Plan." in child_text(call, "function") else "response"
            return Use(key, role, 1.0, value=passed[2]) if side else None
        if side and key.node in passed and (method.startswith("HasChange") or _SDK_READS.fullmatch(method)):
            only_tests = method.startswith("Has")
            weight = 0.6 if only_tests else 0.5 if side == "response" else 1.0
            return Use(key, side, weight, key=None if method == "GetAttr" else text, only_tests=only_tests)
        return None

    # A field: `model.Name = …`, `model.Name.ValueString()` or `Name: …`

    def _of_field(self, token: GoExpression, name: str) -> Use | None:
        parent = token.node.parent
        selector = (
            parent if parent and parent.type == "selector_expression" and token.node != parts(parent)[0] else None
        )
        value = value_assigned_to(selector) if selector else _keyed_value(token.node)
        holder = parts(selector)[0] if selector else value and value.parent and value.parent.parent
        if holder is None:
            return None
        struct = self._code.types.of(token.at(holder))
        is_model, side = self._code.types.is_model(struct), self._side(token)
        field = self._code.types.field(struct, text_of(token.node))
        if is_model is False or (field and field.attribute != name):
            return None
        use = Use(token, "response", 1.0, value=value, selector=selector, struct=struct if is_model else None)
        if value:
            return self._of_write(use, value, bool(is_model), side)
        return self._of_read(use, selector, bool(is_model), side) if selector and side else None

    def _of_write(self, use: Use, value: Node, is_model: bool, side: LineRole | None) -> Use | None:
        text = text_of(value)
        could_be = self._code.sdk != "sdkv2" and (_MAKES_VALUE.search(text) or side == "response")
        if not is_model and (not could_be or _TAKES_VALUE.search(text)):
            return None
        if side == "plan":
            return replace(use, role="plan", weight=1.0 if "Unknown(" in text else 0.9)
        return replace(use, weight=0.6) if re.fullmatch(r"\w+\.\w+", text) and side == "request" else use  # a copy

    def _of_read(self, use: Use, selector: Node, is_model: bool, side: LineRole) -> Use | None:
        outer = selector.parent
        method = child_text(outer, "field") if outer and outer.type == "selector_expression" else ""
        only_tests = bool(_TESTS_VALUE.fullmatch(method))
        if not (is_model or only_tests or _READS_VALUE.fullmatch(method)) or _is_only_reported(selector):
            return None
        if outer and outer.type == "unary_expression" and side == "response":  # `update(&model.Name, api.Name)`
            return replace(use, value=outer.parent)
        if _has_member_assigned(selector) and side != "plan":
            return replace(use, weight=0.9)
        is_compared = outer and outer.parent and _method(outer.parent) == "Equal"
        only_tests = only_tests or bool(is_compared)
        weight = 0.45 if side == "response" else 0.6 if only_tests else 1.0
        return replace(use, role=side, weight=weight, only_tests=only_tests)


def _is_only_reported(node: Node) -> bool:
    """It goes into a log or a diagnostic."""
    calls = [outer for outer in ancestors(node) if outer.type == "call_expression"]
    return any(_ONLY_REPORTS.fullmatch(_method(call)) for call in calls[:3])


def _has_member_assigned(selector: Node) -> bool:
    """`model.Block`, in `model.Block.Member = …`."""
    while selector.parent and selector.parent.type == "selector_expression":
        selector = selector.parent
    return value_assigned_to(selector) is not None


def _method(call: Node) -> str:
    function = call.child_by_field_name("function")
    return child_text(function, "field") if function else ""


def _is_state(call: Node) -> bool:
    """Headers and query strings have a `Set` too."""
    return not re.search(r"header|query|params|values|form", child_text(call, "function"), re.IGNORECASE)


def _keyed_value(key: Node) -> Node | None:
    element = key.parent.parent if key.parent and key.parent.type == "literal_element" else None
    if element is None or element.type != "keyed_element" or parts(element)[0] != key.parent:
        return None
    return parts(element)[-1]
